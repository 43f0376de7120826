import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parents[2]
BASKETS = [["coffee", "bread", "butter"]] * 3 + [["bread", "butter"], ["bread"], ["café\x1b[31m", "=1+1"]] * 2


@pytest.fixture
def baskets(tmp_path, monkeypatch):
    """Nine baskets, in the current folder."""
    monkeypatch.chdir(tmp_path)
    lines = "select unnest(baskets) as item, unnest(range(len(baskets))) as basket_id from (select ? as baskets)"
    duckdb.sql(f"select basket_id, unnest(item) as item from ({lines})", params=[BASKETS]).to_parquet("sales.parquet")
    return "sales.parquet"


@pytest.fixture
def start(tmp_path):
    """Starts the real program. Its temporary folder is `tmp_path/spill`."""
    (tmp_path / "spill").mkdir()
    started = []

    def launch(*arguments, env=(), python=(), **options):
        env = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path / "spill")} | dict(env)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": tmp_path} | options
        started.append(subprocess.Popen([sys.executable, *python, "-m", "sqlrules", *arguments], env=env, **options))
        return started[-1]

    yield launch
    for process in started:
        with process:
            process.kill()

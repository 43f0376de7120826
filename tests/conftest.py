"""Fixtures for every test."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import jinja2
import pytest

from sqlrules.cli.main import run
from sqlrules.engine.quoting import DIALECTS
from sqlrules.engine.templates import _environment

RENDERED_SQL = Path(__file__).parent.parent / "build" / "sql"


def pytest_addoption(parser):
    parser.addoption("--all-cases", action="store_true", help="also run the cases that the mark `sampled` leaves out")


def pytest_collection_modifyitems(config, items):
    """Of a test that is marked `sampled(n)`, keep the first case and every n-th. With n = 0, keep none."""
    seen, left_out = Counter(), []
    for item in [] if config.getoption("--all-cases") else items:
        if mark := item.get_closest_marker("sampled"):
            if not mark.args[0] or seen[item.function] % mark.args[0]:
                left_out.append(item)
            seen[item.function] += 1
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def worth_linting(rendering):
    """A longer one takes more branches, up to the size at which it only repeats itself."""
    return len(rendering) if len(rendering) < 5000 else -len(rendering)


@pytest.fixture(scope="session", autouse=True)
def keep_rendered_sql():
    """Leaves a rendering of each template that the tests used in build/sql/, for `make lint-sql`."""
    renderings = {}
    render = jinja2.Template.render

    def render_and_keep(template, *arguments, **values):
        text = render(template, *arguments, **values)
        if (template.name or "").endswith(".sql") and template.environment is _environment(DIALECTS["duckdb"]):
            renderings[template.name] = max(renderings.get(template.name, text), text, key=worth_linting)
        return text

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Template, "render", render_and_keep)
        yield
    for name, text in renderings.items():
        file = RENDERED_SQL / name
        file.parent.mkdir(parents=True, exist_ok=True)
        # Another worker may have left one already.
        texts = [text.strip() + "\n", *([file.read_text(encoding="utf-8")] if file.exists() else [])]
        file.write_text(max(texts, key=worth_linting), encoding="utf-8", errors="replace")


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, caplog, monkeypatch, tmp_path):
    """Runs a command line in this process, with `tmp_path` as the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SQLRULES_TRACEBACK", "1")

    def invoke(*arguments):
        caplog.clear()
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Outcome(code, out, "".join(f"{notice}\n" for notice in caplog.messages) + err)

    return invoke


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets that SQLRULES_DATA names."""
    folder = os.environ.get("SQLRULES_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SQLRULES_DATA does not name a folder of public data")
    return Path(folder)

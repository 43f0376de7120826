"""A type checker accepts what the docs show, and rejects what is misspelt."""

import re
from pathlib import Path

from mypy import api

import sqlrules
from sqlrules.commands import COMMANDS

ROOT = Path(__file__).parents[2]
RIGHT = """
from fractions import Fraction
from pathlib import Path
from typing import assert_type

from duckdb import DuckDBPyRelation, sql

import sqlrules

result = sqlrules.mine(sql("from t"), min_support=Fraction(1, 3), itemsets="closed", out=Path("a/"), sql_log=Path("a"))
sqlrules.mine(Path("a.csv"), min_support="1%", basket="order", with_=7, without=["tea", "jam"], shape="long")
sqlrules.score(result, [["a"]], basket=["shopper", "day"], catalog=sql("from t"))
assert_type(sqlrules.recommend(result, items="a").recommendations, DuckDBPyRelation)
assert_type(sqlrules.evaluate("a.duckdb", "a.csv").accuracy, float)
assert_type(sqlrules.report(result), Path)
any_result: sqlrules.Result = result
error: type[sqlrules.Error] = sqlrules.OptionError
"""
WRONG = [
    "result.rulez",
    "sqlrules.load('a').rulez",
    "sqlrules.evaluate('a', 'b').acuracy",
    "sqlrules.mien",
    "sqlrules.mine('a', itemsets='clsoed')",
    "sqlrules.mine('a', min_suport=0.1)",
    "sqlrules.mine('a', shape='lnog')",
    "sqlrules.learn('a', target='y', search='tre')",
    "sqlrules.show('a', format='cvs')",
    "sqlrules.export('a', dialect='postgress')",
]


def write_program(folder):
    """Files for a type checker. The wrong lines end the first."""
    tables = re.findall(r"^## (\w+)$", (ROOT / "docs/tables.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert "rules" in tables
    lines = [
        RIGHT,
        *(f"assert_type(sqlrules.load('a').{table}, DuckDBPyRelation)" for table in tables),
        *(f"sqlrules.{name}" for name in sqlrules.__all__),
        *WRONG,
    ]
    programs = {"calls": "\n".join(lines)}
    for page in (ROOT / "docs").glob("*.md"):
        blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        # On Spark, the tables are DataFrames.
        if blocks and page.stem != "spark":
            programs[f"docs_{page.stem}"] = "\n".join(["import sqlrules", *blocks])
    for name, program in programs.items():
        (folder / f"{name}.py").write_text(program, encoding="utf-8")
    return [folder / f"{name}.py" for name in programs]


def test_mypy_rejects_the_wrong_lines_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    files = write_program(tmp_path)
    report, _, _ = api.run(["--allow-untyped-defs", "--follow-imports=silent", *map(str, files)])
    places = re.findall(r"(\w+\.py):(\d+): error", report)
    rejected = [(tmp_path / file).read_text(encoding="utf-8").split("\n")[int(line) - 1] for file, line in places]
    assert rejected == WRONG, report


def test_a_star_import_brings_every_public_name():
    names = {}
    exec("from sqlrules import *", names)
    assert {*COMMANDS, "load", "Result", "Error", "OptionError"} <= set(names)

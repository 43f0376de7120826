"""sqlrules opens whole results alone, and says what is wrong with anything else."""

import shutil
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from tests.results.toy import ToyOptions, sizes, stored, toy


def test_a_newer_format_is_neither_read_nor_replaced(out, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr("sqlrules.commands.shared.run.FORMAT_VERSION", 2)
        toy(out=out)
    with pytest.raises(sqlrules.InputError, match=r"format 2.*upgrade sqlrules"):
        stored(out)
    with pytest.raises(sqlrules.OutputError, match=r"format 2.*upgrade sqlrules"):
        toy(out=out)


def test_files_of_two_runs_are_no_result():
    toy(out="one/")
    toy(out="two/")
    shutil.copy("two/rules.parquet", "one/")
    with pytest.raises(sqlrules.InputError, match="from another run: rules"):
        stored("one/")
    toy(5, out="one/")
    assert sizes("one/") == {"items": 5, "rules": 5}


def test_a_missing_table_is_named():
    toy(out="result.duckdb")
    with duckdb.connect("result.duckdb") as connection:
        connection.execute("drop table items")
    with pytest.raises(sqlrules.InputError, match=r"not a whole result.*items"):
        stored("result.duckdb")


def test_a_run_keeps_the_result_that_it_opened_while_the_folder_is_replaced():
    toy(3, out="result/")
    with Run("score", ToyOptions()) as run:
        opened = open_stored(run, "result/")
        toy(5, out="result/")
        assert len(run.finish(sqlrules.Result, {"rule_scores": opened.tables["rules"]}).rule_scores) == 3


def test_a_result_without_the_table_says_what_it_holds(out):
    for results in (toy(out=out), out):
        with pytest.raises(sqlrules.InputError, match=r"no table decision_rules\. It comes from mine, and holds items"):
            stored(results, table="decision_rules")


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ("absent.duckdb", "does not exist"),
        ("notes.duckdb", "not a DuckDB database"),
        ("lines.csv", "not a DuckDB database"),
        ("other.duckdb", "holds no result"),
        (".", "holds no result"),
        ("result/rules.parquet", "the whole folder"),
        (7, "must be a path"),
    ],
)
def test_what_is_no_result_is_refused(results, message):
    toy(out="result/")
    Path("notes.duckdb").write_text("notes")
    Path("lines.csv").write_text("a,b\n1,2\n")
    with duckdb.connect("other.duckdb") as connection:
        connection.execute("create table runs as select 1 as laps")
    with pytest.raises(sqlrules.Error, match=message):
        stored(results)
    assert not Path("absent.duckdb").exists()


def test_a_result_opens_under_any_name(out):
    toy(out=out)
    for name in ("main", "temp", "work", "memory"):
        out = Path(out).rename(name + Path(out).suffix)
        assert sizes(out) == {"items": 3, "rules": 3}

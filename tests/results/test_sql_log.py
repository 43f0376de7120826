"""Plain DuckDB replays a log to the same tables."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from tests.results.shop import LAYOUT, contents, mine_by_day, shop
from tests.results.toy import ToyOptions, toy

MINE = "mine lines.parquet --basket basket --item item"


@pytest.fixture
def files():
    with shop("shop.duckdb") as connection:
        for name in ("lines", "people"):
            connection.execute(f"copy {name} to '{name}.parquet'; copy {name} to '{name}.csv'")


def assert_replays(out, connection=None):
    written = contents(sqlrules.load(out))
    (shutil.rmtree if Path(out).is_dir() else Path.unlink)(Path(out))
    with connection or duckdb.connect() as plain:
        plain.execute("set global TimeZone = 'America/New_York'")
        plain.execute(Path("run.sql").read_text(encoding="utf-8"))
    assert contents(sqlrules.load(out)) == written
    assert all(rows for *_, rows in written[0].values())


@pytest.mark.parametrize(
    "command",
    [
        f"{MINE} --min-support 1%",
        f"{MINE} --top 20 --itemsets closed --details --value price --where 'price > 0 -- paid'",
        f"{MINE} --min-count 2 --by \"date_trunc('day', ts)\" --consequent jam",
        "mine lines.csv --basket basket --item item --by store",
        "mine shop.duckdb --query 'from lines -- all' --basket basket --item item",
        "learn people.csv --target buys --folds 2",
        "cluster people.parquet --k 2",
    ],
)
@pytest.mark.sampled(3)
def test_the_log_of_a_command_replays(cli, files, command, out):
    assert cli(*shlex.split(command), "--out", out, "--sql-log", "run.sql").code == 0
    assert Path("run.sql.inputs").exists() == (".csv" in command)
    assert_replays(out)


@pytest.mark.parametrize("command", ["score", "recommend"])
def test_the_log_of_a_command_that_reads_a_result_replays(cli, files, command, out):
    cli(*MINE.split(), "--out", f"mined_{out}")
    assert cli(command, f"mined_{out}", "lines.parquet", "--out", out, "--sql-log", "run.sql").code == 0
    assert_replays(out)


def test_the_log_of_a_run_that_replaced_a_larger_result_replays(cli, files, out):
    cli(*MINE.split(), "--by", "store", "--out", out)
    cli(*MINE.split(), "--out", out, "--sql-log", "run.sql")
    assert_replays(out)


def test_the_log_of_a_stream_replays(out):
    with shop() as connection:
        mine_by_day(connection.table("lines").to_arrow_reader(), out=out, sql_log="run.sql")
    assert_replays(out)


@pytest.mark.parametrize("lock", ["", "set lock_configuration = true"])
def test_the_log_of_a_callers_connection_replays_where_its_tables_are(out, lock):
    with shop() as connection:
        connection.execute(f"set integer_division = true; {lock}")
        lines = connection.sql("select basket, length(item)::hugeint as item from lines")
        sqlrules.mine(lines, **LAYOUT, connection=connection, out=out, sql_log="run.sql")
    assert_replays(out, shop())


@pytest.mark.parametrize("options", ["--min-count 1", "--top 3 --non-redundant", "--per-item 2 --value price"])
def test_the_log_can_be_followed(cli, files, options):
    assert cli(*MINE.split(), *options.split(), "--out", "rules/", "--sql-log", "run.sql").code == 0
    log = Path("run.sql").read_text()
    assert "--   weight " in log.partition(";")[0]
    stages = re.findall(r"(?m)^-- ==== (.*?) =", log)
    expected = ["Reading the source", "Counting items", "Counting pairs", "Finding rules", "Saving the results"]
    assert [stage for stage in stages if stage in expected] == expected
    counts = dict(re.findall(r"(?m)^-- (\w+) has ([\d,]+) rows?\.", log))
    assert list(counts) == re.findall(r"(?m)^create table (\w+)", log)
    with duckdb.connect() as plain:
        plain.execute(log)
        assert counts == {table: f"{len(plain.table(table)):,}" for table in counts}
    assert not re.findall(
        r"noqa|where\s+true|current_setting|describe from|constraints_met = 0|(?<!spellings)_v\d", log
    )


def test_a_failed_statement_is_a_comment():
    with Run("mine", ToyOptions(sql_log="run.sql")) as run:
        with pytest.raises(sqlrules.EngineError):
            run.engine.run("select\nnothing")
        run.engine.run("select 7")
    assert "-- This statement failed:\n-- select\n-- nothing\n" in Path("run.sql").read_text()
    duckdb.connect().execute(Path("run.sql").read_text())


def test_the_inputs_of_a_log_replace_nothing_but_earlier_inputs():
    sqlrules.mine([["a", "b"]], sql_log="run.sql")
    toy(sql_log="run.sql")
    Path("run.sql.inputs").mkdir()
    with pytest.raises(sqlrules.OutputError, match="did not write"):
        toy(sql_log="run.sql")

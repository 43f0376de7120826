"""On a caller's connection, sqlrules is a guest."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from tests.results.toy import ToyOptions, sizes, toy

OBJECTS = """
    select temporary, table_name from duckdb_tables()
    union all select temporary, view_name from duckdb_views() where not internal
    union all select false, database_name from duckdb_databases()
    order by all"""


def state(connection):
    return connection.sql(OBJECTS).fetchall(), connection.sql("select name, value from duckdb_settings()").fetchall()


@pytest.fixture
def shop():
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("create table sales as select range as n from range(6)")
    return "shop.duckdb"


def test_only_temp_tables_remain_until_the_result_is_closed(shop, out):
    with duckdb.connect(shop) as connection:
        objects, settings = state(connection)
        with toy(select="from sales", connection=connection, out=out) as result:
            added = [entry for entry in state(connection)[0] if entry not in objects]
            assert [temporary for temporary, _ in added] == [True, True]
            assert (len(result.rules), len(result.details), state(connection)[1]) == (6, 1, settings)
        assert state(connection) == (objects, settings)


def test_an_open_transaction_stays_the_callers(shop, out):
    with duckdb.connect(shop) as connection:
        connection.execute("begin; insert into sales values (6)")
        result = toy(select="from sales", connection=connection, out=out)
        result.save(f"copy_{out}")
        connection.execute("rollback")
        result.close()
        assert connection.sql("select count(*) from sales").fetchall() == [(6,)]
    assert sizes(out) == sizes(f"copy_{out}") == {"items": 7, "rules": 7}


def test_a_read_only_database_is_enough(shop, out):
    with duckdb.connect(shop, read_only=True) as connection:
        toy(select="from sales", connection=connection, out=out)
        with Run("score", ToyOptions(connection=connection, out=out)) as run:
            rules = open_stored(run, out)
            run.finish(sqlrules.Result, {"rule_scores": rules.tables["rules"]}, {"rules_run_id": rules.run["run_id"]})
    assert sizes(out, table="rule_scores") == {"rule_scores": 6}


def test_results_can_go_into_the_callers_own_file(shop):
    with duckdb.connect(shop) as connection:
        toy(select="from sales", connection=connection, out=shop, schema="found")
        assert connection.sql("select count(*) from found.rules").fetchall() == [(6,)]
    with duckdb.connect(shop, read_only=True) as connection, pytest.raises(sqlrules.OutputError, match="read-only"):
        toy(connection=connection, out=shop)


@pytest.mark.parametrize("read_only", [False, True])
def test_every_kind_of_command_leaves_the_connection_as_it_was(shop, read_only):
    with duckdb.connect(shop, read_only=read_only) as connection:
        connection.execute("begin; create temp table items as select n // 2 as basket, n % 2 as item from sales")
        before, lines = state(connection), connection.table("items")
        with (
            sqlrules.mine(lines, basket="basket", item="item", connection=connection) as rules,
            sqlrules.score(rules, lines, connection=connection) as scores,
            sqlrules.learn(lines, target="item", connection=connection) as model,
            sqlrules.predict(model, lines, connection=connection) as predicted,
        ):
            assert (len(rules.rule_details), len(scores.rule_scores), len(predicted.predictions)) == (2, 2, 6)
        assert state(connection) == before


def test_a_failed_run_leaves_nothing(shop):
    with duckdb.connect(shop) as connection:
        before = state(connection)
        with pytest.raises(sqlrules.EmptyResultError):
            toy(0, connection=connection)
        assert state(connection) == before


def test_a_result_can_be_closed_after_its_connection():
    with duckdb.connect() as connection:
        result = toy(connection=connection)
    result.close()
    assert result.engine.closed


@pytest.mark.parametrize("own_cursor", [False, True])
def test_runs_in_threads_do_not_collide(own_cursor):
    with duckdb.connect() as connection, ThreadPoolExecutor(4) as pool:
        sessions = [connection.cursor() if own_cursor else connection for _ in range(12)]
        results = list(pool.map(lambda rows: toy(rows + 1, connection=sessions[rows]), range(12)))
        assert [len(result.rules) for result in results] == list(range(1, 13))


def test_tuning_restores_the_callers_value():
    with duckdb.connect() as connection:
        connection.execute("set session perfect_ht_threshold = 5")
        before = state(connection)
        with Run("mine", ToyOptions(connection=connection)) as run, run.engine.tuned(perfect_ht_threshold=20):
            assert state(connection) != before
        assert state(connection) == before


def test_tuning_leaves_no_session_value_to_hide_a_later_global_one():
    with duckdb.connect() as connection:
        with Run("mine", ToyOptions(connection=connection)) as run, run.engine.tuned(perfect_ht_threshold=20):
            pass
        connection.execute("set global perfect_ht_threshold = 7")
        assert connection.sql("select current_setting('perfect_ht_threshold')").fetchall() == [(7,)]


def test_a_failure_in_a_transaction_leaves_it_failed_and_the_settings_as_they_were():
    with duckdb.connect() as connection:
        before = state(connection)
        connection.execute("begin")
        run = Run("mine", ToyOptions(connection=connection))
        with pytest.raises(sqlrules.Error, match="bad row"), run, run.engine.tuned(perfect_ht_threshold=20):
            run.engine.run("select error('bad row')")
        with pytest.raises(duckdb.TransactionException):
            connection.execute("select 1")
        connection.execute("rollback")
        assert state(connection) == before


@pytest.mark.parametrize("options", [{"threads": 1}, {"memory_limit": "1GB"}, {"connection": "shop.duckdb"}])
def test_options_that_would_change_the_database_are_refused(options):
    with duckdb.connect() as connection, pytest.raises(sqlrules.OptionError, match="connection"):
        toy(**{"connection": connection} | options)

"""A caller's connection gives the same tables under any settings, locked or not, and keeps them."""

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from sqlrules.engine.settings import _STANDARD, unusual
from tests.results.shop import LAYOUT, contents, mine_by_day, shop
from tests.results.test_callers_connection import state
from tests.results.toy import ToyOptions, toy

ODD = {
    "TimeZone": "America/New_York",
    "Calendar": "japanese",
    "arrow_large_buffer_size": True,
    "arrow_lossless_conversion": True,
    "binary_as_string": True,
    "default_collation": "nocase",
    "default_null_order": "nulls_first_on_asc_last_on_desc",
    "default_order": "desc",
    "dialect_compatibility_mode": "spark",
    "disable_timestamptz_casts": True,
    "enable_optimizer": False,
    "error_on_division_by_zero": False,
    "errors_as_json": True,
    "file_search_path": "elsewhere",
    "ieee_floating_point_ops": False,
    "integer_division": True,
    "json_geometry_format": "geojson",
    "lambda_syntax": "enable_single_arrow",
    "legacy_disable_null_type": True,
    "max_expression_depth": 20,
    "old_implicit_casting": True,
    "pandas_analyze_sample": 1,
    "parquet_can_have_nan": True,
    "preserve_identifier_case": "uppercase",
    "preserve_insertion_order": False,
    "regex_match_operator_semantics": "full",
    "scalar_subquery_error_on_multiple_rows": False,
    "table_function_identifier_conversion": "disable_implicit_string",
}
GLOBAL, SESSION = (
    "; ".join(f"set {scope} {name} = '{value}'" for name, value in ODD.items()) for scope in ("global", "session")
)
LOCK = "set enable_external_access = false; set lock_configuration = true"
SETUPS = {
    "global": GLOBAL,
    "session": SESSION,
    "only locked": LOCK,
    "locked": f"{GLOBAL}; {LOCK}",
    "other": "create schema mine; set search_path = 'mine,main'; set threads = 1; "
    "set disabled_optimizers = 'filter_pushdown,join_order,statistics_propagation,unused_columns,top_n'",
}


def every_command(source, **options):
    lines, people = source.table("lines"), source.table("people")
    with (
        mine_by_day(lines, value="price", **options) as by_day,
        sqlrules.mine(lines, **LAYOUT, by="store", min_count=2, **options) as rules,
        sqlrules.score(rules, lines, **options) as scores,
        sqlrules.recommend(rules, lines, **options) as offers,
        sqlrules.learn(people, target="buys", ignore="id", **options) as model,
        sqlrules.predict(model, people, **options) as predicted,
        sqlrules.cluster(people, k=2, ignore="id", **options) as clusters,
    ):
        shown = sqlrules.show(rules, sort="jaccard", format="csv"), sqlrules.show(by_day), sqlrules.export(model)
        measured = sqlrules.evaluate(model, people, **options).as_json()
        return [*map(contents, (by_day, rules, scores, offers, model, predicted, clusters)), shown, measured]


@pytest.fixture(scope="module")
def expected():
    with shop() as source:
        return every_command(source)


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.sampled(2)
def test_every_command_gives_the_same_tables(setup, expected):
    with shop() as connection:
        connection.execute(SETUPS[setup])
        before = state(connection)
        assert every_command(connection, connection=connection) == expected
        assert state(connection) == before


def test_the_standard_settings_are_duckdbs_own_and_each_is_tried():
    with duckdb.connect() as connection:
        connection.execute("set TimeZone = 'UTC'; set Calendar = 'gregorian'")
        settings = dict(connection.sql("select name, value from duckdb_settings(include_all := true)").fetchall())
    assert unusual(settings) == {}
    assert _STANDARD.keys() <= ODD.keys()


@pytest.mark.parametrize("setup", [GLOBAL, f"{GLOBAL}; set lock_configuration = true"], ids=["free", "locked"])
@pytest.mark.parametrize("is_after_the_run", [False, True])
@pytest.mark.sampled(3)
def test_what_a_result_does_later_is_right_too(setup, is_after_the_run, out):
    with shop() as plain, shop() as connection:
        expected = contents(mine_by_day(plain.table("lines")))
        if not is_after_the_run:
            connection.execute(setup)
        result = mine_by_day(connection.table("lines"), connection=connection)
        if is_after_the_run:
            connection.execute(setup)
        settings = state(connection)[1]
        result.save(out)
        assert contents(result) == contents(sqlrules.load(out)) == expected
        assert state(connection)[1] == settings
        assert result.rules.query("found", "select count(*) from found, lines").fetchall()[0][0] > 0


@pytest.mark.parametrize("lock", ["", "set lock_configuration = true"], ids=["free", "locked"])
@pytest.mark.parametrize("way", ["query", "table", "relation"])
def test_the_callers_own_sql_keeps_its_meaning(way, lock):
    with duckdb.connect() as connection:
        connection.execute(f"set TimeZone = 'Asia/Tokyo'; set integer_division = true; {lock}")
        # In Tokyo this moment is on the 2nd, and the four lines are two baskets.
        query = "select range / 2 as basket, day(timestamptz '2024-01-01 20:00:00+00') as item from range(4)"
        connection.execute(f"begin; create temp view sold as {query}")
        source = {"query": {"query": query}, "table": {"table": "sold"}, "relation": {"source": connection.sql(query)}}
        result = sqlrules.mine(**source[way], **LAYOUT, connection=connection)
        assert result.items.select("item, count").fetchall() == [(2, 2)]


@pytest.mark.parametrize(("query", "is_copied"), [("from lines", False), ("from lines where hour(ts) > 7", True)])
def test_a_plain_table_is_not_copied_for_a_time_zone(query, is_copied):
    with shop() as connection:
        connection.execute("set TimeZone = 'Asia/Tokyo'")
        with Run("mine", ToyOptions(connection=connection)) as run:
            assert (run.engine.register("frame", connection.sql(query)).rows >= 0) == is_copied


def test_a_locked_connection_keeps_types_and_the_order_of_rows():
    with shop() as connection:
        model = sqlrules.learn(connection.table("people"), target="buys", ignore="id")
        connection.execute(
            """create table many as select range as id, 1 as age, 'red' as "Colour" from range(400000)"""
        )
        connection.execute("set preserve_insertion_order = false; set lock_configuration = true")
        odd = connection.sql(
            "select *, ~0::uhugeint as huge, '10:00:00+02'::timetz as at_time, uuid() as key,"
            " 'a'::enum('b', 'a') as kind from many limit 1"
        )
        predicted = sqlrules.predict(model, odd, connection=connection).predictions
        assert predicted.types[: len(odd.types)] == odd.types
        assert predicted.select("huge, at_time::varchar").fetchall() == [(2**128 - 1, "10:00:00+02")]
        sqlrules.predict(model, table="many", connection=connection, out="scored/")
    assert duckdb.sql("select id from 'scored/predictions.parquet'").fetchall() == [(n,) for n in range(400000)]


@pytest.mark.parametrize("bar", ["enable_external_access = false", "disabled_filesystems = 'LocalFileSystem'"])
def test_a_private_connection_reaches_no_more_than_the_callers(bar):
    with shop() as connection:
        connection.table("lines").to_parquet("lines.parquet")
        connection.execute(f"set integer_division = true; set {bar}; set lock_configuration = true")
        assert sqlrules.mine(table="lines", **LAYOUT, connection=connection).run["baskets"] == 60
        with pytest.raises(sqlrules.OptionError, match="disabled by configuration"):
            where = "basket in (select basket from 'lines.parquet')"
            sqlrules.mine(table="lines", **LAYOUT, where=where, connection=connection)


def test_a_locked_connection_takes_results_into_its_own_file():
    with shop("shop.duckdb") as connection:
        connection.execute("set default_order = 'desc'; set lock_configuration = true")
        mined = sqlrules.mine(table="lines", **LAYOUT, connection=connection, out="shop.duckdb", schema="found")
        scored = sqlrules.score("shop.duckdb", table="lines", schema="found", connection=connection)
        assert len(connection.table("found.rules")) == len(scored.rule_scores) == mined.run["rules"] > 0


def test_other_cursors_keep_their_settings_during_a_run():
    with duckdb.connect() as connection:
        connection.execute("set global integer_division = true")
        other = connection.cursor()
        with Run("mine", ToyOptions(connection=connection)) as run:
            assert (run.engine.run("select 1 / 2"), other.sql("select 1 / 2").fetchall()) == ([(0.5,)], [(0,)])


def test_an_error_is_plain_text_whatever_the_connection_prefers():
    with shop() as connection, pytest.raises(sqlrules.OptionError, match=r'columns\. Referenced column "nothing"'):
        connection.execute("set errors_as_json = true")
        sqlrules.mine(table="lines", **LAYOUT, where="nothing > 0", connection=connection)


def test_a_write_that_fails_halfway_leaves_the_connection_as_it_was(monkeypatch):
    def fail(*_):
        raise sqlrules.OutputError("No room.")

    monkeypatch.setattr("sqlrules.store.database.Database._put", fail)
    with duckdb.connect() as connection:
        connection.execute("set integer_division = true")
        before = state(connection)
        with pytest.raises(sqlrules.OutputError, match="No room"):
            toy(connection=connection, out="result.duckdb")
        assert state(connection) == before


@pytest.mark.parametrize("is_locked_writer", [False, True])
def test_the_stored_view_is_right_under_a_readers_or_writers_settings(is_locked_writer):
    options = {"query": "select *, 'a ' || item as name from lines", **LAYOUT, "label": "name", "by": "store"}
    with shop("shop.duckdb") as connection:
        expected = sqlrules.mine(**options, connection=connection).rule_details.fetchall()
        if is_locked_writer:
            connection.execute("set global integer_division = true; set lock_configuration = true")
        sqlrules.mine(**options, connection=connection, out="shop.duckdb", schema="found")
    with duckdb.connect("shop.duckdb") as reader:
        reader.execute(SESSION.replace("depth = '20'", "depth = '100'"))
        assert sorted(reader.table("found.rule_details").fetchall(), key=repr) == sorted(expected, key=repr)

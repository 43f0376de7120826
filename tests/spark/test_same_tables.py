"""Spark reads its own kinds of source, saves the tables that DuckDB saves, and refuses the rest by name."""

from contextlib import contextmanager
from datetime import UTC, date, datetime

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.sql.pandas.types import from_arrow_schema

import sqlrules
from sqlrules.commands.mine import MineOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.tables import read_table
from sqlrules.sources.options import SourceOptions
from tests.clustering.tables import awkward_rows
from tests.learning import test_export
from tests.learning.tables import predictions
from tests.patterns import oracle
from tests.spark.tables import on_both, saved_tables

ODD_NAMES = [" it's ", "${spark.master}", "back\\slash`", "{x}\u00a0y"]


def test_untidy_partitioned_lines(spark, tmp_path):
    lines = [
        {"store": store, "day": key % 2, "order `no`": f"{key // 2} ", "item": name, "name": name.upper(), "price": 0.1}
        for store in ("007", "7")
        for key in range(8)
        for name in [*ODD_NAMES[key % 3 :], ("caf\u00e9", "cafe\u0301")[key % 2]]
    ]
    pq.write_to_dataset(pa.Table.from_pylist(lines), tmp_path / "a [b] c", partition_cols=["store"])
    options = {"basket": ["day", "order `no`"], "item": "item", "label": "name", "by": "store", "value": "price * 2"}
    options |= {"where": "day < 5", "max_basket_size": 4, "per_item": 2, "min_count": 2, "details": True}
    on_spark, on_duckdb = on_both(sqlrules.mine, spark, tmp_path, tmp_path / "a [b] c", **options)
    assert on_spark == on_duckdb
    assert {row[0] for row in on_spark["rule_details"][1]} == {"007", "7"}


def test_the_same_lines_count(spark, tmp_path):
    late = datetime(2024, 1, 31, 23, 30, tzinfo=UTC)
    lines = [
        {"order": order, "sku": sku, "name": name, "qty": qty, "store": store if sku == "T1" else None, "at": late}
        for order, store in (("1", "North"), ("2", "NORTH"), ("3", "North"), ("NA", "North"))
        for sku, name, qty in (
            ("T1", "tea", 1),
            ("j2" if order == "1" else "J2", "jam", 2),
            ("K3", "pot", 1),
            ("k3", "pot", -1),
        )
    ]
    source = tmp_path / "lines.parquet"
    pq.write_table(pa.Table.from_pylist(lines), source)
    on_spark, on_duckdb = on_both(
        sqlrules.mine, spark, tmp_path, source, by="store", label="name", missing="NA", min_count=1
    )
    assert on_spark == on_duckdb
    assert on_spark["items"][1] == [("North", "J2", "jam", 3, 1), ("North", "T1", "tea", 3, 1)]
    with zoned(spark, "Asia/Tokyo"):
        on_spark, on_duckdb = on_both(
            sqlrules.score, spark, tmp_path / "scores", tmp_path / "duckdb", source, by="month"
        )
    assert on_spark == on_duckdb
    assert {(row[0], row[3]) for row in on_spark["rule_scores"][1]} == {(date(2024, 1, 1), 3)}


def test_keys_on_first_lines_are_refused_since_rows_have_no_order(spark):
    frame = spark.createDataFrame(pa.table({"order": [1, None, 2], "item": ["a", "b", "a"]})).coalesce(1)
    with pytest.raises(sqlrules.OptionError, match="rows have no order"):
        sqlrules.mine(frame, spark=spark)


@contextmanager
def zoned(spark, zone):
    spark.conf.set("spark.sql.session.timeZone", zone)
    try:
        yield
    finally:
        spark.conf.unset("spark.sql.session.timeZone")


def test_a_frame_of_lists_leaves_nothing_behind(spark, tmp_path):
    baskets = [*oracle.parse("ab*3 a c"), []]
    frame = spark.createDataFrame(pa.table({"items": baskets}))
    checkpoints = spark.sparkContext._jsc.getPersistentRDDs
    before = len(checkpoints()), spark.catalog.listTables()
    with sqlrules.mine(frame, min_count=2, spark=spark) as result:
        assert oracle.itemsets_in(result.itemsets) == oracle.sets(a=4, b=3, ab=3)
        assert result.runs.first()["baskets"] == 6
        assert "b → a" in repr(result)
        assert "100.0% also hold" in sqlrules.report(result, out=tmp_path / "report.html").read_text(encoding="utf-8")
    assert (len(checkpoints()), spark.catalog.listTables()) == before


@pytest.mark.parametrize(
    ("narrowed", "where"), [(lambda frame: frame.limit(30), None), (lambda frame: frame, "rand() < 0.5")]
)
def test_rows_that_may_differ_between_scans_are_read_once(spark, narrowed, where):
    frame = narrowed(spark.range(200).selectExpr("id as basket_id", "'a' as item"))
    with Run("mine", MineOptions(spark=spark)) as run:
        assert read_table(run, SourceOptions(frame, where=where)).table.rows > 0
        frame.where(where or "true").createOrReplaceTempView("narrowed")
        assert read_table(run, SourceOptions(table="narrowed")).table.rows > 0
    spark.catalog.dropTempView("narrowed")


@pytest.mark.parametrize("way", ["{}", "{}/*.parquet", "file://{}/a.parquet"])
def test_the_files_of_a_delta_table_are_refused(spark, tmp_path, way):
    (tmp_path / "_delta_log").mkdir()
    pq.write_table(oracle.lines([["a"]]), tmp_path / "a.parquet")
    with pytest.raises(sqlrules.InputError, match="is a Delta table"):
        sqlrules.mine(way.format(tmp_path), spark=spark)


def test_either_engine_reads_and_replaces_what_the_other_saved(spark, saved, cli, tmp_path):
    source = saved("ab*3 a c")
    spark.read.parquet(str(source)).createTempView("order_lines")
    assert cli("mine", source, "--min-count", 2, "--out", "order_lines_rules/").code == 0
    from_duckdb = saved_tables("order_lines_rules")
    assert "b → a" in cli("mine", "order_lines", "--min-count", 2, "--spark", "local[2]").out
    assert (tmp_path / "order_lines_rules/rules.parquet").is_dir()
    assert saved_tables("order_lines_rules") == from_duckdb
    assert "b → a" in cli("show", "order_lines_rules").out
    on_spark, on_duckdb = on_both(sqlrules.recommend, spark, tmp_path, "order_lines_rules", source)
    assert on_spark == on_duckdb
    assert on_spark["recommendations"][1][:2] == [(3, 1, "b", 0.75, 1.25, ["a"]), (4, 1, "a", 0.8, 1, [])]
    assert cli("mine", source, "--min-count", 4, "--out", "order_lines_rules/").code == 0
    assert saved_tables("order_lines_rules")["rules"][1] == []


def test_predict(spark, tmp_path):
    rows = [
        {"size": None if n % 11 == 0 else n / 10, "kind": ODD_NAMES[n % 4], "class": n % 4 == 1 or n > 60}
        for n in range(100)
    ]
    table = pa.Table.from_pylist(rows, pa.schema({"size": pa.float32(), "kind": pa.string(), "class": pa.bool_()}))
    pq.write_table(table, tmp_path / "rows.parquet")
    sqlrules.learn(table, target="class", exact=True, out=tmp_path / "model.duckdb").close()
    on_spark, on_duckdb = on_both(
        sqlrules.predict, spark, tmp_path, tmp_path / "model.duckdb", tmp_path / "rows.parquet"
    )
    assert on_spark == on_duckdb
    assert len({row[4] for row in on_spark["predictions"][1]}) > 2


@pytest.mark.parametrize("sql_type", [each for each in test_export.VALUES if each != "time"])
def test_predict_and_exported_sql_agree_with_duckdb(spark, sql_type):
    model, rows = test_export.model_for(sql_type), test_export.rows_table(sql_type, 1)
    # Without this, Spark gives a zone to an Arrow timestamp that has none.
    frame = spark.createDataFrame(rows, from_arrow_schema(rows.schema, prefer_timestamp_ntz=True))
    exported = frame.orderBy("n").selectExpr(sqlrules.export(model, dialect="spark"))
    predicted = sqlrules.predict(model, frame, spark=spark).predictions.orderBy("n").select("prediction")
    assert exported.collect() == predicted.collect() == [(each,) for each in predictions(model, rows)]


def test_the_nearest_centre_is_that_of_training(spark):
    rows = duckdb.sql(awkward_rows()).select("* exclude (opens)").filter("isfinite(born) is not false").to_arrow_table()
    result = sqlrules.cluster(rows, k=6, ignore="n", categorical="store", log_scale="amount")
    frame = spark.createDataFrame(rows, from_arrow_schema(rows.schema, prefer_timestamp_ntz=True))
    exported = frame.orderBy("n").selectExpr(sqlrules.export(result, dialect="spark"))
    predicted = sqlrules.predict(result, frame, spark=spark).predictions.orderBy("n").select("prediction")
    assert exported.collect() == predicted.collect() == result.cluster_members.select("cluster").fetchall()


@test_export.each_output
def test_tiers_and_scorecards_agree_with_duckdb(spark, kind, output, column):
    model, expected = test_export.ranking_model(kind), test_export.probed(kind, column)
    frame = spark.sql(f"select * from {test_export.PROBE}")
    exported = frame.orderBy("n").selectExpr(sqlrules.export(model, output=output, dialect="spark"))
    predicted = sqlrules.predict(model, frame, spark=spark).predictions.orderBy("n").select(column)
    assert exported.collect() == predicted.collect()
    assert [each for (each,) in predicted.collect()] == (expected if column == "reasons" else pytest.approx(expected))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn lines.parquet --target item", "learn does not run on Spark"),
        ("mine lines.parquet --shape flags", "--shape flags does not run on Spark"),
        ("mine lines.parquet --shape table", "--shape table does not run on Spark"),
        ("mine lines.parquet --threads 2", "--threads is for DuckDB"),
        ("mine lines.parquet --out rules.duckdb", "must be a folder"),
        ("mine lines.parquet --where nothing>1", "--where must be a SQL condition"),
        ("mine lines.csv", "must be Parquet"),
        ("mine no_such_table", "Cannot read no_such_table"),
    ],
)
def test_refusals(spark, cli, tmp_path, arguments, message):
    pq.write_table(oracle.lines([["a"]]), tmp_path / "lines.parquet")
    (tmp_path / "lines.csv").write_text("basket_id,item\n1,a\n")
    outcome = cli(*arguments.split(), "--spark", "local[2]")
    assert outcome.code == 2
    assert message in outcome.err

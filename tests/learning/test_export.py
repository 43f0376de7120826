"""Training, predict and the exported SQL agree on every row, whatever the column's type."""

import json
from functools import cache

import duckdb
import jinja2
import pytest

import sqlrules
from tests.learning.tables import LOANS, learn, planted, predictions, rules_of, table_of

# Values in order, as text that DuckDB and PostgreSQL both read. Every other one is seen in training.
VALUES = {
    "real": "-Infinity|-0.3|-0.1|0|0.1|0.10000001|0.10000002|0.15|0.2|0.25|0.3|0.7|16777216|16777218|3e38|Infinity|NaN",
    "double precision": "-1e300|-1|1e-300|0.1|0.3|0.30000000000000004|0.3000000000000001|45.4|1e22|1e23|Infinity|NaN",
    "decimal(30, 10)": f"-5|0|0.1|0.1000000001|0.1000000002|19.99|{10**19}.1|{10**19}.2|{10**19}.3",
    "bigint": f"{-(2**63)}|-1|0|1|{2**53}|{2**53 + 1}|{2**53 + 2}|{2**62}|{2**63 - 1}",
    "date": "0001-01-01|1969-12-31|1970-01-01|2024-02-28|2024-02-29|2024-03-01|2024-03-02|2500-01-01|9999-12-31",
    "timestamp": "1960-01-01 10:00:00|2024-01-01|" + "|".join(f"2024-01-01 00:00:00.00000{n}" for n in range(1, 6)),
    "timestamptz": "|".join(f"2024-01-01 {at}" for at in ("00:00:00+00", "03:00:00+02", "02:00:00+00", "01:00:00-02")),
    "time": "00:00|08:30|09:00|12:00:00.5|23:59:59",
    "boolean": "false|false|true",
    "varchar": "|it's|a\\b|{{ 1 }}|x'); drop table probe; --|Plzeň|007|7|\"q\"",
}
COLUMN = '"the ""v"" {x}"'


def rows_sql(sql_type, step):
    """Rows that alternate between two classes, and a NULL."""
    values = ["'" + value.replace("'", "''") + "'" for value in VALUES[sql_type].split("|")[::step]] + ["null"]
    rows = ", ".join(f"({n}, cast({value} as {sql_type}), '{'ab'[n % 2]}')" for n, value in enumerate(values))
    return f"(select * from (values {rows}) as made (n, {COLUMN}, y)) as probe"


def rows_table(sql_type, step):
    return duckdb.sql(f"select * from {rows_sql(sql_type, step)} order by n").to_arrow_table()


@cache
def model_for(sql_type, categorical=False):
    table = rows_table(sql_type, 2).drop_columns("n")
    return learn(table, exact=True, categorical=table.column_names[:1] if categorical else [])


each_column = pytest.mark.parametrize(
    ("sql_type", "categorical"),
    [(each, False) for each in VALUES] + [(each, True) for each in ("real", "decimal(30, 10)", "date")],
)


@each_column
def test_duckdb_agrees_with_training_and_predict(sql_type, categorical):
    model, training = model_for(sql_type, categorical), rows_table(sql_type, 2)
    # NaN and empty text are missing, so they share the class of NULL.
    values = training.column(1).to_pylist() if sql_type in ("real", "varchar") else range(len(training))
    known = [n for n, value in enumerate(values) if value == value and value not in ("", None)]
    assert predictions(model, training.take(known)) == training["y"].take(known).to_pylist()
    exported = duckdb.sql(f"select {sqlrules.export(model)} from {rows_sql(sql_type, 1)} order by n").fetchall()
    assert [each for (each,) in exported] == predictions(model, rows_table(sql_type, 1))


@each_column
def test_postgres_agrees_with_predict(postgres, sql_type, categorical):
    model = model_for(sql_type, categorical)
    case = sqlrules.export(model, dialect="postgres")
    exported = postgres(f"select {case} from {rows_sql(sql_type, 1)} order by n")
    assert exported == predictions(model, rows_table(sql_type, 1))


def dbt_query(dialect):
    model = sqlrules.export(model_for("varchar"), dbt="customers", dialect=dialect)
    query = jinja2.Template(model).render(ref={"customers": "customers"}.get)
    customers = f"create temporary view customers as select * from {rows_sql('varchar', 1)}"
    return f"{customers}; select * from ({query}) as scored order by n"


def test_the_dbt_model_has_all_of_predicts_columns():
    expected = sqlrules.predict(model_for("varchar"), rows_table("varchar", 1)).predictions
    with duckdb.connect() as connection:
        assert connection.sql(dbt_query("duckdb")).to_arrow_table().to_pylist() == expected.to_arrow_table().to_pylist()


def test_the_dbt_model_runs_on_postgres(postgres):
    expected = predictions(model_for("varchar"), rows_table("varchar", 1))
    assert [line.split("|")[-5] for line in postgres(dbt_query("postgres"))] == expected


@cache
def ranking_model(kind):
    options = {"tiers": {"positive": "yes"}, "scorecard": {"scorecard": True}, "amount": {}}[kind]
    return learn(planted(1500, amount=kind == "amount"), **options)


PROBE = (
    "(select * from (values (1, 30, 'basic', true), (2, 30, 'basic', false), (3, 70, 'pro', true), "
    "(4, 70, 'plus', false), (5, null, null, null)) as made (n, age, plan, late)) as probe"
)
each_output = pytest.mark.parametrize(
    ("kind", "output", "column"),
    [
        ("tiers", "probability", "probability"),
        ("tiers", "rule", "rule_position"),
        ("scorecard", "prediction", "prediction"),
        ("scorecard", "probability", "probability"),
        ("scorecard", "rule", "reasons"),
        ("amount", "prediction", "prediction"),
    ],
)


def probed(kind, column):
    return predictions(ranking_model(kind), duckdb.sql(f"from {PROBE} order by n").to_arrow_table(), column)


@each_output
def test_each_output_agrees_with_predict(kind, output, column):
    exported = duckdb.sql(f"select {sqlrules.export(ranking_model(kind), output=output)} from {PROBE} order by n")
    assert [each for (each,) in exported.fetchall()] == probed(kind, column)


@each_output
def test_each_output_and_the_dbt_model_agree_on_postgres(postgres, kind, output, column):
    model, expected = ranking_model(kind), probed(kind, column)
    query = jinja2.Template(sqlrules.export(model, dbt="rows", dialect="postgres")).render(ref=lambda _: "probed")
    lines = postgres(
        f"create temporary view probed as select * from {PROBE};"
        f"select to_json({sqlrules.export(model, output=output, dialect='postgres')}) from probed order by n;"
        f"select to_json({column}) from ({query}) as scored order by n"
    )
    assert [json.loads(line) for line in lines] == (
        expected * 2 if column == "reasons" else pytest.approx(expected * 2)
    )


def test_an_amount_has_no_probability():
    with pytest.raises(sqlrules.OptionError, match="predicts an amount"):
        sqlrules.export(ranking_model("amount"), output="probability")


def test_each_predicate_counts_its_rules_rows():
    table = duckdb.from_arrow(LOANS)
    for rule in rules_of(learn(LOANS, exact=True)):
        assert len(table.filter(rule["predicate"])) == rule["covered"]
        table = table.filter(f"({rule['predicate']}) is not true")


def test_spark_has_its_own_quoting():
    model = learn(table_of("name y", [("it's", 1), ("b", 0), ("c", 0)]))
    assert "when `name` = 'it\\'s' then 1" in sqlrules.export(model, dialect="spark")


def test_a_list_without_rules_is_still_an_expression():
    model = learn(table_of("x y", [("a", "y"), ("a", "y"), ("a", "n")]), exact=True)
    assert duckdb.sql(f"select {sqlrules.export(model)}").fetchall() == [("y",)]

"""Drift, leaks, and numbers that came as text."""

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import learn, planted, predictions, table_of

TRAINING, NEW = planted(2000), planted(500, seed=1)


@pytest.fixture(scope="module", params=[{}, {"scorecard": True}], ids=["list", "scorecard"])
def model(request):
    return learn(TRAINING, **request.param)


def changed(column, change):
    values = pa.array([change(value) for value in NEW[column].to_pylist()], NEW[column].type)
    return NEW.drop_columns(column).append_column(column, values)


@pytest.mark.parametrize(
    "table", [NEW, NEW[:1], NEW[:0], changed("plan", str.upper)], ids=["same", "one", "none", "case"]
)
def test_like_data_has_not_drifted(model, table, caplog):
    assert predictions(model, table) == predictions(model, NEW)[: len(table)]
    assert "drift" not in caplog.text


@pytest.mark.parametrize(
    ("table", "sign"),
    [
        (changed("age", lambda _: None), "age is blank in 100.0% of the rows, and was in 0.0%"),
        (changed("plan", lambda plan: plan.replace("basic", "starter")), "training never saw: starter"),
        (changed("age", lambda age: age * 12), "has moved for rule"),
    ],
    ids=["blank", "unseen", "unit"],
)
def test_drift_is_named(model, table, sign, caplog):
    assert sign in " ".join(sqlrules.predict(model, table).run["facts"]["drift"])
    assert sign in caplog.text
    assert "in training" in caplog.text


def test_ones_and_zeros_for_words_are_named(caplog):
    model = learn(table_of("member y", [("true", "a"), ("false", "b")] * 30))
    sqlrules.predict(model, pa.table({"member": [1, 0]}))
    assert "member has a value that training never saw: 0, 1" in caplog.text


@pytest.mark.parametrize("options", [{}, {"positive": "yes"}, {"scorecard": True}, None], ids=str)
def test_a_leak_is_named(options, caplog):
    table = planted(400, amount=options is None)
    assert "likely_leak" not in learn(table, **options or {}).run["facts"]
    assert learn(table.add_column(0, "refund", table["y"]), **options or {}).run["facts"]["likely_leak"] == "refund"
    assert "refund alone gives y away" in caplog.text


def test_numbers_in_a_text_column_are_numbers():
    table = table_of("total y", [(" " if n % 40 == 0 else str(n / 4), n > 120 and n % 40 > 0) for n in range(200)])
    model = learn(table)
    exported = duckdb.from_arrow(table).query("rows", f"select {sqlrules.export(model)} from rows").fetchall()
    assert [each for (each,) in exported] == predictions(model, table) == table["y"].to_pylist()


def test_numbers_with_leading_zeros_get_a_hint(caplog):
    learn(table_of("departs y", [(f"{n * 7:04}", n > 100) for n in range(200)]))
    assert "departs is read as text, since it has leading zeros" in caplog.text

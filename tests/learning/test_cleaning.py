"""Padding, NaN, missing words and time zones change nothing, in training, in predict and in exported SQL."""

import math

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import learn, predictions, table_of
from tests.reading import csv_text, write


def exported(model, table):
    return [each for (each,) in duckdb.sql(f"select {sqlrules.export(model)} from {table}").fetchall()]


@pytest.mark.parametrize("basic", [" basic", "basic\t", "ba\u0301sic", "basic\xa0"])
def test_exported_sql_cleans_text_as_training_did(tmp_path, postgres, basic):
    path = write(tmp_path / "a.csv", csv_text(["plan", "y"], [(basic, "a"), (" pro", "b"), (" max", "b")] * 9))
    model = sqlrules.learn(path, target="y")
    assert exported(model, f"read_csv('{path}', delim = ',')") == ["a", "b", "b"] * 9
    case = sqlrules.export(model, dialect="postgres")
    assert postgres(f"select {case} from (values ('{basic}'), (' pro')) as made (plan)") == ["a", "b"]


@pytest.mark.parametrize("gap", [None, math.nan])
@pytest.mark.parametrize("of_gaps", ["low", "gap", None])
def test_nan_is_missing(gap, of_gaps):
    rows = [(n + 0.5, "high" if n > 30 else "low") for n in range(40)] + [(gap, of_gaps)] * 9
    model = learn(table_of("x y", rows))
    new = table_of("x", [(39.5,), (None,), (math.nan,)])
    assert predictions(model, new) == ["high", of_gaps or "low", of_gaps or "low"]
    assert exported(model, "(values (39.5e0), (null), ('nan')) as made (x)") == predictions(model, new)


def test_na_is_no_class_but_none_is(tmp_path):
    path = write(tmp_path / "a.csv", "x,y\n" + "p,None\nq,full\nq,NA\n" * 9)
    model = sqlrules.learn(path, target="y")
    assert (model.run["rows"], sqlrules.evaluate(model, path).accuracy) == (18, 1)
    assert sqlrules.learn(path, target="y", missing="").run["rows"] == 27


def test_a_stray_word_is_missing_in_new_data_too(tmp_path):
    rows = [(n * 37, "high" if n > 30 else "low") for n in range(40)] + [("unknown", "low")]
    model = sqlrules.learn(write(tmp_path / "a.csv", csv_text(["income", "y"], rows)), target="y")
    for new in (write(tmp_path / "b.csv", "id,income\n1,unknown\n2,5000\n"), pa.table({"income": ["unknown", "5000"]})):
        assert predictions(model, new) == ["low", "high"]


def test_a_target_may_be_an_expression_whose_columns_are_no_features(tmp_path):
    path = write(tmp_path / "a.csv", "supplier;hours\nA;4,5\nA;5,25\nB;31,5\nB;36,75\n")
    model = sqlrules.learn(path, target="hours > 24")
    assert model.run["facts"]["features"] == ["supplier"]
    assert [(each["class"], each["rows"]) for each in sqlrules.evaluate(model, path).classes] == [(False, 2), (True, 2)]


def test_the_same_instants_give_the_same_classes(tmp_path):
    def saved(offset):
        rows = [(f"2024-01-01 {hour + offset:02}:00:00{offset:+03}:00", "ab"[hour > 11]) for hour in range(6, 18)] * 3
        return write(tmp_path / f"{offset}.csv", csv_text(["at", "y"], rows))

    model = sqlrules.learn(saved(2), target="y")
    assert sqlrules.evaluate(model, saved(-5)).accuracy == 1
    assert exported(model, f"'{saved(-5)}'") == list("aaaaaabbbbbb") * 3


def test_named_columns_are_filled_down_in_training_and_in_new_data(tmp_path):
    path = write(tmp_path / "a.csv", "region,n,y\n" + "north,1,a\n,1,a\n,1,a\nsouth,1,b\n,1,b\n" * 5)
    assert sqlrules.evaluate(sqlrules.learn(path, target="y", fill_down="region"), path).accuracy == 1


def test_classes_and_categories_in_another_letter_case_are_one(tmp_path):
    rows = [("Basic", "yes"), ("Pro", "no"), ("Max", "no")] * 9 + [("BASIC", "Yes"), ("basic.", "yes"), ("PRO", "NO")]
    path = write(tmp_path / "a.csv", csv_text(["plan", "y"], rows))
    model, expected = sqlrules.learn(path, target="y"), [y.lower() for _, y in rows]
    assert predictions(model, path) == exported(model, f"'{path}'") == expected
    assert predictions(model, table_of("plan", [("bAsic",), ("pro",)])) == ["yes", "no"]
    assert len(sqlrules.evaluate(sqlrules.learn(path, target="y", keep_case=True), path).classes) == 4


def test_single_letters_keep_their_case():
    table = table_of("grade y", [("a", "yes"), ("A", "no"), ("b", "no")] * 9)
    assert predictions(learn(table), table) == ["yes", "no", "no"] * 9


def test_numbers_that_may_be_dates_are_named(caplog):
    learn(table_of("joined y", [(45000 + n, n > 9) for n in range(20)]))
    assert "'joined' is read as numbers" in caplog.text

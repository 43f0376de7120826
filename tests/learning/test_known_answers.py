"""The textbook's examples, and small tables whose rules are plain to see."""

import itertools

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import (
    BOOK_BUYERS,
    FLU,
    LOANS,
    SEARCHES,
    learn,
    predictions,
    rows_of,
    rules_of,
    spelled,
    table_of,
    write_csv,
)

each_search = pytest.mark.parametrize("search", SEARCHES)


@each_search
def test_loans_exactly(search):
    *repays, defaults, default = spelled(learn(LOANS, exact=True, search=search))
    assert repays in ([("income <> 'low'", "repays")], [("income in ('high', 'medium')", "repays")])
    assert (defaults, default) == (("income = 'low'", "defaults"), ("true", "repays"))


@each_search
@pytest.mark.parametrize("table", [LOANS, BOOK_BUYERS, FLU], ids=["loans", "book buyers", "flu"])
def test_a_tiny_table_gets_useful_rules_by_default(table, search):
    rules = rules_of(learn(table, search=search))
    assert len(rules) > 1
    assert sum(rule["correct"] for rule in rules) >= 0.8 * len(table)


@each_search
def test_book_buyers_exactly(search):
    model = learn(BOOK_BUYERS, exact=True, search=search)
    assert predictions(model, BOOK_BUYERS) == BOOK_BUYERS["buys"].to_pylist()
    assert ("country = 'England'", "yes") in spelled(model)
    assert len(rules_of(model)) <= 5


def test_flu_has_a_rule_for_each_leaf():
    rules = {(frozenset(rule.split(" and ")), then) for rule, then in spelled(learn(FLU, exact=True, search="tree"))}
    assert (frozenset({"temperature = 'fever'", "muscle_pain = 'yes'"}), "flu") in rules
    assert (frozenset({"temperature = 'normal'"}), "hypochondriac") in rules
    assert (frozenset({"temperature = 'raised'"}), "cold") in rules
    assert len(rules) == 4 + 1


def test_the_earlier_rule_decides(tmp_path):
    path = tmp_path / "model.duckdb"
    learn(table_of("p q y", [(1, 0, "a"), (0, 1, "b")] * 10 + [(0, 0, "c")] * 30), out=path).close()
    probe = table_of("p q", [(1, 1), (0, 0)])
    with duckdb.connect(path) as database:
        [(first,), (second,), _] = database.sql("select prediction from decision_rules order by position").fetchall()
    assert predictions(path, probe) == [first, "c"]
    with duckdb.connect(path) as database:
        database.execute("update decision_rules set position = 3 - position where position < 3")
    assert predictions(path, probe) == [second, "c"]
    assert {first, second} == {"a", "b"}


@each_search
def test_three_colours_and_an_unseen_one(search):
    model = learn(table_of("colour y", list(zip("rgb", "xyz", strict=True)) * 10), search=search)
    assert predictions(model, pa.table({"colour": list("rgb")})) == list("xyz")
    assert predictions(model, pa.table({"colour": ["purple"]}), "rule_position") == [len(rules_of(model))]


@each_search
@pytest.mark.parametrize(("rows", "threshold"), [(100, 40), (3000, 1237)])
def test_a_clean_threshold_is_found_to_the_row(search, rows, threshold):
    model = learn(table_of("v y", [(v, v > threshold) for v in range(1, rows + 1)]), search=search)
    assert spelled(model) in (
        [(f"v <= {threshold}", False), ("true", True)],
        [(f"v > {threshold}", True), ("true", False)],
    )
    assert predictions(model, pa.table({"v": [-100, 10_000]})) == [False, True]


def test_a_rare_class_in_the_tail_of_a_number_is_found():
    source = duckdb.sql("select i / 7 as amount, i > 39950 and i % 5 > 0 as fraud from range(40000) as rows(i)")
    rule, _ = rules_of(learn(source.to_arrow_table()))
    assert (rule["prediction"], rule["correct"]) == (True, 40)
    assert rule["confidence"] > 0.75


def test_null_fails_a_bound():
    model = learn(table_of("v y", [(v, "low" if v <= 5 else "high") for v in range(1, 21)] * 3))
    assert spelled(model) == [("v <= 5", "low"), ("true", "high")]
    assert predictions(model, pa.table({"v": [5, None]})) == ["low", "high"]
    assert duckdb.sql(f"select {sqlrules.export(model)} from (select null::int as v)").fetchall() == [("high",)]


@each_search
def test_a_missing_value_can_be_the_pattern(search):
    table = table_of("v y", [(None, "gap")] * 20 + [(v, "filled") for v in range(50)])
    assert spelled(learn(table, search=search)) == [("(v is null or isnan(v))", "gap"), ("true", "filled")]


@each_search
@pytest.mark.parametrize("positive", [None, True])
@pytest.mark.sampled(3)
def test_no_rule_passes_max_conditions(search, positive):
    table = table_of("p q r y", [(*bits, all(bits)) for bits in itertools.product([False, True], repeat=3)] * 20)
    rules = rules_of(learn(table, search=search, positive=positive, max_conditions=2))
    assert max(len(rule["conditions"]) for rule in rules) <= 2
    assert len(rules_of(learn(table, search=search, positive=positive))[0]["conditions"]) == 3


@each_search
def test_contradictory_rows_are_reported(caplog, search):
    table = table_of("x y", [("a", "y")] * 3 + [("a", "n"), ("b", "n")])
    assert predictions(learn(table, exact=True, search=search), table) == [*"yyyyn"]
    assert "Contradictory rows: 1 " in caplog.text


def test_rows_that_are_all_alike_get_their_commonest_class(caplog):
    assert spelled(learn(table_of("x y", [("a", each) for each in "yyyn"]), exact=True)) == [("true", "y")]
    assert "Contradictory rows: 1 " in caplog.text


def test_yes_and_no_stay_text(tmp_path):
    path = write_csv(tmp_path / "books.csv", rows_of(BOOK_BUYERS))
    assert predictions(sqlrules.learn(path, target="BUYS", exact=True), path) == BOOK_BUYERS["buys"].to_pylist()

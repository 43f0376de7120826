"""The default, pruned list on noisy tables."""

import random
from collections import Counter

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import (
    AS_IF_LARGE,
    SEARCHES,
    TUNINGS,
    deciding_rule,
    learn,
    learn_directly,
    noisy_table,
    rules_of,
    spelled,
    table_of,
)

NOISY, CLEAN = noisy_table(1200), noisy_table(2000, seed=1, noise=0)


@pytest.mark.parametrize("search", SEARCHES)
@TUNINGS
@pytest.mark.sampled(3)
def test_planted_rules_are_found_through_noise(search, tuning):
    rules = learn_directly(NOISY, search=search, tuning=tuning)
    conditions = [condition for rule in rules for condition in rule["conditions"]]
    assert {condition["column"] for condition in conditions} == {"size", "weight", "colour"}
    assert len(conditions) <= 5
    assert sum(deciding_rule(rules, row)["prediction"] == row["y"] for row in CLEAN.to_pylist()) > 0.98 * len(CLEAN)


@TUNINGS
def test_stored_counts_equal_a_recount(tuning):
    rules = learn_directly(NOISY, tuning=tuning)
    counts = Counter((deciding_rule(rules, row)["position"], row["y"]) for row in NOISY.to_pylist())
    for rule in rules:
        by_class = {label: counts[rule["position"], label] for label in ("no", "yes")}
        assert {each["class"]: each["count"] for each in rule["class_counts"]} == by_class
        assert (rule["covered"], rule["correct"]) == (sum(by_class.values()), by_class[rule["prediction"]])
        assert rule["confidence"] == rule["probability"] == rule["correct"] / rule["covered"] > 0.5


@pytest.mark.parametrize("positive", [None, "yes"])
def test_pure_noise_gives_no_rule(caplog, positive):
    assert len(rules_of(learn(noisy_table(1000, noise=0.5), positive=positive))) == 1
    assert "No rule does clearly better" in caplog.text


@pytest.mark.parametrize("options", [{"search": "star"}, {"folds": 2}, {"holdout": "25%", "seed": 3}], ids=str)
def test_row_order_and_threads_change_nothing(options):
    table = noisy_table(120, noise=0.03)
    shuffled = table.take(random.Random(0).sample(range(120), 120))
    first, second = learn(table, threads=1, **options), learn(shuffled, threads=2, **options)
    assert (rules_of(first), first.run["facts"]) == (rules_of(second), second.run["facts"])


def test_row_order_changes_no_sample():
    assert learn_directly(NOISY[::-1], tuning=AS_IF_LARGE) == learn_directly(NOISY, tuning=AS_IF_LARGE)


@TUNINGS
def test_max_rules_holds_on_every_path(tuning):
    assert len(learn_directly(NOISY, max_rules=1, tuning=tuning)) == 2


def test_max_rules_keeps_those_that_earn_most():
    table = table_of(
        "kind y", [(kind, kind) for kind, rows in zip("abcd", (90, 60, 30, 20), strict=True) for _ in range(rows)]
    )
    assert {then for _, then in spelled(learn(table, max_rules=2))} == {"a", "b", "c"}


def test_a_positive_class_is_ranked_even_where_it_never_leads():
    rng = random.Random(0)
    risks = {"a": 0.35, "b": 0.15, "c": 0.01, "d": 0.01, "e": 0.01}
    table = table_of("kind y", [(kind, "fraud" if rng.random() < risks[kind] else "fine") for kind in "abcde" * 600])
    assert len(rules_of(learn(table))) == 1
    model = learn(table, positive="FRAUD")
    assert spelled(model) == [("kind = 'a'", "fraud"), ("kind in ('a', 'b')", "fraud"), ("true", "fine")]
    assert [rule["probability"] for rule in rules_of(model)] == pytest.approx([0.35, 0.15, 0.01], abs=0.04)
    assert len(rules_of(learn(table, positive="fraud", max_rules=1))) == 2


def test_a_tier_may_be_one_of_low_risk():
    shares = {(1, 0): 85, (0, 1): 85, (1, 1): 85, (0, 0): 5}
    table = table_of("p q y", [(*cell, n < share) for cell, share in shares.items() for n in range(100)])
    assert spelled(learn(table, positive=True)) == [("p = 0 and q = 0", False), ("true", True)]


def test_a_positive_class_stands_against_all_the_others():
    model = learn(table_of("v y", [(v, "abc"[v // 50]) for v in range(140)]), positive="b")
    assert spelled(model) == [("v > 49 and v <= 99", "b"), ("true", "a")]


def test_rare_categories_are_not_memorised():
    rows = [(f"town {n}", "yes" if n % 2 else "no") for n in range(100)] + [("city", "no")] * 200
    assert "town 1" not in str(spelled(learn(table_of("place y", rows))))


def test_ids_are_left_out_and_codes_can_be_categories(caplog):
    table = table_of("customer_id zip y", [(n, 100 + n % 20, n % 20 in (3, 11)) for n in range(200)])
    assert spelled(learn(table, categorical=["zip"])) == [("zip in (103, 111)", True), ("true", False)]
    assert "customer_id (an id)" in caplog.text


def test_a_callers_connection_keeps_only_the_result():
    with duckdb.connect() as connection:
        model = sqlrules.learn(connection.from_arrow(noisy_table(200)), target="y", folds=2, connection=connection)
        [(name,)] = connection.sql("select table_name from duckdb_tables()").fetchall()
        assert "decision_rules" in name
        assert len(rules_of(model)) > 1


@pytest.mark.parametrize(("name", "least"), [("tic-tac-toe", 0.99), ("mushroom", 0.999), ("iris", 0.9)])
def test_accuracy_on_public_tables(public_data, name, least):
    path = public_data / "tables" / f"{name}.csv"
    target = duckdb.read_csv(str(path), header=True).columns[-1]
    assert sqlrules.learn(path, target=target, holdout=0.3).run["facts"]["test"]["accuracy"] >= least


def few_rows_of_many_classes(rng, is_noise):
    """Twelve classes of 15 rows. Each is high in its own one of 24 numbers."""
    labels = [row % 12 for row in range(180)]
    columns = {
        f"x{column}": [rng.gauss(0 if is_noise else 3 * (label == column), 1) for label in labels]
        for column in range(24)
    }
    return pa.table(columns | {"y": [f"class {label}" for label in labels]})


def test_a_small_table_of_many_classes_gets_a_rule_for_most():
    rng = random.Random(0)
    model = sqlrules.learn(few_rows_of_many_classes(rng, is_noise=False), target="y")
    assert len({rule["prediction"] for rule in rules_of(model)}) >= 11
    assert sqlrules.evaluate(model, few_rows_of_many_classes(rng, is_noise=False)).accuracy > 0.65


def test_noise_of_many_classes_gets_no_rule():
    model = sqlrules.learn(few_rows_of_many_classes(random.Random(1), is_noise=True), target="y")
    assert len(rules_of(model)) == 1

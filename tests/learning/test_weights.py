"""Whole weights count rows, and other weights add no evidence."""

import random

import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import learn, planted, rules_of, spelled, table_of

COUNTED = table_of("plan n y", [("basic", 160, "no"), ("basic", 5, "yes"), ("plus", 4, "no"), ("plus", 110, "yes")])


def with_weights(table, weights):
    return table.add_column(0, "w", pa.array(weights))


@pytest.mark.parametrize("weight", ["n", "n + 0"])
def test_a_table_of_counts(weight):
    model = learn(COUNTED, weight=weight, ignore=[] if weight == "n" else ["n"])
    assert spelled(model) == [("plan = 'plus'", "yes"), ("true", "no")]
    assert [(rule["correct"], rule["covered"]) for rule in rules_of(model)] == [(110, 114), (160, 165)]
    assert sqlrules.evaluate(model, COUNTED).accuracy == 270 / 279
    assert sqlrules.evaluate(model, COUNTED.drop_columns("n")).accuracy == 0.5
    assert sqlrules.predict(model, COUNTED).run["facts"]["drift"] == []


@pytest.mark.parametrize(
    "options", [{}, {"search": "generalize"}, {"positive": "yes"}, {"scorecard": True}, None], ids=str
)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.sampled(3)
def test_whole_weights_equal_repeated_rows(options, seed):
    table, weights = planted(400, seed, amount=options is None), random.Random(seed).choices(range(4), k=400)
    repeated = table.take([row for row, weight in enumerate(weights) for _ in range(weight)])
    rules = rules_of(learn(with_weights(table, weights), weight="w", **options or {}))
    assert len(rules) > 1
    assert rules == rules_of(learn(repeated, **options or {}))


@pytest.mark.parametrize("options", [{}, {"positive": "yes"}, {"scorecard": True}], ids=str)
@pytest.mark.parametrize("unit", [0.001, 1000.5])
@pytest.mark.sampled(2)
def test_the_size_of_other_weights_changes_only_the_counts(options, unit):
    table = planted(800)
    plain = rules_of(learn(table, **options))
    weighted = rules_of(learn(with_weights(table, [unit] * 800), weight="w", holdout=0.5, **options))
    assert [rule["predicate"] for rule in weighted] == [rule["predicate"] for rule in plain]
    assert [rule["covered"] / unit for rule in weighted] == pytest.approx([rule["covered"] for rule in plain], rel=1e-5)


def test_the_heavier_of_contradictory_rows_wins():
    assert set(spelled(learn(COUNTED, weight="n", exact=True))) > {("plan = 'plus'", "yes"), ("plan = 'basic'", "no")}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -2, 1, 1], "holds -2"),
        ([0, None, 0, 0], "0 or empty"),
        (list("abab"), "must be a number"),
        ([1, 1, 1, float("inf")], "holds inf"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(sqlrules.InputError, match=message):
        learn(with_weights(COUNTED, weights), weight="w")

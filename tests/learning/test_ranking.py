"""Risk tiers and scorecards find planted effects and nothing else, and their numbers equal a fit by other means."""

import math
import random
from collections import Counter
from itertools import compress

import pyarrow as pa
import pytest
from sklearn import linear_model, metrics

import sqlrules
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.refit import refit
from tests.learning.tables import (
    AS_IF_LARGE,
    TUNINGS,
    deciding_rule,
    fires,
    learn,
    learn_directly,
    on_engine,
    planted,
    predictions,
    rules_of,
    spelled,
    table_of,
)

RISKS, AMOUNTS = planted(3000), planted(1000, amount=True)
MODELS = pytest.mark.parametrize(
    ("table", "method"),
    [(RISKS, {"positive": 1}), (RISKS, {"scorecard": True}), (AMOUNTS, {})],
    ids=["tiers", "scorecard", "amount"],
)


def columns_in(rules):
    return {condition["column"] for rule in rules for condition in rule["conditions"]}


def fired(rules, table):
    return [[fires(rule["conditions"], row) for rule in rules] for row in table.to_pylist()]


@MODELS
@TUNINGS
def test_only_the_planted_columns_are_used(table, method, tuning):
    assert columns_in(learn_directly(table, tuning=tuning, **method)) == {"age", "plan", "late"}


@MODELS
@TUNINGS
def test_row_order_changes_nothing(table, method, tuning):
    shuffled = table.take(random.Random(0).sample(range(len(table)), len(table)))
    assert learn_directly(shuffled, tuning=tuning, **method) == learn_directly(table, tuning=tuning, **method)


@MODELS
@pytest.mark.parametrize("seed", range(3))
def test_a_shuffled_target_gets_no_rule(table, method, seed):
    target = table["y"].take(random.Random(seed).sample(range(len(table)), len(table)))
    assert len(learn_directly(table.drop_columns("y").append_column("y", target), **method)) == 1


def test_a_clean_threshold_is_one_rule():
    assert len(learn_directly(table_of("x y", [(x, x > 200) for x in range(300)]), scorecard=True)) == 2


def test_outliers_earn_no_rule():
    rng = random.Random(0)
    rows = [(rng.random(), rng.random(), rng.gauss(0, 1) + 200 * (n % 250 == 0)) for n in range(1000)]
    assert len(learn_directly(table_of("a b y", rows))) == 1


@MODELS
@TUNINGS
def test_the_limits_hold(table, method, tuning):
    *rules, _ = learn_directly(table, max_rules=2, max_conditions=1, limits=Limits(rows=400), tuning=tuning, **method)
    assert 1 <= len(rules) <= 2
    assert {(len(rule["conditions"]), rule["covered"] >= 400) for rule in rules} == {(1, True)}


@pytest.mark.parametrize("method", [{}, {"positive": 1}], ids=["list", "tiers"])
@TUNINGS
def test_min_precision_holds(method, tuning):
    *rules, _ = learn_directly(RISKS, limits=Limits(30, 0.75), tuning=tuning, **method)
    assert min(rule["confidence"] for rule in rules) >= 0.75
    assert min(rule["covered"] for rule in rules) >= 30


def test_an_amounts_points_are_the_planted_ones():
    *rules, base = learn_directly(AMOUNTS)
    assert [abs(rule["points"]) for rule in rules] == pytest.approx([20, 12], abs=0.6)
    assert (base["conditions"], base["covered"]) == ([], len(AMOUNTS))


@TUNINGS
def test_points_equal_scikit_learns_logistic_regression(tuning):
    *rules, base = learn_directly(RISKS, scorecard=True, tuning=tuning)
    matrix = fired(rules, RISKS)
    peer = linear_model.LogisticRegression(alpha=1, tol=1e-8).fit(matrix, RISKS["y"].to_pylist())
    assert [rule["points"] for rule in (*rules, base)] == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=0.006)
    assert [rule["covered"] for rule in rules] == [sum(column) for column in zip(*matrix, strict=True)]


def test_a_tiers_counts_equal_a_recount():
    rules = learn_directly(RISKS, positive=1, tuning=AS_IF_LARGE)
    counts = Counter((deciding_rule(rules, row)["position"], row["y"]) for row in RISKS.to_pylist())
    stored = {(rule["position"], each["class"]): each["count"] for rule in rules for each in rule["class_counts"]}
    assert Counter(stored) == counts


@pytest.mark.parametrize("options", [{"positive": "yes"}, {"scorecard": True}], ids=str)
def test_probabilities_hold_and_measures_equal_scikit_learns(options):
    model, unseen = learn(RISKS, **options), planted(10_000, seed=1)
    chances, truth = predictions(model, unseen, "probability"), [each == "yes" for each in unseen["y"].to_pylist()]
    for chance, rows in Counter(chances).items():
        found = sum(is_yes for each, is_yes in zip(chances, truth, strict=True) if each == chance)
        assert found / rows == pytest.approx(chance, abs=0.07)
    assert predictions(model, unseen, "probability_no") == pytest.approx([1 - each for each in chances])
    scores = sqlrules.evaluate(model, unseen)
    assert scores.auc == pytest.approx(metrics.roc_auc_score(truth, chances))
    assert scores.average_precision == pytest.approx(metrics.average_precision_score(truth, chances))


def test_gains_share_out_tied_rows():
    table = table_of("flag y", [(1, 1)] * 40 + [(1, 0)] * 60 + [(0, 1)] * 9 + [(0, 0)] * 891)
    model = learn(table, positive=1)
    assert spelled(model) == [("flag = 1", 1), ("true", 0)]
    recalls = {each["top"]: each["recall"] for each in sqlrules.evaluate(model, table).gains}
    assert [recalls[top] for top in (0.05, 0.1, 0.2)] == pytest.approx([20 / 49, 40 / 49, 41 / 49])


def test_an_amount_is_predicted_and_measured():
    model, unseen = learn(AMOUNTS, folds=3), planted(300, seed=1, amount=True)
    rules, truth = rules_of(model), unseen["y"].to_pylist()
    sums = [sum(rule["points"] for rule, on in zip(rules, row, strict=True) if on) for row in fired(rules, unseen)]
    assert predictions(model, unseen) == pytest.approx(sums)
    scores = sqlrules.evaluate(model, unseen)
    assert scores.r2 == pytest.approx(metrics.r2_score(truth, sums))
    assert scores.mae == pytest.approx(metrics.mean_absolute_error(truth, sums))
    assert scores.rmse == pytest.approx(math.sqrt(metrics.mean_squared_error(truth, sums)))
    assert model.run["facts"]["test"]["rmse"] == pytest.approx(3, abs=0.3)


@pytest.mark.parametrize("unit", [1e-12, 1e20])
def test_an_amounts_unit_does_not_matter(unit):
    table = AMOUNTS.drop_columns("y").append_column("y", pa.array([y * unit for y in AMOUNTS["y"].to_pylist()]))
    assert [each / unit for each in predictions(learn(table), table)] == pytest.approx(
        predictions(learn(AMOUNTS), table)
    )


def test_reasons_are_the_rules_that_fired_the_weightiest_first():
    table = table_of("a b y", [(a, b, 10.0 * a - 30 * b) for a in (0, 1) for b in (0, 1)] * 30)
    probe = table_of("a b", [(1, 1), (1, 0), (0, 0), (0, 1)])
    model = learn(table, scorecard=True)
    assert predictions(model, probe) == pytest.approx([-20, 10, 0, -30], abs=0.02)
    rules = rules_of(model)[:-1]
    assert [abs(rule["points"]) for rule in rules] == pytest.approx([30, 10], abs=0.02)
    texts = [rule["predicate"].replace('"', "") for rule in rules]
    assert predictions(model, probe, "reasons") == [list(compress(texts, row)) for row in fired(rules, probe)]


def test_given_conditions_are_counted_afresh():
    late = [[Condition("late", "in", ("true",), "boolean")]]
    counts = Counter(zip(RISKS["late"].to_pylist(), RISKS["y"].to_pylist(), strict=True))
    with on_engine(RISKS) as (engine, rows, _):
        classes = Classes.of(engine, rows, "y")
        rule, _ = refit(engine, rows, classes, late, Method()).rules
        scored, _ = refit(engine, rows, classes, late, Method(scorecard=True)).rules
    assert rule.class_counts == {"no": counts[True, "no"], "yes": counts[True, "yes"]}
    odds_ratio = counts[True, "yes"] * counts[False, "no"] / (counts[True, "no"] * counts[False, "yes"])
    assert scored.points == pytest.approx(math.log(odds_ratio), abs=0.02)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (RISKS, {"scorecard": True, "exact": True}, "is for a list of rules"),
        (RISKS, {"scorecard": True, "min_precision": 0.5}, "is for a list of rules"),
        (RISKS, {"exact": True, "min_rows": 5}, "covers every row"),
        (RISKS, {"min_precision": 90}, "between 0 and 1"),
        (RISKS.select(["age", "plan"]), {"scorecard": True}, "Name one in"),
        (AMOUNTS, {"positive": 1}, "looks like an amount"),
        (AMOUNTS, {"min_precision": 0.5}, "looks like an amount"),
        (table_of("x y", [(n, n / 3 if n else math.inf) for n in range(30)]), {}, "infinite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(table, options, message):
    with pytest.raises(sqlrules.Error, match=message):
        learn(table, **options)


def test_a_saved_scorecard_is_shown_and_reported(cli, tmp_path):
    learn(RISKS, scorecard=True, out=tmp_path / "card.duckdb").close()
    listed = cli("show", "card.duckdb", "--with", "late", "--sort", "points", "--format", "csv").out.splitlines()
    assert (listed[0], len(listed)) == ("position,predicate,points,covered", 2)
    assert cli("report", "card.duckdb").code == 0
    assert "late = " in (tmp_path / "report.html").read_text(encoding="utf-8")

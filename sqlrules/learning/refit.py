"""Makes a model of given conditions, by counting and fitting all its numbers on a table."""

import math
from collections.abc import Sequence

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Condition, Conjunction
from sqlrules.learning.histogram.amounts import Amounts, Target
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.matching import own_predicates
from sqlrules.learning.method import Method
from sqlrules.learning.model import Model
from sqlrules.learning.outcomes import count_by_verdict
from sqlrules.learning.rule_list import DecisionRule, RuleList
from sqlrules.learning.scorecard import Scorecard, ScoredRule
from sqlrules.learning.scorecards.points import Observations, fit_points

_DECIMALS_OF_LOG_ODDS = 2
_DIGITS_OF_AMOUNTS = 3
"""An amount's points have this many digits after the first of its standard deviation."""


def refit(
    engine: Engine,
    table: Table,
    target: Target,
    conditions: Sequence[Sequence[Condition]],
    method: Method,
    labels: Sequence[int | None] = (),
) -> Model:
    """`conditions` has those of each rule, without the default or the base. The method says which model to make.

    A rule of a list predicts its label in `labels`, if it has one. Every row of the table must have a target.
    """
    if isinstance(target, Amounts) or method.scorecard:
        return _scorecard(engine, table, target, conditions, method)
    return counted_list(engine, table, target, conditions, method, labels)


def positive_label(target: Target, method: Method) -> int | None:
    """The class that a scorecard's points speak for: the one that was named, or else the rarer."""
    if isinstance(target, Amounts):
        return None
    return len(target.values) - 1 if method.positive is None else method.positive


def counted_list(
    engine: Engine,
    table: Table,
    classes: Classes,
    conditions: Sequence[Sequence[Condition]],
    method: Method,
    labels: Sequence[int | None] = (),
) -> RuleList:
    verdict = engine.render("learning/lists/position", predicates=_predicates(engine, conditions))
    found = count_by_verdict(engine, table, verdict, classes.column, classes.values, classes.weights)
    rules = []
    for place, each in enumerate([*conditions, []]):
        rows = [found[place + 1][value] for value in classes.values]
        label, probability = _answer(rows, classes, method, labels[place] if place < len(labels) else None)
        counts = dict(zip(classes.values, map(classes.weights.as_given, rows), strict=True))
        rules.append(DecisionRule(each, classes.values[label], counts, probability))
    return RuleList(rules, classes.type, None if method.positive is None else classes.values[method.positive])


def _answer(rows: list[float], classes: Classes, method: Method, label: int | None) -> tuple[int, float]:
    """What a rule with these rows predicts, and its probability. A tie goes to the class that is commoner overall."""
    positive, evidence = method.positive, rows if any(rows) else classes.counts
    if positive is None or method.exact:
        label = rows.index(max(rows)) if label is None else label
        return label, evidence[label if positive is None else positive] / sum(evidence)
    overall, share = classes.counts[positive] / classes.rows, evidence[positive] / sum(evidence)
    if label is None:
        others = [each for each in range(len(rows)) if each != positive]
        is_high = share > min(overall, 0.5) and share >= method.limits.precision
        label = positive if is_high else max(others, key=rows.__getitem__)
    # A tier was chosen because its share is extreme, so new rows will be a little less so.
    added = method.tuning.prior_rows_per_tier
    return label, (rows[positive] + added * overall) / (sum(rows) + added)


def _scorecard(
    engine: Engine, table: Table, target: Target, conditions: Sequence[Sequence[Condition]], method: Method
) -> Scorecard:
    positive, weights = positive_label(target, method), target.weights
    outcome = engine.render("learning/scorecards/outcome", target=target, positive=positive)
    rows = Observations(table, outcome, engine.render("learning/weight", weights=weights), weights, positive is None)
    fit = fit_points(engine, rows, _predicates(engine, conditions), method.tuning)
    points, decimals = fit.points, _DECIMALS_OF_LOG_ODDS
    if isinstance(target, Amounts):
        points = [each * target.deviation for each in points]
        points[0] += target.mean
        decimals = _DIGITS_OF_AMOUNTS - math.floor(math.log10(target.deviation))
    base, *rules = (
        ScoredRule(each, round(given, decimals) + 0.0, weights.as_given(covered))
        for each, given, covered in zip([[], *conditions], points, fit.covered, strict=True)
    )
    rules = [*sorted(rules, key=lambda rule: -abs(rule.points)), base]
    if isinstance(target, Amounts) or positive is None:
        return Scorecard(rules)
    counts = dict(zip(target.values, map(weights.as_given, target.counts), strict=True))
    return Scorecard(rules, target.type, counts, target.values[positive])


def _predicates(engine: Engine, conditions: Sequence[Sequence[Condition]]) -> list[Sql]:
    return own_predicates(engine, [Conjunction(each) for each in conditions])

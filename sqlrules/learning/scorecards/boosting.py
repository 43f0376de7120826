"""Finds a scorecard's rules: each is the one that best explains what the rules so far get wrong."""

import math
from collections.abc import Callable

from sqlrules.engine.quoting import Sql
from sqlrules.learning.histogram.examples import Examples, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.scorecards.points import Fit, Observations, fit_points
from sqlrules.learning.searches.contrast import Contrast, Criterion

_NO_TESTS = Rule(label=0)


def scorecard_rules(examples: Examples, positive: int | None, method: Method, limits: Limits) -> list[Rule]:
    """`positive` is None for an amount, and `limits` are in rows of evidence."""
    engine, tuning, is_amount = examples.engine, examples.tuning, positive is None
    most = method.max_rules or (tuning.most_rules_for_amounts if is_amount else tuning.most_rules_for_classes)
    weights = examples.target.weights
    outcome = Sql("amount" if is_amount else f"cast(label = {positive} as integer)")
    rules: list[Rule] = []
    with examples.balanced_sample(positive):
        rows = Observations(examples.table, outcome, Sql("weight" if weights.column else "1"), weights, is_amount)

        def fitted(start: list[float]) -> Fit:
            predicates = [engine.render("learning/histogram/coded_predicate", rule=rule) for rule in rules]
            return fit_points(engine, rows, predicates, tuning, start)

        fit, least_gain = fitted([]), None
        # A rule that is dropped makes room for another, so there may be more rounds than rules.
        for _ in range(2 * most):
            with examples.with_residuals(rules, fit.points, outcome):
                criterion = _Residuals(examples, is_amount, fit.variance, limits)
                conditions = method.max_conditions or tuning.conditions_per_scorecard_rule
                search = Contrast(examples, criterion, _NO_TESTS, conditions)
                found = search.best(tuning.contrast_width) or search.best(tuning.last_width)
            least_gain = least_gain or tuning.least_share_gained * criterion.curvature / 2
            if not found or found.worth * fit.variance < least_gain:
                break
            rules.append(found.rule)
            fit = fitted(fit.points)
            if fit.last_repeats:
                # All that is left to explain is what the ridge holds back.
                return rules[:-1]
            # Later rules can make an earlier one needless.
            while (weakest := min(fit.evidence[1:-1], default=math.inf)) < tuning.nats_to_stay:
                place = fit.evidence.index(weakest, 1)
                del rules[place - 1]
                fit = fitted(fit.points[:place] + fit.points[place + 1 :])
            if len(rules) == most:
                break
    return rules


class _Residuals(Criterion):
    """Judges rows by the likelihood gained when they get points of their own.

    p is the sum of their gradients, and p + n that of their curvatures.
    """

    scope = Scope(label=0, sums="residuals")

    def __init__(self, examples: Examples, is_amount: bool, variance: float, limits: Limits) -> None:
        self.margin = examples.tuning.nats_of_margin
        self._is_amount = is_amount
        self._variance = variance
        self._least_rows = limits.rows
        self._ridge = examples.tuning.ridge * variance
        self.curvature = sum(examples.histogram(self.scope, _NO_TESTS)[:2])

    def gain(self, p: float, n: float) -> float:
        curvature = p + n + self._ridge
        # The base moves too, so a rule and its opposite gain the same.
        rest = 1 - (p + n) / (self.curvature + self._ridge)
        if self._is_amount:
            return p * p / (2 * curvature * self._variance * rest)
        # Freeman and Tukey's statistic is near the one above, but is not fooled by a few rows of a rare class.
        return 2 * (math.sqrt(max(0, curvature + p / 2)) - math.sqrt(max(0, curvature - p / 2))) ** 2 / rest

    def is_high(self, p: float, n: float) -> bool:
        return p > 0

    def doubt(self, p: float, n: float, spread: Callable[[], tuple[float, float]]) -> float:
        """Rows whose amounts scatter more than the others' prove less. That keeps an outlier from earning a rule."""
        if not self._is_amount and not self._least_rows:
            return 0
        rows, squares = spread()
        if rows < self._least_rows:
            return math.inf
        if not self._is_amount:
            return 0
        weight = p + n
        if 2 * weight > self.curvature:
            # A rule that leaves out a few outliers says no more than one that picks them.
            weight, squares = self.curvature - weight, self._variance * self.curvature - squares
        # Counting one more row, with no residual, gives a single outlier a variance too.
        own_variance = (squares - p * p / (weight + 1)) / (weight or 1)
        return self.gain(p, n) * (1 - self._variance / max(own_variance, self._variance))

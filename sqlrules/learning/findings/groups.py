"""Finds groups of rows whose mean is far from the overall one, by √size × difference.

Each search runs on what the groups before it leave unexplained, so one effect is found once. A group counts only if
luck could not have made it among all the groups that might have been tried.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Conjunction
from sqlrules.learning.histogram.amounts import Amounts
from sqlrules.learning.histogram.coding import code_columns
from sqlrules.learning.histogram.examples import Examples, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.scorecards.points import Observations, fit_points
from sqlrules.learning.searches.contrast import Contrast, Criterion
from sqlrules.learning.tuning import Tuning

_ALL_ROWS, _AMOUNT = Rule(label=0), Sql("amount")


@dataclass(frozen=True)
class Quest:
    limit: int = 10
    max_conditions: int = 3
    min_rows: float = 0
    alpha: float = 0.05
    starts_boldly: bool = True
    """Whether the first group is the most striking one, though a test of it may be luck. All others earn each test."""
    tuning: Tuning = Tuning()


class Group(NamedTuple):
    conjunction: Conjunction
    p_value: float
    """Corrected for the groups that might have been tried."""


def unusual_groups(
    engine: Engine, table: Table, target: Amounts, features: Sequence[Feature], quest: Quest, is_binary: bool
) -> Iterator[Group]:
    """The most striking first. A target that `is_binary` has only two values."""
    tuning, weights = quest.tuning, target.weights
    if not features or not target.variance:
        return
    examples = Examples(engine, table, target, code_columns(engine, table, target, features, False, tuning), tuning)
    found: list[tuple[Rule, float]] = []
    with examples.balanced_sample(None):
        rows = Observations(examples.table, _AMOUNT, Sql("weight" if weights.column else "1"), weights, True)
        least_rows = quest.min_rows * weights.scale / examples.one_in[0]
        for _ in range(2 * quest.limit):
            rules = [rule for rule, _ in found]
            predicates = [engine.render("learning/histogram/coded_predicate", rule=rule) for rule in rules]
            with examples.with_residuals(rules, fit_points(engine, rows, predicates, tuning).points, _AMOUNT):
                best = _next_group(examples, quest, least_rows, is_binary, is_bold=quest.starts_boldly and not found)
            if not best or best[0] in rules:
                break
            rule, gain, log_p = best
            if not any(_only_mends(rule, gain, *earlier, tuning) for earlier in found):
                yield Group(Conjunction(examples.conditions(rule)), math.exp(log_p))
            found.append((rule, gain))
    engine.drop(examples.table)


def _next_group(
    examples: Examples, quest: Quest, least_rows: float, is_binary: bool, is_bold: bool
) -> tuple[Rule, float, float] | None:
    """The group, its gain and its log p-value. If the most striking one may be luck, the surest is tried."""
    for is_cautious in (False, True) if is_bold else (True,):
        criterion = _Difference(examples, least_rows, is_binary, is_cautious)
        search = Contrast(examples, criterion, _ALL_ROWS, quest.max_conditions)
        if best := search.best(quest.tuning.finding_width):
            rule, p, n, _ = best
            squares = examples.histogram(criterion.scope._replace(sums="spread"), rule).negatives
            log_p = math.log(2) + search.cost(rule) - criterion.evidence(p, n, squares)
            if log_p <= math.log(quest.alpha):
                return rule, criterion.gain(p, n), log_p
    return None


def _only_mends(rule: Rule, gain: float, earlier: Rule, earlier_gain: float, tuning: Tuning) -> bool:
    """Whether it is the sliver between an earlier group's bound and the true one."""
    has_same_columns = {each.column for each in rule.selectors} == {each.column for each in earlier.selectors}
    has_bound = any(each.low or each.high for each in rule.selectors)
    return has_same_columns and has_bound and gain < tuning.least_share_of_sibling * earlier_gain


class _Difference(Criterion):
    """p is the sum of a group's residuals, and p + n its rows."""

    scope = Scope(label=0, sums="residuals")
    margin = math.log(4)
    """A test has two directions, and each further test halves the risk that its length may take."""

    def __init__(self, examples: Examples, least_rows: float, is_binary: bool, is_cautious: bool) -> None:
        self._least_rows, self._is_binary, self._is_cautious = least_rows, is_binary, is_cautious
        self._share_per_test, self.most_values = examples.tuning.share_per_test, examples.tuning.values_per_test
        self._rows = sum(examples.histogram(self.scope, _ALL_ROWS)[:2])
        self._squares = examples.histogram(self.scope._replace(sums="spread"), _ALL_ROWS).negatives
        self._variance = self._squares / self._rows or 1

    def gain(self, p: float, n: float) -> float:
        """Half the square of √size × difference, in deviations. A cautious search compares with the other rows."""
        rest = max(1 - (p + n) / self._rows, 1e-9) if self._is_cautious else 1
        return p * p / (2 * (p + n) * rest * self._variance)

    def charge(self, cost: float, gain: float, price: float) -> float:
        return cost if self._is_cautious else min(cost, gain * (1 - (1 - self._share_per_test) ** price))

    def is_high(self, p: float, n: float) -> bool:
        return p > 0

    def allows(self, p: float, n: float) -> bool:
        return p + n >= self._least_rows

    def doubt(self, p: float, n: float, spread: Callable[[], tuple[float, float]]) -> float:
        if not self.allows(p, n):
            return math.inf
        return max(self.gain(p, n) - self.evidence(p, n, spread()[1]), 0) if self._is_cautious else 0

    def evidence(self, p: float, n: float, squares: float) -> float:
        """Nats against luck, by a bound of Delyon's on sums of independent variables (2009).

        It counts the group's own squares, so a few outliers, or a few rows of a rare class, prove little.
        """
        rows = p + n
        if 2 * rows > self._rows:
            rows, squares = self._rows - rows, self._squares - squares
        if rows <= 0:
            return 0
        variance = (squares + 2 * rows * self._variance) / 3
        if not self._is_binary:
            # A group may scatter more than the others, and have their mean all the same.
            variance = max(variance, squares - p * p / rows)
        return p * p / (2 * variance * (1 - rows / self._rows))

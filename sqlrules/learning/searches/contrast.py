"""Finds the rule whose rows differ most from the others, in either direction. Risk tiers and scorecards share it.

A rule's worth is the log-likelihood that it gains, less a cost for each test. The cost is about what the luckiest of
all such tests would gain on pure noise, so a rule that is worth more than 0 is no accident.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial

from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.examples import Examples, Scope
from sqlrules.learning.histogram.selectors import Cell, Rule, Selector, totals
from sqlrules.learning.searches.moves import Move, narrowings, replacements
from sqlrules.learning.searches.task import Found


class Criterion(ABC):
    """Judges a rule by the two sums, p and n, that a histogram has for its rows."""

    scope: Scope
    margin: float
    """The nats that a test must gain beyond what luck would give it."""
    most_values: float = math.inf
    """The longest list of values that a test may name."""

    @abstractmethod
    def gain(self, p: float, n: float) -> float:
        """In nats."""

    @abstractmethod
    def is_high(self, p: float, n: float) -> bool:
        """Whether the rows lie above the others."""

    def charge(self, cost: float, gain: float, price: float) -> float:
        """The nats that a rule pays for its tests. `cost` is what luck could have gained it."""
        return cost

    def allows(self, p: float, n: float) -> bool:
        """Whether the search may end with this rule. If not, it may still go on from there."""
        return True

    def doubt(self, p: float, n: float, spread: Callable[[], tuple[float, float]]) -> float:
        """The nats that a closer look takes off the gain. `spread` fetches the rows' sums of that name."""
        return 0


class Contrast:
    """A search among the rules that add tests to `start`."""

    def __init__(self, examples: Examples, criterion: Criterion, start: Rule, max_conditions: int) -> None:
        self._examples = examples
        self._criterion = criterion
        self._start = start
        self._max_conditions = max_conditions
        self._best = Found(start, 0, 0, 0)

    def best(self, width: int) -> Found | None:
        """A beam search, and then a climb that moves or drops the tests that it chose before it knew the others."""
        beam = [self._start]
        for depth in range(self._max_conditions):
            before = self._best
            steps = [step for rule in beam for step in self._steps(rule, near_misses=False)]
            # Two tests may tell what neither does alone, so the second is always tried.
            if depth and self._best is before:
                break
            steps.sort(key=lambda step: -step.worth)
            distinct = {frozenset(step.rule.selectors): step.rule for step in steps}
            beam = [rule for rule in distinct.values() if rule.conditions < self._max_conditions][:width]
        for _ in range(self._examples.tuning.steps_per_rule):
            before = self._best
            if before.rule.conditions > self._start.conditions + 1:
                self._steps(before.rule, near_misses=True)
            if self._best is before:
                break
        return self._best if self._best.worth > 0 else None

    def cost(self, rule: Rule) -> float:
        """The nats that luck could gain a rule like this one, with the criterion's margins."""
        return sum(map(self._cost, rule.selectors))

    def _steps(self, rule: Rule, near_misses: bool) -> list[Found]:
        """The best change to each column's test, upward and downward. Also notes the best rule that it meets."""
        histogram = self._examples.histogram(self._criterion.scope, rule, near_misses)
        steps = []
        for column, cells in zip(self._examples.columns, histogram.columns, strict=True):
            current = rule.on(column.index)
            if not near_misses:
                moves = partial(narrowings, column, current=current)
            elif current and not self._start.on(column.index):
                moves = partial(_replacements, column, current=current)
            else:
                continue
            for is_high in (True, False):
                found = self._judged(rule, column, _toward(is_high, moves, cells), is_high)
                steps += self._leader(found, rule, column, near_misses)
        return steps

    def _judged(self, rule: Rule, column: CodedColumn, moves: list[Move], is_high: bool) -> Iterator[Found]:
        """From the best to the worst."""
        criterion, others = self._criterion, rule.changed(column.index, None)
        paid, price, room = self.cost(others), others.price, self._max_conditions - others.conditions

        def worth_of(gain: float, selector: Selector | None) -> float:
            if not selector:
                return gain - criterion.charge(paid, gain, price)
            return gain - criterion.charge(paid + self._cost(selector), gain, price + selector.price)

        def fits(selector: Selector) -> bool:
            return selector.conditions <= room and len(selector.only or selector.without) <= criterion.most_values

        judged = [
            (worth_of(criterion.gain(p, n), selector), p, n, selector)
            for p, n, selector in moves
            if p + n > 0 and criterion.is_high(p, n) == is_high and (not selector or fits(selector))
        ]
        for worth, p, n, selector in sorted(judged, key=lambda move: -move[0]):
            yield Found(rule.changed(column.index, selector), p, n, worth)

    def _leader(self, ranked: Iterator[Found], parent: Rule, column: CodedColumn, near_misses: bool) -> list[Found]:
        """The best of one column's changes. A closer look is slow, so it is taken only where it matters."""
        criterion = self._criterion

        def spread(selector: Selector | None) -> tuple[float, float]:
            scope = criterion.scope._replace(sums="spread")
            cells = self._examples.histogram(scope, parent, near_misses).columns[column.index]
            return totals(column.passing(selector, cells) if selector else cells)

        leader: list[Found] = []
        to_beat = -math.inf
        for rule, p, n, worth in ranked:
            if worth <= min(to_beat, self._best.worth):
                break
            found = Found(rule, p, n, worth - criterion.doubt(p, n, partial(spread, rule.on(column.index))))
            if found.worth > to_beat:
                leader, to_beat = [found], found.worth
            if found.worth > self._best.worth and criterion.allows(p, n):
                self._best = found
        return leader

    def _cost(self, selector: Selector) -> float:
        """The logarithm of the number of tests that this one was picked from, plus a margin."""
        if selector == (inherited := self._start.on(selector.column)):
            return 0
        tuning, column = self._examples.tuning, self._examples.columns[selector.column]
        choosing_column = math.log(len(self._examples.columns)) + self._criterion.margin
        if column.ordered:
            bounds = 1 if inherited and (inherited.low or inherited.high) else selector.conditions
            cuts = min(len(column.cuts), tuning.distinct_cuts) if any(selector.bounds) else 1
            return bounds * (choosing_column + math.log(cuts or 1))
        # A set and its complement are one choice.
        sets = math.comb(column.last - column.null, len(selector.only or selector.without))
        return choosing_column + math.log(sets if sets > 2 else 1)


def _replacements(column: CodedColumn, cells: list[Cell], current: Selector) -> list[Move]:
    return list(replacements(column, cells, current))


def _toward(is_high: bool, moves: Callable[[list[Cell]], list[Move]], cells: list[Cell]) -> list[Move]:
    """Moves seek a high share of positives, so to seek a low one, the two sides change places."""
    if is_high:
        return moves(cells)
    return [(p, n, selector) for n, p, selector in moves([(code, n, p) for code, p, n in cells])]

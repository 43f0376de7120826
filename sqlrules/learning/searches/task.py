"""What a search is asked for: a rule for one class, on some rows, that is worth as much as it can be.

Throughout the searches, p and n are the positive and the negative rows that a rule covers.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlrules.learning.histogram.examples import Examples, Histogram, Scope
from sqlrules.learning.histogram.selectors import Rule, Selector
from sqlrules.learning.searches.moves import narrowings, replacements

Worth = Callable[[float, float, float], float]
"""The score of a rule, from its positives, its negatives and its price."""

WORTHLESS = -math.inf


class Found(NamedTuple):
    rule: Rule
    positives: float
    negatives: float
    worth: float


@dataclass
class Task:
    """Between a search's proposals, its caller covers rows and may change `scope` and `worth`."""

    examples: Examples
    scope: Scope
    worth: Worth
    max_conditions: float = math.inf
    width: int = 1
    """How many rules `specialize` follows at once."""
    least_worth: float = WORTHLESS
    """A top-down search looks only for rules that are worth more."""
    exact: bool = False
    """Whether only a rule without negatives will do."""
    salt: int = 0
    """Breaks ties between seed rows."""

    @property
    def empty_rule(self) -> Rule:
        return Rule(self.scope.label)

    def histogram(self, rule: Rule, near_misses: bool = False) -> Histogram:
        return self.examples.histogram(self.scope, rule, near_misses)

    def judged(self, rule: Rule, positives: float, negatives: float) -> Found:
        return Found(rule, positives, negatives, self.worth(positives, negatives, rule.price))

    def specializations(
        self, rule: Rule, seed: list[int] | None = None
    ) -> Iterator[tuple[float, float, float, Selector]]:
        """Each test that would shed a negative and keep a positive, with the counts and price of the new rule."""
        counts = self.histogram(rule)
        price, room = rule.price, self.max_conditions - rule.conditions
        for column, cells in zip(self.examples.columns, counts.columns, strict=True):
            current = rule.on(column.index)
            others, allowed = (price - current.price, room + current.conditions) if current else (price, room)
            for p, n, selector in narrowings(column, cells, current, seed[column.index] if seed else None):
                if p and n < counts.negatives and selector and selector.conditions <= allowed:
                    yield p, n, others + selector.price, selector

    def improved(
        self, rule: Rule, steps: float = math.inf, widen: bool = False, seed: list[int] | None = None
    ) -> Found:
        """Climb by changing, dropping or adding one test at a time. To `widen` is to add none and lose no positive."""
        while True:
            counts = self.histogram(rule, near_misses=True)
            best = start = self.judged(rule, counts.positives, counts.negatives)
            price, room = rule.price, self.max_conditions - rule.conditions
            fewest = counts.positives if widen else 0
            for column, cells in zip(self.examples.columns, counts.columns, strict=True):
                code = seed[column.index] if seed else None
                if current := rule.on(column.index):
                    others, allowed = price - current.price, room + current.conditions
                    moves = list(replacements(column, cells, current, code))
                else:
                    others, allowed = price, room
                    moves = [] if widen or not counts.negatives else narrowings(column, cells, None, code)
                for p, n, selector in moves:
                    if p and p >= fewest and (selector is None or selector.conditions <= allowed):
                        worth = self.worth(p, n, others + selector.price if selector else others)
                        if worth > best.worth:
                            best = Found(rule.changed(column.index, selector), p, n, worth)
            steps -= 1
            if best is start or steps <= 0:
                return best
            rule = best.rule

    def seed(self) -> list[int]:
        """The codes of a typical positive row. A random one would often be noise."""
        counts = self.histogram(self.empty_rule)
        clues: dict[int, tuple[Selector, float]] = {}
        for p, n, _, selector in self.specializations(self.empty_rule):
            gain = foil_gain(p, n, counts.positives, counts.negatives)
            if gain > clues.get(selector.column, (selector, 0))[1]:
                clues[selector.column] = selector, gain
        strongest = sorted(clues.values(), key=lambda clue: -clue[1])[: self.examples.tuning.clues_per_seed]
        return self.examples.typical_positive(self.scope, strongest, self.salt)


def foil_gain(p: float, n: float, positives: float, negatives: float) -> float:
    """The bits saved on the p positives that remain, when a rule narrows from (positives, negatives) to (p, n)."""
    return p * math.log2(p * (positives + negatives) / (positives * (p + n)))


def information(p: float, n: float, positives: float, negatives: float) -> float:
    """The bits saved on p positives and n negatives by giving them a class share of their own."""
    return (foil_gain(p, n, positives, negatives) if p else 0) + (foil_gain(n, p, negatives, positives) if n else 0)

"""Rules as the searches see them: tests on the codes that stand for a column's bins and categories."""

from collections.abc import Sequence
from typing import NamedTuple

# IS [NOT] NULL names no value, and reads better than a test that merely implies it.
_PRICE_OF_NULL_TEST = 0.95

Cell = tuple[int, float, float]
"""A code, with the two sums over the rows that have it: as a rule, the positive and the negative rows."""


def totals(cells: Sequence[Cell]) -> tuple[float, float]:
    return sum([cell[1] for cell in cells]), sum([cell[2] for cell in cells])


class Selector(NamedTuple):
    """All that one rule asks of one column. With no other field set, it is IS NOT NULL."""

    column: int
    low: int = 0
    """The lowest code that passes; 0 for no bound."""
    high: int = 0
    only: tuple[int, ...] = ()
    without: tuple[int, ...] = ()
    missing: bool = False

    @property
    def conditions(self) -> int:
        return 2 if self.low and self.high else 1

    @property
    def price(self) -> float:
        """Its length: each bound and each value of a set counts as one test."""
        return len(self.only or self.without) or bool(self.low) + bool(self.high) or _PRICE_OF_NULL_TEST

    @property
    def bounds(self) -> tuple[int, int]:
        """On an ordered column, where a single value stands for the range from it to itself."""
        return (self.only[0], self.only[0]) if self.only else (self.low, self.high)

    def passes(self, code: int) -> bool:
        """For the code of a value; NULL passes when `missing` is set."""
        if self.missing or code in self.without or (self.only and code not in self.only):
            return False
        return self.low <= code and (code <= self.high or not self.high)


class Rule(NamedTuple):
    label: int
    """The class that it predicts."""
    selectors: tuple[Selector, ...] = ()
    """One for each column at most, in the order in which they were found."""

    @property
    def conditions(self) -> int:
        return sum(selector.conditions for selector in self.selectors)

    @property
    def price(self) -> float:
        return sum(selector.price for selector in self.selectors)

    def on(self, column: int) -> Selector | None:
        return next((selector for selector in self.selectors if selector.column == column), None)

    def changed(self, column: int, new: Selector | None) -> Rule:
        """With `new` as its test on that column, or with none."""
        selectors = {selector.column: selector for selector in self.selectors} | {column: new}
        return Rule(self.label, tuple(filter(None, selectors.values())))

"""The training rows, coded, in the database. Every count that the learner needs is a question put to them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.selectors import Cell, Rule, Selector, totals
from sqlrules.learning.tuning import Tuning

UNCOVERED = 2**31 - 1
"""The position of a row on which no rule fires."""


class Scope(NamedTuple):
    """The rows on which a rule for one class is judged. Those of the class are positive, the others negative."""

    label: int
    start: int = UNCOVERED
    """Only rows that reach this position in the list."""
    decisive: bool = False
    """Only rows where the rule matters: it is right and the rules after it are wrong, or the reverse."""
    set_aside: tuple[Rule, ...] = ()
    """Rules that were rejected. Leaving out their positives keeps the search from finding them again."""


class Histogram(NamedTuple):
    positives: int
    negatives: int
    """Those that the rule covers."""
    columns: list[list[Cell]]
    """For each column its cells, in order of code. Empty cells are left out."""


class Examples:
    def __init__(
        self, engine: Engine, table: Table, classes: Classes, columns: Sequence[CodedColumn], tuning: Tuning
    ) -> None:
        self.engine = engine
        self.tuning = tuning
        self.classes = classes
        self.columns = columns
        self.table = engine.create(
            "examples",
            "learning/histogram/examples",
            table=table,
            classes=classes,
            class_type=Sql(classes.type.lower()),
            columns=columns,
            trees=[column.search_tree for column in columns],
            cut_types=[Sql(_cut_type(column)) for column in columns],
            code_type=Sql("smallint" if not columns or columns[-1].last < 2**15 else "integer"),
            uncovered=UNCOVERED,
        )
        self._rules: list[Rule] = []
        self._histograms: dict[tuple[Scope, frozenset[Selector], bool], Histogram] = {}

    def histogram(self, scope: Scope, rule: Rule, near_misses: bool = False) -> Histogram:
        """Count the rows that a rule covers, by code.

        With `near_misses`, each column is counted as if the rule had no test on it.
        """
        near_misses = near_misses and bool(rule.selectors)
        key = (scope, frozenset(rule.selectors), near_misses)
        if key not in self._histograms:
            cells = self._fetch("histogram", scope=scope, rule=rule, near_misses=near_misses, columns=self.columns)
            self._histograms[key] = self._by_column(sorted(cells), rule)
        return self._histograms[key]

    def count_prefixes(self, scope: Scope, selectors: Sequence[Selector]) -> list[tuple[int, int]]:
        """The positives and negatives that pass the first selector, the first two, and so on."""
        passed = self._fetch("prefixes", scope=scope, selectors=selectors)
        return [totals([cell for cell in passed if cell[0] > place]) for place in range(len(selectors))]

    def typical_positive(self, scope: Scope, clues: Sequence[tuple[Selector, float]], salt: int) -> list[int]:
        """The codes of the positive row that has most of the clues' weight."""
        [(codes,)] = self._fetch("seed", scope=scope, clues=clues, salt=salt)
        return list(codes)

    def apply(self, rules: Sequence[Rule]) -> None:
        """Make these the list: note the first of them that fires on each row."""
        if list(rules) != self._rules:
            self._rules = list(rules)
            self._change("apply_rules", rules=rules, uncovered=UNCOVERED)

    def cover(self, rule: Rule) -> None:
        """Add a rule at the end of the list."""
        self._change("cover", rule=rule, position=len(self._rules), uncovered=UNCOVERED)
        self._rules.append(rule)

    def tally(self) -> list[list[int]]:
        """The rows that each rule of the list decides, by class. The uncovered come last."""
        counts = [[0] * len(self.classes.values) for _ in range(len(self._rules) + 1)]
        for position, label, count in self._fetch("tally"):
            counts[min(position, len(self._rules))][label] = count
        return counts

    def overrule(self, rule: Rule) -> None:
        """Put a rule in front of the rest of the list, which `Scope.decisive` compares with."""
        self._change("overrule", rule=rule)

    @contextmanager
    def without_contradictions(self) -> Iterator[int]:
        """Rows that no test can tell apart all have their commonest class. Gives the number that had another."""
        with self._replaced("consistent"):
            yield self._fetch("outvoted")[0][0]

    def against_the_rest(self, label: int, rest: int) -> AbstractContextManager[None]:
        """Every class but one has the label `rest`."""
        return self._replaced("two_classes", label=label, rest=rest) if len(self.classes.values) > 2 else nullcontext()

    def sampled(self, one_in: int) -> AbstractContextManager[None]:
        return self._replaced("sample", one_in=one_in) if one_in > 1 else nullcontext()

    @contextmanager
    def _replaced(self, step: str, **values: object) -> Iterator[None]:
        """Work on a changed copy of the rows for a while."""
        whole, rules = self.table, list(self._rules)
        self.table = self.engine.create(step, f"learning/histogram/{step}", examples=whole, **values)
        self._histograms.clear()
        yield
        self.engine.drop(self.table)
        self.table, self._rules = whole, rules
        self._histograms.clear()

    def _by_column(self, cells: list[Cell], rule: Rule) -> Histogram:
        starts = [bisect_left(cells, (column.null,)) for column in self.columns]
        columns = [cells[start:end] for start, end in zip(starts, [*starts[1:], len(cells)], strict=True)]
        # Any one column's cells add up to the covered rows, once its near misses are left out.
        selector = rule.on(0)
        return Histogram(*totals(self.columns[0].passing(selector, columns[0]) if selector else columns[0]), columns)

    def _fetch(self, step: str, **values: object) -> list[Row]:
        return self.engine.fetch(f"learning/histogram/{step}", examples=self.table, **values)

    def _change(self, step: str, **values: object) -> None:
        self._histograms.clear()
        self._fetch(step, **values)


def _cut_type(column: CodedColumn) -> str:
    family = column.feature.family
    return {"float": "double", "timestamp": "timestamp"}.get(family, column.feature.type.lower())

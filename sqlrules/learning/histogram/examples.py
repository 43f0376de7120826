"""The training rows, coded, in the database. Every count that the learner needs is a question put to them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal, NamedTuple

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.amounts import Amounts, Target
from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.selectors import Cell, Rule, Selector, totals
from sqlrules.learning.tuning import Tuning
from sqlrules.learning.weights import UNWEIGHTED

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
    decided_there: bool = False
    """Only rows that the rule at `start` decides, and none that pass on to later ones."""
    sums: Literal["classes", "residuals", "spread"] = "classes"
    """What a histogram adds up as its positive and negative sides. This is all that a search knows of the target.

    For 'classes', they are the weights of the rows in the class, and of the others. The next two need `with_residuals`.
    For 'residuals', they are the gradient, and the curvature less the gradient. So the positive share is again the
    thing to seek: it is the step that the rows' points should take.
    For 'spread', they are the rows of the whole table that the examples stand for, and the squared residuals.
    """


class Histogram(NamedTuple):
    positives: float
    negatives: float
    """Those that the rule covers."""
    columns: list[list[Cell]]
    """For each column its cells, in order of code. Empty cells are left out."""


class Examples:
    def __init__(
        self, engine: Engine, table: Table, target: Target, columns: Sequence[CodedColumn], tuning: Tuning
    ) -> None:
        self.engine = engine
        self.tuning = tuning
        self.target = target
        self.labels = 1 if isinstance(target, Amounts) else len(target.values)
        self.one_in = [1] * self.labels
        """For each label, how many of the table's rows an example stands for. Above 1, they are a sample."""
        has = {"weight": target.weights.column, "amount": isinstance(target, Amounts)}
        self._measures = [Sql(name) for name in has if has[name]]
        self.columns = columns
        self.table = engine.create(
            "examples",
            "learning/histogram/examples",
            table=table,
            target=target,
            is_amount=isinstance(target, Amounts),
            measures=self._measures,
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

    def count_prefixes(self, scope: Scope, selectors: Sequence[Selector]) -> list[tuple[float, float]]:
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

    def tally(self) -> list[list[float]]:
        """The rows that each rule of the list decides, by class. The uncovered come last."""
        counts: list[list[float]] = [[0] * self.labels for _ in range(len(self._rules) + 1)]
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

    @contextmanager
    def sampled(self, one_in: list[int]) -> Iterator[None]:
        """Work on one row in so many, for each label."""
        whole, self.one_in = self.one_in, one_in
        with self._replaced("sample", one_in=one_in, measures=self._measures) if one_in != whole else nullcontext():
            yield
        self.one_in = whole

    def balanced_sample(self, positive: int | None) -> AbstractContextManager[None]:
        """Thin out the positive rows and the others apart, so that a rare class keeps all its rows.

        That multiplies the odds under every rule by the same factor, so the same rules stand out.
        """
        size, rows = self.tuning.rows_to_search, self.table.rows
        if positive is None:
            return self.sampled([max(1, rows // size)])
        counts = self.engine.fetch("learning/histogram/tally", examples=self.table, weights=UNWEIGHTED)
        positives = sum(count for _, label, count in counts if label == positive)
        sides = [positives if label == positive else rows - positives for label in range(self.labels)]
        return self.sampled([max(1, 2 * side // size) if rows >= 2 * size else 1 for side in sides])

    def with_residuals(
        self, rules: Sequence[Rule], points: Sequence[float], outcome: Sql
    ) -> AbstractContextManager[None]:
        """Each row has what a scorecard gets wrong on it. `points` has the base's, and then the rules'."""
        is_amount = isinstance(self.target, Amounts)
        return self._replaced(
            "residuals", rules=rules, points=points, outcome=outcome, is_amount=is_amount, one_in=self.one_in
        )

    def conditions(self, rule: Rule) -> list[Condition]:
        """What a rule says of the source's columns."""
        return [each for selector in rule.selectors for each in self.columns[selector.column].conditions(selector)]

    @contextmanager
    def _replaced(self, step: str, **values: object) -> Iterator[None]:
        """Work on a changed copy of the rows for a while."""
        whole, rules = self.table, list(self._rules)
        self.table = self.engine.create(
            step, f"learning/histogram/{step}", examples=whole, weights=self.target.weights, **values
        )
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
        return self.engine.fetch(
            f"learning/histogram/{step}", examples=self.table, weights=self.target.weights, **values
        )

    def _change(self, step: str, **values: object) -> None:
        self._histograms.clear()
        self._fetch(step, **values)


def _cut_type(column: CodedColumn) -> str:
    family = column.feature.family
    return {"float": "double", "timestamp": "timestamp"}.get(family, column.feature.type.lower())

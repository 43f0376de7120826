"""Finds what is typical of each cluster: on each column, the condition that best sets it apart from the rest."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from sqlrules.classification.classes import Classes
from sqlrules.classification.coding import CodedColumn, code_columns
from sqlrules.classification.examples import Cell, Examples, Scope
from sqlrules.classification.selectors import Rule, Selector
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.inputs.features import Feature

_MOST_TRAITS = 8
_LEAST_GAP = 0.15
_MOST_LISTED = 4
_RANGE_GAIN = 0.15


class _Candidate(NamedTuple):
    selector: Selector
    inside: float
    outside: float

    @property
    def gap(self) -> float:
        return self.inside - self.outside


def profile_clusters(engine: Engine, members: Table, classes: Classes, features: Sequence[Feature]) -> Table:
    """Make `cluster_profiles`. The shares are counted on every row."""
    traits = []
    if len(classes.values) > 1:
        columns = code_columns(engine, members, classes.column, features, classes.rows, exact=False)
        examples = Examples(engine, members, classes, columns)
        for label, cluster in enumerate(classes.values):
            for selector, inside, outside in _traits(examples, label):
                conditions = columns[selector.column].conditions(selector)
                predicate = " and ".join(condition.sql(engine.dialect) for condition in conditions)
                description = " and ".join(condition.text() for condition in conditions)
                traits.append((cluster, predicate, inside, outside, description, conditions[0].column))
        engine.drop(examples.table)
    traits.sort(key=lambda trait: trait[0])
    return engine.create("cluster_profiles", "clustering/profiles", traits=traits)


def _traits(examples: Examples, label: int) -> list[_Candidate]:
    histogram = examples.histogram(Scope(label), Rule(label))
    totals = histogram.positives, histogram.negatives
    best = [
        max(_candidates(column, cells, *totals), key=_merit, default=None)
        for column, cells in zip(examples.columns, histogram.columns, strict=True)
    ]
    found = sorted((each for each in best if each and each.gap > 0), key=lambda each: -each.gap)
    return [each for each in found[:_MOST_TRAITS] if each.gap >= min(_LEAST_GAP, found[0].gap)]


def _merit(candidate: _Candidate) -> float:
    """Two bounds are harder to read than one, so they must do clearly better."""
    return candidate.gap - _RANGE_GAIN * bool(candidate.selector.low and candidate.selector.high)


def _candidates(column: CodedColumn, cells: list[Cell], members: int, others: int) -> Iterator[_Candidate]:
    def candidate(selector: Selector, chosen: Sequence[Cell]) -> _Candidate:
        return _Candidate(selector, sum(cell[1] for cell in chosen) / members, sum(cell[2] for cell in chosen) / others)

    def gap(cell: Cell) -> float:
        return cell[1] / members - cell[2] / others

    index, filled = column.index, [cell for cell in cells if cell[0] != column.null]
    yield candidate(Selector(index, missing=True), [cell for cell in cells if cell[0] == column.null])
    yield candidate(Selector(index), filled)
    if not column.ordered:
        named = [cell for cell in filled if gap(cell) > 0 and not (column.pooled and cell[0] == column.last)]
        if chosen := sorted(named, key=gap, reverse=True)[:_MOST_LISTED]:
            yield candidate(Selector(index, only=tuple(cell[0] for cell in chosen)), chosen)
    elif len(filled) > 1:
        # The gap of a run of bins is a difference of two running sums.
        sums = [0, *accumulate(map(gap, filled))]
        cuts = range(1, len(filled))
        top, bottom = max(cuts, key=sums.__getitem__), min(cuts, key=sums.__getitem__)
        low, high = filled[bottom][0], filled[top - 1][0]
        yield candidate(Selector(index, high=high), filled[:top])
        yield candidate(Selector(index, low=low), filled[bottom:])
        if bottom < top:
            yield candidate(Selector(index, low=low, high=high), filled[bottom:top])

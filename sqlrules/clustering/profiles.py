"""Finds what is typical of each cluster: on each column, the condition that best sets it apart from the rest."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.histogram.coding import code_columns
from sqlrules.learning.histogram.examples import Examples, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.searches.moves import Move, narrowings, replacements
from sqlrules.learning.tuning import Tuning

_MOST_TRAITS = 8
_LEAST_GAP = 0.15
# What a second bound, or one more value or "not", must add to the gap to be worth reading.
_GAP_PER_BOUND, _GAP_PER_WORD = 0.15, 0.04


class Candidate(NamedTuple):
    cluster: int
    conditions: list[Condition]
    """On one column."""


def find_traits(engine: Engine, members: Table, classes: Classes, features: Sequence[Feature]) -> list[Candidate]:
    if len(classes.values) == 1:
        return []
    tuning = Tuning()
    is_small = classes.rows * len(features) < tuning.most_exact_codes / 2
    columns = code_columns(engine, members, classes, features, is_small, tuning)
    examples = Examples(engine, members, classes, columns, tuning)
    return [
        Candidate(cluster, conditions)
        for label, cluster in enumerate(classes.values)
        for conditions in _most_telling(examples, label)
    ]


def store_profiles(engine: Engine, members: Table, traits: Sequence[Candidate]) -> Table:
    """Make `cluster_profiles`, with the shares counted on every row."""
    rows = [
        {
            "cluster": cluster,
            "column_name": conditions[0].column,
            "predicate": " and ".join(condition.sql(engine.dialect) for condition in conditions),
            "description": " and ".join(condition.text() for condition in conditions),
        }
        for cluster, conditions in traits
    ]
    tests = [Sql(row["predicate"]) for row in rows]
    return engine.create("cluster_profiles", "clustering/profiles", members=members, traits=rows, tests=tests)


def _most_telling(examples: Examples, label: int) -> Iterator[list[Condition]]:
    """Those with the widest gap between their share inside the cluster and outside. The first may have a narrow one."""
    histogram = examples.histogram(Scope(label), Rule(label))

    def gap(move: Move) -> float:
        return move[0] / histogram.positives - move[1] / histogram.negatives

    def merit(move: Move) -> float:
        if not (test := move[2]):
            return -math.inf
        return gap(move) - _GAP_PER_BOUND * test.conditions - _GAP_PER_WORD * (test.price + bool(test.without))

    best = []
    for column, cells in zip(examples.columns, histogram.columns, strict=True):
        if (first := max(narrowings(column, cells, None), key=merit, default=None)) and first[2]:
            best.append(max([first, *replacements(column, cells, first[2])], key=merit))
    best.sort(key=gap, reverse=True)
    for move in best[:_MOST_TRAITS]:
        if move[2] and 0 < gap(move) >= min(_LEAST_GAP, gap(best[0])):
            yield examples.columns[move[2].column].conditions(move[2])

"""Fits the points of given rules all at once: by logistic regression for a class, or least squares for an amount."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.tuning import Tuning
from sqlrules.learning.weights import Weights

_MOST_STEPS, _TOLERANCE = 50, 1e-3
_LONGEST_STEP = 2
"""In log-odds. From far away, a full step of Newton's method can overshoot."""
_LEAST_VARIANCE = 1e-6

Matrix = list[list[float]]


class Observations(NamedTuple):
    """Rows, and the SQL for each one's outcome and weight. An amount has a mean of 0 and a variance of 1."""

    table: Table
    outcome: Sql
    weight: Sql
    weights: Weights
    is_amount: bool


class Fit(NamedTuple):
    """Each list has the base first, and then the rules."""

    points: list[float]
    covered: list[float]
    evidence: list[float]
    """The nats that would be lost without the rule, once the others had made up for it."""
    variance: float
    """That of an amount's residuals. For a class, it is 1."""
    last_repeats: bool
    """Whether the last rule fires on the same rows as an earlier one, or on all the others."""


def fit_points(
    engine: Engine, rows: Observations, predicates: Sequence[Sql], tuning: Tuning, start: Sequence[float] = ()
) -> Fit:
    """Newton's method, with a ridge that draws each rule's points toward 0."""
    patterns = engine.create("patterns", "learning/scorecards/patterns", predicates=predicates, **rows._asdict())
    size = len(predicates) + 1
    points = [*start, *[0.0] * (size - len(start))]
    for _ in range(_MOST_STEPS):
        curvature = [[0.0] * size for _ in points]
        with_last = [0.0] * size
        gradient, covered, variance = [0.0] * size, [0.0] * size, 1.0
        for one, other, bend, slope, count, explained in engine.fetch(
            "learning/scorecards/newton", patterns=patterns, points=points, **rows._asdict()
        ):
            curvature[one][other] = bend
            if other == size - 1:
                with_last[one] = count
            if one == other:
                gradient[one], covered[one] = slope, count
            if rows.is_amount and one == other == 0:
                variance = max(1 - explained / count, _LEAST_VARIANCE)
        for place in range(size):
            # The base is all but free. Its slight ridge keeps it finite where every row has one class.
            ridge = variance * (tuning.ridge if place else _TOLERANCE)
            curvature[place][place] += ridge
            gradient[place] -= ridge * points[place]
        inverse = _inverted(curvature)
        step = [sum(cell * slope for cell, slope in zip(row, gradient, strict=True)) for row in inverse]
        longest = max(map(abs, step))
        part = 1 if rows.is_amount or longest < _LONGEST_STEP else _LONGEST_STEP / longest
        points = [each + part * change for each, change in zip(points, step, strict=True)]
        if longest < _TOLERANCE:
            break
    engine.drop(patterns)
    evidence = [each**2 / (2 * variance * inverse[place][place]) for place, each in enumerate(points)]
    # These are the rows on which just one of two rules fires.
    apart = (own + covered[-1] - 2 * both for own, both in zip(covered[:-1], with_last, strict=False))
    return Fit(points, covered, evidence, variance, any(count in (0, covered[0]) for count in apart))


def _inverted(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination. The matrix is positive definite, so no rows need to change places."""
    size = len(matrix)
    rows = [[*row, *(float(place == column) for column in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = [cell / rows[place][place] for cell in rows[place]]
        rows = [[cell - row[place] * above for cell, above in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]

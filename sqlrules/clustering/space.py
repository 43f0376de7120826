"""Lays out the space in which rows are compared: an axis per number, and one per common value of a category."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, LimitError
from sqlrules.learning.weights import UNWEIGHTED
from sqlrules.text import listed

_STEPS = 2**20
_HEAVY_SKEW = 2
_SKEW_LEFT_BY_LOG = 0.8
_KNEE_SHARE, _KNEE_SHARE_FOR_BOTH_SIGNS = 0.1, 3
_MOST_VALUES = 50
_MOST_DIMENSIONS = 2000


@dataclass(frozen=True)
class Axis:
    """A number or date. The statistics are of its values on the chosen scale."""

    feature: Feature
    knee: float | None = None
    """On a log scale, x lies at ln(1 + |x| / knee) with its sign, so that zero and negative values have a place."""
    low: float = 0
    high: float = 0
    mean: float = 0
    deviation: float = 0
    skew: float = 0
    largest: float = 0
    """The largest absolute value, in the source's units."""

    @property
    def factor(self) -> float:
        """The power of two that turns each value into a 62-bit integer, whose sums are exact."""
        return 2.0 ** min(62 - math.frexp(self.largest)[1], 1000)


@dataclass(frozen=True)
class Space:
    unit: ClassVar[int] = 2**16
    """Coordinates are integers, with this many to a standard deviation."""

    features: Sequence[Feature]
    """Those that have an axis."""
    numbers: Sequence[Axis]
    indicators: Sequence[tuple[Feature, str | None]]
    """A category and one of its values. None stands for NULL."""

    @property
    def dimensions(self) -> int:
        """Rows that are all alike share one place on a single axis."""
        return len(self.numbers) + len(self.indicators) or 1

    @property
    def log_scale(self) -> list[str]:
        return [axis.feature.name for axis in self.numbers if axis.knee]


def lay_out(
    engine: Engine, table: Table, features: Sequence[Feature], log_scale: Collection[str], linear: Collection[str]
) -> Space:
    """A number in neither `log_scale` nor `linear` goes on a log scale if that cures a heavy skew."""
    axes = _measured(engine, table, [Axis(feature) for feature in features if feature.kind != "category"])
    skewed = [
        axis
        for axis in axes
        if axis.feature.name in log_scale
        or (abs(axis.skew) > _HEAVY_SKEW and axis.feature.kind == "number" and axis.feature.name not in linear)
    ]
    logged = {axis.feature: axis for axis in _on_log_scale(engine, table, skewed)}

    def better(plain: Axis) -> Axis:
        log = logged.get(plain.feature, plain)
        return log if plain.feature.name in log_scale or abs(log.skew) < _SKEW_LEFT_BY_LOG * abs(plain.skew) else plain

    varying = {axis.feature for axis in axes}
    used = [feature for feature in features if feature.kind == "category" or feature in varying]
    space = Space(used, [better(axis) for axis in axes], _indicators(engine, table, features))
    if space.dimensions > _MOST_DIMENSIONS:
        raise LimitError(
            f"cluster compares {_MOST_DIMENSIONS:,} numbers and category values at most, and the source has "
            f"{space.dimensions:,}. Leave some columns out with --ignore."
        )
    return space


def _measured(engine: Engine, table: Table, axes: Sequence[Axis]) -> list[Axis]:
    """Those that vary, with their statistics."""
    ranges = engine.fetch_one("clustering/ranges", table=table, axes=axes) if axes else ()
    axes = [
        replace(axis, low=low, high=high, largest=axis.largest or max(-low, high))
        for axis, (low, high) in zip(axes, ranges, strict=True)
        if low != high
    ]
    if vast := [axis.feature.name for axis in axes if math.isinf(axis.high - axis.low)]:
        raise InputError(f"The values of {listed(vast)} lie too far apart to measure. Use --where or --ignore.")
    sums = engine.fetch_one("clustering/moments", table=table, axes=axes, steps=_STEPS) if axes else ()
    return [_with_moments(axis, *powers) for axis, powers in zip(axes, sums, strict=True)]


def _with_moments(axis: Axis, count: int, first: int, second: int, third: int) -> Axis:
    step = (axis.high - axis.low) / _STEPS
    spread = count * second - first**2
    lean = count**2 * third - 3 * count * first * second + 2 * first**3
    return replace(
        axis, mean=axis.low + first / count * step, deviation=math.sqrt(spread) / count * step, skew=lean / spread**1.5
    )


def _on_log_scale(engine: Engine, table: Table, axes: Sequence[Axis]) -> list[Axis]:
    # The knee follows the column's typical size, so that its unit of measure does not matter.
    # It is wider where the signs are mixed, since a narrow one would tear gains and losses into two groups.
    sizes = engine.fetch_one("clustering/typical_sizes", table=table, axes=axes, steps=_STEPS) if axes else ()
    knees = [size * (_KNEE_SHARE + _KNEE_SHARE_FOR_BOTH_SIGNS * (1 - sign**2)) for size, sign in sizes]
    return _measured(engine, table, [replace(axis, knee=knee) for axis, knee in zip(axes, knees, strict=True)])


def _indicators(engine: Engine, table: Table, features: Sequence[Feature]) -> list[tuple[Feature, str | None]]:
    categories = [feature for feature in features if feature.kind == "category"]
    if not categories:
        return []
    counts = engine.fetch(
        "learning/histogram/categories", table=table, features=categories, weights=UNWEIGHTED, most=_MOST_VALUES
    )
    indicators: list[tuple[Feature, str | None]] = []
    for place, feature in enumerate(categories):
        values = {value: count for at, value, count in counts if at == place}
        indicators += [(feature, value) for value in values]
        if sum(values.values()) < table.rows:
            indicators.append((feature, None))
    return indicators

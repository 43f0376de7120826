"""Places a row in the space, and finds its nearest centre. The `cluster_axes` table stores all that this needs."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlrules.clustering.space import Space
from sqlrules.data.features import Feature
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.engine.templates import render
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.coding import condition_on

CLUSTER_AXES = "cluster_axes"
_MOST_DEVIATIONS = 16_000
_EXAMPLES = {
    "double": "1.5",
    "date": "2024-01-31",
    "timestamp": "2024-01-31 09:30:00",
    "timestamptz": "2024-01-31 09:30:00+00",
    "time": "09:30:00",
}


@dataclass(frozen=True)
class Scale:
    """The axis of a number or date. `space.Axis` explains the fields."""

    column: str
    type: str
    knee: float | None
    mean: float
    deviation: float

    @property
    def bounds(self) -> tuple[float, float]:
        """A value beyond these lies on them, so that its coordinate fits an integer."""
        reach = _MOST_DEVIATIONS * self.deviation
        return max(self.mean - reach, -sys.float_info.max), min(self.mean + reach, sys.float_info.max)


@dataclass(frozen=True)
class Centres:
    scales: Sequence[Scale]
    indicators: Sequence[Condition]
    """For the axis of each category value, the test that a row has this value."""
    places: Sequence[Sequence[int]] = ()
    """The coordinates of each cluster's centre, from cluster 1."""

    @classmethod
    def within(cls, space: Space) -> Self:
        """The axes alone, with no centres yet."""
        scales = [
            Scale(axis.feature.name, _scale_type(axis.feature), axis.knee, axis.mean, axis.deviation)
            for axis in space.numbers
        ]
        indicators = [condition_on(feature, *_test_for(value)) for feature, value in space.indicators]
        return cls(scales, indicators)

    @classmethod
    def among(cls, engine: Engine, tables: Mapping[str, Table]) -> Self | None:
        """Those of a stored result. Without them, it predicts by its rules."""
        return cls._read(engine, tables[CLUSTER_AXES]) if CLUSTER_AXES in tables else None

    @classmethod
    def _read(cls, engine: Engine, table: Table) -> Self:
        """A results file may come from anyone, so nothing in it reaches SQL but as a name or a typed value."""
        scales, indicators, coordinates = [], [], []
        for column, kind, value, knee, mean, deviation, centres in engine.fetch("clustering/read_axes", axes=table):
            if mean is None:
                operator, values = _test_for(value)
                indicators.append(
                    Condition.read({"column": column, "operator": operator, "values": values, "type": kind})
                )
            elif kind in _EXAMPLES and column and deviation and not indicators:
                scales.append(Scale(column, kind, knee, mean, deviation))
            coordinates.append(centres or [None])
        is_whole = len(coordinates) == len(scales) + len(indicators) and all(None not in each for each in coordinates)
        if not is_whole or len(set(map(len, coordinates))) > 1:
            raise InputError(f"{CLUSTER_AXES} holds an axis that sqlrules did not write. Run cluster again.")
        return cls(scales, indicators, list(zip(*coordinates, strict=True)) or [[0]])

    def store(self, engine: Engine) -> Table:
        """Make the `cluster_axes` table."""
        blank = dict.fromkeys(["value", "knee", "mean", "deviation"])
        axes: list[dict[str, Any]] = [blank | vars(scale) for scale in self.scales]
        axes += [blank | vars(test) | {"value": next(iter(test.values), None)} for test in self.indicators]
        for position, axis in enumerate(axes):
            axis["centres"] = str([place[position] for place in self.places])
        return engine.create(CLUSTER_AXES, "clustering/cluster_axes", axes=axes)

    @property
    def conditions(self) -> list[Condition]:
        """Tests that ask of a new source's columns what the axes do, so that these are matched as for rules."""
        return [
            *(Condition(each.column, ">", (_EXAMPLES[each.type],), each.type) for each in self.scales),
            *self.indicators,
        ]

    def at(self, places: Sequence[Sequence[float]]) -> Self:
        return replace(self, places=[[round(coordinate) for coordinate in place] for place in places])

    def on_source(self, recipe: TableRecipe) -> Self:
        """The centres whose SQL suits the source itself, with its padding and other spellings."""
        return replace(self, indicators=[test.on_source(recipe) for test in self.indicators])

    def coordinates(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> list[Sql]:
        """The SQL of a row's place on each axis. `columns` has expressions to use in place of the columns."""
        numbers = [
            render(
                dialect,
                "clustering/coordinate",
                column=columns.get(scale.column) or dialect.identifier(scale.column),
                scale=scale,
                unit=Space.unit,
            )
            for scale in self.scales
        ]
        tests = [test.sql(dialect, columns.get(test.column)) for test in self.indicators]
        return [*numbers, *(Sql(f"case when {test} then {Space.unit} else 0 end") for test in tests)] or [Sql("0")]

    def marked_distance(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> Sql:
        """A tie goes to the centre with the highest coordinates, so the numbering of the clusters cannot change it."""
        centres = sorted(((place, cluster) for cluster, place in enumerate(self.places, 1)), reverse=True)
        return render(dialect, "clustering/nearest", coordinates=self.coordinates(dialect, columns), centres=centres)

    def cluster(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> Sql:
        """The SQL of a row's cluster."""
        return Sql(f"cast({self.marked_distance(dialect, columns)} % 1000 as integer)")

    def predictions_query(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> tuple[str, dict[str, Any]]:
        """The template of `predictions`, and its values but for `table` and `columns`."""
        return "clustering/assign", {"nearest": self.cluster(dialect, columns), "added": "prediction"}


def _scale_type(feature: Feature) -> str:
    return feature.family if feature.kind == "date" else "double"


def _test_for(value: str | None) -> tuple[str, list[str]]:
    return ("is null", []) if value is None else ("in", [value])

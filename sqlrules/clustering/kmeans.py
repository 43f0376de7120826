"""Finds the centres. Many starts are tried on a small sample, and the best of them are finished on more points."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from sqlrules.clustering.choice import PIECES, choose_k
from sqlrules.clustering.nearest import Centres
from sqlrules.clustering.space import Space
from sqlrules.clustering.trials import Centre, Standings, Trials
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

_STARTS, _FINALISTS = 24, 4
_VARIANTS, _MOST_GENERATIONS, _LEAST_GAIN = 20, 4, 1e-3
_SCREENING_POINTS, _SCREENING_POINTS_PER_CLUSTER = 2_000, 250
_POINTS, _POINTS_PER_CLUSTER = 40_000, 1_000
_TOLERANCE, _FINAL_TOLERANCE = 1e-4, 1e-5


@dataclass(frozen=True)
class KMeans:
    engine: Engine
    points: Table
    """The distinct places of the rows, each with a weight; or, of many, a sample."""
    dimensions: int
    seed: int

    @classmethod
    def on(cls, engine: Engine, table: Table, space: Space, seed: int, k: int | None) -> Self:
        coordinates = Centres.within(space).coordinates(engine.dialect)
        placed = engine.view("placed", "clustering/placed", table=table, coordinates=coordinates)
        weights = engine.create("weights", "clustering/weights", placed=placed, dimensions=space.dimensions)
        drawn = _sample(engine, weights, max(_POINTS, _POINTS_PER_CLUSTER * (k or 0)), seed)
        points = engine.create("points", "clustering/points", placed=placed, drawn=drawn, dimensions=space.dimensions)
        engine.release(weights)
        return cls(engine, points, space.dimensions, seed)

    def fit(self, k: int) -> Sequence[Centre]:
        """The best centres, in the order of their coordinates. Fewer than k points give fewer centres."""
        k = min(k, self.points.rows)
        screening, final = self._trials(k, max(_SCREENING_POINTS, _SCREENING_POINTS_PER_CLUSTER * k)), self._trials(k)
        leaders = _leaders(screening)
        centres, [best, *_] = final.settled(leaders.centres, _finalists(leaders), _FINAL_TOLERANCE, keep=1)
        return sorted(list(group.centre) for group in final.groups(centres)[best])

    def choose_k(self, space: Space) -> int:
        return choose_k(self._trials(min(PIECES, self.points.rows), _SCREENING_POINTS), space)

    def _trials(self, k: int, size: int | None = None) -> Trials:
        points = _sample(self.engine, self.points, size or self.points.rows, self.seed)
        return Trials(self.engine, points, self.dimensions, k, self.seed)


def _leaders(trials: Trials) -> Standings:
    """Where the best starts end at different optima, a better one is often a single centre away."""
    starts = range(_STARTS)
    standings = trials.settled(trials.seeded(dict.fromkeys(starts, trials.k)), list(starts), _TOLERANCE, _FINALISTS)
    if standings.inertia(_FINALISTS - 1) <= (1 + _TOLERANCE) * standings.inertia():
        return standings
    for first in range(_STARTS, _STARTS + _VARIANTS * _MOST_GENERATIONS, _VARIANTS):
        kept, variants, before = _finalists(standings), range(first, first + _VARIANTS), standings.inertia()
        centres = trials.varied(standings.centres, kept, variants)
        standings = trials.settled(centres, [*kept, *variants], _TOLERANCE, _FINALISTS)
        if before <= (1 + _LEAST_GAIN) * standings.inertia():
            break
    return standings


def _finalists(standings: Standings) -> list[int]:
    """The best trials, but only one of those that end at the same optimum."""
    inertias = standings.inertias
    apart = [trial for ahead, trial in pairwise(inertias) if inertias[trial] > (1 + _TOLERANCE) * inertias[ahead]]
    return [standings.ranked[0], *apart][:_FINALISTS]


def _sample(engine: Engine, points: Table, size: int, seed: int) -> Table:
    if points.rows <= size:
        return points
    return engine.create("sample", "clustering/sample", points=points, size=size, salt=f"{seed} {size}")

"""k-means. Many trials run side by side on a small sample, and the best go on to more of the points."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from sqlrules.clustering.space import Space
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

Centre = list[float]

_TRIALS, _FINALISTS = 32, 4
_HEAT_POINTS, _HEAT_POINTS_PER_CLUSTER = 2_000, 250
_POINTS, _POINTS_PER_CLUSTER = 40_000, 1_000
_ROUNDS_PER_CUT = 4
_MOST_ROUNDS = 300
_TOLERANCE, _FINAL_TOLERANCE = 1e-4, 1e-6

_MOST_CHOSEN = 8
_TRIALS_PER_K = 4
_CHOICE_POINTS, _CHOICE_TOLERANCE = 2_000, 1e-3
_STRONG_SILHOUETTE, _CLEAR_LEAD = 0.7, 1.35


@dataclass(frozen=True)
class KMeans:
    engine: Engine
    points: Table
    """The distinct places of the rows, each with a weight; or, of many, a sample."""
    dimensions: int
    seed: int

    @classmethod
    def on(cls, engine: Engine, table: Table, space: Space, seed: int, k: int | None) -> Self:
        placed = engine.view("placed", "clustering/placed", table=table, space=space)
        weights = engine.create("weights", "clustering/weights", placed=placed, dimensions=space.dimensions)
        drawn = _sample(engine, weights, max(_POINTS, _POINTS_PER_CLUSTER * (k or 0)), seed)
        points = engine.create("points", "clustering/points", placed=placed, drawn=drawn, dimensions=space.dimensions)
        engine.release(weights)
        return cls(engine, points, space.dimensions, seed)

    def fit(self, k: int) -> list[Centre]:
        """The best centres, in the order of their coordinates. Fewer than k points give fewer centres."""
        k = min(k, self.points.rows)
        heat = _sample(self.engine, self.points, max(_HEAT_POINTS, _HEAT_POINTS_PER_CLUSTER * k), self.seed)
        trials = dict.fromkeys(range(_TRIALS), k)
        centres, ranked = self._settle(heat, self._seeded(heat, trials), list(trials), k, _TOLERANCE, _FINALISTS)
        if heat != self.points:
            centres, ranked = self._settle(self.points, centres, ranked[:_FINALISTS], k, _TOLERANCE, keep=1)
        centres, [best] = self._settle(self.points, centres, ranked[:1], k, _FINAL_TOLERANCE)
        return [list(centre) for (centre,) in self.engine.fetch("clustering/centres", centres=centres, trial=best)]

    def choose_k(self) -> int:
        """By silhouette. That favours two clusters on almost any data, so two must win clearly."""
        sample = _sample(self.engine, self.points, _CHOICE_POINTS, self.seed)
        ks = range(2, min(_MOST_CHOSEN, sample.rows) + 1)
        if len(ks) < 2:
            return min(2, self.points.rows)
        trials = dict(enumerate(k for k in ks for _ in range(_TRIALS_PER_K)))
        centres, ranked = self._settle(sample, self._seeded(sample, trials), list(trials), ks[-1], _CHOICE_TOLERANCE)
        best = {trials[trial]: trial for trial in reversed(ranked)}
        found: dict[int, float] = dict(
            self.engine.fetch("clustering/silhouettes", points=sample, centres=centres, trials=best.values())
        )
        two, *others = (found[best[k]] for k in ks)
        if two > max(others) and (two >= _STRONG_SILHOUETTE or two >= _CLEAR_LEAD * max(others)):
            return 2
        return ks[1 + others.index(max(others))]

    def _seeded(self, points: Table, trials: Mapping[int, int]) -> Table:
        """The starting centres of each trial, given its k."""
        engine, k = self.engine, max(trials.values())
        distances = engine.create("distances", "clustering/unseeded", points=points, trials=trials)
        centres = None
        for cluster in range(k):
            centres = engine.create(
                "seeds",
                "clustering/seed",
                points=points,
                distances=distances,
                centres=centres,
                cluster=cluster,
                candidates=2 + int(math.log(k)) if cluster else 1,
                salt=f"{self.seed} {cluster}",
            )
            stale = distances
            distances = engine.create(
                "distances", "clustering/distances", distances=stale, centres=centres, cluster=cluster
            )
            engine.drop(stale)
        engine.drop(distances)
        assert centres is not None
        return centres

    def _settle(
        self, points: Table, centres: Table, trials: list[int], k: int, tolerance: float, keep: int | None = None
    ) -> tuple[Table, list[int]]:
        """Run rounds until no trial gains more than the tolerance, and rank the trials.

        With `keep`, the worse half is dropped every few rounds, down to that many.
        """
        before: dict[int, int] = {}
        moving = trials
        for rounds in range(1, _MOST_ROUNDS + 1):
            stale = centres
            centres = self.engine.create(
                "centres",
                "clustering/lloyd",
                points=points,
                dimensions=self.dimensions,
                centres=stale,
                k=k,
                moving=moving,
                settled=[trial for trial in trials if trial not in moving],
            )
            self.engine.drop(stale)
            inertias: dict[int, int] = dict(self.engine.fetch("clustering/inertia", centres=centres))
            trials = list(inertias)
            if keep and rounds % _ROUNDS_PER_CUT == 0:
                trials = trials[: max(keep, len(trials) // 2)]
            moving = [
                trial
                for trial in trials
                if trial not in before or before[trial] - inertias[trial] > tolerance * inertias[trial]
            ]
            if not moving:
                break
            before = inertias
        return centres, trials


def _sample(engine: Engine, points: Table, size: int, seed: int) -> Table:
    if points.rows <= size:
        return points
    return engine.create("sample", "clustering/sample", points=points, size=size, salt=f"{seed} {size}")

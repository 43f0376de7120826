"""k-means. Many trials run side by side on a small sample, and the best go on to more of the points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

_TRIALS, _FINALISTS = 32, 4
_HEAT_POINTS, _FINAL_POINTS = 4_000, 40_000
_ROUNDS_PER_CUT = 4
_MOST_ROUNDS = 300
_TOLERANCE = 1e-4

_MOST_CHOSEN = 8
_TRIALS_PER_K = 4
_CHOICE_POINTS, _CHOICE_TOLERANCE = 2_000, 1e-3
_STRONG_SILHOUETTE, _CLEAR_LEAD = 0.7, 1.35


@dataclass(frozen=True)
class Fit:
    centres: Table
    trial: int
    k: int
    by_size: list[int]
    """The centres that have members, from the one with most."""
    inertia: int


@dataclass(frozen=True)
class KMeans:
    engine: Engine
    points: Table
    dimensions: int
    seed: int

    def fit(self, k: int) -> Fit:
        """There must be k points or more."""
        heat = self._sample(max(_HEAT_POINTS, 100 * k))
        trials = dict.fromkeys(range(_TRIALS), k)
        centres, ranked = self._settle(heat, self._seeded(heat, trials), list(trials), k, _TOLERANCE, _FINALISTS)
        if heat != self.points:
            centres, ranked = self._settle(self._sample(_FINAL_POINTS), centres, ranked[:_FINALISTS], k, _TOLERANCE, 1)
        # On many points, the last rounds take long and move next to nothing.
        tolerance = _TOLERANCE if self.points.rows > _FINAL_POINTS else 0
        centres, [best] = self._settle(self.points, centres, ranked[:1], k, tolerance)
        # One more round counts the members of the centres as they stand.
        counted = self._round(self.points, centres, k, [best])
        by_size = [cluster for (cluster,) in self.engine.fetch("clustering/by_size", centres=counted, trial=best)]
        return Fit(centres, best, k, by_size, self._inertias(counted)[best])

    def choose_k(self) -> int:
        """By silhouette. That favours two clusters on almost any data, so two must win clearly."""
        sample = self._sample(_CHOICE_POINTS)
        ks = range(2, min(_MOST_CHOSEN, sample.rows) + 1)
        if len(ks) < 2:
            return min(2, self.points.rows)
        trials = dict(enumerate(k for k in ks for _ in range(_TRIALS_PER_K)))
        centres, ranked = self._settle(sample, self._seeded(sample, trials), list(trials), ks[-1], _CHOICE_TOLERANCE)
        best = {trials[trial]: trial for trial in reversed(ranked)}
        found = dict(self.engine.fetch("clustering/silhouettes", points=sample, centres=centres, trials=best.values()))
        two, *others = (found[best[k]] for k in ks)
        if two > max(others) and (two >= _STRONG_SILHOUETTE or two >= _CLEAR_LEAD * max(others)):
            return 2
        return ks[1 + others.index(max(others))]

    def _sample(self, size: int) -> Table:
        if self.points.rows <= size:
            return self.points
        return self.engine.create("sample", "clustering/sample", points=self.points, size=size, seed=self.seed)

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
            centres = self._round(points, stale, k, moving, [trial for trial in trials if trial not in moving])
            self.engine.drop(stale)
            inertias = self._inertias(centres)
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

    def _round(self, points: Table, centres: Table, k: int, moving: list[int], settled: Sequence[int] = ()) -> Table:
        return self.engine.create(
            "centres",
            "clustering/lloyd",
            points=points,
            dimensions=self.dimensions,
            centres=centres,
            k=k,
            moving=moving,
            settled=settled,
        )

    def _inertias(self, centres: Table) -> dict[int, int]:
        return dict(self.engine.fetch("clustering/inertia", centres=centres))

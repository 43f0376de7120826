"""Many runs of k-means side by side, so that one statement takes a step in all of them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

Centre = Sequence[float]

_ROUNDS_PER_CUT = 4
_MOST_ROUNDS = 300


class Group(NamedTuple):
    cluster: int
    centre: Centre
    size: int

    def joined(self, other: Group) -> Group:
        size = self.size + other.size
        pairs = zip(self.centre, other.centre, strict=True)
        return Group(self.cluster, [(self.size * own + other.size * its) / size for own, its in pairs], size)


class Standings(NamedTuple):
    centres: Table
    inertias: dict[int, int]
    """Each trial's sum of squared distances, from the lowest."""

    @property
    def ranked(self) -> list[int]:
        return list(self.inertias)

    def inertia(self, place: int = 0) -> int:
        return self.inertias[self.ranked[place]]


@dataclass(frozen=True)
class Trials:
    engine: Engine
    points: Table
    dimensions: int
    k: int
    """The most centres in any trial."""
    seed: int

    def seeded(self, ks: Mapping[int, int]) -> Table:
        """The starting centres of each trial, given its k."""
        distances = self.engine.create("distances", "clustering/unseeded", points=self.points, trials=ks)
        centres = self._with_centre(0, None, distances)
        for cluster in range(1, self.k):
            stale = distances
            distances = self.engine.create(
                "distances", "clustering/distances", distances=stale, centres=centres, cluster=cluster - 1
            )
            self.engine.release(stale)
            centres = self._with_centre(cluster, centres, distances)
        self.engine.release(distances)
        return centres

    def scattered(self) -> Table:
        """The starting centres of trial 0, drawn in one go."""
        return self.engine.create("seeds", "clustering/scattered", points=self.points, k=self.k, salt=self.seed)

    def given(self, starts: Mapping[int, Sequence[Group]]) -> Table:
        """The centres of these groups, for each trial."""
        return self.engine.create(
            "seeds",
            "clustering/given",
            trials=[trial for trial, groups in starts.items() for _ in groups],
            clusters=[cluster for groups in starts.values() for cluster in range(len(groups))],
            centres=[str([round(x) for x in group.centre]) for groups in starts.values() for group in groups],
            dimensions=self.dimensions,
        )

    def with_room_for(self, k: int) -> Self:
        return replace(self, k=k)

    def groups(self, centres: Table) -> dict[int, list[Group]]:
        """The clusters of each trial, from the largest."""
        found: dict[int, list[Group]] = {}
        for trial, *group in self.engine.fetch("clustering/centres", centres=centres):
            found.setdefault(trial, []).append(Group(*group))
        return found

    def varied(self, centres: Table, kept: list[int], variants: range) -> Table:
        """The centres of the kept trials, and of variants of the first in which one centre is drawn anew."""
        engine = self.engine
        centres = engine.create(
            "centres", "clustering/variants", centres=centres, kept=kept, variants=variants, k=self.k
        )
        distances = engine.create(
            "distances", "clustering/variant_distances", points=self.points, centres=centres, variants=variants
        )
        centres = self._with_centre(self.k - 1, centres, distances)
        engine.release(distances)
        return centres

    def moved(self, centres: Table, moving: Sequence[int], settled: Sequence[int] = ()) -> Table:
        """The centres after one round."""
        return self.engine.create(
            "centres",
            "clustering/lloyd",
            points=self.points,
            dimensions=self.dimensions,
            centres=centres,
            k=self.k,
            moving=moving,
            settled=settled,
        )

    def settled(self, centres: Table, trials: list[int], tolerance: float, keep: int | None = None) -> Standings:
        """Run rounds until no trial gains more than the tolerance.

        With `keep`, the worse half is dropped every few rounds, down to that many.
        """
        before: dict[int, int] = {}
        moving = trials
        for rounds in range(1, _MOST_ROUNDS + 1):
            centres = self.moved(centres, moving, [trial for trial in trials if trial not in moving])
            ranked = self.engine.fetch("clustering/inertia", centres=centres)
            is_cut = keep and rounds % _ROUNDS_PER_CUT == 0
            inertias: dict[int, int] = dict(ranked[: max(keep or 0, len(ranked) // 2)] if is_cut else ranked)
            trials = list(inertias)
            moving = [trial for trial in trials if before.get(trial, math.inf) > (1 + tolerance) * inertias[trial]]
            before = inertias
            if not moving:
                break
        return Standings(centres, before)

    def _with_centre(self, cluster: int, centres: Table | None, distances: Table) -> Table:
        return self.engine.create(
            "seeds",
            "clustering/seed",
            points=self.points,
            distances=distances,
            centres=centres,
            cluster=cluster,
            candidates=2 + int(math.log(self.k)) if cluster else 1,
            salt=f"{self.seed} {cluster}",
        )

"""Tells groups from mere slices of one cloud: between two groups the rows thin out, and then thicken again."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from sqlrules.clustering.space import Space
from sqlrules.clustering.trials import Group, Trials
from sqlrules.engine.quoting import Table

_BINS = 24
"""From one centre to the other. As many are counted beyond each."""
_PEAK_WIDTHS = (8, 4, 12, 2)
_MOST_ROWS = 1_000
"""A larger table counts as this many rows. The points are a sample, and a faint valley makes no groups."""
_LEAST_EVIDENCE = 5
"""The logarithm of how much likelier the counts must be with a valley than without."""


@dataclass(frozen=True)
class Valleys:
    row_counts: Mapping[tuple[int, int, int], Mapping[int, int]]
    """For each trial and two of its clusters, the rows in each bin along the line through their centres."""
    rows: int
    steps: Mapping[int, int]
    """For the axis of each number, the gap between neighbouring values."""
    categories: Sequence[Sequence[int]]
    """The axes of each category."""

    @classmethod
    def between(cls, trials: Trials, centres: Table, groups: Mapping[int, Sequence[Group]], space: Space) -> Self:
        engine, numbers = trials.engine, len(space.numbers)
        crossings = engine.fetch("clustering/crossings", points=trials.points, centres=centres, bins=_BINS)
        steps = engine.fetch("clustering/steps", points=trials.points, numbers=numbers) if numbers else []
        categories = defaultdict(list)
        for axis, (feature, _) in enumerate(space.indicators, numbers):
            categories[feature].append(axis)
        row_counts = {(trial, one, other): counts for trial, one, other, counts in crossings}
        return cls(row_counts, groups[1][0].size, dict(steps), list(categories.values()))

    def part(self, trial: int, one: Group, other: Group) -> bool:
        """Whether a valley lies between two clusters of a trial."""
        first, second = sorted([one.cluster, other.cluster])
        if not (counts := self.row_counts.get((trial, first, second))):
            return False
        # No row can lie between yes and no, or between 2 and 3 children, so such a gap must not count.
        totals = _running_totals(counts, _BINS * self._longest_step(one, other))
        least = _LEAST_EVIDENCE * max(1, self.rows / _MOST_ROWS)
        return any(evidence >= least for evidence in _evidence(totals))

    def _longest_step(self, one: Group, other: Group) -> float:
        """How far the least change in a single column can move a row, as a share of the way between the centres."""
        way = [end - start for start, end in zip(one.centre, other.centre, strict=True)]
        steps = [abs(way[axis]) * step for axis, step in self.steps.items()]
        for axes in self.categories:
            moves = [way[axis] for axis in axes]
            steps.append((max(moves) - min(moves)) * Space.unit)
        return max(steps, default=0) / math.hypot(*way) ** 2


def _running_totals(counts: Mapping[int, int], blur: float) -> list[float]:
    """The rows before each bin, once those of every bin are spread evenly over `blur` bins."""
    blur = min(max(blur, 1), 3 * _BINS)
    reach = math.ceil((blur - 1) / 2)
    shares = {shift: min(1, (blur + 1) / 2 - abs(shift)) / blur for shift in range(-reach, reach + 1)}
    bins = [
        sum(counts.get(place + shift, 0) * share for shift, share in shares.items())
        for place in range(-_BINS, 2 * _BINS)
    ]
    return [0, *accumulate(bins)]


def _evidence(totals: Sequence[float]) -> Iterator[float]:
    """The log-likelihood ratio of each stretch between the centres that is emptier than a peak on either side."""
    for width in _PEAK_WIDTHS:
        peaks = [after - before for before, after in zip(totals, totals[width:], strict=False)]
        up_to, from_on = list(accumulate(peaks, max)), list(accumulate(reversed(peaks), max))[::-1]
        for start in range(_BINS + 1, 2 * _BINS, 2):
            for end in range(start + 2, 2 * _BINS, 2):
                peak, valley = min(up_to[start - width], from_on[end]), totals[end] - totals[start]
                if peak / width > valley / (end - start):
                    even = (peak + valley) / (width + end - start)
                    sides = ((peak, width), (valley, end - start))
                    yield sum(rows * math.log(rows / bins / even) for rows, bins in sides if rows)

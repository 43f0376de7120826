"""Chooses the number of clusters: as many as stand apart from each other, which may be just one."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from sqlrules.clustering.space import Space
from sqlrules.clustering.trials import Group, Trials
from sqlrules.clustering.valleys import Valleys

MOST_CHOSEN = 20
PIECES = 80
"""So many starting centres leave hardly any group without one."""
_TOLERANCE = 3e-3
_SHARP_BEND = 0.05


def choose_k(trials: Trials, space: Space) -> int:
    """Cut the rows into `trials.k` pieces, join those into each number of clusters, and judge these."""
    pieces = trials.groups(trials.moved(trials.moved(trials.scattered(), [0]), [0]))[0]
    starts = {len(groups): groups for groups in _joined(pieces) if len(groups) <= MOST_CHOSEN}
    trials = trials.with_room_for(max(starts))
    standings = trials.settled(trials.given(starts), list(starts), _TOLERANCE)
    groups = trials.groups(standings.centres)
    valleys = Valleys.between(trials, standings.centres, groups, space)
    k = max(sorted(groups), key=lambda k: _merit(k, groups[k], valleys))
    # Two groups that touch have no valley between them, but parting them pays far more than the next cut does.
    return k + 1 if k > 1 and _bend(standings.inertias, k + 1) > _SHARP_BEND else k


def _joined(groups: Sequence[Group]) -> Iterator[Sequence[Group]]:
    """Ward's method: join the two groups whose union adds least to the inertia, until one is left."""

    def cost(one: Group, other: Group) -> float:
        return one.size * other.size / (one.size + other.size) * math.dist(one.centre, other.centre) ** 2

    left = dict(enumerate(groups))
    costs = {(one, other): cost(left[one], left[other]) for one, other in combinations(left, 2)}
    yield groups
    while costs:
        one, other = min(costs, key=costs.__getitem__)
        union = left.pop(one).joined(left.pop(other))
        costs = {pair: value for pair, value in costs.items() if one not in pair and other not in pair}
        costs |= {(one, rest): cost(union, group) for rest, group in left.items()}
        left[one] = union
        yield list(left.values())


def _merit(trial: int, groups: Sequence[Group], valleys: Valleys) -> float:
    """How many clusters stand apart, marked down steeply for the rows in the others. The largest comes first."""
    apart: list[Group] = []
    for group in groups:
        nearest_first = sorted(apart, key=lambda larger: math.dist(larger.centre, group.centre))
        if all(valleys.part(trial, group, larger) for larger in nearest_first):
            apart.append(group)
    return len(apart) * (sum(group.size for group in apart) / sum(group.size for group in groups)) ** 4


def _bend(inertias: Mapping[int, int], k: int) -> float:
    """How much more the k-th cluster takes off the inertia than the next one, as a share of the whole."""
    return (inertias[k - 1] - 2 * inertias[k] + inertias[k + 1]) / inertias[1] if k + 1 in inertias else 0

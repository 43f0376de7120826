"""Reads a stored clustering, to describe it."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlrules.store.result import Result


class Trait(NamedTuple):
    column: str
    description: str
    inside: float
    outside: float


@dataclass(frozen=True)
class Cluster:
    number: int
    size: int
    centre: dict[str, Any]
    traits: list[Trait]


def described(result: Result) -> list[Cluster]:
    """Each cluster with its centre and profile, from the largest."""
    traits = result.engine.fetch("clustering/read_profiles", profiles=result.tables["cluster_profiles"])
    rows = result.engine.fetch("clustering/read_clusters", clusters=result.tables["clusters"])
    return [
        Cluster(
            number,
            size,
            dict(zip(result.run["facts"]["features"], centre, strict=True)),
            [Trait(*trait) for cluster, *trait in traits if cluster == number],
        )
        for number, size, *centre in (json.loads(row).values() for (row,) in rows)
    ]

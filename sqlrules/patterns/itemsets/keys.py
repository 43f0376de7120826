"""An itemset's key is the XOR of its items' hashes, so two itemsets can get the same key by accident."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import LimitError
from sqlrules.patterns.goal import Goal

_SALT_STEP = 2**32
"""More than any id, so that each salt gives every item a new hash."""
_MOST_SALTS = 20


class CollisionError(Exception):
    """The search must start again with another salt."""


def check_keys(engine: Engine, levels: Sequence[Table]) -> None:
    (collisions,) = engine.fetch_one("patterns/itemsets/levels/collisions", levels=levels)
    if collisions:
        raise CollisionError


def salted(goal: Goal) -> Goal:
    if goal.salt >= _MOST_SALTS * _SALT_STEP:
        raise LimitError("There are too many itemsets to give each its own 63-bit key. Ask for fewer.")
    return replace(goal, salt=goal.salt + _SALT_STEP)

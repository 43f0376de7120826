"""Finds the items that --with, --without, --antecedent and --consequent name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlrules.context import Context
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.patterns.names import find_items
from sqlrules.text import flag_of

# An item's roles are bits. An itemset has the roles of its items, and meets the constraints when it has all.
WITH, ANTECEDENT, CONSEQUENT = 1, 2, 4
ROLES = {"with_": WITH, "antecedent": ANTECEDENT, "consequent": CONSEQUENT, "without": 0}


@dataclass(frozen=True)
class Constraints:
    items: Table | None = None
    """`item`, `roles`, `is_barred` and `comes_first`."""
    roles: int = 0
    """The roles that a rule must have."""


def find_constraints(
    context: Context, source: BasketLines, names: Mapping[str, Sequence[object]], wanted_first: bool = False
) -> Constraints:
    """`names` has the items for each keyword of ROLES.

    Under --top, a short search among the first items finds the count to start at, so it needs the `wanted_first`.
    """
    given = [(str(name), keyword) for keyword in names for name in names[keyword]]
    if not given:
        return Constraints()
    engine, spellings, labels = context.engine, source.spellings, source.labels
    named = find_items(engine, (name for name, _ in given), spellings, labels, source.recipe.shape == "table")
    found = defaultdict(set)
    for name, item in engine.fetch("engine/rows", table=named):
        found[name].add(item)
    barred = {item for name, keyword in given if keyword == "without" for item in found.get(name, ())}
    for name, keyword in given:
        if name not in found:
            similar = engine.fetch("patterns/coding/similar_items", name=name, spellings=spellings, labels=labels)
            hint = f" Did you mean {' or '.join(repr(other) for (other,) in similar)}?" if similar else ""
            message = f"{flag_of(keyword)} {name!r} is in no basket.{hint}"
            if keyword != "without" and not any(other in found for other, same in given if same == keyword):
                raise OptionError(message)
            context.notice(message)
        elif keyword != "without" and found[name] <= barred:
            raise OptionError(f"{name!r} is given for both {flag_of(keyword)} and --without.")
    roles = [(name, ROLES[keyword]) for name, keyword in given]
    items = engine.create(
        "constraints", "patterns/coding/constraints", named=named, roles=roles, wanted_first=wanted_first
    )
    return Constraints(items, sum({ROLES[keyword] for _, keyword in given}))

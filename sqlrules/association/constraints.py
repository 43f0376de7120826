"""Finds the items that --with, --without, --antecedent and --consequent name."""

from collections import defaultdict
from dataclasses import dataclass

from sqlrules.association.names import find_items
from sqlrules.association.options import MineOptions
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.results.run import Run
from sqlrules.text import flag_of

# An item's roles are bits. An itemset has the roles of its items, and meets the constraints when it has all.
WITH, ANTECEDENT, CONSEQUENT = 1, 2, 4
_ROLES = {"with_": WITH, "antecedent": ANTECEDENT, "consequent": CONSEQUENT, "without": 0}


@dataclass(frozen=True)
class Constraints:
    items: Table | None = None
    """`item`, `roles`, `is_barred` and `comes_first`."""
    roles: int = 0
    """The roles that a rule must have."""


def find_constraints(
    run: Run, options: MineOptions, spellings: Table, labels: Table | None, top: int | None
) -> Constraints:
    given = [(str(name), keyword) for keyword in _ROLES for name in getattr(options, keyword)]
    if not given:
        return Constraints()
    engine, has_columns = run.engine, run.guessed.get("shape", options.shape) == "table"
    named = find_items(engine, (name for name, _ in given), spellings, labels, has_columns)
    found = defaultdict(set)
    for name, item in engine.fetch("engine/rows", table=named):
        found[name].add(item)
    barred = {item for name, keyword in given if keyword == "without" for item in found.get(name, ())}
    for name, keyword in given:
        if name not in found:
            similar = engine.fetch("association/baskets/similar_items", name=name, spellings=spellings, labels=labels)
            hint = f" Did you mean {' or '.join(repr(other) for (other,) in similar)}?" if similar else ""
            message = f"{flag_of(keyword)} {name!r} is in no basket.{hint}"
            if keyword != "without" and not any(other in found for other, same in given if same == keyword):
                raise OptionError(message)
            run.notice(message)
        elif keyword != "without" and found[name] <= barred:
            raise OptionError(f"{name!r} is given for both {flag_of(keyword)} and --without.")
    # Under --top, a short search among the first items finds the count to start at, so it needs the wanted ones.
    roles = [(name, _ROLES[keyword]) for name, keyword in given]
    items = engine.create(
        "constraints", "association/baskets/constraints", named=named, roles=roles, wanted_first=bool(top)
    )
    return Constraints(items, sum({_ROLES[keyword] for _, keyword in given}))

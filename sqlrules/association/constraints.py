"""Finds the items that --with, --without, --antecedent and --consequent name."""

from dataclasses import dataclass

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
    """`item`, `roles` and `is_barred`."""
    roles: int = 0
    """The roles that a rule must have."""


def find_constraints(run: Run, options: MineOptions, spellings: Table, labels: Table | None) -> Constraints:
    given = [(str(name).strip(), keyword) for keyword in _ROLES for name in getattr(options, keyword)]
    if not given:
        return Constraints()
    engine = run.engine
    names = [(name, _ROLES[keyword], keyword == "without") for name, keyword in given]
    named = engine.create(
        "named_items", "association/baskets/named_items", names=names, spellings=spellings, labels=labels
    )
    found = {name: item for item, name, *_ in engine.fetch("engine/rows", table=named)}
    barred = {found.get(name) for name, keyword in given if keyword == "without"}
    for name, keyword in given:
        if name not in found:
            similar = engine.fetch("association/baskets/similar_items", name=name, spellings=spellings, labels=labels)
            hint = f" Did you mean {' or '.join(repr(other) for (other,) in similar)}?" if similar else ""
            message = f"{flag_of(keyword)} {name!r} is in no basket.{hint}"
            if keyword != "without" and not any(other in found for other, same in given if same == keyword):
                raise OptionError(message)
            run.notice(message)
        elif keyword != "without" and found[name] in barred:
            raise OptionError(f"{name!r} is given for both {flag_of(keyword)} and --without.")
    items = engine.create("constraints", "association/baskets/constraints", named=named)
    return Constraints(items, sum({_ROLES[keyword] for _, keyword in given}))

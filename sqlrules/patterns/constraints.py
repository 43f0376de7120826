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

# Each kind of constraint has a bit. An itemset's `constraints_met` has the bits of those that name any of its items.
WITH, ANTECEDENT, CONSEQUENT = 1, 2, 4
CONSTRAINT_BITS = {"with_": WITH, "antecedent": ANTECEDENT, "consequent": CONSEQUENT, "without": 0}


@dataclass(frozen=True)
class Constraints:
    items: Table | None = None
    """`item`, `constraints_met`, `is_barred` and `comes_first`."""
    required: int = 0
    """The bits of the constraints that were given. A wanted itemset meets them all."""


def find_constraints(
    context: Context, source: BasketLines, names: Mapping[str, Sequence[object]], wanted_first: bool = False
) -> Constraints:
    """`names` has the items for each keyword of CONSTRAINT_BITS.

    With `wanted_first`, the named items get the first codes. --top needs that, as its short search takes only those.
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
            similar = engine.fetch("patterns/names/similar_items", name=name, spellings=spellings, labels=labels)
            hint = f" Did you mean {' or '.join(repr(other) for (other,) in similar)}?" if similar else ""
            message = f"{flag_of(keyword)} {name!r} is in no basket.{hint}"
            if keyword != "without" and not any(other in found for other, same in given if same == keyword):
                raise OptionError(message)
            context.notice(message)
        elif keyword != "without" and found[name] <= barred:
            raise OptionError(f"{name!r} is given for both {flag_of(keyword)} and --without.")
    bits = [(name, CONSTRAINT_BITS[keyword]) for name, keyword in given]
    items = engine.create(
        "constraints", "patterns/names/constraints", named=named, bits=bits, wanted_first=wanted_first
    )
    return Constraints(items, sum({CONSTRAINT_BITS[keyword] for _, keyword in given}))

"""All frequent itemsets in one table, where an XOR of keys leads from each to its subsets."""

from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.errors import LimitError
from sqlrules.patterns import limits
from sqlrules.patterns.coding.baskets import Gathered
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.search import Levels
from sqlrules.patterns.matching.matches import count_matches
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/itemsets/lattice"
_LONGEST_NAME = 1000
"""Every itemset and rule spells out its items, so long names would fill the memory and the disk."""


@dataclass(frozen=True)
class Lattice:
    items: Table
    itemsets: Table
    segments: Table
    sizes: list[int]
    """How many itemsets have 1, 2, ... items."""
    min_count: int
    """The lowest of the segments' minimum counts."""
    required: int
    """The bits of the constraints. An itemset that misses one is here only as the side of a rule."""


def build_lattice(census: Census, gathered: Gathered, levels: Levels, goal: Goal, required: int) -> Lattice:
    engine, items = census.engine, levels.tables[0]
    engine.stage("Naming itemsets")
    min_count, longest_name = engine.fetch_one(f"{_STEPS}/bounds", items=items, segments=levels.segments)
    if len(longest_name or "") > _LONGEST_NAME:
        raise LimitError(
            f"The item that starts with {longest_name[:40]!r} has {len(longest_name):,} characters, and a frequent "
            f"item can have {_LONGEST_NAME:,}. Use a shorter column as --item, or leave the item out with --without."
        )
    itemsets = engine.create(
        "lattice",
        f"{_STEPS}/lattice",
        levels=levels.tables,
        segments=levels.segments,
        segmented=census.segmented,
        enum=_names_for_enum(census, levels, gathered.tuning) if goal.goes_to_parquet else [],
    )
    sizes = [level.rows for level in levels.tables]
    if goal.top:
        sizes = [count for _, count in engine.fetch(f"{_STEPS}/sizes", itemsets=itemsets)]
    if itemsets.rows > goal.max_itemsets:
        raise limits.too_many_itemsets(sizes, goal, min_count)
    engine.release(*levels.tables[1:])
    if required and goal.max_consequent:
        members = engine.create(
            "unmet_members", f"{_STEPS}/unmet_members", itemsets=itemsets, items=items, required=required
        )
        if members.rows:
            counts = count_matches(gathered, members)
            itemsets = engine.create("recounted_lattice", f"{_STEPS}/recounted", itemsets=itemsets, counts=counts)
    return Lattice(items, itemsets, levels.segments, sizes, min_count, required)


def _names_for_enum(census: Census, levels: Levels, tuning: Tuning) -> list[str]:
    """Lists of an ENUM reach a Parquet file far faster than lists of text, and read back as text.

    The cast takes time in the square of the items, so it pays only where they make many itemsets.
    """
    items, itemsets = levels.tables[0], sum(level.rows for level in levels.tables)
    if census.item_type != "VARCHAR" or itemsets < tuning.itemsets_for_enum + tuning.enum_cost * items.rows**2:
        return []
    names = [name for (name,) in census.engine.fetch(f"{_STEPS}/item_names", items=items)]
    return [] if any("\0" in name for name in names) else names

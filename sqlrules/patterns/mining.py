"""Mines baskets: from their census to the tables of itemsets and rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlrules.engine.quoting import Table
from sqlrules.patterns import automatic
from sqlrules.patterns.coding.baskets import CodedSource
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.constraints import Constraints
from sqlrules.patterns.facts import facts_of
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.keys import CollisionError, salted
from sqlrules.patterns.itemsets.lattice import Lattice, build_lattice
from sqlrules.patterns.itemsets.start import find_itemsets, starting_at
from sqlrules.patterns.limits import TooManyError
from sqlrules.patterns.rules.filters import find_rules


class Mined(NamedTuple):
    tables: dict[str, Table]
    facts: dict[str, Any]
    min_count: int
    chosen: Mapping[str, int] = {}
    """The thresholds that the run chose for itself."""


def mine_baskets(census: Census, goal: Goal, constraints: Constraints = Constraints()) -> Mined:
    """Views of the result tables."""
    return (_mined_within_bounds if goal.is_automatic else _mined)(census, constraints, goal)


def _mined_within_bounds(census: Census, constraints: Constraints, asked: Goal) -> Mined:
    """For a run with no threshold."""
    engine, segments = census.engine, 1
    if census.segmented:
        (segments,) = engine.fetch_one("patterns/coding/large_segments", segments=census.segments)
    goal, min_count = automatic.first_goal(asked, census.baskets, segments), asked.min_count
    while True:
        if goal.min_count != min_count:
            min_count = goal.min_count
            census.segments = starting_at(census, min_count)
        try:
            mined = _mined(census, constraints, goal)
        except TooManyError as problem:
            goal = automatic.narrowed(goal, problem, constraints.roles)
        else:
            return mined._replace(chosen=automatic.chosen_options(asked, goal))


def _mined(census: Census, constraints: Constraints, goal: Goal) -> Mined:
    codes, roles = census.codes(constraints.items), constraints.roles
    try:
        coded, levels = find_itemsets(census, codes, goal, roles, keyed=goal.has_values)
    except CollisionError:
        return _mined(census, constraints, salted(goal))
    with census.engine.joins_as_written():
        lattice = build_lattice(coded, levels, goal, roles)
        tables = _tables(coded, lattice, goal)
        facts = facts_of(coded, levels, lattice, goal.has_values)
        return Mined(tables, facts, lattice.min_count)


def _tables(coded: CodedSource, lattice: Lattice, goal: Goal) -> dict[str, Table]:
    def view(name: str, **values: object) -> Table:
        return coded.engine.view(f"{name}_table", f"patterns/tables/{name}", segmented=coded.census.segmented, **values)

    tables = {
        "items": view("items", items=lattice.items, segments=lattice.segments, labels=coded.census.source.labels),
        "itemsets": view(
            "itemsets",
            itemsets=lattice.itemsets,
            kind=goal.itemsets,
            min_size=goal.min_size,
            max_size=goal.max_size,
            roles=lattice.roles,
            salt=goal.salt,
        ),
    }
    if goal.has_rules:
        tables["rules"] = find_rules(coded, lattice, goal)
    if coded.census.segmented:
        tables["segments"] = view(
            "segments", segments=lattice.segments, itemsets=lattice.itemsets, is_automatic=bool(goal.top)
        )
    if coded.census.source.ancestors:
        tables["item_parents"] = view("item_parents", ancestors=coded.census.source.ancestors)
    return tables

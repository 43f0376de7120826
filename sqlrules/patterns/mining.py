"""Mines baskets: from their census to the tables of itemsets and rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sqlrules.engine.quoting import Table
from sqlrules.patterns import automatic
from sqlrules.patterns.coding.baskets import Gathered
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.constraints import Constraints
from sqlrules.patterns.facts import facts_of
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.keys import CollisionError, salted
from sqlrules.patterns.itemsets.lattice import Lattice, build_lattice
from sqlrules.patterns.itemsets.start import find_itemsets, starting_at
from sqlrules.patterns.limits import TooManyError
from sqlrules.patterns.rules.filters import find_rules
from sqlrules.patterns.tuning import Tuning


class Mined(NamedTuple):
    tables: dict[str, Table]
    facts: dict[str, Any]
    min_count: int
    chosen: Mapping[str, int] = {}
    """The thresholds that the run chose for itself."""


def mine_baskets(
    census: Census, goal: Goal, constraints: Constraints = Constraints(), tuning: Tuning = Tuning()
) -> Mined:
    """Gives the result tables as views. The census must have been taken with the goal's thresholds."""
    return (_mined_within_bounds if goal.is_automatic else _mined)(census, goal, constraints, tuning)


def _mined_within_bounds(census: Census, asked: Goal, constraints: Constraints, tuning: Tuning) -> Mined:
    """A run with no threshold narrows its goal until the result fits."""
    engine, segments = census.engine, 1
    if census.segmented:
        (segments,) = engine.fetch_one("patterns/coding/large_segments", segments=census.segments)
    goal, min_count = automatic.first_goal(asked, census.baskets, segments), asked.min_count
    while True:
        if goal.min_count != min_count:
            min_count = goal.min_count
            census = replace(census, segments=starting_at(census, min_count))
        try:
            mined = _mined(census, goal, constraints, tuning)
        except TooManyError as problem:
            goal = automatic.narrowed(goal, problem, constraints.required)
        else:
            return mined._replace(chosen=automatic.chosen_options(asked, goal))


def _mined(census: Census, goal: Goal, constraints: Constraints, tuning: Tuning) -> Mined:
    codes, required = census.code_items(constraints.items), constraints.required
    try:
        gathered, levels = find_itemsets(census, codes, goal, required, tuning)
    except CollisionError:
        return _mined(census, salted(goal), constraints, tuning)
    with census.engine.joins_as_written():
        lattice = build_lattice(census, gathered, levels, goal, required)
        tables = _tables(census, gathered, lattice, goal)
        facts = facts_of(census, levels, lattice, goal.has_values, tuning)
        return Mined(tables, facts, lattice.min_count)


def _tables(census: Census, gathered: Gathered, lattice: Lattice, goal: Goal) -> dict[str, Table]:
    def view(name: str, **values: object) -> Table:
        return census.engine.view(f"{name}_table", f"patterns/tables/{name}", segmented=census.segmented, **values)

    tables = {
        "items": view("items", items=lattice.items, segments=lattice.segments, labels=census.labels),
        "itemsets": view(
            "itemsets",
            itemsets=lattice.itemsets,
            kind=goal.itemsets,
            min_size=goal.min_size,
            max_size=goal.size_limit,
            required=lattice.required,
            salt=goal.salt,
        ),
    }
    if goal.has_rules:
        tables["rules"] = find_rules(census, gathered, lattice, goal)
    if census.segmented:
        tables["segments"] = view(
            "segments", segments=lattice.segments, itemsets=lattice.itemsets, has_top=bool(goal.top)
        )
    if census.ancestors:
        tables["item_parents"] = view("item_parents", ancestors=census.ancestors)
    return tables

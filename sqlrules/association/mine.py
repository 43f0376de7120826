"""`sqlrules mine`."""

from typing import Any, NamedTuple

from sqlrules.association import automatic
from sqlrules.association.baskets import CodedSource
from sqlrules.association.census import Census
from sqlrules.association.constraints import Constraints, find_constraints
from sqlrules.association.facts import facts_of
from sqlrules.association.goal import Goal
from sqlrules.association.keys import CollisionError, salted
from sqlrules.association.lattice import Lattice, build_lattice
from sqlrules.association.limits import TooManyError
from sqlrules.association.options import MineOptions
from sqlrules.association.result import AssociationResult
from sqlrules.association.rules import find_rules
from sqlrules.association.start import find_itemsets, starting_at
from sqlrules.data.baskets.read import read_baskets
from sqlrules.engine.quoting import Table
from sqlrules.errors import EmptyResultError
from sqlrules.options import command
from sqlrules.results.run import RowsOf, Run


@command(MineOptions)
def mine(options: MineOptions) -> AssociationResult:
    """Find the items that are bought together, and rules such as coffee → bread.

    Writes the tables items, itemsets, rules and rule_details. A rule's support is the share of baskets that hold
    both its sides; its confidence is how often the left side brings the right; its lift is how many times more
    often than chance. With no threshold, it keeps about the 10,000 most frequent itemsets, and prints what it chose.

    Example:
        sqlrules mine baskets.parquet
        sqlrules mine orders.csv --basket order_id --item product --min-support 1% --min-confidence 0.5
    """
    with Run("mine", options) as run:
        source = read_baskets(run, options)
        goal = Goal.of(options)
        census = Census(run, source, options.by is not None, goal.min_support, goal.min_count)
        constraints = find_constraints(run, options, census.spellings, source.labels, goal.top)
        search = _mined if options.has_threshold else _mined_within_bounds
        tables, facts, min_count = search(census, constraints, goal, options)
        sought = "itemsets" if options.no_rules else "rules"
        nothing = EmptyResultError(f"No {sought} were found. Lower the thresholds, or leave out --fail-if-empty.")
        written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
        with run.engine.joins_as_written():
            return run.finish(
                AssociationResult,
                tables,
                facts,
                {sought: nothing} if options.fail_if_empty else {},
                **(census.counts | {"min_count": min_count} | written),
            )


class _Mined(NamedTuple):
    tables: dict[str, Table]
    facts: dict[str, Any]
    min_count: int


def _mined_within_bounds(census: Census, constraints: Constraints, asked: Goal, options: MineOptions) -> _Mined:
    """For a run with no threshold."""
    engine, segments = census.run.engine, 1
    if census.segmented:
        (segments,) = engine.fetch_one("association/baskets/large_segments", segments=census.segments)
    goal, min_count = automatic.first_goal(asked, census.baskets, segments), asked.min_count
    while True:
        if goal.min_count != min_count:
            min_count = goal.min_count
            census.segments = starting_at(census, min_count)
        try:
            mined = _mined(census, constraints, goal, options)
        except TooManyError as problem:
            goal = automatic.narrowed(goal, problem, constraints.roles)
        else:
            census.run.guess(**automatic.chosen_options(asked, goal))
            return mined


def _mined(census: Census, constraints: Constraints, goal: Goal, options: MineOptions) -> _Mined:
    codes, roles = census.codes(constraints.items), constraints.roles
    try:
        coded, levels = find_itemsets(census, codes, goal, roles, keyed=options.value is not None)
    except CollisionError:
        return _mined(census, constraints, salted(goal), options)
    with census.run.engine.joins_as_written():
        lattice = build_lattice(coded, levels, goal, roles)
        tables = _tables(coded, lattice, goal, options)
        facts = facts_of(coded, levels, lattice, has_values=options.value is not None)
        return _Mined(tables, facts, lattice.min_count)


def _tables(coded: CodedSource, lattice: Lattice, goal: Goal, options: MineOptions) -> dict[str, Table]:
    def view(name: str, **values: object) -> Table:
        return coded.run.engine.view(
            f"{name}_table", f"association/tables/{name}", segmented=coded.census.segmented, **values
        )

    tables = {
        "items": view("items", items=lattice.items, segments=lattice.segments, labels=coded.census.source.labels),
        "itemsets": view(
            "itemsets",
            itemsets=lattice.itemsets,
            kind=options.itemsets,
            min_size=goal.min_size,
            max_size=goal.max_size,
            roles=lattice.roles,
            salt=goal.salt,
        ),
    }
    if not options.no_rules:
        tables["rules"] = find_rules(coded, lattice, goal, options)
    if coded.census.segmented:
        tables["segments"] = view(
            "segments", segments=lattice.segments, itemsets=lattice.itemsets, is_automatic=bool(goal.top)
        )
    if coded.census.source.ancestors:
        tables["item_parents"] = view("item_parents", ancestors=coded.census.source.ancestors)
    return tables

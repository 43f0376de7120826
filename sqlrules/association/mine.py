"""`sqlrules mine`."""

from sqlrules.association.baskets import CodedSource
from sqlrules.association.census import Census
from sqlrules.association.constraints import find_constraints
from sqlrules.association.facts import facts_of
from sqlrules.association.goal import Goal
from sqlrules.association.lattice import Lattice, build_lattice
from sqlrules.association.options import MineOptions
from sqlrules.association.result import AssociationResult
from sqlrules.association.rules import find_rules
from sqlrules.association.start import find_itemsets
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
    often than chance. With no threshold, the 10,000 most frequent itemsets are kept.

    Example:
        sqlrules mine baskets.parquet
        sqlrules mine orders.csv --basket order_id --item product --min-support 1% --min-confidence 0.5
    """
    with Run("mine", options) as run:
        source = read_baskets(run, options)
        goal = Goal.of(run, options)
        census = Census(run, source, options.by is not None, goal.min_support, goal.min_count)
        constraints = find_constraints(run, options, census.spellings, source.labels)
        codes = census.codes(constraints.items)
        coded, levels = find_itemsets(census, codes, goal, constraints.roles, keyed=options.value is not None)
        with run.engine.joins_as_written():
            lattice = build_lattice(coded, levels, goal, constraints.roles)
            tables = _tables(coded, lattice, goal, options)
            facts = facts_of(coded, levels, lattice)
            sought = "itemsets" if options.no_rules else "rules"
            nothing = EmptyResultError(f"No {sought} were found. Lower the thresholds, or leave out --fail-if-empty.")
            written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
            return run.finish(
                AssociationResult,
                tables,
                facts,
                {sought: nothing} if options.fail_if_empty else {},
                **(census.counts | {"min_count": lattice.min_count} | written),
            )


def _tables(coded: CodedSource, lattice: Lattice, goal: Goal, options: MineOptions) -> dict[str, Table]:
    def view(name: str, **values: object) -> Table:
        return coded.run.engine.view(
            f"{name}_table", f"association/tables/{name}", segmented=coded.census.segmented, **values
        )

    tables = {
        "items": view("items", items=lattice.items, segments=lattice.segments, labels=coded.census.source.labels),
        "itemsets": view(
            "itemsets", itemsets=lattice.itemsets, kind=options.itemsets, max_size=goal.max_size, roles=lattice.roles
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

"""The command `substitutes`, which finds the pairs of items that avoid each other."""

from dataclasses import dataclass

from sqlrules import options
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.options import WHICH, RunOptions, ShowOptions
from sqlrules.commands.shared.plain_listing import list_table
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.significance import alpha_of, significant_option
from sqlrules.data.baskets.options import BASKETS, BasketOptions
from sqlrules.data.baskets.read import read_baskets
from sqlrules.display import Grid, Summary
from sqlrules.errors import OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.constraints import find_constraints
from sqlrules.patterns.differences.substitutes import find_substitutes
from sqlrules.shares import Share
from sqlrules.store.result import Result
from sqlrules.text import counted


@dataclass(kw_only=True)
class SubstitutesOptions(RunOptions, BasketOptions):
    default_suffix, main_table, runs_on_spark = "substitutes", "substitutes", True

    parent: Items = options.repeated(
        "The column of each item's group. Only items of one group are paired.", BASKETS, "COL"
    )
    without: Items = options.repeated("An item to leave out. * is any text.", WHICH, "ITEM")
    significant: Share = significant_option()

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword != "value" and super().offers(keyword)

    def check(self) -> None:
        super().check()
        alpha_of(self.significant)
        if self.value is not None:
            raise OptionError("--value belongs to mine.")


class SubstitutesResult(Result):
    """Has the tables `substitutes`, `items` and `runs`, with `segments` for `by`."""

    def summary(self) -> Summary:
        run = self.run
        where = f"in {counted(run['baskets'], 'basket')}"
        if not run["substitutes"]:
            return Summary(f"No two items meet less often than chance allows, {where}.")
        return Summary(
            f"Found {counted(run['substitutes'], 'pair')} of items that meet less often than predicted, {where}.",
            self.listing(ShowOptions(self)),
            "These are candidates, not proof: items also avoid each other if they sell in different seasons, stores or "
            "to different people. --by compares within those, and --parent within a group of items.",
        )

    def listing(self, options: ShowOptions) -> Grid:
        shown = ["segment", "item_label", "other_label", "count", "expected", "lift", "p_value"]
        order = ["p_value", "lift", "segment", "item", "other"]
        return list_table(self, "substitutes", options, order, shown, items=["item", "other"])


@command(SubstitutesOptions)
def substitutes(options: SubstitutesOptions) -> SubstitutesResult:
    """Find the pairs of items that avoid each other, such as two brands of one thing.

    Writes the table substitutes, with the pairs that meet clearly less often than their sales and the baskets' sizes
    predict, or never. They are candidates, not proof.

    Example:
        sqlrules substitutes baskets.parquet
        sqlrules substitutes orders.csv --parent category --by store

    In Python:
        >>> baskets = [[cola, snack] for cola in ("red", "blue") for snack in range(20)] * 20
        >>> result = sqlrules.substitutes(baskets)
        >>> result.substitutes.select("item, other, count").fetchall()
        [('blue', 'red', 0)]
    """
    with Run("substitutes", options) as run:
        source = read_baskets(run, options)
        census = take_census(run, source, options.by is not None)
        barred = find_constraints(run, source, {"without": options.without}).items
        tables = find_substitutes(census, alpha_of(options.significant), barred)
        facts = {"is_labelled": source.labels is not None} | source.recipe.as_facts()
        written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
        return run.finish(SubstitutesResult, tables, facts, {}, **(census.counts | written))

"""The command `compare`, which finds what changed between periods, stores or countries."""

from dataclasses import dataclass, replace
from typing import Any

from sqlrules import options
from sqlrules.commands.mine import MineOptions, goal_of
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.options import ShowOptions
from sqlrules.commands.shared.plain_listing import list_table
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.significance import alpha_of, baseline_among, significant_option
from sqlrules.data.baskets.options import MORE, PERIODS
from sqlrules.data.baskets.read import read_baskets
from sqlrules.display import Grid, Summary
from sqlrules.errors import OptionError
from sqlrules.options import command
from sqlrules.patterns.constraints import CONSTRAINT_BITS, find_constraints
from sqlrules.patterns.differences.changes import find_changes
from sqlrules.patterns.mining import mine_baskets
from sqlrules.reporting import changes
from sqlrules.shares import Share
from sqlrules.store.result import Result
from sqlrules.text import flag_of

_ONLY_FOR_MINE = ("no_rules", "value", "details", "fail_if_empty")


@dataclass(kw_only=True)
class CompareOptions(MineOptions):
    default_suffix, main_table = "changes", "rule_changes"

    by: str = options.text(
        f"Compare the values of a column or expression, or each {', '.join(PERIODS)}.", MORE, "COL|EXPR", required=True
    )
    baseline: Any = options.text(
        "The value of --by that the others are compared with. Default: the first.", MORE, "VALUE"
    )
    significant: Share = significant_option()

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword not in (*_ONLY_FOR_MINE, "itemsets") and super().offers(keyword)

    def check(self) -> None:
        for keyword in _ONLY_FOR_MINE:
            if getattr(self, keyword):
                raise OptionError(f"{flag_of(keyword)} belongs to mine.")
        super().check()


class CompareResult(Result):
    """Has the tables `item_changes`, `rule_changes`, `segments` and `runs`."""

    def summary(self) -> Summary:
        return changes.summary(self)

    def listing(self, options: ShowOptions) -> Grid:
        sides = ["antecedent", "consequent"]
        shown = ["segment", *sides, "change", "baseline_lift", "lift", "baseline_count", "count", "p_value"]
        return list_table(self, "rule_changes", options, ["p_value", "segment", *sides], shown, items=sides)


@command(CompareOptions)
def compare(options: CompareOptions) -> CompareResult:
    """Find what changed between periods, stores or countries.

    Writes the tables item_changes and rule_changes. Each segment is compared with the baseline, on every rule that is
    frequent in either. A rule is stronger or weaker only if its lift moved beyond chance; if just its items' sales did,
    its change is volume. New and vanished items are named.

    Example:
        sqlrules compare orders.csv --by quarter
        sqlrules compare orders.csv --by country --baseline France --min-support 1%

    In Python:
        >>> result = sqlrules.compare("baskets.parquet", by="basket > 5", min_support="20%")
        >>> moved = result.rule_changes.filter("change in ('stronger', 'weaker')").fetchall()
    """
    with Run("compare", options) as run:
        source = read_baskets(run, options)
        goal = replace(goal_of(options, goes_to_parquet=False), significant=None)
        census = take_census(run, source, True, goal.min_support, goal.min_count)
        segments: dict[int, str | None] = dict(
            run.engine.fetch("patterns/differences/changes/segment_names", segments=census.segments)
        )
        place = baseline_among(run, list(segments.values()), options.baseline)
        baseline, name = list(segments.items())[place]
        given = {keyword: getattr(options, keyword) for keyword in CONSTRAINT_BITS}
        constraints = find_constraints(run, source, given, wanted_first=bool(goal.top))
        mined = mine_baskets(census, goal, constraints)
        run.guess(**mined.chosen)
        tables = find_changes(census, mined.tables["rules"], baseline, alpha_of(options.significant), constraints.items)
        facts = {"baseline": name, "is_labelled": source.labels is not None} | source.recipe.as_facts()
        written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
        return run.finish(
            CompareResult, tables, facts, {}, **(census.counts | {"min_count": mined.min_count} | written)
        )

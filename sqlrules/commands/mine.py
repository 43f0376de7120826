"""The command `mine`, which finds frequent itemsets and association rules in baskets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from sqlrules import options
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.itemset_listing import itemsets_grid, list_itemsets
from sqlrules.commands.shared.options import OUTPUT, WHICH, RunOptions, ShowOptions
from sqlrules.commands.shared.rule_listing import SHOWN, RulesResult
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.significance import alpha_of
from sqlrules.commands.shared.thresholds import HOW_MUCH, LIMITS, check_shares
from sqlrules.data.baskets.options import MORE, BasketOptions
from sqlrules.data.baskets.read import read_baskets
from sqlrules.display import Grid, Summary
from sqlrules.errors import EmptyResultError, OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.constraints import CONSTRAINT_BITS, find_constraints
from sqlrules.patterns.goal import (
    ANY_SIZE,
    DEFAULT_CONFIDENCE,
    DEFAULT_MIN_COUNT,
    DEFAULT_TOP,
    MAX_ITEMSETS,
    MAX_RULES,
    TOP_MIN_COUNT,
    Goal,
)
from sqlrules.patterns.mining import mine_baskets
from sqlrules.reporting.association import summary
from sqlrules.shares import Share, exact
from sqlrules.store.record import Record
from sqlrules.store.result import Derived
from sqlrules.text import flag_of

ItemsetKind = Literal["all", "closed", "maximal"]
_ABOUT_RULES = (
    *("min_confidence", "min_lift", "max_lift", "max_consequent", "per_item", "antecedent", "consequent"),
    *("non_redundant", "significant", "value", "details"),
)


@dataclass(kw_only=True)
class MineOptions(RunOptions, BasketOptions):
    default_suffix, main_table, runs_on_spark = "rules", "items", True

    min_support: Share | None = options.number(
        "Keep the itemsets that are in this share of the baskets, such as 0.01 or 1%.", HOW_MUCH, metavar="SHARE"
    )
    min_count: int | None = options.integer("Keep the itemsets that are in this many baskets.", HOW_MUCH)
    top: int | None = options.integer(
        f"Keep about this many of the most frequent itemsets. Default with no other threshold: {DEFAULT_TOP}, "
        f"each in {DEFAULT_MIN_COUNT} baskets or more.",
        HOW_MUCH,
        most=10**12,
    )
    per_item: int | None = options.integer(
        f"Give each item this many one-to-one rules, each seen {DEFAULT_MIN_COUNT} times or more unless set.", HOW_MUCH
    )
    min_confidence: Share | None = options.number(
        f"Keep the rules that come true this often. Default: {DEFAULT_CONFIDENCE}, or 0 with --per-item.",
        HOW_MUCH,
        metavar="SHARE",
    )
    min_lift: Share | None = options.number("Keep the rules that beat chance by this factor.", HOW_MUCH)
    max_lift: Share | None = options.number(
        "Keep the rules with at most this lift. Below 1, their sides avoid each other.", HOW_MUCH
    )
    min_size: int | None = options.integer("The fewest items in an itemset or a rule.", HOW_MUCH, most=100)
    max_size: int | None = options.integer("The most items in an itemset or a rule.", HOW_MUCH)
    max_consequent: int | None = options.integer("The most items on a rule's right side.", HOW_MUCH)
    no_rules: bool = options.flag("Find itemsets only.", HOW_MUCH)

    with_: Items = options.repeated("A rule must hold one of these items. * is any text.", WHICH, "ITEM")
    without: Items = options.repeated("A rule must hold none of these items.", WHICH, "ITEM")
    antecedent: Items = options.repeated("A rule's left side must hold one of these items.", WHICH, "ITEM")
    consequent: Items = options.repeated("A rule's right side must hold one of these items.", WHICH, "ITEM")
    itemsets: ItemsetKind = options.choice(
        "Which itemsets to list: closed ones have no superset as frequent, and maximal ones no frequent superset.",
        WHICH,
        ItemsetKind,
        default="all",
    )
    non_redundant: bool = options.flag("Drop a rule if a part of its left side predicts as well.", WHICH)
    significant: Share | None = options.number(
        "Keep only rules that chance cannot explain, at this risk of any false one, such as 0.05.",
        WHICH,
        metavar="ALPHA",
    )

    details: bool = options.flag("In a folder, write rule_details too. A .duckdb file always has it.", MORE)
    fail_if_empty: bool = options.flag(
        "Exit with an error, and write nothing, if nothing is found.",
        OUTPUT,
        python_help="Raise EmptyResultError, and write nothing, if nothing is found.",
    )
    max_itemsets: int = options.integer("Refuse to find more itemsets than this.", LIMITS, default=MAX_ITEMSETS)
    max_rules: int = options.integer("Refuse to find more confident rules than this.", LIMITS, default=MAX_RULES)

    @property
    def has_threshold(self) -> bool:
        return any(given is not None for given in (self.min_support, self.min_count, self.top))

    def check(self) -> None:
        super().check()
        check_shares(self.min_support, self.min_confidence, "baskets")
        if self.significant is not None:
            alpha_of(self.significant)
        for low, high in (("min_size", "max_size"), ("min_lift", "max_lift")):
            least, most = getattr(self, low), getattr(self, high)
            if least is not None and most is not None and exact(least) > exact(most):
                raise OptionError(f"{flag_of(low)} {least} is above {flag_of(high)} {most}, so nothing can meet both.")
        if self.per_item and (self.min_size or 1) > 2:
            raise OptionError("--per-item gives one-to-one rules: leave out --min-size.")
        if self.no_rules:
            for name in _ABOUT_RULES:
                if getattr(self, name) not in (None, ()) and getattr(self, name) is not False:
                    raise OptionError(f"{flag_of(name)} is about rules, so it does not combine with --no-rules.")
        if self.per_item and (self.max_size not in (None, 2) or self.max_consequent not in (None, 1)):
            raise OptionError("--per-item gives one-to-one rules: leave out --max-size and --max-consequent.")
        if self.max_size == 1 and self.top:
            raise OptionError("--top ranks itemsets of two or more items: with --max-size 1, use --min-count.")


class AssociationResult(RulesResult):
    """Has the tables `items`, `itemsets`, `rules`, `rule_details` and `runs`, with `segments` for `by`."""

    @classmethod
    def derived(cls, run: Record) -> Mapping[str, Derived]:
        if "rules" not in run["tables"]:
            return {}
        values = {"baskets": run["baskets"], "is_labelled": run["facts"]["is_labelled"]}
        return {"rule_details": Derived("patterns/tables/rule_details", values, "details" in run["settings"])}

    def summary(self) -> Summary:
        if "rules" in self.tables:
            shown = self._highlights(self.tables["rules"])
        else:
            shown = itemsets_grid(self, SHOWN, title="Commonest itemsets") if self.run["itemsets"] else ""
        return Summary(
            summary.what_was_found(self),
            shown,
            summary.why_empty(self),
            *summary.about_items(self),
            *summary.cautions(self),
        )

    def listing(self, options: ShowOptions) -> Grid:
        if "rules" not in self.tables:
            return list_itemsets(self, options)
        rules = self.tables["rules"]
        is_detail = options.sort is not None and options.sort.lower() not in self.engine.columns(rules)
        return self._list_rules(self.tables["rule_details"] if is_detail else rules, options)


@command(MineOptions)
def mine(options: MineOptions) -> AssociationResult:
    """Find the items that are bought together, and rules such as coffee → bread.

    Writes the tables items, itemsets, rules and rule_details. A rule's support is the share of baskets that hold
    both its sides; its confidence is how often the left side brings the right; its lift is how many times more
    often than chance. With no threshold, it keeps about the 10,000 most frequent itemsets, and prints what it chose.

    Example:
        sqlrules mine baskets.parquet
        sqlrules mine orders.csv --basket order_id --item product --min-support 1% --min-confidence 0.5

    In Python:
        >>> baskets = [["bread", "butter"], ["bread", "butter", "jam"], ["bread", "tea"], ["tea"]]
        >>> result = sqlrules.mine(baskets, min_support="50%", min_confidence=0.9)
        >>> result.rules.select("antecedent, consequent, confidence").fetchall()
        [(['butter'], ['bread'], 1.0)]
    """
    with Run("mine", options) as run:
        source, goal = read_baskets(run, options), goal_of(options, run.writes_parquet)
        census = take_census(run, source, options.by is not None, goal.min_support, goal.min_count)
        given = {keyword: getattr(options, keyword) for keyword in CONSTRAINT_BITS}
        constraints = find_constraints(run, source, given, wanted_first=bool(goal.top))
        tables, facts, min_count, chosen = mine_baskets(census, goal, constraints)
        run.guess(**chosen)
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


def goal_of(options: MineOptions, goes_to_parquet: bool) -> Goal:
    """The options, with the defaults that depend on each other filled in."""
    top, min_count, confidence = options.top, options.min_count, options.min_confidence
    max_size = 2 if options.per_item else min(options.max_size or ANY_SIZE, ANY_SIZE)
    if not options.has_threshold:
        top = None if options.per_item or max_size == 1 else DEFAULT_TOP
        min_count = TOP_MIN_COUNT if max_size == 1 else DEFAULT_MIN_COUNT
    return Goal(
        min_support=options.min_support or 0,
        min_count=max(min_count or 1, TOP_MIN_COUNT if top else 1),
        top=top,
        min_confidence=(0 if options.per_item else DEFAULT_CONFIDENCE) if confidence is None else confidence,
        min_size=options.min_size or 1,
        max_size=max_size,
        search_size=max_size + (options.itemsets != "all"),
        max_consequent=0 if options.no_rules else min(options.max_consequent or ANY_SIZE, max_size - 1),
        is_automatic=not options.has_threshold,
        itemsets=options.itemsets,
        has_rules=not options.no_rules,
        min_lift=options.min_lift,
        max_lift=options.max_lift,
        non_redundant=options.non_redundant,
        significant=options.significant,
        per_item=options.per_item,
        has_values=options.value is not None,
        goes_to_parquet=goes_to_parquet,
        max_itemsets=options.max_itemsets,
        max_rules=options.max_rules,
    )

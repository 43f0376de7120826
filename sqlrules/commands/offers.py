"""The command `offers`, which ranks for every item what to offer beside it."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.exclusions import EXCLUDE_HELP, EXCLUDE_PYTHON_HELP, excluded_items
from sqlrules.commands.shared.options import WHICH, RunOptions, ShowOptions
from sqlrules.commands.shared.rule_listing import row_limit
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.serving import mined_segments
from sqlrules.data.baskets import dropping, items
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.baskets.read import read_baskets
from sqlrules.display import Grid, Summary
from sqlrules.errors import InputError, OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.coding.census import Census, count_baskets
from sqlrules.patterns.constraints import find_constraints
from sqlrules.patterns.matching.recommender import Recommender, Wishes
from sqlrules.patterns.offers.backtest import backtest
from sqlrules.patterns.offers.holdout import Holdout, split
from sqlrules.patterns.offers.ranking import LongBasketError, OfferGoal, rank_offers
from sqlrules.reporting import offers as wording
from sqlrules.reporting.association import highlights
from sqlrules.reporting.hit_rates import hit_rate_blocks
from sqlrules.shares import Share, exact
from sqlrules.store.result import Result
from sqlrules.store.tables import materialized
from sqlrules.text import flag_of

TESTING = "Testing"
LONGEST_BASKET = 1000
"""The work on a basket grows with the square of its size, while it says less and less about any pair."""
_NOT_OFFERED = {
    "value": "offers ranks by baskets, not by their worth",
    "parent": "offers ranks items, not their groups",
}


@dataclass(kw_only=True)
class OffersOptions(RunOptions, BasketOptions):
    default_suffix, main_table, runs_on_spark, uses_time = "offers", "items", True, True

    limit: int = options.integer("How many offers each item gets.", WHICH, default=OfferGoal.limit, most=100)
    min_count: int = options.integer(
        "Offer an item only if it was in this many baskets with the other, or is a best seller.",
        WHICH,
        default=OfferGoal.min_count,
    )
    without: Items = options.repeated("A line that is no product, such as postage. * is any text.", WHICH, "ITEM")
    exclude: Any = options.text(EXCLUDE_HELP, WHICH, "FILE", python_help=EXCLUDE_PYTHON_HELP)
    time: str | None = options.text(
        "When each basket was bought, for recent best sellers and --holdout. Default: the dates.", TESTING, "COL"
    )
    holdout: Share | None = options.text(
        "First test on the latest baskets: a share such as 0.2, or days such as 30d.", TESTING, "SHARE|DAYS"
    )

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword not in _NOT_OFFERED and super().offers(keyword)

    def check(self) -> None:
        super().check()
        for keyword, reason in _NOT_OFFERED.items():
            if getattr(self, keyword):
                raise OptionError(f"{flag_of(keyword)} belongs to mine: {reason}.")
        self.held_out()

    def held_out(self) -> Holdout | None:
        if self.holdout is None:
            return None
        if days := re.fullmatch(r"(?i)([1-9]\d{0,4}) ?(d|days?)", str(self.holdout).strip()):
            return Holdout(days=int(days[1]))
        try:
            if 0 < exact(self.holdout) < 1:
                return Holdout(share=float(exact(self.holdout)))
        except ValueError, ZeroDivisionError, OverflowError:
            pass
        raise OptionError(f"--holdout must be a share such as 0.2 or 20%, or days such as 30d, not {self.holdout!r}.")


class OffersResult(Result):
    """Has the tables `offers`, `items` and `runs`, with `segments` for `by`."""

    def summary(self) -> Summary:
        test = self.run["facts"].get("test")
        return Summary(
            wording.what_was_made(self),
            wording.offers_grid(self, 9, ranks=3, title="For the items that sell best") if self.run["offers"] else "",
            *(hit_rate_blocks(test, "the offers", test["which"]) if test else ()),
            *wording.most_offered(self),
        )

    def listing(self, options: ShowOptions) -> Grid:
        if options.sort or options.ascending:
            raise OptionError("--sort and --ascending are for rules. Offers are listed by item and rank.")
        wanted = highlights.items_named(self, options.with_)
        if options.format != "table":
            return wording.all_columns(self, options.limit, wanted)
        return wording.offers_grid(self, options.limit if wanted else row_limit(options), wanted)


@command(OffersOptions)
def offers(options: OffersOptions) -> OffersResult:
    """Rank, for every item, what is frequently bought together with it.

    Writes the table offers, with a full list for each item and the counts behind each offer. Where an item has too few
    baskets to tell, best sellers fill its list. --holdout first tests the method on the latest baskets, beside a list
    of best sellers. The result also serves recommend and evaluate.

    Example:
        sqlrules offers baskets.parquet
        sqlrules offers orders.csv --without postage --holdout 30d --out offers/

    In Python:
        >>> baskets = [["gin", "tonic"], ["gin", "tonic", "lime"], ["milk", "bread"], ["milk"]]
        >>> result = sqlrules.offers(baskets, limit=1)
        >>> result.offers.filter("item = 'gin'").select("offer, count, confidence").fetchall()
        [('tonic', 2, 1.0)]
    """
    with Run("offers", options) as run:
        source, segmented = read_baskets(run, options), options.by is not None
        census = take_census(run, source, segmented)
        goal = OfferGoal(
            options.limit,
            options.min_count,
            barred=find_constraints(run, source, {"without": options.without}).items,
            excluded=excluded_items(run, source.spellings, source.labels, source.recipe, (), options.exclude),
            longest_basket=None if options.max_basket_size else LONGEST_BASKET,
        )
        try:
            tables = rank_offers(census, goal)
        except LongBasketError:
            source = _without_long_baskets(run, source, segmented)
            census = count_baskets(run.engine, source, segmented)
            tables = rank_offers(census, goal)
        facts = {"is_labelled": source.labels is not None} | source.recipe.as_facts()
        if holdout := options.held_out():
            with run.engine.job("test"):
                facts["test"] = _tested(run, source, census, goal, holdout)
        written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
        return run.finish(OffersResult, tables, facts, {}, **(census.counts | written))


def _without_long_baskets(run: Run, source: BasketLines, segmented: bool) -> BasketLines:
    run.guess(max_basket_size=LONGEST_BASKET)
    names = items.names_in(run.engine, source)
    lines = dropping.without_large_baskets(run, source.lines, names, LONGEST_BASKET, segmented)
    recipe = replace(source.recipe, max_basket_size=LONGEST_BASKET)
    return items.with_lines(run.engine, replace(source, recipe=recipe), lines, segmented)


def _tested(run: Run, source: BasketLines, census: Census, goal: OfferGoal, holdout: Holdout) -> dict[str, Any]:
    """Make offers from the earlier baskets alone, and try them on the later ones."""
    engine, kind = run.engine, source.time_type
    if holdout.days and not (kind and kind.is_date):
        raise OptionError("--holdout in days needs a column of dates. Name it in --time, or give a share such as 0.2.")
    parts = split(engine, source, census.segmented, holdout)
    earlier = count_baskets(engine, parts.earlier, census.segmented)
    if not earlier.baskets:
        raise InputError("--holdout leaves no earlier basket to make offers from. Hold out less, or check --time.")
    tables = {name: materialized(engine, name, table) for name, table in rank_offers(earlier, goal).items()}
    recommender = Recommender.of(engine, tables)
    scores = backtest(
        engine,
        parts.later,
        recommender,
        Wishes(goal.limit),
        lambda segments: mined_segments(run, recommender, source.recipe, segments),
        goal.barred,
    )
    if kind and kind.is_date:
        start = datetime(1970, 1, 1) + timedelta(microseconds=parts.start)
        which = f" from {start:%Y-%m-%d %H:%M} on".replace(" 00:00", "")
    else:
        which = f" from {source.recipe.time} {parts.start} on" if kind else " that come last by their key"
    return scores | {"which": which, "earlier_baskets": earlier.baskets}

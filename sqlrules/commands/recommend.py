"""The command `recommend`, which suggests items for baskets, from stored association rules or offers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.applying import finish, labels
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.exclusions import EXCLUDE_HELP, EXCLUDE_PYTHON_HELP, excluded_items
from sqlrules.commands.shared.names import names_beside
from sqlrules.commands.shared.options import WHICH, RunOptions, ShowOptions, StoredOptions
from sqlrules.commands.shared.rule_listing import SHOWN, row_limit
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.serving import Desk, lender_of, mined_segments
from sqlrules.commands.shared.stored import Stored, open_stored
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.recipe import BasketRecipe
from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid, Summary
from sqlrules.engine.base import Row
from sqlrules.engine.lent import LentEngine
from sqlrules.errors import OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.matching.one_basket import recommend_for
from sqlrules.patterns.matching.recommendations import recommend_items
from sqlrules.patterns.matching.recommender import RECOMMENDING_TABLES, Recommender, Wishes
from sqlrules.reporting.association import highlights
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.shares import Share, exact
from sqlrules.store.result import Result
from sqlrules.text import as_flags, counted

_LABELS = "recommendation_labels"
_ADDED_COLUMNS = ("rank", "item", "confidence", "lift", "antecedent")


@dataclass(kw_only=True)
class RecommendOptions(RunOptions, BasketOptions, StoredOptions):
    default_suffix, runs_on_spark = "recommendations", True

    items: Items = options.repeated("An item of one basket to recommend for, in place of SOURCE.", WHICH, "ITEM")
    segment: Any = options.text("With --items and rules mined with --by, the basket's segment.", WHICH, "VALUE")
    limit: int = options.integer("The most items to recommend to a basket.", WHICH, default=5)
    without: Items = options.repeated("An item that must not be offered. * is any text.", WHICH, "ITEM")
    exclude: Any = options.text(EXCLUDE_HELP, WHICH, "FILE", python_help=EXCLUDE_PYTHON_HELP)
    min_lift: Share | None = options.number("Use only rules with this lift. A best seller has a lift of 1.", WHICH)
    no_fill: bool = options.flag("Do not fill a basket's list with best sellers.", WHICH)

    def check(self) -> None:
        super().check()
        if bool(self.items) == (self.source is not None or self.query is not None):
            raise OptionError(f"Give either a SOURCE of baskets, or one basket as {as_flags({'items': ['A', 'B']})}.")
        if self.segment is not None and not self.items:
            raise OptionError("--segment goes with --items. A SOURCE's segments come from --by.")
        if self.value is not None:
            raise OptionError("--value belongs to mine: recommend ranks by confidence.")


class RecommendResult(Result):
    """Has the tables `recommendations` and `runs`."""

    def summary(self) -> Summary:
        total, baskets = self.run["recommendations"], self.run["baskets"]
        made = f"Made {counted(total, 'recommendation')} for {counted(baskets, 'basket')}."
        return Summary(made, self._grid(total if baskets == 1 else SHOWN) if total else "")

    def listing(self, options: ShowOptions) -> Grid:
        if options.sort or options.ascending or options.with_:
            raise OptionError("--sort, --ascending and --with are for rules. Query the table recommendations instead.")
        if options.format == "table":
            return self._grid(row_limit(options))
        columns = [Column(name) for name in self.engine.columns(self.tables["recommendations"])]
        return PagedGrid(columns, [], pages=self._pages(options.limit))

    def _pages(self, limit: int | None) -> Iterator[list[Row]]:
        table = self.tables["recommendations"]
        columns = list(self.engine.columns(table))
        return pages_of(
            self.engine, "reporting/association/recommendations", limit, recommendations=table, columns=columns
        )

    def _grid(self, limit: int | None) -> Grid:
        table = self.tables["recommendations"]
        rows = [row for page in self._pages(limit) for row in page]
        formats = {"rank": COUNT, "confidence": PERCENT, "lift": RATIO}
        columns = [Column(name, formats.get(name)) for name in self.engine.columns(table)]
        labels = highlights.labels_of(self, [str(item) for row in rows for item in (row[-4], *row[-1])])

        def worded(*items: object) -> str:
            return " + ".join(labels.get(str(item), str(item)) for item in items)

        cells = [
            [*keys, worded(item), confidence, lift, worded(*held) or "best seller"]
            for *keys, item, confidence, lift, held in rows
        ]
        return Grid(columns, cells)


@command(RecommendOptions)
def recommend(options: RecommendOptions) -> RecommendResult:
    """Suggest what each basket lacks, from stored rules or offers.

    Writes the table recommendations: for each basket, the items that its rules offer, each once, and none that it
    holds. Best sellers fill the places that are left. Rules mined with --by serve the baskets of their own segment.

    Example:
        sqlrules recommend baskets_offers.duckdb open_carts.parquet --limit 3 --exclude out_of_stock.csv
        sqlrules recommend baskets_rules.duckdb --items coffee --items bread

    In Python:
        >>> result = sqlrules.mine([["bread", "butter"], ["bread", "butter"], ["tea"]], min_count=2)
        >>> sqlrules.recommend(result, items=["butter"]).recommendations.select("item").fetchall()
        [('bread',)]
    """
    lender = lender_of(options.results, options) if options.items else None
    with Run("recommend", options, LentEngine(lender) if lender else None) as run:
        stored = open_stored(run, options.results, options.schema, table=RECOMMENDING_TABLES)
        recipe = BasketRecipe.of(stored.run)
        if not options.items:
            return _for_source(run, options, stored, recipe)
        desk = Desk.kept_on(options.results, recipe) if lender else Desk.of(run.engine, stored.tables, recipe)
        return _for_items(run, options, stored, desk)


def _for_items(run: Run, options: RecommendOptions, stored: Stored, desk: Desk) -> RecommendResult:
    run.source = "--items"
    recommender, basket = desk.recommender, desk.basket(run, options.items, options.segment)
    table = recommend_for(run.engine, recommender, _wishes(run, options, recommender, desk.recipe), basket)
    tables = {"recommendations": table} | labels(
        run, stored.run, _LABELS, recommender.items, "patterns/matching/one_basket/labels", basket=basket, offered=table
    )
    counts = {"baskets": 1, "lines": basket.size, "lines_left_out": 0, "distinct_items": basket.size}
    return finish(run, RecommendResult, stored.run, tables, **counts)


def _for_source(run: Run, options: RecommendOptions, stored: Stored, recipe: BasketRecipe) -> RecommendResult:
    source = read_baskets_as_before(run, options, recipe, by_segment=True)
    if not source.keys and not run.engine.has_row_order:
        raise OptionError("On Spark, rows have no numbers to name them by. Give a key column with --basket.")
    segmented = recipe.by is not None or options.by is not None
    census, recommender = take_census(run, source, segmented), Recommender.of(run.engine, stored.tables)
    keys = names_beside(run, source.keys or ["basket"], _ADDED_COLUMNS + ("segment",) * segmented, "recommendations")
    mined = mined_segments(run, recommender, recipe, census.segments)
    table = recommend_items(census, recommender, _wishes(run, options, recommender, recipe), mined, keys)
    tables = {"recommendations": table} | labels(run, stored.run, _LABELS, recommender.items)
    with run.engine.joins_as_written():
        return finish(run, RecommendResult, stored.run, tables, **census.counts)


def _wishes(run: Run, options: RecommendOptions, recommender: Recommender, recipe: BasketRecipe) -> Wishes:
    items = recommender.items
    return Wishes(
        options.limit,
        float(exact(options.min_lift or 0)),
        fills=not options.no_fill,
        excluded=excluded_items(run, items, items, recipe, options.without, options.exclude),
    )

"""The command `recommend`, which suggests items for baskets, from stored association rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.applying import finish
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.names import names_beside
from sqlrules.commands.shared.options import WHICH, RunOptions, ShowOptions, StoredOptions
from sqlrules.commands.shared.rule_listing import SHOWN, row_limit
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import Stored, open_stored
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.baskets.items import count_spellings
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.counterparts import counterparts
from sqlrules.data.recipe import BasketRecipe
from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid, Summary
from sqlrules.engine.base import Row
from sqlrules.engine.column_types import TEXT
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.matching.recommendations import recommend_items
from sqlrules.reporting.association import highlights
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.store.result import Result
from sqlrules.text import as_flags, counted, listed

_STEPS = "patterns/matching/recommend"
_ADDED_COLUMNS = ("rank", "item", "confidence", "lift", "antecedent")


@dataclass(kw_only=True)
class RecommendOptions(RunOptions, BasketOptions, StoredOptions):
    default_suffix, runs_on_spark = "recommendations", True

    items: Items = options.repeated("An item of one basket to recommend for, in place of SOURCE.", WHICH, "ITEM")
    segment: Any = options.text("With --items and rules mined with --by, the basket's segment.", WHICH, "VALUE")
    limit: int = options.integer("The most items to recommend to a basket.", WHICH, default=5)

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

        cells = [[*keys, worded(item), confidence, lift, worded(*held)] for *keys, item, confidence, lift, held in rows]
        return Grid(columns, cells)


@command(RecommendOptions)
def recommend(options: RecommendOptions) -> RecommendResult:
    """Suggest what each basket lacks, from stored rules.

    Writes the table recommendations: for each basket, the items that its most confident rules offer, each once,
    and none that it holds. Rules mined with --by serve the baskets of their own segment.

    Example:
        sqlrules recommend baskets_rules.duckdb open_carts.parquet --limit 3
        sqlrules recommend baskets_rules.duckdb --items coffee --items bread

    In Python:
        >>> result = sqlrules.mine([["bread", "butter"], ["bread", "butter"], ["tea"]], min_count=2)
        >>> sqlrules.recommend(result, items=["butter"]).recommendations.select("item").fetchall()
        [('bread',)]
    """
    with Run("recommend", options) as run:
        stored = open_stored(run, options.results, options.schema, table="rules")
        recipe = BasketRecipe.of(stored.run)
        is_local = recipe.by is not None
        segmented = is_local or (options.by is not None and not options.items)
        if options.items:
            source = _given_basket(run, options, stored, recipe)
        else:
            source = read_baskets_as_before(run, options, recipe, by_segment=True)
            if not source.keys and not run.engine.has_row_order:
                raise OptionError("On Spark, rows have no numbers to name them by. Give a key column with --basket.")
        census = take_census(run, source, segmented)
        mined_segments = _mined_segments(run, options, stored, census.segments) if is_local else None
        keys = names_beside(
            run, source.keys or ["basket"], _ADDED_COLUMNS + ("segment",) * segmented, "recommendations"
        )
        table = recommend_items(
            census, stored.tables["rules"], stored.tables["items"], mined_segments, keys, options.limit
        )
        with run.engine.joins_as_written():
            return finish(
                run, RecommendResult, stored, "recommendations", table, "recommendation_labels", **census.counts
            )


def _mined_segments(run: Run, options: RecommendOptions, stored: Stored, segments: Table) -> Table:
    """The counterparts of the stored segments."""

    def names(table: Table, but: Table | None = None) -> list[str]:
        return [name for (name,) in run.engine.fetch(f"{_STEPS}/segment_names", segments=table, but=but)]

    any_case = not BasketRecipe.of(stored.run).keep_segment_case
    mined = counterparts(run.engine, stored.tables["segments"], segments, "segment", any_case)
    if unknown := names(segments, but=mined):
        if options.items:
            known = listed(names(stored.tables["segments"]))
            raise OptionError(f"These rules were mined by segment. Give --segment as one of: {known}.")
        run.notice(f"No rules were mined for these segments, so they get no offers: {listed(unknown)}.")
    return mined


def _given_basket(run: Run, options: RecommendOptions, stored: Stored, recipe: BasketRecipe) -> BasketLines:
    is_local = recipe.by is not None
    segment = None if options.segment is None else str(options.segment)
    if segment is not None and not is_local:
        raise OptionError("These rules were not mined with --by, so leave out --segment.")
    lines = run.engine.create(
        "given_basket",
        f"{_STEPS}/given_basket",
        names=[str(item) for item in options.items],
        any_case=not recipe.keep_case,
        items=stored.tables["items"],
        kind=run.engine.columns(stored.tables["items"])["item"],
        parents=stored.tables.get("item_parents"),
        segmented=is_local,
        segment=segment,
    )
    if unknown := [item for *_, item, is_known in run.engine.fetch("engine/rows", table=lines) if not is_known]:
        run.notice(f"In no rule, since not a frequent item: {listed(unknown)}.")
    run.source = "--items"
    return BasketLines(lines, count_spellings(run.engine, lines, TEXT, is_local), [], TEXT, recipe)

"""`sqlrules recommend`."""

from sqlrules.association.applying import code_items, code_members, finish
from sqlrules.association.baskets import CodedSource
from sqlrules.association.census import Census
from sqlrules.association.matching import match
from sqlrules.association.options import RecommendOptions
from sqlrules.association.result import RecommendResult
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.baskets.items import count_spellings
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.counterparts import counterparts
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.column_types import TEXT
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.options import command
from sqlrules.results.names import names_beside
from sqlrules.results.run import Run
from sqlrules.results.stored import Stored, open_stored
from sqlrules.text import listed

_STEPS = "association/recommend"
_ADDED_COLUMNS = ("rank", "item", "confidence", "lift", "antecedent")


@command(RecommendOptions)
def recommend(options: RecommendOptions) -> RecommendResult:
    """Suggest what each basket lacks, from stored rules.

    Writes the table recommendations: for each basket, the items that its most confident rules offer, each once,
    and none that it holds. Rules mined with --by serve the baskets of their own segment.

    Example:
        sqlrules recommend baskets_rules.duckdb open_carts.parquet --limit 3
        sqlrules recommend baskets_rules.duckdb --items coffee --items bread
    """
    with Run("recommend", options) as run:
        engine = run.engine
        stored = open_stored(run, options.results, options.schema, table="rules")
        recipe = BasketRecipe.of(stored.run)
        is_local = recipe.by is not None
        segmented = is_local or (options.by is not None and not options.items)
        if options.items:
            source = _given_basket(run, options, stored, recipe)
        else:
            source = read_baskets_as_before(run, options, recipe, by_segment=True)
            if run.is_on_spark and not source.keys:
                raise OptionError("On Spark, rows have no numbers to name them by. Give a key column with --basket.")
        census = Census(run, source, segmented)
        coded, segments = CodedSource(census, census.codes(), keyed=True), census.segments
        item_codes = code_items(coded, stored, _mined_segments(run, options, stored, segments) if is_local else None)
        offers = engine.create("offers", f"{_STEPS}/offers", rules=stored.tables["rules"], is_local=is_local)
        sides = engine.view("antecedents", f"{_STEPS}/sides", offers=offers, is_local=is_local)
        members = code_members(coded, item_codes, sides, is_local)
        with engine.joins_as_written():
            matches = match(coded, members, keyed=True)
            best = engine.view(
                "best_offers", f"{_STEPS}/best_offers", matches=matches, offers=offers, segments=segments
            )
            ranked = engine.view(
                "ranked",
                f"{_STEPS}/ranked",
                best_offers=best,
                offers=offers,
                item_codes=item_codes,
                baskets=coded.rows,
                limit=options.limit,
            )
            table = engine.view(
                "recommendations_table",
                "association/tables/recommendations",
                ranked=ranked,
                offers=offers,
                segments=segments,
                segmented=segmented,
                keys=names_beside(
                    run, source.keys or ["basket"], _ADDED_COLUMNS + ("segment",) * segmented, "recommendations"
                ),
            )
            return finish(run, RecommendResult, stored, "recommendations", table, **census.counts)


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

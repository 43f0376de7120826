"""`sqlrules score`."""

from sqlrules.association.applying import code_items, code_members, finish
from sqlrules.association.baskets import CodedSource
from sqlrules.association.census import Census
from sqlrules.association.matching import count_matches
from sqlrules.association.options import ScoreOptions
from sqlrules.association.result import ScoreResult
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.recipe import BasketRecipe
from sqlrules.errors import InputError
from sqlrules.options import command
from sqlrules.results.run import Run
from sqlrules.results.stored import open_stored


@command(ScoreOptions)
def score(options: ScoreOptions) -> ScoreResult:
    """Count stored rules again on other baskets, to see which still hold.

    Writes the table rule_scores, with the columns of rules. A rule that no basket holds stays, with a count of
    zero. With --by, every rule is counted in every segment. The source is read as the mined one was, unless
    options say otherwise.

    Example:
        sqlrules score baskets_rules.duckdb next_month.parquet
        sqlrules score baskets_rules.duckdb baskets.parquet --by store
    """
    with Run("score", options) as run:
        engine, segmented = run.engine, options.by is not None
        stored = open_stored(run, options.results, options.schema, table="rules")
        source = read_baskets_as_before(run, options, BasketRecipe.of(stored.run))
        census = Census(run, source, segmented)
        if not census.baskets:
            raise InputError(f"{run.source} holds no baskets to score the rules on.")
        rules = engine.create("stored_rules", "association/score/rules", rules=stored.tables["rules"])
        sides = engine.create("sides", "association/score/sides", rules=rules)
        coded = CodedSource(census, census.codes())
        members = code_members(coded, code_items(coded, stored), sides)
        if rules.rows and not members.rows:
            run.notice("The source holds none of the rules' items. Check --item.")
        with engine.joins_as_written():
            recounted = engine.view(
                "recounted",
                "association/score/recounted",
                rules=rules,
                sides=sides,
                segments=census.segments,
                counts=count_matches(coded, members),
                segmented=segmented,
            )
            scores = engine.view("scores", "association/tables/rules", rules=recounted, segmented=segmented, extras=[])
            return finish(run, ScoreResult, stored, "rule_scores", scores, **census.counts, rules=rules.rows)

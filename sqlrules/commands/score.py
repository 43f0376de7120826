"""The command `score`, which recounts stored association rules on other baskets."""

from dataclasses import dataclass

from sqlrules.commands.shared.applying import finish, labels
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.options import RunOptions, ShowOptions, StoredOptions
from sqlrules.commands.shared.rule_listing import RulesResult
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.recipe import BasketRecipe
from sqlrules.display import Grid, Summary
from sqlrules.errors import InputError, OptionError
from sqlrules.options import command
from sqlrules.patterns.matching.scores import score_rules
from sqlrules.text import counted


@dataclass(kw_only=True)
class ScoreOptions(RunOptions, BasketOptions, StoredOptions):
    default_suffix, runs_on_spark = "scores", True

    def check(self) -> None:
        super().check()
        if self.value is not None:
            raise OptionError("--value belongs to mine: score recounts baskets, not their worth.")


class ScoreResult(RulesResult):
    """Has the tables `rule_scores` and `runs`."""

    def summary(self) -> Summary:
        counted_on = f"Counted {counted(self.run['rules'], 'rule')} on {counted(self.run['baskets'], 'basket')}."
        return Summary(counted_on, self._highlights(self.tables["rule_scores"]))

    def listing(self, options: ShowOptions) -> Grid:
        return self._list_rules(self.tables["rule_scores"], options)


@command(ScoreOptions)
def score(options: ScoreOptions) -> ScoreResult:
    """Count stored rules again on other baskets, to see which still hold.

    Writes the table rule_scores, with the columns of rules. A rule that no basket holds stays, with a count of
    zero. With --by, every rule is counted in every segment. The source is read as the mined one was, unless
    options say otherwise.

    Example:
        sqlrules score baskets_rules.duckdb next_month.parquet
        sqlrules score baskets_rules.duckdb baskets.parquet --by store

    In Python:
        >>> result = sqlrules.mine("baskets.parquet")
        >>> scores = sqlrules.score(result, "next_month.parquet").rule_scores
        >>> still_strong = scores.filter("confidence >= 0.5").fetchall()
    """
    with Run("score", options) as run:
        stored = open_stored(run, options.results, options.schema, table="rules")
        source = read_baskets_as_before(run, options, BasketRecipe.of(stored.run))
        census = take_census(run, source, options.by is not None)
        if not census.baskets:
            raise InputError(f"{run.source} holds no baskets to score the rules on.")
        scores = score_rules(census, stored.tables["rules"], stored.tables["items"])
        if scores.rules and not scores.meets_any_item:
            run.notice("The source holds none of the rules' items. Check --item.")
        tables = {"rule_scores": scores.table} | labels(run, stored.run, "score_labels", stored.tables["items"])
        with run.engine.joins_as_written():
            return finish(run, ScoreResult, stored.run, tables, **census.counts, rules=scores.rules)

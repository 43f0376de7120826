"""The command `evaluate`, which measures a stored model or stored rules on data where the truth is known."""

from dataclasses import dataclass
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.new_records import measured, read_as_in_training, repeated_weight
from sqlrules.commands.shared.options import COLUMNS, WHICH, EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.serving import mined_segments
from sqlrules.commands.shared.stored import Stored, open_stored
from sqlrules.data.baskets.as_before import read_baskets_as_before
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.recipe import BasketRecipe, TableRecipe
from sqlrules.errors import OptionError
from sqlrules.learning.model import MODEL_TABLES, read_model
from sqlrules.learning.rule_list import RuleList
from sqlrules.learning.scores import share, tidy
from sqlrules.options import command
from sqlrules.patterns.matching.recommender import RECOMMENDING_TABLES, Recommender, Wishes
from sqlrules.patterns.names import find_items
from sqlrules.patterns.offers.backtest import backtest
from sqlrules.reporting.evaluation import Evaluation
from sqlrules.sources.options import SourceOptions
from sqlrules.text import flag_of

_DEFAULT_LIMIT = 10


@dataclass(kw_only=True)
class EvaluateOptions(EngineOptions, BasketOptions, StoredOptions):
    target: str | None = options.text(
        "The column of true classes or amounts. Default: the one that was learnt.", COLUMNS, "COL|EXPR"
    )
    weight: str | None = options.text("How much each row counts. Default: as in training.", COLUMNS, "COL|EXPR")
    limit: int | None = options.integer(
        f"For association rules and offers, the items to offer to each basket. Default: {_DEFAULT_LIMIT}.",
        WHICH,
        most=100,
    )

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword != "value" and super().offers(keyword)


@command(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> Evaluation:
    """Measure how well saved rules, offers or a scorecard do on new data.

    For classes, it prints the accuracy beside that of always answering the commonest class, each class's precision
    and recall, and the confusion matrix. With two classes or a positive one, it adds the AUC, average precision and
    gains. An amount gets its mean error and R². The source needs the target and the columns that the rules use.

    For association rules and offers, give it later baskets. It hides a part of each, and prints how often the
    recommendations name a hidden item, beside how often the best sellers do.

    Example:
        sqlrules evaluate customers_model.duckdb last_month.csv
        sqlrules evaluate baskets_offers.duckdb next_month.parquet --limit 5

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> scores = sqlrules.evaluate(model, "last_month.csv")
        >>> gain = scores.accuracy - scores.baseline
    """
    with Run("evaluate", options) as run:
        stored = open_stored(run, options.results, options.schema, table=(*MODEL_TABLES, *RECOMMENDING_TABLES))
        is_model = any(name in stored.tables for name in MODEL_TABLES)
        for_baskets = [name for name in BasketOptions.specs() if name not in SourceOptions.specs()]
        for keyword in (*for_baskets, "limit") if is_model else ("target", "weight", "value"):
            if getattr(options, keyword):
                raise OptionError(f"{flag_of(keyword)} does not apply to a result of {stored.run['command']}.")
        scores = (_on_records if is_model else _on_baskets)(run, options, stored)
        run.announce_guesses()
    return Evaluation(scores)


def _on_baskets(run: Run, options: EvaluateOptions, stored: Stored) -> dict[str, Any]:
    engine, recipe, settings = run.engine, BasketRecipe.of(stored.run), stored.run["settings"]
    if options.by and not recipe.by:
        raise OptionError("These rules were not mined with --by. To test on one segment, give --where.")
    later = read_baskets_as_before(run, options, recipe, by_segment=True)
    run.announce_guesses()
    if (run.source, options.where) == (stored.run["source"], settings.get("where")) and run.source[:1] != "<":
        run.notice("The rules were made from this source, so these figures flatter them. Test on later baskets.")
    recommender, without = Recommender.of(engine, stored.tables), list(map(str, settings.get("without", ())))
    return backtest(
        engine,
        later,
        recommender,
        Wishes(options.limit or _DEFAULT_LIMIT),
        lambda segments: mined_segments(run, recommender, recipe, segments),
        find_items(engine, without, later.spellings, later.labels, recipe.shape == "table") if without else None,
    )


def _on_records(run: Run, options: EvaluateOptions, stored: Stored) -> dict[str, Any]:
    model, recipe = read_model(run.engine, stored.tables, stored.run["facts"]), TableRecipe.of(stored.run)
    records = read_as_in_training(run, options, model, recipe, options.target or recipe.target)
    run.guess(**records.guesses)
    weight = options.weight or repeated_weight(run, records.table, stored.run["facts"].get("weight"))
    outcomes, scores = measured(run, records, model, recipe, weight)
    if not isinstance(model, RuleList):
        return scores
    rules = [
        {
            "position": position,
            "rule": rule.text(),
            "prediction": rule.prediction,
            "covered": tidy(sum(classes.values())),
            "correct": classes.get(rule.prediction, 0),
            "precision": share(classes.get(rule.prediction, 0), sum(classes.values())),
            "confidence": rule.confidence,
        }
        for position, (rule, (_, _, classes)) in enumerate(zip(model.rules, outcomes.groups, strict=True), 1)
    ]
    return scores | {"rules": rules}

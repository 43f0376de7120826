"""The command `evaluate`, which measures a stored model on a table where the truth is known."""

from dataclasses import dataclass

from sqlrules import options
from sqlrules.commands.shared.new_records import measured, read_as_in_training, repeated_weight
from sqlrules.commands.shared.options import COLUMNS, EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.recipe import TableRecipe
from sqlrules.learning.model import MODEL_TABLES, read_model
from sqlrules.learning.rule_list import RuleList
from sqlrules.learning.scores import share, tidy
from sqlrules.options import command
from sqlrules.reporting.decision_rules import Evaluation
from sqlrules.sources.options import SourceOptions


@dataclass(kw_only=True)
class EvaluateOptions(EngineOptions, SourceOptions, StoredOptions):
    target: str | None = options.text(
        "The column of true classes or amounts. Default: the one that was learnt.", COLUMNS, "COL|EXPR"
    )
    weight: str | None = options.text("How much each row counts. Default: as in training.", COLUMNS, "COL|EXPR")


@command(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> Evaluation:
    """Measure how well a saved list of rules, or a scorecard, predicts.

    For classes, it prints the accuracy beside that of always answering the commonest class, each class's precision
    and recall, and the confusion matrix. With two classes or a positive one, it adds the AUC, average precision and
    gains. An amount gets its mean error and R². The source needs the target and the columns that the rules use.

    Example:
        sqlrules evaluate customers_model.duckdb last_month.csv

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> scores = sqlrules.evaluate(model, "last_month.csv")
        >>> gain = scores.accuracy - scores.baseline
    """
    with Run("evaluate", options) as run:
        stored = open_stored(run, options.results, options.schema, table=MODEL_TABLES)
        model = read_model(run.engine, stored.tables, stored.run["facts"])
        recipe = TableRecipe.of(stored.run)
        records = read_as_in_training(run, options, model, recipe, options.target or recipe.target)
        run.guess(**records.guesses)
        weight = options.weight or repeated_weight(run, records.table, stored.run["facts"].get("weight"))
        outcomes, scores = measured(run, records, model, recipe, weight)
        run.announce_guesses()
    if not isinstance(model, RuleList):
        return Evaluation(scores)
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
    return Evaluation(scores | {"rules": rules})

"""The command `evaluate`, which measures stored decision rules on a table with known classes."""

from dataclasses import dataclass

from sqlrules import options
from sqlrules.commands.shared.new_records import read_as_in_training
from sqlrules.commands.shared.options import COLUMNS, EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.recipe import TableRecipe
from sqlrules.learning.outcomes import outcomes_on_source
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.scores import share
from sqlrules.options import command
from sqlrules.reporting.decision_rules import Evaluation
from sqlrules.sources.options import SourceOptions


@dataclass(kw_only=True)
class EvaluateOptions(EngineOptions, SourceOptions, StoredOptions):
    target: str | None = options.text(
        "The column of true classes. Default: the one that was learnt.", COLUMNS, "COL|EXPR"
    )


@command(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> Evaluation:
    """Measure how often saved decision rules are right.

    It prints their accuracy beside that of always answering the commonest class, each class's precision and recall,
    the confusion matrix, and each rule's precision. The source needs the target and the columns that the rules use.

    Example:
        sqlrules evaluate customers_model.duckdb last_month.csv

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> scores = sqlrules.evaluate(model, "last_month.csv")
        >>> gain = scores.accuracy - scores.baseline
    """
    with Run("evaluate", options) as run:
        stored = open_stored(run, options.results, options.schema, table=DECISION_RULES)
        rule_list = RuleList.read(run.engine, stored.tables[DECISION_RULES])
        recipe = TableRecipe.of(stored.run)
        records = read_as_in_training(run, options, rule_list, recipe, options.target or recipe.target)
        run.guess(**records.guesses)
        outcomes = outcomes_on_source(run, records, rule_list, recipe)
        run.announce_guesses()
    rules = [
        {
            "position": position,
            "rule": rule.text(),
            "prediction": rule.prediction,
            "covered": classes.total(),
            "correct": classes[rule.prediction],
            "precision": share(classes[rule.prediction], classes.total()),
            "confidence": rule.confidence,
        }
        for position, (rule, classes) in enumerate(zip(rule_list.rules, outcomes, strict=True), 1)
    ]
    return Evaluation(rule_list.scores(outcomes) | {"rules": rules})

"""The command `predict`, which applies stored decision rules to a table."""

from dataclasses import dataclass

from sqlrules.commands.shared.names import names_beside
from sqlrules.commands.shared.new_records import read_as_in_training
from sqlrules.commands.shared.options import RunOptions, StoredOptions
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.learning.matching import predicates
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.scores import class_name
from sqlrules.options import command
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result
from sqlrules.text import counted

_ADDED_COLUMNS = ("prediction", "rule_position", "confidence", "probability")


@dataclass(kw_only=True)
class PredictOptions(RunOptions, SourceOptions, StoredOptions):
    default_suffix, runs_on_spark = "predictions", True


class PredictionResult(Result):
    """Has the table `predictions`."""

    def summary(self) -> Summary:
        counts = self.engine.fetch("learning/prediction_counts", predictions=self.tables["predictions"])
        total = self.run["rows"]
        rows = [[class_name(prediction), count, count / total] for prediction, count in counts]
        grid = Grid([Column("prediction"), Column("rows", COUNT), Column("share", PERCENT)], rows)
        return Summary(f"Predicted {counted(total, 'row')}.", grid if rows else "")


@command(PredictOptions)
def predict(options: PredictOptions) -> PredictionResult:
    """Apply saved decision rules to a table.

    The table `predictions` has the source's columns, then the prediction, the position of the rule that made it, and
    that rule's confidence and probability. The source needs only the columns that the rules use.

    Example:
        sqlrules predict customers_model.duckdb new_customers.csv --out scored/

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> predictions = sqlrules.predict(model, "new_customers.csv").predictions
        >>> sure = predictions.filter("confidence > 0.9").fetchall()
    """
    # Rows that have no id can be matched to their predictions by order alone.
    with Run("predict", options) as run, run.engine.tuned(preserve_insertion_order=True):
        stored = open_stored(run, options.results, options.schema, table=DECISION_RULES)
        rule_list = RuleList.read(run.engine, stored.tables[DECISION_RULES])
        recipe = TableRecipe.of(stored.run)
        records = read_as_in_training(run, options, rule_list, recipe)
        run.guess(**records.guesses)
        source = records.table
        predictions = run.engine.view(
            "predictions",
            "learning/predictions",
            table=source,
            columns=names_beside(run, run.engine.columns(source), _ADDED_COLUMNS, "predictions"),
            rules=rule_list.rules,
            predicates=predicates(run.engine, rule_list, source, recipe),
        )
        facts = {"rules_run_id": stored.run["run_id"]}
        return run.finish(PredictionResult, {"predictions": predictions}, facts, rows=RowsOf("predictions"))

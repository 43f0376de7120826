"""The command `predict`, which applies a stored model to a table."""

from dataclasses import dataclass

from sqlrules.clustering.nearest import Centres
from sqlrules.commands.shared.names import names_beside
from sqlrules.commands.shared.new_records import read_as_in_training
from sqlrules.commands.shared.options import RunOptions, StoredOptions
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.learning.conditions import Conjunction
from sqlrules.learning.drift import Census, signs_of_drift, stored_census
from sqlrules.learning.matching import matched_columns
from sqlrules.learning.model import MODEL_TABLES, Model, added_columns, predictions_query, read_model
from sqlrules.learning.scores import class_name
from sqlrules.options import command
from sqlrules.reporting.decision_rules import amount_text
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result
from sqlrules.text import counted

_RULES_IN_NOTICE = 30


@dataclass(kw_only=True)
class PredictOptions(RunOptions, SourceOptions, StoredOptions):
    default_suffix, runs_on_spark = "predictions", True


class PredictionResult(Result):
    """Has the table `predictions`."""

    def summary(self) -> Summary:
        predictions, total = self.tables["predictions"], self.run["rows"]
        if total and self.run["facts"].get("is_amount"):
            found = self.engine.fetch_one("learning/scorecards/prediction_range", predictions=predictions)
            lowest, mean, highest = map(amount_text, found)
            return Summary(f"Predicted {counted(total, 'row')}: from {lowest} to {highest}, with a mean of {mean}.")
        counts = self.engine.fetch("learning/prediction_counts", predictions=predictions)
        rows = [[class_name(prediction), count, count / total] for prediction, count in counts]
        grid = Grid([Column("prediction"), Column("rows", COUNT), Column("share", PERCENT)], rows)
        return Summary(f"Predicted {counted(total, 'row')}.", grid if rows else "")


@command(PredictOptions)
def predict(options: PredictOptions) -> PredictionResult:
    """Apply a saved list of rules, or a scorecard, to a table.

    The table `predictions` has the source's columns, then the prediction, the chance of each class, and the rule or
    rules behind it. The source needs only the columns that the rules use. A notice says if it differs from training.
    For a clustering, the prediction is the cluster with the nearest centre.

    Example:
        sqlrules predict customers_model.duckdb new_customers.csv --out scored/

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> predictions = sqlrules.predict(model, "new_customers.csv").predictions
        >>> sure = predictions.filter("confidence > 0.9").fetchall()
    """
    # Rows that have no id can be matched to their predictions by order alone.
    with Run("predict", options) as run, run.engine.tuned(preserve_insertion_order=True):
        stored = open_stored(run, options.results, options.schema, table=MODEL_TABLES)
        model = read_model(run.engine, stored.tables, stored.run["facts"])
        recipe = TableRecipe.of(stored.run)
        centres = Centres.among(run.engine, stored.tables)
        axes = centres.conditions if centres else []
        records = read_as_in_training(run, options, model, recipe, also=axes)
        run.guess(**records.guesses)
        source = records.table
        columns = matched_columns(run.engine, [Conjunction(axes), *model.rules], source, recipe)
        template, values = (
            centres.predictions_query(run.engine.dialect, columns) if centres else predictions_query(model)
        )
        added = ["prediction"] if centres else added_columns(model)
        predictions = run.engine.view(
            "predictions",
            template,
            table=source,
            columns=names_beside(run, run.engine.columns(source), added, "predictions"),
            predicates=[rule.sql(run.engine.dialect, columns) for rule in model.rules[:-1]],
            **values,
        )
        training = stored_census(model, stored.run["facts"].get("census"))
        drift = _reported_drift(run, model, training, Census.of(run.engine, model, source, columns), recipe)
        facts = {"rules_run_id": stored.run["run_id"], "is_amount": not model.class_counts, "drift": drift}
        return run.finish(PredictionResult, {"predictions": predictions}, facts, rows=RowsOf("predictions"))


def _reported_drift(run: Run, model: Model, training: Census, new: Census, recipe: TableRecipe) -> list[str]:
    signs = list(signs_of_drift(training, new, recipe))
    if signs:
        columns = [Column("#", COUNT), Column("share", PERCENT), Column("in training", PERCENT), Column("if")]
        rows = [
            [place + 1, new.rules[place] / new.rows, training.rules[place] / training.rows, rule.text()]
            for place, rule in enumerate(model.rules[:_RULES_IN_NOTICE])
        ]
        run.notice("\n".join(["The data has drifted from training.", *signs, Grid(columns, rows).text()]))
    return signs

"""The predict command."""

from sqlrules.classification.matching import predicates, read_as_in_training
from sqlrules.classification.options import PredictOptions
from sqlrules.classification.result import PredictionResult
from sqlrules.classification.rule_list import DECISION_RULES, RuleList
from sqlrules.data.recipe import TableRecipe
from sqlrules.options import command
from sqlrules.results.names import names_beside
from sqlrules.results.run import RowsOf, Run
from sqlrules.results.stored import open_stored

_ADDED_COLUMNS = ("prediction", "rule_position", "confidence", "probability")


@command(PredictOptions)
def predict(options: PredictOptions) -> PredictionResult:
    """Apply saved decision rules to a table.

    The table `predictions` has the source's columns, then the prediction, the position of the rule that made it, and
    that rule's confidence and probability. The source needs only the columns that the rules use.

    Example:
        sqlrules predict customers_model.duckdb new_customers.csv --out scored/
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
            "classification/predictions",
            table=source,
            columns=names_beside(run, run.engine.columns(source), _ADDED_COLUMNS, "predictions"),
            rules=rule_list.rules,
            predicates=predicates(run.engine, rule_list, source, recipe),
        )
        facts = {"rules_run_id": stored.run["run_id"]}
        return run.finish(PredictionResult, {"predictions": predictions}, facts, rows=RowsOf("predictions"))

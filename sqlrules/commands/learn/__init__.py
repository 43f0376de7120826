"""The command `learn`, which learns a list of decision rules, or a scorecard, from a table."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from sqlrules.commands.learn.options import LearnOptions
from sqlrules.commands.learn.remarks import report_on_given, report_shortfall, training_facts
from sqlrules.commands.learn.result import ModelResult
from sqlrules.commands.learn.task import features_for, method_for, target_for, with_settings_of
from sqlrules.commands.shared.edited_rules import read_rules_file
from sqlrules.commands.shared.new_records import measured, read_as_in_training, repeated_weight
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.training import read_training, recipe_for
from sqlrules.data.recipe import TableRecipe
from sqlrules.learning.fit import learn_model
from sqlrules.learning.given_rules import given_conditions
from sqlrules.learning.model import Model
from sqlrules.learning.refit import refit
from sqlrules.learning.validation import Split, on_own_rows
from sqlrules.learning.weights import Weights
from sqlrules.options import command
from sqlrules.sources.options import SourceOptions

_READING_OPTIONS = ("table", "sheet", "encoding", "separator", "skip")


@command(LearnOptions)
def learn(options: LearnOptions) -> ModelResult:
    """Learn a short list of if-then rules that predict a column.

    The first rule that fires decides, and the last is a default. The list is pruned, so that it tolerates noise;
    --exact fits the rows without error instead. To rank rows by risk, use --positive or --scorecard. A target that is
    an amount gets a scorecard. Ids and near-unique text are left out.

    Example:
        sqlrules learn customers.csv --target churned --folds 5
        sqlrules learn payments.parquet --target status --positive fraud --max-conditions 3
        sqlrules learn loans.csv --target defaulted --scorecard --holdout 0.2

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned", max_conditions=3)
        >>> rules = model.decision_rules.fetchall()
    """
    with Run("learn", options) as run:
        engine = run.engine
        file = None if options.rules is None else read_rules_file(run, options.rules)
        options = with_settings_of(run, file, options) if file else options
        records, table, weight, numerals = read_training(run, options)
        target = target_for(run, options, table, records.target, Weights.of(engine, table, weight))
        method = method_for(options, target)
        reserved = [target.column, *records.target_inputs, *filter(None, [weight])]
        features = features_for(run, options, table, reserved, records.recipe, file)
        recipe = recipe_for(run, options, records, table, features, numerals)
        run.announce_guesses()

        run.stage("Learning rules")
        learn_from = partial(learn_model, engine, features=features, method=method)
        if file:
            conditions = given_conditions(engine, file, table, features, recipe.variants, run.notice)
            learn_from = partial(refit, engine, conditions=conditions, method=method)
        model = learn_from(table, target)
        if file:
            report_on_given(run, options, model)
        else:
            report_shortfall(run, model, features, method)
        facts: dict[str, Any] = {
            "target": target.column,
            "features": [feature.name for feature in features],
            "weight": weight,
        }
        facts |= training_facts(run, table, target, features, model, method)
        if options.test is not None:
            facts["test"] = _on_test_source(run, options, model, recipe)
        elif options.folds or options.holdout:
            split = Split(options.folds, options.holdout, options.seed)
            facts["test"] = on_own_rows(engine, split, table, target, features, model, learn_from)
        return run.finish(
            ModelResult,
            {model.table_name: model.on_source(recipe).store(engine)},
            facts | model.as_facts() | recipe.as_facts(),
            rows=table.rows,
            rules=len(model.rules),
            conditions=len(model.conditions),
        )


def _on_test_source(run: Run, options: LearnOptions, model: Model, recipe: TableRecipe) -> dict[str, Any]:
    """A file of the training source's kind is read with the same options, but never filtered."""
    suffixes = [
        Path(each).suffixes[-1:] if isinstance(each, str | PathLike) else None
        for each in (options.source, options.test)
    ]
    shared = {name: getattr(options, name) for name in _READING_OPTIONS if suffixes[0] and suffixes[0] == suffixes[1]}
    records = read_as_in_training(run, SourceOptions(options.test, **shared), model, recipe, recipe.target)
    _, scores = measured(run, records, model, recipe, repeated_weight(run, records.table, options.weight))
    return {"method": "the test source"} | scores

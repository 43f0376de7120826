"""The command `learn`, which learns a list of decision rules, or a scorecard, from a table."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from sqlrules.commands.learn.options import LearnOptions
from sqlrules.commands.learn.remarks import report_on_given, report_shortfall, training_facts
from sqlrules.commands.learn.result import ModelResult
from sqlrules.commands.learn.task import features_for, method_for, target_for, with_settings_of
from sqlrules.commands.shared.decision_listing import list_rules as list_rules
from sqlrules.commands.shared.edited_rules import read_rules_file
from sqlrules.commands.shared.new_records import measured, read_as_in_training, repeated_weight, with_weight
from sqlrules.commands.shared.options import COLUMNS as COLUMNS
from sqlrules.commands.shared.options import RunOptions as RunOptions
from sqlrules.commands.shared.options import ShowOptions as ShowOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.training import labelled_rows
from sqlrules.data.cleaning import NUMBER
from sqlrules.data.features import Feature as Feature
from sqlrules.data.features import choose_features as choose_features
from sqlrules.data.features import named_features as named_features
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.numerals import with_numerals_read
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import read_table
from sqlrules.display import Grid as Grid
from sqlrules.display import Summary as Summary
from sqlrules.engine.quoting import Table as Table
from sqlrules.errors import InputError as InputError
from sqlrules.errors import OptionError as OptionError
from sqlrules.learning.drift import Census as Census
from sqlrules.learning.fit import learn_model
from sqlrules.learning.given_rules import columns_used as columns_used
from sqlrules.learning.given_rules import given_conditions
from sqlrules.learning.histogram.amounts import Amounts as Amounts
from sqlrules.learning.histogram.amounts import Target as Target
from sqlrules.learning.histogram.classes import Classes as Classes
from sqlrules.learning.leaks import likely_leak as likely_leak
from sqlrules.learning.matching import own_columns as own_columns
from sqlrules.learning.method import Limits as Limits
from sqlrules.learning.method import Method as Method
from sqlrules.learning.model import Model
from sqlrules.learning.model import read_model as read_model
from sqlrules.learning.outcomes import outcomes_of as outcomes_of
from sqlrules.learning.refit import refit
from sqlrules.learning.rule_list import DECISION_RULES as DECISION_RULES
from sqlrules.learning.rule_list import RuleList as RuleList
from sqlrules.learning.rules_file import RulesFile as RulesFile
from sqlrules.learning.scorecard import Scorecard as Scorecard
from sqlrules.learning.validation import Split, on_own_rows
from sqlrules.learning.weights import Weights
from sqlrules.options import command
from sqlrules.reporting.decision_rules import class_grid as class_grid
from sqlrules.reporting.decision_rules import gains_grid as gains_grid
from sqlrules.reporting.decision_rules import headline as headline
from sqlrules.reporting.decision_rules import ranking_headline as ranking_headline
from sqlrules.reporting.decision_rules import rules_grid as rules_grid
from sqlrules.reporting.scorecards import how_to_read as how_to_read
from sqlrules.reporting.scorecards import scorecard_grid as scorecard_grid
from sqlrules.shares import Share as Share
from sqlrules.shares import exact as exact
from sqlrules.sources.columns import find_column as find_column
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result as Result
from sqlrules.text import counted as counted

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
        # An ignored column of a text file would stay text, and weights are numbers.
        unread = [name for name in options.ignore if not mentioned([name], options.weight)]
        records = read_table(run, options, options.target, unread, options.categorical)
        run.guess(**records.guesses)
        named = (match_column(engine.columns(records.table), name) for name in (*unread, *options.categorical))
        source, numerals = with_numerals_read(run, records.table, kept=[records.target, *filter(None, named)])
        source, weight = with_weight(run, source, options.weight)
        table = labelled_rows(run, source, records.target, weight, is_filtered=bool(options.where))
        target = target_for(run, options, table, records.target, Weights.of(engine, table, weight))
        method = method_for(options, target)
        reserved = [target.column, *records.target_inputs, *filter(None, [weight])]
        features = features_for(run, options, table, reserved, records.recipe, file)
        texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
        recipe = records.recipe_for(features)
        cleanings = {**recipe.cleanings, **dict.fromkeys(numerals, NUMBER)}
        recipe = replace(recipe, cleanings=cleanings, variants=merge_categories(run, table, texts))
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

"""Turns the options of `learn` into a target, features and a method."""

from copy import copy

from sqlrules.commands.learn.options import LearnOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.features import Feature, choose_features, named_features
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.learning.given_rules import columns_used
from sqlrules.learning.histogram.amounts import Amounts, Target
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.rules_file import RulesFile
from sqlrules.learning.weights import Weights
from sqlrules.shares import exact
from sqlrules.sources.columns import find_column, match_column


def with_settings_of(run: Run, file: RulesFile, options: LearnOptions) -> LearnOptions:
    """The file says which model its rules are for, unless an option does."""
    options = copy(options)
    if file.scorecard and not options.scorecard:
        options.scorecard = True
        run.guess(scorecard=True)
    if file.positive is not None and options.positive is None:
        options.positive = file.positive
        run.guess(positive=file.positive)
    return options


def features_for(
    run: Run, options: LearnOptions, table: Table, reserved: list[str], recipe: TableRecipe, file: RulesFile | None
) -> list[Feature]:
    if file is None:
        return choose_features(run, table, options.ignore, options.categorical, reserved, recipe.cleanings)
    types = run.engine.columns(table)
    ignored = [find_column(types, name, "--ignore") for name in options.ignore]
    return named_features(run.engine, table, columns_used(file, types, [*reserved, *ignored]), recipe.cleanings)


def target_for(run: Run, options: LearnOptions, table: Table, column: str, weights: Weights) -> Target:
    """Classes, or else an amount."""
    columns = run.engine.columns(table)
    merge_categories(run, table, [column] if columns[column].is_text and not options.keep_case else [])
    classes = Classes.of(run.engine, table, column, weights)
    is_named = any(match_column(columns, name) == column for name in options.categorical)
    has_many = len(classes.values) > 2
    wants_amount = options.scorecard and options.positive is None and has_many and classes.type.is_number
    if is_named or not (classes.look_like_amounts or wants_amount):
        classes.check_learnable(is_named)
        if options.scorecard and has_many and options.positive is None:
            raise OptionError(
                f"--scorecard gives the chance of one class, and {column} has {len(classes.values):,}. "
                "Name one in --positive."
            )
        return classes
    if option := options.for_lists_only or ("--positive" if options.positive is not None else None):
        raise InputError(
            f"{option} is for classes, and {column} looks like an amount. Cut it into classes, as in "
            "--target 'x > 100'. If each value is a class, name the column in --categorical too."
        )
    if not options.scorecard:
        run.notice(f"{column} is taken for an amount. If each value is a class, name the column in --categorical too.")
        run.guess(scorecard=True)
    return Amounts.of(run.engine, table, column, weights)


def method_for(options: LearnOptions, target: Target) -> Method:
    return Method(
        options.search,
        options.exact,
        target.label_of(options.positive) if isinstance(target, Classes) and options.positive is not None else None,
        options.max_rules,
        options.max_conditions,
        options.seed,
        options.scorecard,
        Limits(options.min_rows or 0, float(exact(options.min_precision or 0))),
    )

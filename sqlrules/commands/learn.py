"""The command `learn`, which learns a list of decision rules, or a scorecard, from a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from sqlrules import options
from sqlrules.commands.shared.decision_listing import list_rules
from sqlrules.commands.shared.new_records import measured, read_as_in_training, repeated_weight, with_weight
from sqlrules.commands.shared.options import COLUMNS, RunOptions, ShowOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.training import labelled_rows
from sqlrules.data.cleaning import NUMBER
from sqlrules.data.features import Feature, choose_features
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.numerals import with_numerals_read
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import read_table
from sqlrules.display import Grid, Summary
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.learning.drift import Census
from sqlrules.learning.fit import learn_model
from sqlrules.learning.histogram.amounts import Amounts, Target
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.leaks import likely_leak
from sqlrules.learning.matching import own_columns
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.model import Model, read_model
from sqlrules.learning.outcomes import outcomes_of
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.scorecard import Scorecard
from sqlrules.learning.validation import Split, on_own_rows
from sqlrules.learning.weights import Weights
from sqlrules.options import command
from sqlrules.reporting.decision_rules import class_grid, gains_grid, headline, ranking_headline, rules_grid
from sqlrules.reporting.scorecards import how_to_read, scorecard_grid
from sqlrules.shares import Share, exact
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result
from sqlrules.text import counted

RULES, TESTING = "Rules", "Testing"
SearchName = Literal["specialize", "star", "generalize", "tree"]
_RULES_IN_SUMMARY = 30
_READING_OPTIONS = ("table", "sheet", "encoding", "separator", "skip")


@dataclass(kw_only=True)
class LearnOptions(RunOptions, SourceOptions):
    default_suffix, main_table = "model", DECISION_RULES

    target: str = options.text("The column to predict, or an expression.", COLUMNS, "COL|EXPR", required=True)
    positive: Any = options.text("Rank rows by the chance of this class, in tiers of risk.", COLUMNS, "CLASS")
    weight: str | None = options.text("How much each row counts. Whole numbers count rows.", COLUMNS, "COL|EXPR")
    ignore: Sequence[str] = options.repeated("A column that rules must not use.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    keep_case: bool = options.flag("Keep classes and categories apart that differ in letter case alone.", COLUMNS)
    scorecard: bool = options.flag("Learn rules that each add points, in place of a list.", RULES)
    search: SearchName = options.choice(
        "How each rule of a plain list is found.", RULES, SearchName, default="specialize"
    )
    exact: bool = options.flag("Fit the rows without error, and prune nothing. For data without noise.", RULES)
    max_rules: int | None = options.integer("The most rules to keep, beside the default or the base.", RULES)
    max_conditions: int | None = options.integer("The most conditions in one rule.", RULES)
    min_rows: int | None = options.integer("The fewest training rows for a rule.", RULES)
    min_precision: Share | None = options.number(
        "How often each rule of a list must be right in training, such as 0.9.", RULES, metavar="P"
    )
    test: Any = options.text("Measure the rules on this other source.", TESTING, "SOURCE")
    holdout: Share | None = options.number(
        "Measure on this share of the rows, such as 0.2, with rules learnt from the rest.", TESTING, metavar="SHARE"
    )
    folds: int | None = options.integer("Measure by cross-validation in this many folds.", TESTING, least=2, most=1000)
    seed: int = options.integer("Draws other holdouts, folds and seed rows.", TESTING, default=0, least=0)

    def check(self) -> None:
        super().check()
        if self.exact and (self.max_rules or self.max_conditions):
            raise OptionError(
                "--exact takes as many rules and conditions as it needs: "
                "drop it, or drop --max-rules and --max-conditions."
            )
        if self.exact and (self.min_rows or self.min_precision):
            raise OptionError(
                "--exact covers every row without error: drop it, or drop --min-rows and --min-precision."
            )
        if self.min_precision is not None and exact(self.min_precision) > 1:
            raise OptionError(f"--min-precision must be between 0 and 1, such as 0.9 or 90%, not {self.min_precision}.")
        if self.scorecard and (option := self.for_lists_only):
            raise OptionError(f"{option} is for a list of rules, and --scorecard makes none. Drop one of them.")
        if sum(given is not None for given in (self.test, self.holdout, self.folds)) > 1:
            raise OptionError("Give only one of --test, --holdout and --folds.")
        if self.holdout is not None and not 0 < exact(self.holdout) < 1:
            raise OptionError(f"--holdout must be between 0 and 1, such as 0.2 or 20%, not {self.holdout}.")

    @property
    def for_lists_only(self) -> str | None:
        """The first option given that a scorecard has no use for."""
        given = {"--exact": self.exact, "--min-precision": self.min_precision, "--search": self.search != "specialize"}
        return next((option for option in given if given[option]), None)


class ModelResult(Result):
    """Has the table `decision_rules`, or else `scorecard`."""

    def summary(self) -> Summary:
        facts = self.run["facts"]
        model, test = read_model(self.engine, self.tables, facts), facts.get("test")
        if isinstance(model, RuleList):
            rules, training = _list_summary(model, facts["target"]), model.scores()
        else:
            rules, training = _scorecard_summary(model, facts["target"]), facts["training"]
        # Accuracy says little about a model that was made to rank rows.
        line = headline if model.positive is None else ranking_headline
        if model.positive is not None:
            details = gains_grid(test or training)
        else:
            details = class_grid(test) if test and model.class_counts else ""
        return Summary(
            *rules, f"In training: {line(training)}", f"On {test['method']}: {line(test)}" if test else "", details
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)


def _list_summary(rule_list: RuleList, target: str) -> list[str | Grid]:
    *rules, default = enumerate(rule_list.rules, 1)
    hidden = rules[_RULES_IN_SUMMARY:]
    return [
        f"{counted(len(rules), 'rule')} and a default for {target}, with "
        f"{counted(len(rule_list.conditions), 'condition')}. The first rule that fires decides.",
        rules_grid([*rules[:_RULES_IN_SUMMARY], default], rule_list.positive),
        f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
    ]


def _scorecard_summary(card: Scorecard, target: str) -> list[str | Grid]:
    return [
        f"A scorecard of {counted(len(card.rules) - 1, 'rule')} for {target}, with "
        f"{counted(len(card.conditions), 'condition')}.",
        scorecard_grid(card, list(enumerate(card.rules, 1))),
        how_to_read(card),
    ]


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
        # An ignored column of a text file would stay text, and weights are numbers.
        unread = [name for name in options.ignore if not mentioned([name], options.weight)]
        records = read_table(run, options, options.target, unread, options.categorical)
        run.guess(**records.guesses)
        named = (match_column(engine.columns(records.table), name) for name in (*unread, *options.categorical))
        source, numerals = with_numerals_read(run, records.table, kept=[records.target, *filter(None, named)])
        source, weight = with_weight(run, source, options.weight)
        table = labelled_rows(run, source, records.target, weight, is_filtered=bool(options.where))
        target = _target(run, options, table, records.target, Weights.of(engine, table, weight))
        method = _method(options, target)
        reserved = [target.column, *records.target_inputs, *filter(None, [weight])]
        features = choose_features(run, table, options.ignore, options.categorical, reserved, records.recipe.cleanings)
        texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
        recipe = records.recipe_for(features)
        cleanings = {**recipe.cleanings, **dict.fromkeys(numerals, NUMBER)}
        recipe = replace(recipe, cleanings=cleanings, variants=merge_categories(run, table, texts))
        run.announce_guesses()

        run.stage("Learning rules")
        learn_from = partial(learn_model, engine, features=features, method=method)
        model = learn_from(table, target)
        _report_shortfall(run, model, features, method)
        facts: dict[str, Any] = {
            "target": target.column,
            "features": [feature.name for feature in features],
            "weight": weight,
        }
        facts |= _training_facts(run, table, target, features, model, method)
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


def _target(run: Run, options: LearnOptions, table: Table, column: str, weights: Weights) -> Target:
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


def _method(options: LearnOptions, target: Target) -> Method:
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


def _training_facts(
    run: Run, table: Table, target: Target, features: Sequence[Feature], model: Model, method: Method
) -> dict[str, Any]:
    """How well the model fits, and what `predict` needs to notice drift."""
    engine = run.engine
    facts: dict[str, Any] = {"census": Census.of(engine, model, table, own_columns(engine, model.rules))._asdict()}
    if isinstance(model, RuleList):
        scores, facts["accuracy"] = model.scores(), model.accuracy
    else:
        scores = facts["training"] = outcomes_of(engine, model, table, target.column, target.weights).scores(model)
    if len(features) > 1 and (leak := likely_leak(engine, table, target, model, method, scores)):
        facts["likely_leak"] = leak
        run.notice(
            f"{leak} alone gives {target.column} away, so it is a likely leak. "
            "If it is not known at the time of predicting, leave it out with --ignore."
        )
    return facts


def _report_shortfall(run: Run, model: Model, features: Sequence[Feature], method: Method) -> None:
    if isinstance(model, RuleList) and model.contradictions:
        run.notice(
            f"Contradictory rows: {model.contradictions:,} cannot be told from rows of another class, "
            "and the rules give them the commonest class among their equals."
        )
    if not features:
        run.notice("There is no column to learn from: all but the target are left out, or never vary.")
    elif len(model.rules) == 1:
        hint = " To rank rows by the chance of a rare class, name it in --positive."
        if method.limits != Limits():
            hint = " A lower --min-rows or --min-precision may let some through."
        elif isinstance(model, Scorecard) or method.positive is not None:
            hint = ""
        run.notice(f"No rule does clearly better than the default.{hint}")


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

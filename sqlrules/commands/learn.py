"""The command `learn`, which learns a list of decision rules from a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from sqlrules import options
from sqlrules.commands.shared.decision_listing import list_rules
from sqlrules.commands.shared.new_records import read_as_in_training
from sqlrules.commands.shared.options import COLUMNS, RunOptions, ShowOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.features import Feature, choose_features, in_narrowest_types
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records, read_table
from sqlrules.display import Grid, Summary
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.lists.fit import Method, learn_rules
from sqlrules.learning.outcomes import outcomes_on_source
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.validation import Split, on_own_rows
from sqlrules.options import command
from sqlrules.reporting.decision_rules import class_grid, headline, rules_grid
from sqlrules.shares import Share, exact
from sqlrules.sources.columns import match_column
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
    positive: Any = options.text("Learn rules for this class alone, the most precise first.", COLUMNS, "CLASS")
    ignore: Sequence[str] = options.repeated("A column that rules must not use.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    keep_case: bool = options.flag("Keep classes and categories apart that differ in letter case alone.", COLUMNS)
    search: SearchName = options.choice("How each rule is found.", RULES, SearchName, default="specialize")
    exact: bool = options.flag("Fit the rows without error, and prune nothing. For data without noise.", RULES)
    max_rules: int | None = options.integer("The most rules to keep, beside the default rule.", RULES)
    max_conditions: int | None = options.integer("The most conditions in one rule.", RULES)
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
        if sum(given is not None for given in (self.test, self.holdout, self.folds)) > 1:
            raise OptionError("Give only one of --test, --holdout and --folds.")
        if self.holdout is not None and not 0 < exact(self.holdout) < 1:
            raise OptionError(f"--holdout must be between 0 and 1, such as 0.2 or 20%, not {self.holdout}.")


class RuleListResult(Result):
    """Has the table `decision_rules`."""

    def summary(self) -> Summary:
        rule_list, facts = self._rule_list(), self.run["facts"]
        *rules, default = enumerate(rule_list.rules, 1)
        hidden = rules[_RULES_IN_SUMMARY:]
        training, test = rule_list.scores(), facts.get("test")
        return Summary(
            f"{counted(len(rules), 'rule')} and a default for {facts['target']}, with "
            f"{counted(len(rule_list.conditions), 'condition')}. The first rule that fires decides.",
            rules_grid([*rules[:_RULES_IN_SUMMARY], default], facts.get("positive")),
            f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
            f"In training: {headline(training)}",
            f"On {test['method']}: {headline(test)}" if test else "",
            # Accuracy says little about rules for one class.
            class_grid(test or training) if test or "positive" in facts else "",
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)

    def _rule_list(self) -> RuleList:
        return RuleList.read(self.engine, self.tables[DECISION_RULES])


@command(LearnOptions)
def learn(options: LearnOptions) -> RuleListResult:
    """Learn a short list of if-then rules that predict a column.

    The first rule that fires decides, and the last is a default. The list is pruned, so that it tolerates noise;
    --exact fits the rows without error instead. Ids and near-unique text are left out.

    Example:
        sqlrules learn customers.csv --target churned --folds 5
        sqlrules learn payments.parquet --target status --positive fraud --max-conditions 3

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned", max_conditions=3)
        >>> rules = model.decision_rules.fetchall()
    """
    with Run("learn", options) as run:
        records = read_table(run, options, options.target, options.ignore, options.categorical)
        run.guess(**records.guesses)
        table, target = _labelled_rows(run, options, records), records.target
        columns = run.engine.columns(table)
        merge_categories(run, table, [target] if columns[target].is_text and not options.keep_case else [])
        classes = Classes.of(run.engine, table, target)
        classes.check_learnable(any(match_column(columns, name) == target for name in options.categorical))
        positive = None if options.positive is None else classes.label_of(options.positive)
        features = choose_features(
            run, table, options.ignore, options.categorical, [target, *records.target_inputs], records.recipe.cleanings
        )
        texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
        recipe = replace(records.recipe_for(features), variants=merge_categories(run, table, texts))
        run.announce_guesses()

        run.stage("Learning rules")
        method = Method(
            options.search, options.exact, positive, options.max_rules, options.max_conditions, options.seed
        )
        rule_list = learn_rules(run.engine, table, classes, features, method)
        _report_shortfall(run, rule_list, features, method)
        facts = {"target": target, "features": [feature.name for feature in features], "accuracy": rule_list.accuracy}
        if positive is not None:
            facts["positive"] = classes.values[positive]
        if options.test is not None:
            facts["test"] = _on_test_source(run, options, rule_list, recipe)
        elif options.folds or options.holdout:
            facts["test"] = on_own_rows(
                run.engine, Split(options.folds, options.holdout, options.seed), table, classes, features, method
            )
        return run.finish(
            RuleListResult,
            {DECISION_RULES: rule_list.on_source(recipe).store(run.engine)},
            facts | recipe.as_facts(),
            rows=classes.rows,
            rules=len(rule_list.rules),
            conditions=len(rule_list.conditions),
        )


def _labelled_rows(run: Run, options: LearnOptions, records: Records) -> Table:
    """The rows that have a class, copied, since learning reads them several times."""
    target, types = records.target, run.engine.columns(records.table)
    if len(types) == 1:
        raise InputError(f"There is no column to learn {target} from: the source has no other.")
    table = run.engine.create(
        "labelled", "engine/rows", table=in_narrowest_types(run.engine, records.table, but=target)
    )
    if not table.rows:
        raise InputError("The source has no rows to learn from" + (" that meet --where." if options.where else "."))
    [(unlabelled,)] = run.engine.fetch(
        "learning/drop_unlabelled", table=table, target=target, family=types[target].family
    )
    if unlabelled == table.rows:
        raise InputError(f"--target: {target} is empty in every row, so there is nothing to learn.")
    if unlabelled:
        run.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    return Table(table.name, table.rows - unlabelled)


def _report_shortfall(run: Run, rule_list: RuleList, features: Sequence[Feature], method: Method) -> None:
    if rule_list.contradictions:
        run.notice(
            f"Contradictory rows: {rule_list.contradictions:,} cannot be told from rows of another class, "
            "and the rules give them the commonest class among their equals."
        )
    if not features:
        run.notice("There is no column to learn from: all but the target are left out, or never vary.")
    elif len(rule_list.rules) == 1:
        hint = " To rank rows by the chance of a rare class, name it in --positive." if method.positive is None else ""
        run.notice(f"No rule does clearly better than the default.{hint}")


def _on_test_source(run: Run, options: LearnOptions, rule_list: RuleList, recipe: TableRecipe) -> dict[str, Any]:
    """A file of the training source's kind is read with the same options, but never filtered."""
    suffixes = [
        Path(each).suffixes[-1:] if isinstance(each, str | PathLike) else None
        for each in (options.source, options.test)
    ]
    shared = {name: getattr(options, name) for name in _READING_OPTIONS if suffixes[0] and suffixes[0] == suffixes[1]}
    records = read_as_in_training(run, SourceOptions(options.test, **shared), rule_list, recipe, recipe.target)
    outcomes = outcomes_on_source(run, records, rule_list, recipe)
    return {"method": "the test source"} | rule_list.scores(outcomes)

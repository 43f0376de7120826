"""The evaluate command."""

from collections import Counter
from typing import Any

from sqlrules.classification.classes import MOST_CLASSES, match_class
from sqlrules.classification.matching import own_predicates, predicates, read_as_in_training
from sqlrules.classification.options import EvaluateOptions
from sqlrules.classification.rule_list import DECISION_RULES, RuleList
from sqlrules.classification.scores import Evaluation, share
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.options import command
from sqlrules.results.run import Run
from sqlrules.results.stored import open_stored
from sqlrules.text import counted, listed


@command(EvaluateOptions)
def evaluate(options: EvaluateOptions) -> Evaluation:
    """Measure how often saved decision rules are right.

    It prints their accuracy beside that of always answering the commonest class, each class's precision and recall,
    the confusion matrix, and each rule's precision. The source needs the target and the columns that the rules use.

    Example:
        sqlrules evaluate customers_model.duckdb last_month.csv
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


def outcomes_on_source(run: Run, records: Records, rule_list: RuleList, recipe: TableRecipe) -> list[Counter[Any]]:
    """As `count_outcomes`, on a source that may spell its columns and classes in another way."""
    table, target = records.table, records.target
    outcomes = count_outcomes(run.engine, rule_list, table, target, predicates(run.engine, rule_list, table, recipe))
    if unlabelled := sum(classes.pop(None, 0) for classes in outcomes):
        run.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    found, known = sum(outcomes, Counter()), rule_list.class_counts
    if not found:
        raise InputError(f"There are no rows with a value of {target} to measure the rules on.")
    if unknown := [each for each in sorted(found, key=str) if each not in known]:
        if len(unknown) == len(found):
            raise InputError(f"{target} holds {listed(unknown)}, but the rules' classes are {listed(known)}.")
        run.notice(f"The rules were learnt without the class {listed(unknown)}, so its rows count as errors.")
    return outcomes


def count_outcomes(
    engine: Engine, rule_list: RuleList, table: Table, target: str, tests: list[Sql] | None = None
) -> list[Counter[Any]]:
    """For each rule, the rows that it decides, by their true class. `tests` default to the rules' own."""
    counts = engine.fetch(
        "classification/outcomes",
        table=table,
        target=target,
        family=engine.columns(table)[target].family,
        predicates=own_predicates(engine, rule_list) if tests is None else tests,
    )
    spellings = {text for _, text, _ in counts if text is not None}
    if len(spellings) > 2 * MOST_CLASSES:
        raise InputError(f"--target: {target} has {len(spellings):,} different values, too many for classes.")
    known = list(rule_list.class_counts)
    labels = {text: match_class(known, text) for text in spellings}
    outcomes: list[Counter[Any]] = [Counter() for _ in rule_list.rules]
    for position, text, count in counts:
        label = labels.get(text)
        outcomes[position - 1][text if label is None else known[label]] += count
    return outcomes

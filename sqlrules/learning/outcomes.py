"""Counts the rows that each rule decides, by their true class."""

from collections import Counter
from typing import Any

from sqlrules.context import Context
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.learning.histogram.classes import MOST_CLASSES, match_class
from sqlrules.learning.matching import own_predicates, predicates
from sqlrules.learning.rule_list import RuleList
from sqlrules.text import counted, listed


def outcomes_on_source(
    context: Context, records: Records, rule_list: RuleList, recipe: TableRecipe
) -> list[Counter[Any]]:
    """As `count_outcomes`, on a source that may spell its columns and classes in another way."""
    table, target = records.table, records.target
    outcomes = count_outcomes(
        context.engine, rule_list, table, target, predicates(context.engine, rule_list, table, recipe)
    )
    if unlabelled := sum(classes.pop(None, 0) for classes in outcomes):
        context.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    found, known = sum(outcomes, Counter()), rule_list.class_counts
    if not found:
        raise InputError(f"There are no rows with a value of {target} to measure the rules on.")
    if unknown := [each for each in sorted(found, key=str) if each not in known]:
        if len(unknown) == len(found):
            raise InputError(f"{target} holds {listed(unknown)}, but the rules' classes are {listed(known)}.")
        context.notice(f"The rules were learnt without the class {listed(unknown)}, so its rows count as errors.")
    return outcomes


def count_outcomes(
    engine: Engine, rule_list: RuleList, table: Table, target: str, tests: list[Sql] | None = None
) -> list[Counter[Any]]:
    """For each rule, the rows that it decides, by their true class. `tests` default to the rules' own."""
    counts = engine.fetch(
        "learning/outcomes",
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

"""Reads the table that a stored model is to be applied to, or measured on."""

import re
from collections.abc import Sequence
from typing import Any

from sqlrules.commands.shared.run import Run
from sqlrules.data.expressions import check_stored, with_column
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records, read_table_as_before
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition
from sqlrules.learning.matching import matched_columns
from sqlrules.learning.model import Model
from sqlrules.learning.outcomes import Outcomes, outcomes_of
from sqlrules.learning.weights import Weights
from sqlrules.sources.columns import mentioned
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.text import counted, listed


def read_as_in_training(
    run: Run,
    options: SourceOptions,
    model: Model,
    recipe: TableRecipe,
    target: str | None = None,
    also: Sequence[Condition] = (),
) -> Records:
    used = {condition.column: condition.type for condition in (*model.conditions, *also)}
    if target:
        are_dates = all(re.match(r"\d{4}-\d\d-\d\d( [\d:.]+)?$", str(each)) for each in model.class_counts)
        used[target] = "text" if model.class_type == "VARCHAR" and not are_dates else "class"
    return read_table_as_before(run, options, recipe, used, target)


def with_weight(run: Run, table: Table, given: str | None) -> tuple[Table, str | None]:
    """The table, and the column in it that --weight names or computes."""
    if given is None:
        return table, None
    source, column = with_column(run.engine, Source(table, run.engine.columns(table)), given, "--weight")
    return source.table, column


def repeated_weight(run: Run, table: Table, stored: str | None) -> str | None:
    """The --weight of training, if this table has a column for it too."""
    source = Source(table, run.engine.columns(table))
    if not mentioned(source.columns, stored):
        return None
    check_stored(run, source, stored, "--weight")
    run.guess(weight=stored)
    return stored


def measured(
    run: Run, records: Records, model: Model, recipe: TableRecipe, weight: str | None
) -> tuple[Outcomes, dict[str, Any]]:
    """The model's outcomes and scores on a source that may spell its columns and classes in another way."""
    engine, target = run.engine, records.target
    table, weight = with_weight(run, records.table, weight)
    kind, weights = engine.columns(table)[target], Weights.of(engine, table, weight)
    usable = engine.view(
        "usable", "learning/usable_rows", table=table, target=target, family=kind.family, weight=weight
    )
    rows = engine.count(usable)
    if not rows:
        raise InputError(f"There are no rows with a value of {target} to measure the rules on.")
    if left_out := engine.count(table) - rows:
        run.notice(f"Left out {counted(left_out, 'row')} without a value of {target}{' or a weight' * bool(weight)}.")
    if not model.class_counts and not kind.is_number:
        raise InputError(f"The scorecard predicts an amount, but {target} is of type {kind}.")
    columns = matched_columns(engine, model.rules, records.table, recipe)
    predicates = [rule.sql(engine.dialect, columns) for rule in model.rules[:-1]]
    outcomes = outcomes_of(engine, model, usable, target, weights, predicates)
    found, known = {each for group in outcomes.groups for each in group.classes}, model.class_counts
    if unknown := sorted(found - known.keys(), key=str):
        if len(unknown) == len(found):
            raise InputError(f"{target} holds {listed(unknown)}, but the rules' classes are {listed(known)}.")
        run.notice(f"The rules were learnt without the class {listed(unknown)}, so its rows count as errors.")
    return outcomes, outcomes.scores(model)

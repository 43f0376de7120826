"""Points a stored list's conditions at the columns of another table."""

import re
from collections.abc import Mapping
from copy import copy
from typing import Any

from sqlrules.classification.conditions import Condition
from sqlrules.classification.rule_list import RuleList
from sqlrules.data.counterparts import counterparts
from sqlrules.data.features import NUMBERS, family_of
from sqlrules.data.tables import read_table
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.results.run import Run
from sqlrules.sources.columns import match_column
from sqlrules.sources.options import SourceOptions
from sqlrules.text import listed

_MOMENTS = ("date", "timestamp", "timestamptz")
_COMPARABLE = {"number": NUMBERS, "double": NUMBERS} | dict.fromkeys(_MOMENTS, _MOMENTS)
_SQL_TYPES = {"number": "double", "text": "string"}


def read_as_in_training(
    run: Run, options: SourceOptions, rule_list: RuleList, settings: Mapping[str, Any], target: str | None = None
) -> Table:
    """A small file may hold only digits in a column of text, or only dates that read both ways.

    So columns of text stay text, and the training run's `settings` decide what this file leaves open.
    """
    options = copy(options)
    options.decimal = options.decimal or settings.get("decimal")
    options.date_order = options.date_order or settings.get("date_order")
    are_text = {condition.column: condition.type == "text" for condition in rule_list.conditions}
    if target:
        are_dates = all(re.match(r"\d{4}-\d\d-\d\d( [\d:.]+)?$", str(each)) for each in rule_list.class_counts)
        are_text[target] = rule_list.class_type == "VARCHAR" and not are_dates
    return read_table(run, options, text=[name for name in are_text if are_text[name]], used=are_text)


def predicates(engine: Engine, rule_list: RuleList, table: Table) -> list[Sql]:
    """The WHERE text of each rule but the default, for the table under the alias `source`."""
    types = engine.columns(table)
    used: dict[str, list[Condition]] = {}
    for condition in rule_list.conditions:
        used.setdefault(condition.column, []).append(condition)
    names = {column: match_column(types, column) for column in used}
    if missing := [column for column, name in names.items() if name is None]:
        raise InputError(
            f"The rules use {listed(missing)}, which the source lacks. Its columns are: {listed(types, 30)}."
        )
    columns = {
        column: _comparable(engine, table, name, types[name], used[column]) for column, name in names.items() if name
    }
    return [rule.sql(engine.dialect, columns) for rule in rule_list.rules[:-1]]


def _comparable(engine: Engine, table: Table, name: str, sql_type: str, conditions: list[Condition]) -> Sql:
    """The column, converted if it has another type than it had in training."""
    column = Sql(f"source.{engine.dialect.identifier(name)}")
    wanted, family = conditions[0].type, family_of(sql_type)
    values = [value for condition in conditions for value in condition.values]
    if not values:
        return column
    if family not in _COMPARABLE.get(wanted, (wanted,)):
        column = _converted(engine, table, column, name, sql_type, wanted, values)
    return _respelled(engine, table, column, values) if wanted == "text" else column


def _converted(
    engine: Engine, table: Table, column: Sql, name: str, sql_type: str, wanted: str, values: list[str]
) -> Sql:
    family = family_of(sql_type)
    converted = Sql(f"try_cast(cast({column} as string) as {_SQL_TYPES.get(wanted, wanted)})")
    are_booleans = {value.lower() for value in values} <= {"true", "false"}
    # Anything turns into text, but 1.0 would never equal '1', nor true 'yes'.
    spelled_alike = family in ("integer", "date", "time") or (family == "boolean" and are_booleans)
    trusted = converted if wanted != "text" or spelled_alike else None
    for (value,) in engine.fetch("classification/misfit", table=table, column=column, converted=trusted):
        raise InputError(
            f"The rules compare {name} with values such as {values[0]!r} ({wanted}), but here it is {sql_type} "
            f"and holds {value!r}. Fix the source, or convert the column with --query."
        )
    return converted


def _respelled(engine: Engine, table: Table, column: Sql, values: list[str]) -> Sql:
    """With the rules' own spelling of each value that the table has in just one other, such as `TRUE` for `True`."""
    stored = engine.view("rule_values", "classification/rule_values", values=values)
    present = engine.view("column_values", "classification/column_values", table=table, column=column)
    pairs = engine.fetch("engine/rows", table=counterparts(engine, stored, present, "value"))
    literal = engine.dialect.literal
    cases = [f"when {literal(found)} then {literal(value)}" for value, found, is_exact in pairs if not is_exact]
    return Sql(f"case {column} {' '.join(sorted(cases))} else {column} end") if cases else column

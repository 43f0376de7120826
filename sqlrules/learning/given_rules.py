"""Points the conditions of a rules file at the columns and values of a table."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from sqlrules.data.features import Feature, kind_of
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.bounds import is_plain
from sqlrules.learning.matching import spellings_in
from sqlrules.learning.rules_file import RulesFile, WrittenCondition
from sqlrules.sources.columns import match_column
from sqlrules.text import listed

_EXAMPLES = {
    "boolean": "true or false",
    "date": "a date such as 2024-12-31",
    "time": "a time such as 17:30",
    "timestamp": "a time such as '2024-12-31 17:30'",
    "timestamptz": "a time such as '2024-12-31 17:30+01:00'",
}
_BOOLEANS = {"true": "true", "1": "true", "false": "false", "0": "false"}


def columns_used(file: RulesFile, types: Mapping[str, ColumnType], barred: Sequence[str]) -> list[str]:
    """`barred` are the target and the other columns that rules must not use."""
    used: dict[str, None] = {}
    for line, conditions in file.rules.items():
        for condition in conditions:
            name = match_column(types, condition.column)
            if name is None:
                raise file.problem(
                    line, f"there is no column {condition.column!r}. The columns are: {listed(types, 30)}."
                )
            if name in barred:
                raise file.problem(line, f"no rule can use {name!r}: it is the target or the weight, or is ignored.")
            if not kind_of(types[name]):
                raise file.problem(line, f"no rule can use {name!r}, which is of type {types[name]}.")
            used[name] = None
    return list(used)


def given_conditions(
    engine: Engine,
    file: RulesFile,
    table: Table,
    features: Sequence[Feature],
    any_case: Collection[str],
    notice: Callable[[str], None],
) -> list[list[Condition]]:
    """Each rule's conditions, with text spelt as the table spells it. A value that no row has gets a notice.

    `any_case` has the columns in which letter case means nothing.
    """
    by_name = {feature.name: feature for feature in features}
    rules = {
        line: [(by_name[match_column(by_name, each.column) or ""], each) for each in conditions]
        for line, conditions in file.rules.items()
    }
    spellings = {}
    for feature in (feature for feature in features if feature.family == "text"):
        values = [value for rule in rules.values() for own, each in rule if own is feature for value in each.values]
        column = Sql(f"source.{engine.dialect.identifier(feature.name)}")
        pairs = spellings_in(engine, table, column, values, feature.name in any_case) if values else []
        spellings[feature.name] = {value: found for value, found, _ in pairs}

    def condition(line: int, feature: Feature, written: WrittenCondition) -> Condition:
        values, kind = written.values, feature.family
        if kind in ("text", "boolean") and written.operator[0] in "<>":
            raise file.problem(line, f"{feature.name!r} holds categories. Compare it with =, <>, in or not in.")
        if kind == "text":
            known = spellings[feature.name]
            if absent := [value for value in values if value not in known]:
                notice(f"{file.name}, line {line}: no row has {listed(map(repr, absent))} in {feature.name!r}.")
            values = tuple(known.get(value, value) for value in values)
        else:
            values, kind = _typed(file, line, feature, values)
        return Condition(feature.name, written.operator, values, kind, feature.cleaning)

    return [[condition(line, *pair) for pair in rule] for line, rule in rules.items()]


def _typed(file: RulesFile, line: int, feature: Feature, values: Sequence[str]) -> tuple[tuple[str, ...], str]:
    """The values as a model stores them, and the type of the condition."""
    family, stored = feature.family, []
    for value in values:
        try:
            stored.append(_number(value) if feature.type.is_number else _not_a_number(value, family))
        except ArithmeticError, KeyError, ValueError:
            wanted = _EXAMPLES.get(family, "a number such as 1234.5")
            raise file.problem(line, f"{feature.name!r} needs {wanted}, not {value!r}.") from None
    if feature.type.is_number:
        are_plain = all(value[-1].isdigit() and "e" not in value and is_plain(value, family) for value in stored)
        family = "number" if are_plain else "double"
    return tuple(stored), "timestamp" if family == "date" and any(" " in value for value in stored) else family


def _number(text: str) -> str:
    number = Decimal(text.replace("\N{MINUS SIGN}", "-"))
    # SQL's decimals have 38 digits at most.
    is_decimal = number.is_finite() and "e" not in text.lower() and len(text) <= 38
    return f"{number:f}" if is_decimal else repr(float(number))


def _not_a_number(text: str, family: str) -> str:
    if family == "boolean":
        return _BOOLEANS[text.lower()]
    if family == "time":
        return str(datetime.time.fromisoformat(text).replace(tzinfo=None))
    if family == "date":
        with suppress(ValueError):
            return str(datetime.date.fromisoformat(text))
    moment = datetime.datetime.fromisoformat(text)
    in_utc = moment.astimezone(datetime.UTC) if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)
    return str(in_utc if family == "timestamptz" else in_utc.replace(tzinfo=None))

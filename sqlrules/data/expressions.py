"""Users' SQL over a source's columns: --where, and the options that take a column or an expression."""

import re
from dataclasses import replace
from typing import NamedTuple

import duckdb

from sqlrules.context import Context
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.engine.quoting import Sql
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, mentioned, named_column, references
from sqlrules.sources.frames import is_repeatable
from sqlrules.sources.opened import Source
from sqlrules.text import listed


class Expression(NamedTuple):
    sql: Sql
    kind: ColumnType


def expression(engine: Engine, source: Source, given: str, flag: str) -> Expression:
    """A column, or else SQL over the columns."""
    if column := named_column(source.columns, given):
        return Expression(engine.dialect.identifier(column), source.columns[column])
    sql = _enclosed(engine, source, given)
    try:
        view = engine.view("computed", "data/computed", source=source.table, expression=sql, name="value", alone=True)
        return Expression(sql, engine.columns(view)["value"])
    except EngineError as problem:
        why = _why_it_failed(engine, source, given, problem)
        raise OptionError(f"{flag} must be a column, or a SQL expression of the columns. {why}") from problem


def is_expression(source: Source, given: object) -> bool:
    """Whether an option holds SQL. Words alone are taken for a column's name, even if the source lacks it."""
    return isinstance(given, str) and not named_column(source.columns, given) and _looks_like_sql(source, given)


def with_column(engine: Engine, source: Source, given: str, flag: str) -> tuple[Source, str]:
    """The column that an option names. For an expression, the source gains one that has its text as the name."""
    if not is_expression(source, given):
        return source, find_column(source.columns, given, flag)
    sql, kind = expression(engine, source, given, flag)
    make = engine.view if is_repeatable(given) else engine.create
    table = make("computed", "data/computed", source=source.table, expression=sql, name=given, alone=False)
    return replace(source, table=table, columns=source.columns | {given: kind}), given


def filtered(engine: Engine, source: Source, where: str | None) -> Source:
    if where is None:
        return source
    make = engine.view if is_repeatable(where) else engine.create
    try:
        table = make("filtered", "data/filtered", source=source.table, where=_enclosed(engine, source, where))
    except EngineError as problem:
        why = _why_it_failed(engine, source, where, problem)
        raise OptionError(f"--where must be a SQL condition on the source's columns. {why}") from problem
    return replace(source, table=table)


def check_stored(context: Context, source: Source, stored: str | None, flag: str) -> None:
    """A result may come from anyone, so SQL that it holds may compute from the row, and do nothing else."""
    if stored is None or not is_expression(source, stored):
        return
    sql = stored.replace("`", '"')
    try:
        duckdb.SQLExpression(sql)
        [is_safe] = context.engine.local.fetch_one("data/is_scalar", statement=f"select {sql}")
    except duckdb.Error:
        is_safe = False
    if not is_safe:
        raise InputError(f"The stored {flag} is more than a formula, so it is not run: {stored}. Give {flag} yourself.")


def why_no_dates(engine: Engine, source: Source, name: str) -> str:
    """For a column that should hold dates, and does not."""
    examples = engine.fetch("data/any_value", source=source.table, column=name)
    if not examples:
        return f"The column {name!r} is empty."
    if source.columns[name].is_number:
        return (
            f"The column {name!r} holds numbers such as {examples[0][0]}, not dates. "
            "If it comes from a spreadsheet, format it as dates there, and save it again."
        )
    return f"The column {name!r} holds values such as {examples[0][0]!r}, and not all of them are dates."


def _looks_like_sql(source: Source, given: str) -> bool:
    is_words = re.fullmatch(r"[\w .#-]*", given) and not re.search(r"(?i) (is|in|and|or|when|like|between|-) ", given)
    return not is_words and bool(mentioned(source.columns, given) or "(" in given)


def _enclosed(engine: Engine, source: Source, sql: str) -> Sql:
    """In brackets, and with each column as the source spells it: `order_date` may stand for "Order Date"."""
    for place, column in reversed(list(references(list(source.columns), sql))):
        if place:
            sql = sql[: place.start] + engine.dialect.identifier(column) + sql[place.stop :]
    return Sql(f"({sql}\n)" if "--" in sql else f"({sql})")


def _why_it_failed(engine: Engine, source: Source, given: str, problem: EngineError) -> str:
    """What the columns hold says more than the engine's own words, which come last."""
    causes = []
    for name in mentioned(source.columns, given):
        kind, examples = source.columns[name], engine.fetch("data/any_value", source=source.table, column=name)
        if not examples or (vocabulary.named([name], vocabulary.DATE) and not kind.is_date):
            return why_no_dates(engine, source, name)
        held = "text" if kind.is_text else "numbers" if kind.is_number else "dates" if kind.is_date else "values"
        causes.append(f"The column {name!r} holds {held} such as {examples[0][0]!r}.")
    reason = str(problem)
    return " ".join([*causes, reason]) if causes else f"{reason}\nThe columns are: {listed(source.columns, 30)}."

"""Turns a source of known shape into basket lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlrules.context import Context
from sqlrules.data import flags
from sqlrules.data.options import DEFAULT_BINS, BasketOptions
from sqlrules.data.ranges import can_be_cut, find_cuts, ranges_of
from sqlrules.data.shapes import Reading, free_columns
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import is_list, is_nested, is_number, is_text, named_column
from sqlrules.sources.opened import Source

_PADDING = ("NA", "N/A", "NaN", "nan", "NULL", "null", "None", "<NA>", "#N/A", "\\N")
"""What programs write in the cells that a short basket leaves over."""


@dataclass
class BasketLines:
    lines: Table
    """`basket` and `item`, with `segment` for --by and `value` for --value. Text items are not yet trimmed."""
    keys: list[str]
    """The source's names for the parts of `basket`, which is a struct when there are several."""
    item_type: str
    labels: Table | None = None
    """`item` and `label`."""
    ancestors: Table | None = None
    """`item` and `ancestor`, for every level above it."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What `read_baskets_as_before` needs, beside the settings, to read new data in the same way."""


class Expression(NamedTuple):
    sql: Sql
    kind: str


def expression(engine: Engine, source: Source, given: str | None, flag: str) -> Expression | None:
    """A column, or else SQL over the columns."""
    if given is None:
        return None
    column = named_column(source.columns, given)
    if column:
        return Expression(engine.dialect.identifier(column), source.columns[column])
    sql = Sql(f"({given}\n)" if "--" in given else f"({given})")
    try:
        view = engine.view("expression", "data/expression", source=source.table, expression=sql)
        return Expression(sql, engine.columns(view)["expression_value"])
    except EngineError as problem:
        raise OptionError(f"{flag} must be a column, or a SQL expression of the columns. {problem}") from problem


def basket_identity(engine: Engine, source: Source, reading: Reading, options: BasketOptions) -> dict[str, Any]:
    """The values with which a template tells the source's baskets apart."""
    keys = {name: source.columns[name] for name in reading.basket}
    by = expression(engine, source, options.by, "--by")
    if by and is_nested(by.kind):
        raise OptionError("--by must be a single value. To segment by two, join them: --by \"concat(a, ' ', b)\".")
    return {"source": source.table, "keys": keys, "by": by}


def long_lines(engine: Engine, source: Source, reading: Reading, options: BasketOptions) -> BasketLines:
    value = expression(engine, source, options.value, "--value")
    if value and not is_number(value.kind):
        raise InputError(f"--value must be a number, but {options.value} is of the type {value.kind}.")
    kind = source.columns[reading.item or ""]
    identity = basket_identity(engine, source, reading, options)
    lines = engine.view("lines", "data/long", column=reading.item, kind=kind, value=value, **identity)
    return BasketLines(lines, reading.basket, _item_type(kind))


def row_lines(
    context: Context,
    source: Source,
    reading: Reading,
    options: BasketOptions,
    values: list[flags.Values],
    earlier: Mapping[str, Any],
) -> BasketLines:
    """For shapes in which a row is a basket. `values` describes the flags; `earlier` is a stored run's facts."""
    engine = context.engine
    if options.value is not None:
        raise OptionError(f"--value needs a row for each line of a basket (--shape long), not --shape {reading.shape}.")
    free = free_columns(source.columns, options)
    columns = {name: kind for name, kind in free.items() if name not in reading.basket + reading.ignore}
    if not (reading.item or columns) or (reading.shape == "flags" and not values):
        raise InputError("No column is left to hold the items.")
    facts: dict[str, Any] = {}
    if reading.item:
        step, given, kind = "list", *_list(context, source, reading.item, options.item_separator)
        facts = {"list_was_text": given["mark"] is not None}
        # A guessed comma is not kept for new data, since any other mark that shows there outranks it.
        facts["mark"] = options.item_separator or (given["mark"] if given["mark"] != "," else None)
    elif reading.shape == "flags":
        facts = {"columns": columns}
        if source.has_empty_rows and not reading.basket and flags.absence_is_blank(values):
            context.notice(
                "Left out the empty rows. If they are baskets with no item, give each row an id to count them."
            )
        step, given, kind = "flags", {"groups": flags.choose_groups(values, options.true)}, "VARCHAR"
    elif reading.shape == "table":
        facts = _table_facts(engine, source, columns, options, earlier)
        ranges = {name: ranges_of(cuts, columns[name]) for name, cuts in facts["cuts"].items()}
        step, given, kind = "table", {"columns": columns, "ranges": ranges}, "VARCHAR"
    else:
        step, given, kind = "wide", *_wide(columns, _PADDING if source.separator else ())
    # Numbering rows keeps a scan to one thread, and most flags are false: both are better done once.
    make = engine.view if reading.basket and step != "flags" else engine.create
    baskets = make("row_baskets", f"data/{step}", **given, **basket_identity(engine, source, reading, options))
    lines = engine.view("lines", "data/unnested", baskets=baskets, kind=kind, by=options.by is not None)
    return BasketLines(lines, reading.basket or ["basket"], _item_type(kind), facts=facts)


def _item_type(kind: str) -> str:
    if is_nested(kind):
        raise InputError(f"An item must be a single value, not of the type {kind}. Pick that value with --query.")
    return "VARCHAR" if is_text(kind) else kind


def _list(context: Context, source: Source, column: str, mark: str | None) -> tuple[dict[str, Any], str]:
    kind = source.columns[column]
    if is_list(kind):
        return {"column": column, "mark": None}, kind[: kind.rindex("[")]
    if kind != "VARCHAR":
        raise InputError(f"--shape list needs a column of lists or of text, but {column!r} is of the type {kind}.")
    if mark is None:
        [mark] = context.engine.fetch_one("data/list_mark", source=source.table, column=column)
        if mark:
            context.guess(item_separator=mark)
    return {"column": column, "mark": mark or ","}, kind


def _wide(columns: dict[str, str], padding: Sequence[str]) -> tuple[dict[str, Any], str]:
    numbered = vocabulary.named(columns, vocabulary.NUMBERED_ITEM)
    columns = {name: columns[name] for name in numbered} if len(numbered) > 1 else columns
    kinds = set(columns.values())
    as_text = len(kinds) > 1
    return {"columns": columns, "as_text": as_text, "padding": padding}, "VARCHAR" if as_text else kinds.pop()


def _table_facts(
    engine: Engine, source: Source, columns: dict[str, str], options: BasketOptions, earlier: Mapping[str, Any]
) -> dict[str, Any]:
    if "cuts" not in earlier:
        cuts = find_cuts(engine, source.table, columns, options.bins or DEFAULT_BINS)
        return {"cuts": cuts, "columns": columns}
    cuts = {name: cuts for name, cuts in earlier["cuts"].items() if name in columns}
    for name in cuts:
        if not can_be_cut(columns[name]) and engine.fetch("data/any_value", source=source.table, column=name):
            raise InputError(f"The column {name!r} held numbers or dates when the rules were mined, but is text now.")
    return {"cuts": {name: cuts[name] for name in cuts if can_be_cut(columns[name])}, "columns": columns}

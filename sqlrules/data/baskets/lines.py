"""Turns a source of known shape into basket lines."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlrules.context import Context
from sqlrules.data.baskets import flags, wide
from sqlrules.data.baskets.options import DEFAULT_BINS, BasketOptions
from sqlrules.data.baskets.ranges import Cuts, can_be_cut, find_cuts, ranges_of
from sqlrules.data.baskets.segments import segment_of
from sqlrules.data.baskets.shapes import Reading, free_columns
from sqlrules.data.baskets.times import time_of
from sqlrules.data.expressions import expression
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import TEXT, Columns, ColumnType
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.sources.opened import Source

_STEPS = "data/baskets"


@dataclass(frozen=True)
class BasketLines:
    lines: Table
    """`basket` and `item`, with `segment` for --by and `value` for --value. Each item is still as it was spelled."""
    spellings: Table
    """For each segment and spelling: its `item`, its `lines`, and its `keyless_lines`, which belong to no basket."""
    keys: list[str]
    """The source's names for the parts of `basket`, a struct if there are several. Empty if rows are numbered."""
    item_type: ColumnType
    recipe: BasketRecipe
    labels: Table | None = None
    """`item` and `label`."""
    ancestors: Table | None = None
    """`item` and `ancestor`, for every level above it."""
    time_type: ColumnType | None = None
    """If the lines have the number `time`, the type of the column that it was made from."""
    has_order: bool = False
    """Whether each basket is a visit or a customer, in a source that says when each line came."""


class Lines(NamedTuple):
    table: Table
    item_type: ColumnType
    recipe: BasketRecipe
    """With what is particular to the shape."""


def long_lines(engine: Engine, source: Source, reading: Reading, options: BasketOptions) -> Lines:
    value = None if options.value is None else expression(engine, source, options.value, "--value")
    if value and not value.kind.is_number:
        raise InputError(f"--value must be a number, but {options.value} is of the type {value.kind}.")
    kind = source.columns[reading.item or ""]
    if options.quantity is not None and not _holds_numbers(engine, source, reading.quantity or ""):
        raise InputError(f"--quantity must be a number, and the column {reading.quantity!r} holds none.")
    quantity = {reading.quantity: source.columns[reading.quantity]} if reading.quantity else {}
    identity = _identity(engine, source, reading, options)
    lines = engine.view(
        "lines", f"{_STEPS}/long", column=reading.item, kind=kind, value=value, quantity=quantity, **identity
    )
    return Lines(lines, _item_type(kind), BasketRecipe())


def row_lines(
    context: Context,
    source: Source,
    reading: Reading,
    options: BasketOptions,
    values: list[flags.Values],
    earlier_cuts: Mapping[str, Cuts] | None,
) -> Lines:
    """For shapes in which a row is a basket. `values` describes the flags."""
    engine, recipe = context.engine, BasketRecipe()
    for flag, given in (("--value", options.value), ("--quantity", None if reading.quantity else options.quantity)):
        if given is not None:
            raise OptionError(
                f"{flag} needs a row for each line of a basket (--shape long), not --shape {reading.shape}."
            )
    free = free_columns(source.columns, options)
    columns = {name: kind for name, kind in free.items() if name not in reading.basket + reading.ignore}
    if not (reading.item or columns) or (reading.shape == "flags" and not values):
        raise InputError("No column is left to hold the items.")
    step, kind = reading.shape, TEXT
    if reading.shape == "wide":
        particular, kind = _wide(source, columns, reading)
    elif reading.item:
        step, (particular, kind) = "list", _list(context, source, reading.item, options.item_separator)
        # A guessed comma is not kept for new data, since any other mark that shows there outranks it.
        mark = options.item_separator or (particular["mark"] if particular["mark"] != "," else None)
        recipe = replace(recipe, list_was_text=particular["mark"] is not None, item_separator=mark)
    elif reading.shape == "flags":
        if source.has_empty_rows and not reading.basket and flags.absence_is_blank(values):
            context.notice(
                "Left out the empty rows. If they are baskets with no item, give each row an id to count them."
            )
        particular, recipe = {"groups": flags.choose_groups(values, options.true)}, replace(recipe, columns=columns)
    else:
        cuts = _cuts(engine, source, columns, options, earlier_cuts)
        ranges = {name: ranges_of(cuts[name], columns[name]) for name in cuts}
        particular, recipe = {"columns": columns, "ranges": ranges}, replace(recipe, columns=columns, cuts=cuts)
    # Numbering rows keeps a scan to one thread, and most flags are false: both are better done once.
    make = engine.view if reading.basket and step != "flags" else engine.create
    identity = _identity(engine, source, reading, options)
    baskets = make("row_baskets", f"{_STEPS}/{step}", **particular, **identity)
    lines = engine.view(
        "lines",
        f"{_STEPS}/unnested",
        baskets=baskets,
        kind=kind,
        by=identity["by"],
        time=identity["time"],
        has_quantity=bool(reading.quantity),
    )
    return Lines(lines, _item_type(kind), recipe)


def _holds_numbers(engine: Engine, source: Source, name: str) -> bool:
    """An empty column will do: a small file may have no quantities at all."""
    kind = source.columns[name]
    if not kind.is_text:
        return kind.is_number
    return bool(engine.fetch_one(f"{_STEPS}/holds_numbers", source=source.table, column=name, kind=kind)[0])


def _identity(engine: Engine, source: Source, reading: Reading, options: BasketOptions) -> dict[str, Any]:
    """The values with which a template tells the source's baskets apart."""
    keys = {name: source.columns[name] for name in reading.basket}
    by, time = segment_of(engine, source, options), time_of(engine, source, options)
    return {"source": source.table, "keys": keys, "by": by, "time": time}


def _item_type(kind: ColumnType) -> ColumnType:
    if kind.is_nested:
        raise InputError(f"An item must be a single value, not of the type {kind}. Pick that value with --item.")
    return TEXT if kind.is_text else kind


def _list(context: Context, source: Source, column: str, mark: str | None) -> tuple[dict[str, Any], ColumnType]:
    kind = source.columns[column]
    if kind.is_list:
        return {"column": column, "mark": None}, kind.element
    if kind != TEXT:
        raise InputError(f"--shape list needs a column of lists or of text, but {column!r} is of the type {kind}.")
    if mark is None:
        [mark] = context.engine.fetch_one(f"{_STEPS}/list_mark", source=source.table, column=column)
        if mark:
            context.guess(item_separator=mark)
    return {"column": column, "mark": mark or ","}, kind


def _wide(source: Source, columns: Columns, reading: Reading) -> tuple[dict[str, Any], ColumnType]:
    """Without numbered columns, every free column holds items."""
    numbered = wide.item_columns(columns, reading.item)
    columns = {name: source.columns[name] for name in numbered.values()} or columns
    amounts = wide.quantity_columns(source.columns, reading.quantity) if reading.quantity else {}
    quantities = [(amounts.get(number), source.columns.get(amounts.get(number, ""))) for number in numbered if amounts]
    kinds = set(columns.values())
    return {"columns": columns, "as_text": len(kinds) > 1, "quantities": quantities}, TEXT if len(
        kinds
    ) > 1 else kinds.pop()


def _cuts(
    engine: Engine, source: Source, columns: Columns, options: BasketOptions, earlier: Mapping[str, Cuts] | None
) -> dict[str, Cuts]:
    if earlier is None or options.bins:
        return find_cuts(engine, source.table, columns, options.bins or DEFAULT_BINS)
    cuts = {name: cuts for name, cuts in earlier.items() if name in columns}
    for name in cuts:
        if not can_be_cut(columns[name]) and engine.fetch("data/any_value", source=source.table, column=name):
            raise InputError(f"The column {name!r} held numbers or dates when the rules were mined, but is text now.")
    return {name: cuts[name] for name in cuts if can_be_cut(columns[name])}

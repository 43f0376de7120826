"""Reads a source as the lines of sequences: basket lines whose basket is a sequence, each with its time."""

from dataclasses import replace

from sqlrules.context import Context
from sqlrules.data.baskets.items import with_lines
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.baskets.read import open_baskets, read_opened
from sqlrules.data.baskets.times import date_columns
from sqlrules.data.cell_types import Convertible, typed
from sqlrules.data.expressions import is_expression, with_column
from sqlrules.errors import InputError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, match_column, mentioned
from sqlrules.sources.opened import Source
from sqlrules.text import counted, listed

_STEPS = "data/sequences"
_TIMES = (vocabulary.DATE, vocabulary.TIME)


def read_sequences(context: Context, options: BasketOptions) -> BasketLines:
    """The options' `basket` names the columns of a sequence."""
    source = open_baskets(context, options, keeps_order=True)
    if source.is_text and source.table.rows == 0:
        raise InputError(f"{context.source} has column names, but no rows.")
    if column := _list_column(source, options):
        source, options = _as_steps(context, source, options, column)
    else:
        source, options = _with_parts(context, source, options)
    return _in_order(context, read_opened(context, source, replace(options, shape="long"), None), options)


def _list_column(source: Source, options: BasketOptions) -> str | None:
    """The column in which each row has a whole sequence, if there is one."""
    names = list(filter(None, [match_column(source.columns, options.item)])) if options.item else source.columns
    lists = [name for name in names if source.columns[name].is_list]
    return lists[0] if len(lists) == 1 else None


def _as_steps(context: Context, source: Source, options: BasketOptions, column: str) -> tuple[Source, BasketOptions]:
    """A row for each item. Beside a time, a list is one step. Otherwise its elements are steps, or lists of items."""
    engine, kind = context.engine, source.columns[column]
    keys = [find_column(source.columns, name, "--sequence") for name in options.basket]
    others = [name for name in source.columns if name != column]
    has_owner = vocabulary.named(others, vocabulary.VISIT, vocabulary.SHOPPER) or keys
    if options.time or (has_owner and (date_columns(context, source) or vocabulary.named(others, *_TIMES))):
        source, options = _with_parts(context, source, replace(options, item=column))
        keys = list(options.basket)
    rows = source.table
    if not keys:
        # Numbers must be the same in every scan, so they are stored.
        rows = engine.create("numbered_rows", f"{_STEPS}/numbered", source=rows)
    others = [name for name in engine.columns(rows) if name != column]
    values = {"source": rows, "column": column, "others": others, "is_nested": kind.element.is_list}
    table = engine.view("steps", f"{_STEPS}/steps", **values)
    source = replace(source, table=table, columns=engine.columns(table), is_lines=False)
    keys, time = keys or ["sequence_number"], options.time or "step_number"
    return source, replace(options, basket=keys, time=time, item=column, keep_blanks=True)


def _with_parts(context: Context, source: Source, options: BasketOptions) -> tuple[Source, BasketOptions]:
    """Settle which columns are the sequence, the time and, where a basket's names would not tell, the item."""
    keys = [find_column(source.columns, name, "--sequence") for name in options.basket] or _sequence_key(
        context, source
    )
    free = [name for name in source.columns if name not in keys and name != match_column(source.columns, options.item)]
    time = options.time or _time(context, source, free)
    if is_expression(source, time):
        inputs = mentioned(source.columns, time)
        source, _ = with_column(
            context.engine, typed(context, source, options, Convertible(inputs, inputs)).source, time, "--time"
        )
    item = options.item
    if item is None and not vocabulary.named(free, vocabulary.ITEM):
        item = next(iter(vocabulary.named([name for name in free if name != time], vocabulary.EVENT)), None)
        context.guess(**({"item": item} if item else {}))
    return source, replace(options, basket=keys, time=time, item=item)


def _sequence_key(context: Context, source: Source) -> list[str]:
    """A visit, or else a customer."""
    names = vocabulary.named(source.columns, vocabulary.VISIT) or vocabulary.named(source.columns, vocabulary.SHOPPER)
    if len(names) != 1:
        choices = f"Choose one: {listed(names)}" if names else f"The columns are: {listed(source.columns, 30)}"
        raise InputError(
            f"Cannot tell whose lines make a sequence. Name the visit or customer in --sequence. {choices}."
        )
    context.guess(sequence=names)
    return names


def _time(context: Context, source: Source, free: list[str]) -> str:
    dates = [name for name in date_columns(context, source) if name in free]
    named = [name for name in vocabulary.named(free, *_TIMES) if name not in dates]
    clocks = [name for name in named if _is_time_of_day(context, source, name)]
    choices = vocabulary.named(dates, *_TIMES) or dates or named
    if len(choices) != 1:
        hint = f"Choose one: {listed(choices)}" if choices else f"The columns are: {listed(source.columns, 30)}"
        raise InputError(f"Cannot tell what orders the lines. Name a column of dates or numbers in --time. {hint}.")
    time = choices[0]
    if len(clocks) == 1:
        time = context.engine.render(f"{_STEPS}/date_and_time", date=dates and time, clock=clocks[0])
    context.guess(time=str(time))
    return str(time)


def _is_time_of_day(context: Context, source: Source, name: str) -> bool:
    kind = source.columns[name]
    if not kind.is_text or context.is_on_spark:
        return kind.family == "time"
    return bool(context.engine.fetch_one(f"{_STEPS}/is_time_of_day", source=source.table, column=name)[0])


def _in_order(context: Context, lines: BasketLines, options: BasketOptions) -> BasketLines:
    """Without the lines that have no time, and those that return an item which was bought more often."""
    engine, has_quantity = context.engine, "quantity" in context.engine.columns(lines.lines)
    timeless, returns = engine.fetch_one(f"{_STEPS}/unfit_lines", lines=lines.lines, has_quantity=has_quantity)
    if timeless:
        context.notice(f"Left out {counted(timeless, 'line')} with no {options.time}.")
    if returns:
        context.notice(
            f"Left out {counted(returns, 'line')} whose {lines.recipe.quantity} is zero or less, as returns."
        )
    if not timeless and not returns:
        return lines
    kept = engine.view("timed_lines", f"{_STEPS}/fit_lines", lines=lines.lines, has_quantity=has_quantity)
    return with_lines(engine, lines, kept, options.by is not None)

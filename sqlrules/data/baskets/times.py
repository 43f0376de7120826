"""Finds the column that says when each line was bought."""

from sqlrules.context import Context
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.options import PERIODS, BasketOptions
from sqlrules.data.cell_types import written_dates
from sqlrules.data.expressions import Expression, why_no_dates
from sqlrules.engine.base import Engine
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, named_column
from sqlrules.sources.opened import Source
from sqlrules.text import listed


def time_column(context: Context, source: Source, options: BasketOptions) -> str | None:
    """The column for a period in --by, or for a command that uses the time. An empty --time asks for none."""
    by = options.by or ""
    is_period = by.lower() in PERIODS
    if options.time:
        if not is_period and not options.uses_time:
            raise OptionError(f"--time goes with --by and one of: {', '.join(PERIODS)}.")
        return find_column(source.columns, options.time, "--time")
    if (is_period and named_column(source.columns, by)) or not (is_period or options.uses_time):
        return None
    dates = date_columns(context, source)
    if is_period:
        dates = dates or vocabulary.named(source.columns, vocabulary.DATE)
        if len(dates) != 1:
            choices = f"Choose one: {listed(dates, 30)}" if dates else f"The columns are: {listed(source.columns, 30)}"
            raise InputError(f"--by {by} needs one column of dates, named in --time. {choices}.")
    elif not dates or options.time == "":
        return None
    [time, *_] = vocabulary.named(dates, vocabulary.DATE) or dates
    context.guess(time=time)
    return time


def time_of(engine: Engine, source: Source, options: BasketOptions) -> Expression | None:
    """Each line's time as a number, which is microseconds for a date. Its `kind` is the type of the column."""
    if not (options.uses_time and options.time):
        return None
    kind = source.columns[options.time]
    if not (kind.is_date or kind.is_number or kind.family == "time"):
        why = why_no_dates(engine, source, options.time)
        way_out = "" if options.needs_time else " To go without a time, give --time ''."
        raise InputError(f"--time needs dates or numbers. {why}{way_out}")
    return Expression(engine.render("data/baskets/moment", column=options.time, kind=kind), kind)


def date_columns(context: Context, source: Source) -> list[str]:
    written = written_dates(context, source, source.columns)
    dates = [name for name, kind in source.columns.items() if kind.is_date or name in written]
    if len(dates) < 2:
        return dates
    # The dates of payment and delivery are blank for some orders.
    counts = Evidence(context.engine, source).counts([name] for name in dates)
    return [name for name, count in zip(dates, counts, strict=True) if count.filled == count.rows] or dates

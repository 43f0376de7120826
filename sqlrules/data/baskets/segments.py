"""Works out each line's segment from --by: a column, an expression, or a period such as `month`."""

from sqlrules.context import Context
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.options import PERIODS, BasketOptions
from sqlrules.data.cell_types import written_dates
from sqlrules.data.expressions import Expression, expression, why_no_dates
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import TEXT, ColumnType
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, named_column
from sqlrules.sources.opened import Source
from sqlrules.text import listed


def time_column(context: Context, source: Source, options: BasketOptions) -> str | None:
    """The column whose dates --by cuts into periods, if it names a period."""
    by = options.by or ""
    if options.time is not None:
        if by.lower() not in PERIODS:
            raise OptionError(f"--time goes with --by and one of: {', '.join(PERIODS)}.")
        return find_column(source.columns, options.time, "--time")
    if by.lower() not in PERIODS or named_column(source.columns, by):
        return None
    written = written_dates(context, source, source.columns)
    dates = [name for name, kind in source.columns.items() if kind.is_date or name in written]
    dates = dates or vocabulary.named(source.columns, vocabulary.DATE)
    if len(dates) > 1:
        # The dates of payment and delivery are blank for some orders.
        counts = dict(zip(dates, Evidence(context.engine, source).counts([name] for name in dates), strict=True))
        dates = [name for name in dates if counts[name].filled == counts[name].rows] or dates
    if len(dates) != 1:
        choices = f"Choose one: {listed(dates, 30)}" if dates else f"The columns are: {listed(source.columns, 30)}"
        raise InputError(f"--by {by} needs one column of dates, named in --time. {choices}.")
    context.guess(time=dates[0])
    return dates[0]


def segment_of(engine: Engine, source: Source, options: BasketOptions) -> Expression | None:
    if options.by is None:
        return None
    if options.time is None:
        found = expression(engine, source, options.by, "--by")
        if found.kind.is_nested:
            raise OptionError("--by must be a single value. To segment by two, join them: --by \"concat(a, ' ', b)\".")
        return found
    period, kind = options.by.lower(), source.columns[options.time]
    if not kind.is_date:
        raise InputError(f"--by {period} needs dates. {why_no_dates(engine, source, options.time)}")
    sql = engine.render("data/baskets/period", period=period, column=options.time, kind=kind)
    return Expression(sql, TEXT if period == "weekday" else ColumnType("DATE"))

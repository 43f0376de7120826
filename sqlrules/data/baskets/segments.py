"""Works out each line's segment from --by: a column, an expression, or a period such as `month`."""

from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.expressions import Expression, expression, why_no_dates
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import TEXT, ColumnType
from sqlrules.errors import InputError, OptionError
from sqlrules.sources.opened import Source


def segment_of(engine: Engine, source: Source, options: BasketOptions) -> Expression | None:
    if options.by is None:
        return None
    if not (options.period and options.time):
        found = expression(engine, source, options.by, "--by")
        if found.kind.is_nested:
            raise OptionError("--by must be a single value. To segment by two, join them: --by \"concat(a, ' ', b)\".")
        return found
    period, kind = options.period, source.columns[options.time]
    if not kind.is_date:
        raise InputError(f"--by {period} needs dates. {why_no_dates(engine, source, options.time)}")
    sql = engine.render("data/baskets/period", period=period, column=options.time, kind=kind)
    return Expression(sql, TEXT if period == "weekday" else ColumnType("DATE"))

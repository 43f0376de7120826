"""Tells the user about lines that are returns or cancellations."""

from sqlrules.context import Context
from sqlrules.data.lines import basket_identity
from sqlrules.data.options import BasketOptions
from sqlrules.data.shapes import Reading
from sqlrules.sources.columns import is_number
from sqlrules.sources.opened import Source
from sqlrules.text import as_flags, counted


def notice_returns(context: Context, source: Source, options: BasketOptions, reading: Reading, quantity: str) -> None:
    if not is_number(source.columns[quantity]):
        return
    [lines] = context.engine.fetch_one("data/unsold_lines", source=source.table, column=quantity)
    if not lines:
        return
    identity = basket_identity(context.engine, source, reading, options)
    baskets, sales = context.engine.fetch_one("data/unsold", column=quantity, **identity)
    name = quantity if quantity.isidentifier() else context.engine.dialect.identifier(quantity)
    where = f"({options.where}) and {name} > 0" if options.where else f"{name} > 0"
    share = f" Of {counted(baskets, 'basket')}, only {sales or 0:,} hold one above zero." if sales != baskets else ""
    context.notice(
        f"{quantity} is zero or less in {counted(lines, 'line')}, as for returns, and these count as bought.{share} "
        f"To leave them out, add {as_flags({'where': where})}"
    )

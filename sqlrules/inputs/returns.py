"""Tells the user about lines that are returns or cancellations."""

from sqlrules.inputs.columns import is_number
from sqlrules.inputs.lines import basket_identity
from sqlrules.inputs.opened import Source
from sqlrules.inputs.options import BasketOptions
from sqlrules.inputs.shapes import Reading
from sqlrules.results.run import Run
from sqlrules.text import as_flags, counted


def notice_returns(run: Run, source: Source, options: BasketOptions, reading: Reading, quantity: str) -> None:
    if not is_number(source.columns[quantity]):
        return
    [lines] = run.engine.fetch_one("inputs/unsold_lines", source=source.table, column=quantity)
    if not lines:
        return
    identity = basket_identity(run.engine, source, reading, options)
    baskets, sales = run.engine.fetch_one("inputs/unsold", column=quantity, **identity)
    name = quantity if quantity.isidentifier() else run.engine.dialect.identifier(quantity)
    where = f"({options.where}) and {name} > 0" if options.where else f"{name} > 0"
    share = f" Of {counted(baskets, 'basket')}, only {sales or 0:,} hold one above zero." if sales != baskets else ""
    run.notice(
        f"{quantity} is zero or less in {counted(lines, 'line')}, as for returns, and these count as bought.{share} "
        f"To leave them out, add {as_flags({'where': where})}"
    )

"""Lists a result table as it is, for the results that need no wording of their own."""

from collections.abc import Sequence
from typing import Any

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.commands.shared.rule_listing import row_limit
from sqlrules.display import Column, Grid
from sqlrules.errors import OptionError
from sqlrules.reporting.association import highlights
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.store.result import Result
from sqlrules.text import listed


def list_table(
    result: Result,
    name: str,
    options: ShowOptions,
    order: Sequence[str],
    shown: Sequence[str],
    hidden: Sequence[str] = (),
    items: Sequence[str] = (),
) -> Grid:
    """A table for people has the columns that are `shown`, and CSV or JSON all but the `hidden` ones.

    `order` names the columns to sort by, lowest first. `items` are those in which --with looks.
    """
    table, types = result.tables[name], result.engine.columns(result.tables[name])
    measures = [column for column, kind in types.items() if kind.is_number and column not in (*items, "segment")]
    if options.sort is not None and options.sort.lower() not in measures:
        raise OptionError(f"--sort must be one of {listed(measures, most=30)}, not {options.sort!r}.")
    if options.with_ and not items:
        raise OptionError(f"--with picks items, and {name} has none.")
    names = [each for each in (shown if options.format == "table" else types) if each in types and each not in hidden]
    pages = pages_of(
        result.engine,
        "reporting/plain_listing",
        row_limit(options),
        table=table,
        names=names,
        measure=options.sort and options.sort.lower(),
        ascending=options.ascending,
        columns=[column for column in order if column in types],
        wanted=highlights.items_named(result, options.with_),
        item_types={column: types[column] for column in items},
    )
    rows = ([row[: len(names)] for row in page] for page in pages)
    if options.format != "table":
        return PagedGrid(list(map(Column, names)), [], pages=rows)
    columns = [Column(each.removesuffix("_label"), _number if each in measures else None) for each in names]
    return Grid(columns, [row for page in rows for row in page])


def _number(value: Any) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"

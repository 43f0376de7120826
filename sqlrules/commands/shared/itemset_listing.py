"""Lists the itemsets of a result that has no rules."""

from collections.abc import Iterator, Sequence

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.commands.shared.rule_listing import MEASURES, row_limit
from sqlrules.display import COUNT, Column, Grid
from sqlrules.engine.base import Row
from sqlrules.errors import OptionError
from sqlrules.reporting.association import highlights
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.store.result import Result


def list_itemsets(result: Result, options: ShowOptions) -> Grid:
    if options.sort not in (None, "count", "support"):
        raise OptionError("This result has itemsets but no rules, so --sort can only be count or support.")
    chosen = row_limit(options), highlights.items_named(result, options.with_), options.ascending
    if options.format == "table":
        return itemsets_grid(result, *chosen)
    columns = [Column(name) for name in result.engine.columns(result.tables["itemsets"])]
    return PagedGrid(columns, [], pages=([row[:-1] for row in page] for page in _pages(result, *chosen)))


def itemsets_grid(
    result: Result, limit: int | None, wanted: Sequence[str] = (), ascending: bool = False, title: str = ""
) -> Grid:
    rows = [row for page in _pages(result, limit, wanted, ascending) for row in page]
    formats = {"size": COUNT} | MEASURES
    columns = [Column(name, formats.get(name)) for name in result.engine.columns(result.tables["itemsets"])]
    labels = highlights.labels_of(result, [name for row in rows for name in row[-1]])
    cells = [
        [*segment, " + ".join(labels.get(name, name) for name in names), size, count, share]
        for *segment, _, size, count, share, names in rows
    ]
    return Grid(columns, cells, title)


def _pages(result: Result, limit: int | None, wanted: Sequence[str], ascending: bool) -> Iterator[list[Row]]:
    """Each row ends with its items as text."""
    values = {"itemsets": result.tables["itemsets"], "segmented": "segments" in result.tables}
    return pages_of(
        result.engine, "reporting/association/itemsets", limit, wanted=wanted, ascending=ascending, **values
    )

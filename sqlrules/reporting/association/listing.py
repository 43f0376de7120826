"""Lists any number of rows in order, with only a page of them in Python at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlrules.display import Grid
from sqlrules.engine.base import Engine, Row

_PAGE_ROWS = 20_000


@dataclass(frozen=True)
class PagedGrid(Grid):
    """For CSV and JSON. Its rows are read as it is printed, so it can be printed once."""

    pages: Iterable[Sequence[Sequence[Any]]] = ()

    def csv(self) -> str:
        header = Grid(self.columns, []).csv()
        return "".join([header, *(Grid(self.columns, page).csv()[len(header) :] for page in self.pages)])

    def json(self) -> str:
        objects = ", ".join(Grid(self.columns, page).json()[1:-1] for page in self.pages if page)
        return f"[{objects}]"


def pages_of(engine: Engine, template: str, limit: int | None, **values: object) -> Iterator[list[Row]]:
    """The rows of a template that ends in `summary/in_order.sql`."""
    if limit and limit <= _PAGE_ROWS:
        yield engine.fetch(template, limit=limit, is_numbered=False, **values)
        return
    with engine.tidied():
        rows = engine.create("listed", template, limit=limit, is_numbered=True, **values)
        for first in range(1, rows.rows + 1, _PAGE_ROWS):
            yield engine.fetch("reporting/association/page", rows=rows, first=first, last=first + _PAGE_ROWS - 1)

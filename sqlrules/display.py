"""Summaries as paragraphs and grids, which print as text in a terminal and as HTML in a notebook."""

import csv
import html
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

lazy from rich.cells import cell_len

from sqlrules.text import printable, to_json

# A spreadsheet would run text that starts like a formula. In many countries a semicolon starts a new cell.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])")


@dataclass(frozen=True)
class Column:
    name: str
    format: Callable[[Any], str] | None = None
    """How a number is shown. A column without one is text, and aligned left."""

    def cell(self, value: Any) -> str:
        return (
            ""
            if value is None
            else printable(self.format(value) if self.format else _joined(value) if isinstance(value, list) else value)
        )


COUNT, PERCENT, RATIO = "{:,}".format, "{:.1%}".format, "{:,.2f}".format


class Printed(str):
    """Text that a REPL shows as it would be printed."""

    grid: Grid | None = None
    """What a notebook shows instead."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        return Summary(self.grid)._repr_html_() if self.grid else None


@dataclass(frozen=True)
class Grid:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    title: str = ""

    def printed(self, form: str) -> Printed:
        printed = Printed({"table": self.text, "csv": self.csv, "json": self.json}[form]())
        if form == "table":
            printed.grid = self
        return printed

    def text(self) -> str:
        """Rich's Table would add 35 ms to every command, and take half a minute for 100,000 rows."""
        lines = [[printable(column.name) for column in self.columns], *self._cells()]
        widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]

        def pad(cell: str, column: Column, width: int) -> str:
            padding = " " * (width - _width(cell))
            return padding + cell if column.format else cell + padding

        body = [("  " + "  ".join(map(pad, line, self.columns, widths, strict=True))).rstrip() for line in lines]
        return "\n".join([printable(self.title), *body] if self.title else body)

    def html(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            sides = ("right" if column.format else "left" for column in self.columns)
            return "".join(
                f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )

        head = row("th", [column.name for column in self.columns])
        body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in self._cells())
        title = f"<p><b>{html.escape(self.title)}</b></p>" if self.title else ""
        return f"{title}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"

    def csv(self) -> str:
        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        writer.writerow(_spreadsheet_cells([column.name for column in self.columns]))
        writer.writerows(zip(*map(_spreadsheet_cells, zip(*self.rows, strict=True)), strict=True))
        return buffer.getvalue().removesuffix("\n")

    def json(self) -> str:
        names = [column.name for column in self.columns]
        return to_json([dict(zip(names, row, strict=True)) for row in self.rows])

    def _cells(self) -> list[list[str]]:
        return [list(map(Column.cell, self.columns, row, strict=True)) for row in self.rows]


class Summary:
    """Paragraphs and grids, in order. Empty paragraphs are left out."""

    def __init__(self, *blocks: str | Grid) -> None:
        self.blocks = [block for block in blocks if block]

    def __repr__(self) -> str:
        return "\n\n".join(block.text() if isinstance(block, Grid) else printable(block) for block in self.blocks)

    def _repr_html_(self) -> str:
        blocks = (block.html() if isinstance(block, Grid) else f"<p>{html.escape(block)}</p>" for block in self.blocks)
        # The classes keep a notebook from reading the dollar signs in users' text as formulas.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _width(cell: str) -> int:
    """The columns that a cell takes in a terminal. Most tables are measured without importing Rich."""
    if cell.replace("→", "").isascii():
        return len(cell)
    return cell_len(cell)


def _joined(items: list[Any]) -> str:
    """A list of items, or the steps of a sequence."""
    return " → ".join(map(_joined, items)) if items and isinstance(items[0], list) else " + ".join(map(str, items))


def _spreadsheet_cells(values: Sequence[Any]) -> Sequence[Any]:
    """It takes a whole column, so that numbers are passed over at once and each text is made safe only once."""
    if not any(issubclass(kind, str | list) for kind in set(map(type, values))):
        return values
    cells = [_joined(value) if isinstance(value, list) else value for value in values]
    texts = {cell for cell in cells if isinstance(cell, str)}
    safe = {text: printable(_FORMULA_START.sub("'", text)) for text in texts}
    return [safe[cell] if isinstance(cell, str) else cell for cell in cells]

"""Copies a sheet as CSV, so that titles, blank rows and types are found just as in a text file."""

from pathlib import Path
from typing import Any

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.errors import InputError, MissingExtraError
from sqlrules.sources.columns import match_column
from sqlrules.text import listed


def copy_sheet(engine: DuckDBEngine, path: Path, wanted: str | None, copy: Path) -> dict[str, Any]:
    """Write the copy, and give what was guessed. Without `wanted`, the sheet is the one with the most rows."""
    try:
        import fastexcel
    except ImportError:
        raise MissingExtraError("excel", f"Reading {path}") from None
    try:
        book = fastexcel.read_excel(path.absolute())
        names = book.sheet_names if wanted is None else [_find_sheet(path, book.sheet_names, str(wanted))]
        # As text, since a column's type would be judged by its first rows alone.
        sheets = (book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in names)
        sheet = max(sheets, key=lambda sheet: (sheet.visible == "visible", sheet.height))
        cells = sheet.to_arrow()
    except fastexcel.FastExcelError as problem:
        raise InputError(f"Cannot read {path} as a workbook. {str(problem).splitlines()[0]}") from problem
    copy.touch()
    if cells.num_columns:
        engine.fetch("sources/write_sheet", cells=engine.register("sheet", cells), file=str(copy))
    return {"sheet": sheet.name} if len(names) > 1 else {}


def _find_sheet(path: Path, names: list[str], wanted: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    found = match_column(names, wanted) or numbered.get(wanted)
    if found is None:
        raise InputError(f"--sheet: {path} has no sheet {wanted!r}. Its sheets are: {listed(names, 30)}.")
    return found

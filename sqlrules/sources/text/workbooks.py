"""Copies a sheet as CSV, so that titles, blank rows and types are found just as in a text file."""

import csv
import datetime
import io
from dataclasses import replace
from typing import Any

from sqlrules.errors import InputError, MissingExtraError
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.opened import Source
from sqlrules.sources.text.copies import SAMPLE_LINES, TextFile, file_by_file
from sqlrules.sources.text.formulas import uncomputed_cell
from sqlrules.sources.text.layout import Layout
from sqlrules.sources.text.plain import layout_of, read_as
from sqlrules.text import listed

Rows = list[list[Any]]


@file_by_file
def read(file: TextFile) -> Source | None:
    file.options = replace(file.options, separator=",")
    sheet = _open_sheet(file)
    if cell := uncomputed_cell(file.original, sheet.name):
        raise InputError(
            f"{file.name} has no values for its formulas, such as that in {cell} of the sheet {sheet.name!r}. "
            "Open it in a spreadsheet program and save it, so that they are computed."
        )
    rows = sheet.to_python(skip_empty_area=False)
    layout = layout_of(file, _first_lines(rows))
    if layout is None:
        return None
    merged = [] if file.options.keep_blanks else _fill_merged_cells(file, sheet, rows, layout)
    with file.copy.open("w", encoding="utf-8", newline="") as copy:
        _write(rows, copy)
    return replace(read_as(file, layout), decimal="point", merged_columns=merged)


def _open_sheet(file: TextFile) -> Any:
    """Unless one is named, the sheet with most of the columns that options name, and then with the most rows."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
    except ImportError:
        raise MissingExtraError("excel", f"Reading {file.name}") from None
    try:
        with CalamineWorkbook.from_path(file.original) as book:
            visible = {
                sheet.name: sheet.visible == SheetVisibleEnum.Visible
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            }
            names = list(visible) if file.options.sheet is None else [_find_sheet(file, book.sheet_names)]
            has_merges = file.name.suffix.lower() != ".ods"
            sheets = (book.get_sheet_by_name(name, load_merged_cells=has_merges) for name in names)
            if len(names) == 1:
                return next(sheets)
            sheet = max(sheets, key=lambda sheet: (visible[sheet.name], _named_columns(file, sheet), sheet.height))
    except (CalamineError, ValueError) as problem:
        raise InputError(f"Cannot read {file.name} as a workbook. {problem}") from problem
    file.guesses["sheet"] = sheet.name
    return sheet


def _find_sheet(file: TextFile, names: list[str]) -> str:
    wanted, numbered = str(file.options.sheet), {str(number): name for number, name in enumerate(names, 1)}
    found = match_column(names, wanted) or numbered.get(wanted)
    if found is None:
        raise InputError(f"--sheet: {file.name} has no sheet {wanted!r}. Its sheets are: {listed(names, 30)}.")
    return found


def _named_columns(file: TextFile, sheet: Any) -> int:
    if not file.request.columns:
        return 0
    layout = layout_of(file, _first_lines(sheet.to_python(skip_empty_area=False, nrows=SAMPLE_LINES)))
    return sum(bool(layout and mentioned(filter(None, layout.names), given)) for given in file.request.columns)


def _fill_merged_cells(file: TextFile, sheet: Any, rows: Rows, layout: Layout) -> list[str]:
    """Give the value of each merged cell below the header to every row that it spans, and name those columns."""
    if not layout.names or file.name.suffix.lower() == ".ods":
        return []
    # A cell can hold a line break, so the lines above the data are counted as rows again.
    first_row = len(list(csv.reader(_first_lines(rows)[: layout.lines_above_data])))
    places = set()
    for (top, place), (bottom, _) in sheet.merged_cell_ranges:
        if first_row <= top < min(bottom, len(rows) - 1) and place < len(rows[top]) and rows[top][place] != "":
            places.add(place)
            for row in rows[top : bottom + 1]:
                row[place] = rows[top][place]
    return [name for place, name in enumerate(layout.names) if name and place in places]


def _first_lines(rows: Rows) -> list[str]:
    _write(rows[:SAMPLE_LINES], text := io.StringIO())
    return io.StringIO(text.getvalue()).readlines()


def _write(rows: Rows, out: io.TextIOBase) -> None:
    csv.writer(out, lineterminator="\n").writerows(map(_as_text, row) for row in rows)


def _as_text(value: object) -> str:
    """A duration is its number of days, which is what the cell holds."""
    match value:
        case str():
            return value.replace("\r\n", "\n").replace("\r", "\n")
        case float():
            return repr(value).removesuffix(".0")
        case bool():
            return str(value).lower()
        case datetime.timedelta():
            return _as_text(value / datetime.timedelta(days=1))
    return str(value)

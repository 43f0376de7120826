"""Gives the columns of a text file their types. Every cell counts, and a column changes only if all of them fit."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple
from unicodedata import category

from sqlrules.context import Context
from sqlrules.errors import InputError
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.text import listed

MISSING = (
    *("na", "n/a", "n.a.", "nan", "null", "none", "<na>", "nat", "\\n", "?", "-", "--", "."),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
"""In a column of numbers or dates, these mean no value. In a column of text they are text."""

_SAMPLE_ROWS = 1000
_NUMBERS = {"integer", "whole", "phone?", "point", "comma", "point?", "comma?"}
_DATES = {"date", "dmy", "mdy", "dmy?", "dotted?"}
_DATE_FORMATS = {
    order: [f"{day} {year}" for day in (digits, "%d %b", "%d %B", "%b %d", "%B %d") for year in ("%y", "%Y")]
    for order, digits in (("dmy", "%d %m"), ("mdy", "%m %d"))
}


class Cells(NamedTuple):
    """The cells of one column that are spelled in one way. `sql/inputs/spellings.sql` names the ways."""

    number: int
    example: str
    units: list[str]
    is_bare: bool
    has_fraction: bool


@dataclass
class Conversion:
    type: str
    convention: str = ""
    """The decimal mark, or the order of a date. Empty if a plain cast will do."""
    may_be_nan: bool = False


Spelled = dict[str, Cells]


@dataclass(frozen=True)
class Convertible:
    """The columns that may change their type, if their cells allow."""

    numbers: Collection[str] = ()
    dates: Collection[str] = ()
    codes: Collection[str] = ()
    """These become numbers only if that changes no cell's text, so `007` and `1.10` stay as they are."""
    categories: Collection[str] = ()
    """These stay text if two of their cells would become one number, as `250.1` and `250.10` would."""
    expected: Collection[str] = ()
    """These were no text in a stored run. So here, one that holds only `NA` has no values."""
    unused: Collection[str] = ()
    """If one of these can be read in two ways, it stays text."""


def typed(context: Context, source: Source, options: SourceOptions, convertible: Convertible) -> Source:
    numbers, dates, codes = convertible.numbers, convertible.dates, convertible.codes
    wanted = [name for name in source.columns if name in numbers or name in dates or name in codes]
    if source.separator is None or not wanted:
        return source
    if not 0 <= source.table.rows <= 10 * _SAMPLE_ROWS:
        sample = _spellings(context, source, wanted, _SAMPLE_ROWS)
        wanted = [name for name in wanted if not _is_plainly_text(sample[name])]
    columns = _spellings(context, source, wanted, None) if wanted else {}
    guesses = dict(source.guesses)

    def conversion_of(name: str, cells: Spelled) -> Conversion | None:
        ways, may_be_number = cells.keys() - {"missing"}, name in numbers and name not in codes
        if name in codes and cells.keys() == {"integer"}:
            return Conversion("bigint")
        if name in convertible.expected and not ways:
            return Conversion("double", may_be_nan=True)
        if may_be_number and _are_numbers(cells):
            would_merge = name in convertible.categories and _has_equal_numbers(context, source, name)
            return None if would_merge else _number(name, columns, source, options, guesses)
        if name in dates and ways and ways <= _DATES and not ways >= {"dmy", "mdy"}:
            return _date(name, columns, options, guesses)
        if may_be_number and (odd := _odd_one_out(cells)):
            context.notice(f"The column {name!r} is read as text, because of {odd}.")
        return None

    conversions = {}
    for name, cells in columns.items():
        try:
            if found := conversion_of(name, cells):
                conversions[name] = found
        except InputError:
            if name not in convertible.unused:
                raise
    if not conversions:
        return source
    values = {"source": source.table, "columns": source.columns, "conversions": conversions, "formats": _DATE_FORMATS}
    if any(conversion.convention for conversion in conversions.values()):
        # Dates and decorated numbers are too slow to parse on every scan.
        with context.engine.tuned(preserve_insertion_order=True):
            table = context.engine.create("typed", "data/typed", **values)
    else:
        table = context.engine.view("typed", "data/typed", **values)
    types = {name: conversion.type.upper() for name, conversion in conversions.items()}
    return replace(source, table=table, columns=source.columns | types, guesses=guesses)


def _spellings(context: Context, source: Source, names: list[str], rows: int | None) -> dict[str, Spelled]:
    columns: dict[str, Spelled] = defaultdict(dict)
    for place, way, *cells in context.engine.fetch(
        "data/spellings", source=source.table, columns=names, rows=rows, missing=MISSING, formats=_DATE_FORMATS
    ):
        columns[names[place]][way] = Cells(*cells)
    return columns


def _has_equal_numbers(context: Context, source: Source, name: str) -> bool:
    return bool(context.engine.fetch_one("data/equal_numbers", source=source.table, column=name)[0])


def _count(cells: Spelled, ways: Iterable[str]) -> int:
    return sum(cells[way].number for way in ways if way in cells)


def _is_plainly_text(cells: Spelled) -> bool:
    return _count(cells, ["text"]) > _count(cells, _NUMBERS | _DATES)


def _are_numbers(cells: Spelled) -> bool:
    ways = cells.keys() - {"missing"}
    return ways <= _NUMBERS and ways != {"phone?"} and len(_units(cells)) == 1 and not ways >= {"point", "comma"}


def _units(cells: Spelled) -> set[str]:
    """A spreadsheet may show the currency sign on some rows alone."""
    units = {unit for way in cells.keys() & _NUMBERS for unit in cells[way].units}
    return units - {""} if any(category(unit[-1]) == "Sc" for unit in units if unit) else units


def _odd_one_out(cells: Spelled) -> str:
    """What keeps a column from being the numbers or dates that it nearly is."""
    for rivals in (("point", "comma"), ("dmy", "mdy")):
        if "text" not in cells and all(way in cells for way in rivals):
            return "values such as " + " and ".join(repr(cells[way].example) for way in rivals)
    if "text" not in cells and len(units := _units(cells)) > 1:
        return f"numbers in different units: {listed(unit or 'none' for unit in sorted(units))}"
    texts = _count(cells, ["text"])
    fitting = _count(cells, _NUMBERS | _DATES)
    is_rare = texts and fitting >= (3 if texts == 1 else 20 * texts)
    return f"values such as {cells['text'].example!r}" if is_rare else ""


def _settled(name: str, columns: dict[str, Spelled], given: str | None, rivals: set[str], family: set[str]) -> str:
    """Which of two conventions holds: as the column shows, or as given, or as the other columns show."""
    alike = (cells for cells in columns.values() if cells.keys() - {"missing"} <= family)
    shown = rivals & {way for cells in alike for way in cells}
    return min(rivals & columns[name].keys(), default=given or (shown.pop() if len(shown) == 1 else ""))


def _number(
    name: str, columns: dict[str, Spelled], source: Source, options: SourceOptions, guesses: dict[str, object]
) -> Conversion:
    cells = columns[name]
    mark = _settled(name, columns, options.decimal or source.decimal, {"point", "comma"}, _NUMBERS)
    if not mark and ("comma?" in cells or ("point?" in cells and source.separator == ";")):
        example = (cells.get("comma?") or cells["point?"]).example
        raise InputError(
            f"In the column {name!r}, {example!r} may have decimals or thousands. "
            "Say which mark is the decimal one: --decimal point or --decimal comma."
        )
    is_shown, mark = bool(mark), mark or "point"
    has_fraction = f"{mark}?" in cells or (mark in cells and cells[mark].has_fraction)
    is_bare = all(spelled.is_bare for spelled in cells.values()) and (mark == "point" or "point?" not in cells)
    if is_shown and not options.decimal and (mark == "comma" or not is_bare):
        guesses["decimal"] = mark
    return Conversion("double" if has_fraction else "bigint", "" if is_bare else mark, "missing" in cells)


def _date(name: str, columns: dict[str, Spelled], options: SourceOptions, guesses: dict[str, object]) -> Conversion:
    cells = columns[name]
    order = _settled(name, columns, options.date_order, {"dmy", "mdy"}, _DATES)
    if not order and "dmy?" in cells:
        raise InputError(
            f"In the column {name!r}, {cells['dmy?'].example!r} may have the day or the month first. "
            "Say which: --date-order dmy or --date-order mdy."
        )
    order = order or "dmy"
    if cells.keys() - {"date", "missing"} and not options.date_order:
        guesses["date_order"] = order
    return Conversion("timestamp" if any(spelled.has_fraction for spelled in cells.values()) else "date", order)

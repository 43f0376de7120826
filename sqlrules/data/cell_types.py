"""Gives the columns of a text file their types. Every cell counts, not just those of a sample."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from unicodedata import category

from sqlrules.context import Context
from sqlrules.data import missing
from sqlrules.engine.column_types import TEXT, ColumnType
from sqlrules.errors import InputError
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.text import counted, listed

_SAMPLE_ROWS = 1000
_MOST_WORDS = 50
_NUMBERS_PER_STRAY_CELL, _NUMBERS_PER_STRAY_WORD = 3, 5
_NUMBERS = {"integer", "whole", "phone?", "point", "comma", "point?", "comma?"}
_TEXTS = {"word", "text"}
_DATES = {"date", "dmy", "mdy", "dmy?", "dotted?"}
_DATE_FORMATS = {
    order: [f"{day} {year}" for day in (digits, "%d %b", "%d %B", "%b %d", "%B %d") for year in ("%y", "%Y")]
    for order, digits in (("dmy", "%d %m"), ("mdy", "%m %d"))
}


class Cells(NamedTuple):
    """The cells of one column that are spelled in one way. `sql/data/cell_types.sql` names the ways."""

    number: int
    distinct: int
    """Roughly how many of them differ."""
    examples: list[str]
    units: list[str]
    is_bare: bool
    has_fraction: bool
    has_offset: bool

    @property
    def example(self) -> str:
        return self.examples[0]


@dataclass
class Conversion:
    type: str
    convention: str = ""
    """The decimal mark, or the order of a date. Empty if a plain cast will do."""
    has_gaps: bool = False
    """Whether some cells are to become NULL."""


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
    classes: Collection[str] = ()
    """A word among their numbers is a value like any other."""
    instants: Collection[str] = ()
    """Their times are moved by the offset that follows them. In other columns, a time is as it was written."""
    stray_words: Collection[str] = ()
    """A stored run found these among numbers, and took them for missing."""
    declared: Collection[str] = ()
    """These change even in a source that has types, and declares them text."""


class Typed(NamedTuple):
    source: Source
    stray_words: list[str]
    """The words among numbers that were taken for missing, in lower case."""


def typed(context: Context, source: Source, options: SourceOptions, convertible: Convertible) -> Typed:
    numbers, dates, codes = convertible.numbers, convertible.dates, convertible.codes
    texts = [
        name
        for name, kind in source.columns.items()
        if kind == TEXT and (source.is_text or name in convertible.declared)
    ]
    wanted = [name for name in texts if name in numbers or name in dates or name in codes]
    if not wanted or context.is_on_spark:
        return Typed(source, [])
    marks = [*missing.AMONG_NUMBERS, *missing.given_words([*options.missing, *convertible.stray_words])]
    if not 0 <= source.table.rows <= 10 * _SAMPLE_ROWS:
        sample = _spellings(context, source, wanted, marks, _SAMPLE_ROWS)
        wanted = [name for name in wanted if not _is_plainly_text(sample[name])]
    columns = _spellings(context, source, wanted, marks) if wanted else {}
    guesses, stray_words = dict(source.guesses), []

    def conversion_of(name: str, cells: Spelled) -> Conversion | None:
        ways, may_be_number = (
            cells.keys() - {"missing"},
            name in numbers and name not in codes,
        )
        if name in codes and cells.keys() == {"integer"}:
            return Conversion("bigint")
        if name in convertible.expected and not ways:
            return Conversion("double", has_gaps=True)
        is_amount = may_be_number and name not in convertible.categories and name not in convertible.classes
        if is_amount and _has_stray_words(cells):
            strays = cells["word"]
            context.notice(
                f"In the column {name!r}, took {counted(strays.number, 'cell')} among the numbers for missing: "
                f"{listed(map(repr, strays.examples))}."
            )
            stray_words.extend(missing.given_words(strays.examples))
            cells["missing"] = cells.pop("word")
        if may_be_number and _are_numbers(cells):
            would_merge = name in convertible.categories and _has_equal_numbers(context, source, name)
            return None if would_merge else _number(name, columns, source, options, guesses)
        if name in dates and _are_dates(cells):
            return _date(name, columns, options, guesses, name in convertible.instants)
        if is_amount and (odd := _odd_one_out(cells)):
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
        return Typed(source, [])
    values = {"source": source.table, "columns": source.columns, "conversions": conversions, "formats": _DATE_FORMATS}
    if any(conversion.convention for conversion in conversions.values()):
        # Dates and decorated numbers are too slow to parse on every scan.
        with context.engine.tuned(preserve_insertion_order=True):
            table = context.engine.create("typed", "data/typed", **values)
    else:
        table = context.engine.view("typed", "data/typed", **values)
    types = {name: ColumnType(conversion.type.upper()) for name, conversion in conversions.items()}
    return Typed(replace(source, table=table, columns=source.columns | types, guesses=guesses), sorted({*stray_words}))


def written_dates(context: Context, source: Source, names: Iterable[str]) -> dict[str, str]:
    """Those of the columns that hold dates as text, to judge by the first rows, each with an example."""
    texts = [name for name in names if source.columns[name] == TEXT and not context.is_on_spark]
    sample = _spellings(context, source, texts, missing.AMONG_NUMBERS, _SAMPLE_ROWS) if texts else {}
    return {name: cells[max(cells.keys() & _DATES)].example for name, cells in sample.items() if _are_dates(cells)}


def _spellings(
    context: Context, source: Source, names: list[str], marks: Sequence[str], rows: int | None = None
) -> dict[str, Spelled]:
    columns: dict[str, Spelled] = defaultdict(dict)
    values = {"rows": rows, "missing": marks, "formats": _DATE_FORMATS, "most_words": _MOST_WORDS}
    for place, way, *cells in context.engine.fetch("data/cell_types", source=source.table, columns=names, **values):
        columns[names[place]][way] = Cells(*cells)
    return columns


def _has_equal_numbers(context: Context, source: Source, name: str) -> bool:
    return bool(context.engine.fetch_one("data/equal_numbers", source=source.table, column=name)[0])


def _count(cells: Spelled, ways: Iterable[str]) -> int:
    return sum(cells[way].number for way in ways if way in cells)


def _is_plainly_text(cells: Spelled) -> bool:
    return _count(cells, _TEXTS) > _count(cells, _NUMBERS | _DATES)


def _are_numbers(cells: Spelled) -> bool:
    ways = cells.keys() - {"missing"}
    return ways <= _NUMBERS and ways != {"phone?"} and len(_units(cells)) == 1 and not ways >= {"point", "comma"}


def _are_dates(cells: Spelled) -> bool:
    ways = cells.keys() - {"missing"}
    return bool(ways) and ways <= _DATES and not ways >= {"dmy", "mdy"}


def _has_stray_words(cells: Spelled) -> bool:
    """Whether it is numbers but for a few cells such as `unknown`. Among a few codes, a word is one more code."""
    others = {way: spelled for way, spelled in cells.items() if way != "word"}
    if "word" not in cells or not _are_numbers(others):
        return False
    distinct = sum(spelled.distinct for way, spelled in others.items() if way in _NUMBERS)
    words = cells["word"]
    is_rare = _count(cells, _NUMBERS) >= _NUMBERS_PER_STRAY_CELL * words.number
    return is_rare and distinct >= _NUMBERS_PER_STRAY_WORD * words.distinct and len(words.examples) < _MOST_WORDS


def _units(cells: Spelled) -> set[str]:
    """A spreadsheet may show the currency sign on some rows alone."""
    units = {unit for way in cells.keys() & _NUMBERS for unit in cells[way].units}
    return units - {""} if any(category(unit[-1]) == "Sc" for unit in units if unit) else units


def _odd_one_out(cells: Spelled) -> str:
    """What keeps a column from being the numbers or dates that it nearly is."""
    texts = _count(cells, _TEXTS)
    for rivals in (("point", "comma"), ("dmy", "mdy")):
        if not texts and all(way in cells for way in rivals):
            return "values such as " + " and ".join(repr(cells[way].example) for way in rivals)
    if not texts and len(units := _units(cells)) > 1:
        return f"numbers in different units: {listed(unit or 'none' for unit in sorted(units))}"
    fitting = _count(cells, _NUMBERS | _DATES)
    is_rare = texts and fitting >= (3 if texts == 1 else 20 * texts)
    return f"values such as {(cells.get('text') or cells['word']).example!r}" if is_rare else ""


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


def _date(
    name: str, columns: dict[str, Spelled], options: SourceOptions, guesses: dict[str, object], is_instant: bool
) -> Conversion:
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
    if is_instant and any(spelled.has_offset for spelled in cells.values()):
        return Conversion("timestamptz", order)
    return Conversion("timestamp" if any(spelled.has_fraction for spelled in cells.values()) else "date", order)

"""Reads Weka's ARFF files, dense or sparse, with the types that they declare.

The format is described at https://waikato.github.io/weka-wiki/formats_and_processing/arff_stable/
"""

import re
from dataclasses import dataclass, replace

from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import mentioned
from sqlrules.sources.opened import Source
from sqlrules.sources.text.copies import TextFile, file_by_file, shortened
from sqlrules.sources.text.layout import column_names

_QUOTED = r"'(?:[^'\\]|\\.)*'" + r'|"(?:[^"\\]|\\.)*"'
_VALUE = rf"{_QUOTED}|[^\s,{{}}%]+"
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w+)(.*)", re.IGNORECASE)
_DATE_PARTS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"},
    **{"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S", "SSS": "%g", "a": "%p", "EEE": "%a"},
    **dict.fromkeys(("Z", "X", "XXX"), "%z"),
}


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    """One of number, nominal, string and date."""
    values: tuple[str, ...] = ()
    date_format: str = ""

    @property
    def is_flag(self) -> bool:
        """Weka's baskets have an attribute of one value for each item, which is missing where the item is."""
        return len(self.values) == 1

    @property
    def omitted(self) -> str | None:
        """What a sparse row means by leaving the attribute out."""
        return "0" if self.kind == "number" else self.values[0] if len(self.values) > 1 else None


@file_by_file
def read(file: TextFile) -> Source | None:
    file.decode()
    attributes, lines_above_data = _read_header(file)
    file.check_width(len(attributes))
    engine = file.engine
    cells = engine.create(
        "arff_cells", "sources/arff_cells", attributes=attributes, skip=lines_above_data, value=_VALUE, **file.in_sql
    )
    _check_rows(file, cells, attributes)
    [(fractional,)] = engine.fetch("sources/arff_fractions", cells=cells)
    table = engine.create("arff_rows", "sources/arff_rows", cells=cells, attributes=attributes, fractional=fractional)
    engine.drop(cells)
    if items := _item_attributes(file, attributes):
        table = engine.view("source", "sources/arff_baskets", rows=table, attributes=items)
    return Source(table, engine.columns(table), is_lines=bool(items))


def _read_header(file: TextFile) -> tuple[list[Attribute], int]:
    attributes: list[Attribute] = []
    with file.copy.open(encoding="utf-8") as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if line.lower().startswith("@attribute"):
                attributes.append(_attribute(file, number, line))
            elif line.lower().startswith("@data") and attributes:
                names = column_names([attribute.name or "?" for attribute in attributes], [])
                return [replace(one, name=str(name)) for one, name in zip(attributes, names, strict=True)], number
    raise InputError(f"{file.name} is not an ARFF file, which has @attribute lines and then @data.")


def _attribute(file: TextFile, number: int, line: str) -> Attribute:
    declared = _ATTRIBUTE.fullmatch(line)
    name, kind, rest = declared.groups() if declared else ("", "", "")
    words = [_unquoted(word) for word in re.findall(f"{_VALUE}|%.*", rest) if not word.startswith("%")]
    match kind.lower():
        case "numeric" | "real" | "integer":
            return Attribute(_unquoted(name), "number")
        case "{":
            return Attribute(_unquoted(name), "nominal", tuple(words))
        case "string":
            return Attribute(_unquoted(name), "string")
        case "date":
            return Attribute(_unquoted(name), "date", date_format=_strptime_format(" ".join(words)))
    raise file.bad_line(number, f"an attribute must be numeric, nominal, a string or a date: {shortened(line)}")


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if re.fullmatch(_QUOTED, word) else word


def _strptime_format(java_format: str) -> str:
    def translated(part: re.Match[str]) -> str:
        return _DATE_PARTS.get(part[0], part[0].strip("'"))

    return re.sub(r"'[^']*'|([A-Za-z])\1*", translated, java_format or "yyyy-MM-dd'T'HH:mm:ss")


def _check_rows(file: TextFile, cells: Table, attributes: list[Attribute]) -> None:
    for number, line, is_weighted, fits, place in file.engine.fetch(
        "sources/arff_misfit", cells=cells, attributes=attributes
    ):
        if is_weighted:
            why = "the row has a weight, which sqlrules does not read"
        elif not fits:
            why = f"the row does not fit the {len(attributes):,} attributes"
        else:
            why = f"the value of {attributes[place - 1].name!r} is no {attributes[place - 1].kind}"
        raise file.bad_line(number, f"{why}: {shortened(line)}")


def _item_attributes(file: TextFile, attributes: list[Attribute]) -> list[Attribute]:
    """Where a few nominal attributes stand among flags, Weka takes their values for items too, as in `total=high`.

    No shape of table says that, so each row is then given as a line. Any other file stays a table.
    """
    others = [attribute for attribute in attributes if not attribute.is_flag]
    is_plain = all(
        one.kind == "nominal" and not (vocabulary.is_id(one.name) or vocabulary.named([one.name], vocabulary.BASKET))
        for one in others
    )
    if file.request.as_lines == "no" or not is_plain or not 0 < 2 * len(others) < len(attributes):
        return []
    named = mentioned([attribute.name for attribute in others], *file.request.columns)
    return [attribute for attribute in attributes if attribute.name not in named]

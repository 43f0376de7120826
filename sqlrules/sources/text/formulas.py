"""Finds formulas that were saved without their values, as programs that only write workbooks save them."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

_FORMULA_CELL = re.compile(
    rb"<(?:\w+:)?c\b(?P<attributes>[^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</[\w:]+>)"
    rb"\s*(?:<(?:\w+:)?v\b[^>/]*>(?P<value>[^<]*))?"
)


def uncomputed_cell(path: Path, sheet: str) -> str | None:
    """The address of the sheet's first such formula. A workbook library gives it as an empty cell, or as zero."""
    if not zipfile.is_zipfile(path):
        return None
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return None
        book = archive.read("xl/workbook.xml")
        cells = archive.read(_part_of(archive, book, sheet))
    if b"</f>" not in cells and b":f>" not in cells:
        return None
    formulas = list(_FORMULA_CELL.finditer(cells))
    # Only a formula that gives text can have an empty value.
    blanks = [cell for cell in formulas if not cell["value"] and b'"str"' not in cell["attributes"]]
    # XlsxWriter saves a zero for each, and asks the program that opens the file to compute them.
    are_stand_ins = b'fullCalcOnLoad="1"' in book and all(cell["value"] == b"0" for cell in formulas)
    for cell in formulas if are_stand_ins else blanks:
        address = re.search(rb'\br="(\w+)"', cell["attributes"])
        return address[1].decode() if address else "a cell"
    return None


def _part_of(archive: zipfile.ZipFile, book: bytes, sheet: str) -> str:
    """The name of the sheet's file in the archive."""
    entry = next(one for one in ElementTree.fromstring(book).iterfind(".//{*}sheet") if one.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"

"""Reads the text formats of the SPMF library, with a basket on each line.

They are described at https://www.philippe-fournier-viger.com/spmf/index.php?link=documentation.php
"""

import re
from dataclasses import dataclass

from sqlrules.engine.column_types import TEXT_LIST
from sqlrules.sources.formats import suffix_of
from sqlrules.sources.opened import ITEMS, Source
from sqlrules.sources.text.copies import TextFile, shortened

_REMARKS = ("@", "#", "%")
_DECLARATIONS = ("@CONVERTED_FROM_", "@ITEM=")


@dataclass(frozen=True)
class Kind:
    """The patterns are for a line with single spaces, and hold in both Python and DuckDB."""

    name: str
    line: str
    extras: str
    """What a line holds beside its items."""
    note: str


_ITEMS, _AMOUNT = r"\d+(?: \d+)*", r"-?\d+(?:\.\d+)?"
_TRANSACTIONS = Kind("transactions", _ITEMS, "^$", "Lines that start with @, # or % are no baskets.")
_UTILITIES = Kind(
    "utilities", rf"{_ITEMS} ?: ?{_AMOUNT} ?: ?{_AMOUNT}(?: {_AMOUNT})*(?::\d+)?", ":.*", "The utilities are no items."
)
_SEQUENCES = Kind(
    "sequences",
    r"(?:.+ -1 )?-2(?: SUtility:\S+)?",
    r"<\d+>|\[[-\d.]+\]|\([-\d.]+\)|(?:^| )-[12]\b|SUtility:.*",
    "Each sequence is one basket. sqlrules sequences keeps the order of its steps.",
)


def kind_of(file: TextFile) -> Kind | None:
    """None for any other file. Most lines must fit, so that one broken line is reported and not misread."""
    if file.options.separator not in (None, " "):
        return None
    lines = [" ".join(line.split()) for line in file.sample()[file.options.skip :] if line.strip()]
    data = [line for line in lines if not line.startswith(_REMARKS)]

    def fitting(kind: Kind) -> list[str]:
        found = [line for line in data if re.fullmatch(kind.line, line)]
        return found if 2 * len(found) > len(data) else []

    if any(" -1 " in line for line in fitting(_SEQUENCES)):
        return _SEQUENCES
    # A time such as 10:30:15 has the same form, but never several items with a utility for each.
    if any(
        line.split(":")[0].strip().count(" ") == line.split(":")[2].strip().count(" ") > 0
        for line in fitting(_UTILITIES)
    ):
        return _UTILITIES
    if any(line.startswith(_DECLARATIONS) for line in lines):
        return _kind_below_names(file)
    # Lines of one width may be a table under a comment.
    is_even = len({line.count(" ") for line in data}) == 1 and suffix_of(file.name) not in (".dat", ".spmf")
    may_be_table = file.request.as_lines == "no" or (file.request.as_lines == "maybe" and is_even)
    has_remarks = 0 < len(lines) - len(data) <= len(data)
    return _TRANSACTIONS if has_remarks and fitting(_TRANSACTIONS) == data and not may_be_table else None


def read_baskets(file: TextFile, kind: Kind) -> Source:
    engine = file.engine
    lines = engine.create("spmf_lines", "sources/spmf_lines", skip=file.options.skip or 0, **file.in_sql)
    for number, line in engine.fetch("sources/spmf_misfit", lines=lines, kind=kind):
        raise file.bad_line(number, f"this is not SPMF's format for {kind.name}: {shortened(line)}")
    names = engine.create("spmf_names", "sources/spmf_names", lines=lines)
    if kind is _SEQUENCES and file.request.keeps_order:
        table = engine.create("spmf_steps", "sources/spmf_steps", lines=lines, names=names, file=str(file.name))
        file.context.notice(f"Read {file.name} in SPMF's format for {kind.name}.")
        return Source(table, engine.columns(table))
    table = engine.create("spmf_baskets", "sources/spmf_baskets", lines=lines, names=names, kind=kind)
    engine.drop(lines, names)
    file.context.notice(f"Read {file.name} in SPMF's format for {kind.name}. {kind.note}")
    return Source(table, {ITEMS: TEXT_LIST}, is_lines=True)


def _kind_below_names(file: TextFile) -> Kind:
    """The names of the items may fill the whole sample, so the first basket decides."""
    with file.copy.open(encoding="utf-8") as lines:
        first = next((" ".join(line.split()) for line in lines if line.strip()[:1] not in ("", *_REMARKS)), "")
    return next((kind for kind in (_SEQUENCES, _UTILITIES) if re.fullmatch(kind.line, first)), _TRANSACTIONS)

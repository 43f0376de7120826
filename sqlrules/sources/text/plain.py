"""Reads a text file that says nothing of its own format: a table, a basket on each line, or one of SPMF's formats."""

import re

from sqlrules.sources import vocabulary
from sqlrules.sources.formats import suffix_of
from sqlrules.sources.opened import Source
from sqlrules.sources.text import spmf
from sqlrules.sources.text.copies import TextFile, file_by_file, shortened
from sqlrules.sources.text.delimited import read_table
from sqlrules.sources.text.layout import Layout, find_layout, parse
from sqlrules.sources.text.lines import are_numbered, read_lines
from sqlrules.sources.text.totals import cut_off_footer
from sqlrules.text import counted, listed

_SEPARATOR_WORDS = {"\t": "tab", " ": "space"}
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*+)"\s*')


@file_by_file
def read(file: TextFile) -> Source | None:
    file.decode()
    if kind := spmf.kind_of(file):
        return spmf.read_baskets(file, kind)
    layout = layout_of(file, file.sample())
    if layout and _has_quoted_lines(file, layout):
        _unquote_lines(file)
        layout = layout_of(file, file.sample())
    return read_as(file, layout) if layout else None


def layout_of(file: TextFile, lines: list[str]) -> Layout | None:
    options, request, suffix = file.options, file.request, suffix_of(file.name)
    layout = find_layout(lines, options, suffix, request.as_lines)
    if not layout or not layout.names or not request.takes_lists:
        return layout
    if vocabulary.named(layout.header[1:], vocabulary.ITEMS) and len(layout.names) == 2:
        # Under a header such as `id,items`, each line may go on for as long as it has items.
        rows = parse(lines, layout.separator, layout.lines_above_data)
        has_run_on = 2 * sum(len(row.filled) > 2 for row in rows) >= len(rows) and are_numbered(rows)
        return Layout(layout.separator, layout.lines_above_data, layout.lines_above_data) if has_run_on else layout
    # The options that pin numbered lines name columns, as those of a table would.
    if request.as_lines == "no" and (as_lines := find_layout(lines, options, suffix, "yes")):
        return as_lines if are_numbered(parse(lines, as_lines.separator, as_lines.title_lines)) else layout
    return layout


def read_as(file: TextFile, layout: Layout) -> Source:
    lines = file.sample()
    if layout.is_in_doubt:
        title = layout.left_out[-1]
        raise file.bad_line(
            title.end,
            f"{' '.join(title.filled)!r} may be a title or a basket. "
            f"Give --skip {layout.title_lines} to leave it out, or --skip {title.start} to keep it.",
        )
    rows = parse(lines, layout.separator, layout.lines_above_data)
    _report(file, layout, lines)
    _blot_out(file, "".join(lines[: layout.lines_above_data]))
    cut_off_footer(file, layout, rows)
    if layout.names:
        return read_table(file, layout)
    return read_lines(file, layout, has_keys=file.request.as_lines in ("no", "maybe") and are_numbered(rows))


def _report(file: TextFile, layout: Layout, lines: list[str]) -> None:
    found = {
        "separator": _SEPARATOR_WORDS.get(layout.separator, layout.separator),
        "skip": layout.title_lines,
        "no_header": bool(layout.names and not layout.header),
    }
    file.guesses |= {keyword: value for keyword, value in found.items() if value and not getattr(file.options, keyword)}
    if layout.left_out:
        shown = listed((repr(shortened(lines[row.start].strip())) for row in layout.left_out), 3)
        file.context.notice(f"Left out {counted(len(layout.left_out), 'line')} at the top of {file.name}: {shown}.")


def _blot_out(file: TextFile, top: str) -> None:
    """DuckDB parses the lines that it skips, so a stray quote in a title would swallow the file."""
    with file.copy.open("rb+") as copy:
        copy.write(re.sub(rb"[^\n]", b"-", top.encode()))


def _has_quoted_lines(file: TextFile, layout: Layout) -> bool:
    """A spreadsheet that has opened a file into one column saves each whole line in quotes.

    Then fields recur from line to line. Not so in a table of one column, whose header is not made of such fields.
    """
    rows = parse(file.sample(), layout.separator, layout.title_lines)
    if any(len(row.filled) > 1 for row in rows):
        return False
    first, *others = (
        set(map(str.strip, line.split(layout.separator))) for line in dict.fromkeys(row.filled[0] for row in rows)
    )
    fields = set().union(*others)
    has_header = bool(layout.header) and len(first) == 1 and not first & fields
    return not has_header and len(first | fields) < len(first) + sum(map(len, others))


def _unquote_lines(file: TextFile) -> None:
    unquoted = file.copy.with_suffix(".unquoted")
    with file.copy.open(encoding="utf-8") as lines, unquoted.open("w", encoding="utf-8", newline="\n") as out:
        for line in lines:
            quoted = _QUOTED_LINE.fullmatch(line)
            out.write(quoted[1].replace('""', '"') + "\n" if quoted else line)
    unquoted.replace(file.copy)
    file.context.notice(f"Took the quotes off the lines of {file.name}, since each holds a whole row.")

"""Works out, from the first lines of a text file, its separator and where its header is, if it has one."""

import csv
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from sqlrules.sources import vocabulary
from sqlrules.sources.columns import plain
from sqlrules.sources.opened import Lines
from sqlrules.sources.options import SourceOptions

FENCE = "```"
NUMBER = re.compile(r"[-+$€£ ]*[.,]?\d[\d.,:/ -]*([eE][-+]?\d+)?[ %€]*")
_SEPARATORS = "\t;|,"
_MOST_TITLE_ROWS = 30
_VERY_WIDE = 1000
_RULED = re.compile(r":?[-=]{3,}:?")
_UNIT = re.compile(
    r"\(.+\)|\[.+\]|[%$€£¥]|°.?|[kcm]?(g|m[23²³]?|l|s|wh?)|lbs?|oz|in|ft|pcs|units?|min|h|days|years|eur|usd|gbp|chf",
    re.IGNORECASE,
)
_HEADING = re.compile(r"(item|product|article|basket|transaction)(s|list)?")


@dataclass
class Row:
    start: int
    """The number of lines above it."""
    end: int
    cells: list[str]
    filled: list[str]


@dataclass
class Layout:
    separator: str
    title_lines: int
    lines_above_data: int
    names: list[str | None] = field(default_factory=list)
    """From `column_names`. Empty when each line is a basket."""
    header: list[str] = field(default_factory=list)
    """The header as it was written. Empty when there is none."""
    left_out: list[Row] = field(default_factory=list)
    """The rows that were guessed to be no data: dashes or units under the header, and titles.

    What stands above a header of known names is a title beyond doubt, and the guess of `--skip` says enough.
    """
    is_in_doubt: bool = False
    """Whether the last of those may as well be a basket."""
    may_repeat_header: bool = True
    """Not so where cells hold their column's name, as flags may: a row like the header is then a full basket."""
    has_empty_rows: bool = False
    """Whether rows of nothing but separators stand among the data."""


def find_layout(lines: list[str], options: SourceOptions, suffix: str, as_lines: Lines) -> Layout | None:
    """None for a file with nothing in it."""
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*\n?', lines[0], re.IGNORECASE) if lines else None
    skip = max(options.skip or 0, bool(declared))
    separator = options.separator or (declared[1] if declared else _find_separator(lines, skip, suffix, as_lines))
    rows = parse(lines, separator, skip)
    if not rows:
        return None
    # A very long basket is no header, whatever its items are called.
    if (
        as_lines != "no"
        and rows[1:]
        and len(rows[0].filled) > max(_VERY_WIDE, *(2 * len(row.cells) for row in rows[1:]))
    ):
        return Layout(separator, rows[0].start, rows[0].start)
    top = 0 if options.skip is not None else _find_header(rows)
    may_be_lines = as_lines != "no" and not (_names_its_columns(rows[top]) and _is_wordy(rows[top], rows))
    if as_lines == "yes" or (may_be_lines and (as_lines == "likely" or suffix == ".dat" or _is_ragged(rows, top))):
        first, is_in_doubt = (0, False) if options.skip is not None else _first_basket(rows, lines, separator)
        return Layout(separator, rows[first].start, rows[first].start, left_out=rows[:first], is_in_doubt=is_in_doubt)
    head, body = rows[top], rows[top + 1 :]
    if options.no_header or (options.skip is None and not _is_header(head, body)):
        # A row that shares its values with others is data, even if it is shorter than they are.
        top = next((at for at in range(top) if not _is_wordy(rows[at], rows)), top)
        names = column_names([""] * len(head.cells), rows[top:])
        return Layout(separator, rows[top].start, rows[top].start, names, left_out=rows[:top])
    below = []
    while body and (all(map(_RULED.fullmatch, body[0].filled)) or _is_units(body[0], body[1:])):
        below.append(body.pop(0))
    titles = [] if _names_its_columns(head) else rows[:top]
    end = [head, *below][-1].end
    layout = Layout(separator, head.start, end, column_names(head.cells, body), head.cells, titles + below)
    others = [row for row in body if row.cells != head.cells]
    layout.may_repeat_header = not others or not all(set(row.filled) <= set(head.filled) for row in others)
    layout.has_empty_rows = any(separator in line and not line.strip(f'{separator}" \n') for line in lines[end:])
    return layout


def parse(lines: list[str], separator: str, skip: int = 0) -> list[Row]:
    """The rows that hold something."""
    reader = csv.reader(lines[skip:], delimiter=separator, skipinitialspace=separator != " ")
    rows, start = [], skip
    # An open quote runs on to the field limit. Reading the file reports it, with its line.
    with suppress(csv.Error):
        for fields in reader:
            cells = [cell.strip() for cell in fields]
            rows.append(Row(start, skip + reader.line_num, cells, [cell for cell in cells if cell]))
            start = rows[-1].end
    return [row for row in rows if row.filled]


def is_wide(header: list[str]) -> bool:
    """Whether it has `Item 1`, `Item 2` and so on. Rows under such a header may stop short."""
    numbers = [re.sub(r"\D", "", name) for name in vocabulary.named(header, vocabulary.NUMBERED_ITEM)]
    first = 0 if "0" in numbers[:1] else 1
    return len(numbers) > 1 and numbers == [str(first + place) for place in range(len(numbers))]


def _find_separator(lines: list[str], skip: int, suffix: str, as_lines: Lines) -> str:
    def merit(separator: str) -> tuple[int, int]:
        """The height of the even table that it makes under a row of words; then how many rows it splits."""
        rows = parse(lines, separator, skip)
        table = rows[_find_header(rows) :] if rows else []
        even = len({len(row.cells) for row in table}) == 1 and len(table[0].cells) > 1
        worded = even and not any(cell[0].isdigit() for cell in table[0].filled)
        return len(table) if worded else 0, sum(len(row.cells) > 1 for row in rows)

    text = "".join(lines[skip:])
    present = [separator for separator in _SEPARATORS if separator in text]
    if not present:
        return {".csv": ",", ".tsv": "\t"}.get(suffix, " " if " " in text else ",")
    if re.fullmatch(r"[^\d,;\t|\n]+(\n+-?\d+(,\d+)?)+", text.strip()) and as_lines == "no":
        return ";"  # One column, with decimal commas.
    return max(present, key=merit) if len(present) > 1 else present[0]


def _find_header(rows: list[Row]) -> int:
    """The first row that spans the table, or the best of the narrower ones above it, or a better one after a gap."""
    top = rows[:_MOST_TITLE_ROWS]
    for at, row in enumerate(top):
        if _names_its_columns(row) and _is_wordy(row, rows):
            return at
    if len(rows[0].filled) > 1 and _starts_with_order_numbers(rows[1:]):
        return 0
    lower = rows[len(rows) // 2 :]
    width = Counter(len(row.cells) for row in lower).most_common(1)[0][0]
    used = {place for row in lower for place, cell in enumerate(row.cells[:width]) if cell}
    wide = [at for at, row in enumerate(top) if len(row.cells) >= width and 2 * len(row.filled) > len(used)] or [0]
    full = next((at for at in wide if all(rows[at].cells[place : place + 1] != [""] for place in used - {0})), wide[0])
    best = max(
        (at for at in wide if at <= full),
        key=lambda at: _new_words(rows[at], rows) + _words_over_numbers(rows[at], rows[at + 1 :]),
    )
    for at in wide:
        if at > best and rows[at].start > rows[at - 1].end:
            evidence = _words_over_numbers(rows[at], rows[at + 1 :])
            if evidence >= max(1, _words_over_numbers(rows[best], rows[at + 1 :])) and _is_wordy(rows[at], rows):
                return at
    return best


def _names_its_columns(row: Row) -> bool:
    return is_wide(row.cells) or bool(
        vocabulary.named(row.filled, vocabulary.BASKET, vocabulary.SHOPPER, vocabulary.ROW_ID)
        and vocabulary.named(row.filled, vocabulary.ITEM, vocabulary.ITEM_NAME, vocabulary.ITEMS)
    )


def _is_header(row: Row, body: list[Row]) -> bool:
    if _words_over_numbers(row, body) or _counts_up(row, body):
        return True
    has_numbers = any(map(NUMBER.fullmatch, row.filled))
    return 2 * _new_words(row, body) >= len(row.filled) + has_numbers


def _counts_up(row: Row, body: list[Row]) -> bool:
    """Columns may be named by years, or by their places, as pandas names them."""
    numbers = [int(cell) for cell in row.filled if re.fullmatch(r"\d{1,4}", cell)]
    is_run = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    is_even = all(len(other.cells) == len(row.cells) for other in body)
    return is_run and is_even and (numbers[0] > 1900 or (numbers[0] == 0 and len(numbers) == len(row.filled)))


def _is_wordy(row: Row, rows: list[Row]) -> bool:
    return 2 * _new_words(row, rows) > len(row.filled)


def _new_words(row: Row, rows: list[Row]) -> int:
    """How many of its cells are not numbers, and are in no other row."""
    words = {cell for cell in row.filled if not NUMBER.fullmatch(cell)}
    # Files that were joined end to end repeat their header, but not from one line to the next.
    repeats = [other for other in rows if other is not row and other.cells == row.cells]
    others = [other for other in rows if other.cells != row.cells or 3 * len(repeats) > len(rows)]
    seen = words.intersection(cell for other in others if other is not row for cell in other.filled)
    return sum(cell in words and cell not in seen for cell in row.filled)


def _words_over_numbers(row: Row, body: list[Row]) -> int:
    """In how many columns it has a word, while nearly all below are numbers."""
    count = 0
    for head, *below in zip_longest(row.cells, *(other.cells for other in body[:50]), fillvalue=""):
        values = [cell for cell in below if cell and cell != head]
        if head and values and not NUMBER.fullmatch(head):
            count += sum(bool(NUMBER.fullmatch(cell)) for cell in values) > 0.7 * len(values)
    return count


def _is_units(row: Row, body: list[Row]) -> bool:
    """A second header row, such as `, , kg, EUR`."""
    return all(map(_UNIT.fullmatch, row.filled)) and _words_over_numbers(row, body) > 0


def _is_ragged(rows: list[Row], top: int) -> bool:
    """Whether the lines are baskets. A table with a few broken rows is not, nor one with empty cells."""
    head, body = rows[top], rows[top + 1 :]
    if _starts_with_order_numbers(rows[1:]):
        return False
    if _is_header(head, body) and all(_is_wordy(title, rows) for title in rows[:top]):
        widths = Counter(len(row.cells) for row in body)
        widely_uneven = len(widths) > 2 and max(widths.values()) <= 0.6 * len(body)
        return widely_uneven and not _words_over_numbers(head, body)
    has_gaps = sum(row.cells[: len(row.filled)] != row.filled for row in rows) > len(rows) / 10
    if has_gaps and len({len(row.cells) for row in body}) == 1:
        return False
    odd = len(rows) - max(Counter(len(row.filled) for row in rows).values())
    return odd > max(1, len(rows) / 5)


def _starts_with_order_numbers(rows: list[Row]) -> bool:
    """Numbers that repeat from row to row, before words, are a long file's keys, however many rows are broken."""
    keys = [row.cells[0] for row in rows]
    before_words = sum(not NUMBER.fullmatch(row.filled[1]) for row in rows if len(row.filled) > 1)
    repeats = sum(key == following for key, following in pairwise(keys))
    return all(map(NUMBER.fullmatch, keys)) and 2 * before_words > len(rows) and 4 * repeats > len(rows)


def _first_basket(rows: list[Row], lines: list[str], separator: str) -> tuple[int, bool]:
    """The first row that is not a comment, a heading such as `items`, or a title set off by a blank line.

    With it comes whether that title is in doubt, being no longer than many an item.
    """
    first, is_in_doubt = 0, False
    gaps = [at for at, (row, following) in enumerate(pairwise(rows)) if following.start > row.end]
    for at, row in enumerate(rows[:-1][:5]):
        line = lines[row.start].strip(separator + " \n")
        is_phrase = " " in line and (len(row.filled) == 1 or ":" in line or separator == " ")
        is_heading = _HEADING.fullmatch(plain(line)) or line.startswith(FENCE)
        if not (is_phrase or is_heading) or _new_words(row, rows) < len(row.filled) / 2:
            break
        if is_heading or line.startswith("# "):
            first = at + 1
        # A blank line sets nothing off if most rows have one.
        elif at in gaps and len(gaps) <= max(1, len(rows) / 2):
            first, is_in_doubt = at + 1, len(line.split()) < 3 and ":" not in line
    return first, is_in_doubt


def column_names(header: list[str], body: list[Row]) -> list[str | None]:
    """A name for each field that no other has, and None for a margin."""
    names: list[str | None] = []
    taken: set[str] = set()
    for place, cell in enumerate(header):
        if not cell and not any(row.cells[place : place + 1] not in ([], [""]) for row in body):
            names.append(None)
            continue
        name = written = " ".join(cell.replace("\0", "").split()) or f"column{place + 1}"
        for number in range(2, len(header) + 2):
            if name.casefold() not in taken:
                break
            name = f"{written}_{number}"
        taken.add(name.casefold())
        names.append(name)
    while names[-1] is None:
        names.pop()
    return names

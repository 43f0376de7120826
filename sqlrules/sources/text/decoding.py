"""Turns a text file of any encoding and line ends, gzipped or not, into a plain UTF-8 copy that DuckDB can split up."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

lazy import chardet

from sqlrules.context import Context
from sqlrules.errors import InputError, LimitError
from sqlrules.sources.formats import opened

_BLOCK = 1 << 20


def decode(context: Context, name: Path, file: Path, copy: Path, given: str | None, longest_line: float) -> str:
    """Write the copy, and give the encoding that the file had. Messages call the file `name`."""
    try:
        encoding = given or _detect(context, name, _sample(file))
        with copy.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(_checked_blocks(name, file, encoding, longest_line))
    except UnicodeError:
        raise InputError(
            f"{name}, line {_first_bad_line(file, encoding)}: this is not {encoding} text. "
            "Name the file's encoding, as in --encoding cp1252."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as problem:
        raise InputError(f"{name} is not a whole gzip file: {problem}.") from None
    return encoding


def _sample(file: Path) -> bytes:
    """The first block that is more than ASCII, since only that tells encodings apart; or else the file's start."""
    with opened(file) as binary:
        block = start = binary.read(_BLOCK)
        while block and block.isascii():
            block = binary.read(_BLOCK)
    return block or start


def _detect(context: Context, name: Path, sample: bytes) -> str:
    if sample.isascii() and b"\0" not in sample:
        return "utf-8"
    found = chardet.detect(sample, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, max_bytes=_BLOCK)
    if found["encoding"] is None:
        raise InputError(f"{name} is not text, Parquet, a workbook or a DuckDB file. If it is text, give --encoding.")
    encoding = codecs.lookup(found["encoding"]).name
    text = "" if encoding.startswith("utf-8") else sample.decode(encoding, "ignore")
    if words := [word for word in dict.fromkeys(re.findall(r'[^\s,;|"]{1,30}', text)) if not word.isascii()]:
        # Code pages differ more in their letters than in their signs.
        word = max(words, key=lambda word: len({sign for sign in word if sign.isalpha() and not sign.isascii()}))
        context.notice(f"Read {name} as {encoding}, which gives {word!r}. If that is garbled, give another --encoding.")
    return encoding


def _checked_blocks(name: Path, file: Path, encoding: str, longest_line: float) -> Iterator[str]:
    with io.TextIOWrapper(opened(file), encoding) as text:
        yield (first := text.read(1).removeprefix("\ufeff"))
        number, length = 1 + first.count("\n"), 0
        while block := text.read(_BLOCK):
            if length + len(block.partition("\n")[0]) > longest_line:
                raise LimitError(f"{name}, line {number}: a line can be {longest_line:,} bytes long at most.")
            number += block.count("\n")
            length = len(block) - block.rfind("\n") - 1 + (0 if "\n" in block else length)
            yield block


def _first_bad_line(file: Path, encoding: str) -> int:
    with io.TextIOWrapper(opened(file), encoding, errors="replace") as lines:
        return next((number for number, line in enumerate(lines, 1) if "\ufffd" in line), 1)

"""Turns a text file of any encoding and line ends, gzipped or not, into a plain UTF-8 copy that DuckDB can split up."""

import codecs
import gzip
import shutil
import zlib
from pathlib import Path

from sqlrules.errors import InputError

_DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_ODDS = {"cp1252": 3}
"""A few accents fit several code pages about as well, and this one is by far the commonest."""
_BYTES_EXAMINED = 32 << 20


def decode(path: Path, copy: Path, encoding: str | None) -> str:
    """Write the copy, and give the encoding that the file had."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        if encoding is None:
            with opener(path, "rb") as binary:
                encoding = _detect(path, binary.read(_BYTES_EXAMINED))
        with opener(path, "rt", encoding=encoding) as text, copy.open("w", encoding="utf-8", newline="\n") as out:
            out.write(text.read(1).removeprefix("\ufeff"))
            shutil.copyfileobj(text, out, 1 << 18)
    except UnicodeError:
        raise InputError(f"{path} is not {encoding} text. Name its encoding, as in --encoding cp1252.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as problem:
        raise InputError(f"{path} is not a whole gzip file: {problem}.") from None
    return encoding


def _detect(path: Path, start: bytes) -> str:
    import chardet

    fits = chardet.detect_all(
        start, ignore_threshold=True, max_bytes=_BYTES_EXAMINED, include_encodings=_DETECTED, compat_names=False
    )
    found = max(fits, key=lambda fit: fit["confidence"] * _ODDS.get(fit["encoding"] or "", 1))["encoding"]
    if found is None:
        raise InputError(f"{path} is not text, Parquet, a workbook or a DuckDB file. If it is text, give --encoding.")
    return "utf-8" if found == "ascii" else codecs.lookup(found).name

"""The registry of file formats. A new format is one line here, and a module with a function `read`."""

import gzip
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

_START_BYTES = 1 << 15


@dataclass(frozen=True)
class Format:
    reader: str
    """The module in `sqlrules.sources` that has `read(context, files, options, request)`. It is imported late."""
    suffixes: tuple[str, ...]
    magic: bytes | None = None
    """A pattern for how such a file starts. It counts for more than the suffix."""


PARQUET = Format("parquet", (".parquet", ".parq", ".pq"), rb"PAR1\x15")
DUCKDB = Format("databases", (".duckdb",), rb"(?s).{8}DUCK.\0\0\0")
TEXT = Format("text.plain", (".csv", ".tsv", ".tab", ".txt", ".dat", ".spmf"))
JSON = Format("text.json_records", (".jsonl", ".ndjson", ".json"))
FORMATS = (
    PARQUET,
    DUCKDB,
    TEXT,
    JSON,
    Format("text.workbooks", (".xlsx", ".xlsm", ".xls", ".ods")),
    Format("text.arff", (".arff",), rb"(?i)(\xef\xbb\xbf)?(\s|%[^\r\n]*)*+@relation\s"),
)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def opened(path: Path) -> gzip.GzipFile | BufferedReader:
    """The file's bytes, unpacked if it is gzipped."""
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def format_by_suffix(path: Path) -> Format | None:
    suffix = suffix_of(path)
    return next((format for format in FORMATS if suffix in format.suffixes), None)


def format_of(path: Path) -> Format:
    start = b""
    # The reader reports a broken gzip file.
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), opened(path) as file:
        start = file.read(_START_BYTES)
    by_magic = (format for format in FORMATS if format.magic and re.match(format.magic, start))
    return next(by_magic, None) or format_by_suffix(path) or TEXT

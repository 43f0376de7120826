"""Finds the files that a path, folder or glob stands for, and their format."""

import glob
import os
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from sqlrules.errors import InputError
from sqlrules.text import listed

_BY_SUFFIX = {
    **dict.fromkeys((".parquet", ".parq", ".pq"), "parquet"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".dat"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    ".duckdb": "duckdb",
}


@dataclass
class Files:
    paths: list[Path]
    format: str
    root: Path
    """The file itself, or the folder below which `key=value` folders are partitions."""

    def partitions(self, path: Path) -> dict[str, str]:
        folders = (folder.partition("=") for folder in path.relative_to(self.root).parent.parts)
        return {key: unquote(value) for key, equals, value in folders if key and equals}

    @property
    def is_partitioned(self) -> bool:
        return bool(self._keys_and_values)

    @property
    def code_keys(self) -> list[str]:
        """The partition keys with values such as 007, which must stay text."""
        return sorted({key for key, value in self._keys_and_values if re.match(r"0\d", value)})

    @cached_property
    def _keys_and_values(self) -> set[tuple[str, str]]:
        return {pair for path in self.paths for pair in self.partitions(path).items()}

    def read_places(self, given: str | os.PathLike[str]) -> list[Path]:
        """The files, and their folder if it was named: a file that is added there would be read next time."""
        return self.paths + ([self.root] if self.root == Path(given).expanduser() else [])


def find_files(given: str | os.PathLike[str]) -> Files:
    path = Path("/dev/stdin" if given == "-" else given).expanduser()
    if not os.fspath(given) or "://" in os.fspath(given):
        raise InputError(f"The source must be a file, folder or glob on this machine, not {os.fspath(given)!r}.")
    if path.is_dir():
        return _of_one_format(_data_files_in(path), path, path)
    if path.exists():
        return Files([path], _format_of(path), path)
    root = Path(*takewhile(lambda part: not glob.has_magic(part), path.parts))
    matches = [Path(match) for match in sorted(glob.glob(str(path), recursive=True))]  # noqa: PTH207
    if not matches:
        raise InputError(f"No file matches {path}." if root != path else f"There is no file or folder {path}.")
    found = (file for match in matches for file in (_data_files_in(match) if match.is_dir() else [match]))
    return _of_one_format([file for file in dict.fromkeys(found) if not file.name.startswith("_")], root, path)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def literal_path(path: Path) -> str:
    """The path as DuckDB must be given it, since it takes every path for a glob."""
    return glob.escape(str(path.absolute()))


def _data_files_in(folder: Path) -> list[Path]:
    if (folder / "_delta_log").is_dir():
        raise InputError(f"{folder} is a Delta table, whose files include deleted rows. Export it as Parquet first.")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(part.startswith((".", "_", "~$")) for part in path.relative_to(folder).parts)
    ]
    # Hive writes Parquet files with no suffix.
    return [
        path
        for path in files
        if _BY_SUFFIX.get(suffix_of(path), "duckdb") != "duckdb" or (not path.suffix and _format_of(path) == "parquet")
    ]


def _of_one_format(paths: list[Path], root: Path, given: Path) -> Files:
    examples = {_format_of(path): path for path in reversed(paths)}
    if not examples:
        raise InputError(f"{given} holds no Parquet, CSV, text, JSON Lines or .xlsx file.")
    if len(examples) > 1:
        raise InputError(
            f"{given} holds files of different formats, such as {listed(sorted(examples.values()))}. "
            f"Name those to read with a glob, such as '{root / '*'}{paths[0].suffix}'."
        )
    return Files(paths, next(iter(examples)), root)


def _format_of(path: Path) -> str:
    start = b""
    # Reading from a pipe would use it up.
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(12)
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    if start[8:] == b"DUCK" and not start.decode("latin-1").isprintable():
        return "duckdb"
    return _BY_SUFFIX.get(suffix_of(path), "text")

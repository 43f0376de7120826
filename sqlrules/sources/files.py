"""Finds the files that a path, folder or glob stands for, and their format."""

import glob
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from sqlrules.context import Context
from sqlrules.errors import InputError
from sqlrules.sources.formats import DUCKDB, JSON, PARQUET, Format, format_by_suffix, format_of
from sqlrules.sources.lakes import refuse_lake_tables
from sqlrules.text import listed


@dataclass
class Files:
    paths: list[Path]
    format: Format
    root: Path
    """The file itself, or the folder below which `key=value` folders are partitions."""
    piped: Path | None = None
    """Where the bytes are kept if the source is a pipe, which can be read only once."""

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

    def refuse_changes(self, context: Context) -> None:
        """For files that are read in place, since each scan opens them anew."""
        versions = {path: _version_of(path) for path in self.paths}

        def check() -> None:
            for path, version in versions.items():
                if _version_of(path) != version:
                    raise InputError(f"{path} changed while it was being read. Run the command again.")

        context.last_checks.append(check)


def find_files(context: Context, given: str | os.PathLike[str]) -> Files:
    path = Path("/dev/stdin" if given == "-" else given).expanduser()
    if not os.fspath(given) or "://" in os.fspath(given):
        raise InputError(f"The source must be a file, folder or glob on this machine, not {os.fspath(given)!r}.")
    if path.is_dir() or path.is_file():
        root, paths = path, list(_data_files_in(path)) if path.is_dir() else [path]
    elif path.exists():
        piped = _spooled(
            path, context.engine.local.scratch / (context.engine.unique_name("piped") + "".join(path.suffixes))
        )
        return Files([path], format_of(piped), path, piped)
    else:
        root = Path(*takewhile(lambda part: not glob.has_magic(part), path.parts))
        paths = _data_files_matching(path, root)
    formats = {file: format_of(file) for file in paths}
    refuse_lake_tables(file for file, format in formats.items() if format in (PARQUET, JSON))
    # A file that is added to a folder would be read next time, so no result may go there either.
    context.reads(*paths, *([path] if path.is_dir() else []))
    return Files(paths, _only_format(formats, root, path), root)


def literal_path(path: Path) -> str:
    """The path as DuckDB must be given it, since it takes every path for a glob."""
    return glob.escape(str(path.absolute()))


def _spooled(pipe: Path, file: Path) -> Path:
    with pipe.open("rb") as stream, file.open("wb") as out:
        shutil.copyfileobj(stream, out)
    return file


def _version_of(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _is_hidden(name: str) -> bool:
    """Spark's `_temporary` and Excel's `~$` locks are, but not a partition such as `_day=1`."""
    return name.startswith((".", "~$")) or (name.startswith("_") and "=" not in name)


def _data_files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(map(_is_hidden, path.relative_to(folder).parts)):
            # Hive writes Parquet files with no suffix.
            is_bare_parquet = not path.suffix and format_of(path) is PARQUET
            if is_bare_parquet or format_by_suffix(path) not in (None, DUCKDB):
                yield path


def _data_files_matching(pattern: Path, root: Path) -> list[Path]:
    """A hidden name counts only where the pattern spells it out."""
    matches = [Path(match) for match in sorted(glob.glob(str(pattern), recursive=True))]  # noqa: PTH207
    if not matches:
        raise InputError(f"No file matches {pattern}." if root != pattern else f"There is no file or folder {pattern}.")
    visible = (match for match in matches if not any(map(_is_hidden, set(match.parts) - set(pattern.parts))))
    return list(
        dict.fromkeys(file for match in visible for file in (_data_files_in(match) if match.is_dir() else [match]))
    )


def _only_format(formats: dict[Path, Format], root: Path, given: Path) -> Format:
    examples = {format: path for path, format in reversed(formats.items())}
    if not examples:
        raise InputError(f"{given} holds no Parquet, CSV, text, JSON Lines, ARFF or .xlsx file.")
    if len(examples) > 1:
        raise InputError(
            f"{given} holds files of different formats, such as {listed(sorted(examples.values()))}. "
            f"Name those to read with a glob, such as '{root / '*'}{next(iter(formats)).suffix}'."
        )
    return next(iter(examples))

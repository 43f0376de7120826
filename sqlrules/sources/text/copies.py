"""Gives a reader a UTF-8 copy of each file in turn, and stacks the tables that it makes of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlrules.context import Context
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.errors import EmptyFileError, EngineError, InputError, LimitError
from sqlrules.sources.columns import plain
from sqlrules.sources.files import Files, literal_path
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.text.decoding import decode
from sqlrules.text import listed

LONGEST_LINE = 2_000_000
SAMPLE_LINES = 1000
_MOST_COLUMNS = 20_000
_SAMPLE_CHARACTERS = 1 << 18


@dataclass
class TextFile:
    """One file of the source, while it is being read."""

    context: Context
    options: SourceOptions
    request: Request
    name: Path
    """What messages call it."""
    original: Path
    copy: Path
    guesses: dict[str, Any] = field(default_factory=dict)

    @property
    def engine(self) -> DuckDBEngine:
        return self.context.engine.local

    @property
    def in_sql(self) -> dict[str, Any]:
        """The values with which a template reads the copy."""
        return {"file": literal_path(self.copy), "longest_line": LONGEST_LINE}

    def decode(self, longest_line: float = LONGEST_LINE) -> None:
        encoding = decode(self.context, self.name, self.original, self.copy, self.options.encoding, longest_line)
        if not self.options.encoding:
            self.guesses["encoding"] = encoding

    def sample(self) -> list[str]:
        """The first lines. A long first line does not crowd out the others."""
        with self.copy.open(encoding="utf-8") as text:
            return (text.readlines(1) + text.readlines(_SAMPLE_CHARACTERS))[:SAMPLE_LINES]

    def check_width(self, columns: int) -> None:
        if columns > _MOST_COLUMNS:
            raise LimitError(f"{self.name} has {columns:,} columns, and a table can have {_MOST_COLUMNS:,} at most.")

    def bad_line(self, number: int, why: str) -> InputError:
        return InputError(f"{self.name}, line {number}: {why}")

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except EngineError as problem:
            reason = str(problem).replace(str(self.copy), str(self.name))
            raise InputError(f"Cannot read {self.name}. {reason}") from problem
        finally:
            self.copy.unlink(missing_ok=True)


def shortened(line: str) -> str:
    return line if len(line) <= 80 else line[:77] + "..."


def file_by_file(
    read_file: Callable[[TextFile], Source | None],
) -> Callable[[Context, Files, SourceOptions, Request], Source]:
    """Make a reader of a function that reads one file, and gives None if that is empty.

    Each file has its own encoding, separator and title, but all have the same columns.
    """

    def read(context: Context, files: Files, options: SourceOptions, request: Request) -> Source:
        engine, parts = context.engine.local, {}
        for path in files.paths:
            copy = engine.scratch / engine.unique_name("text")
            file = TextFile(context, options, request, path, files.piped or path, copy)
            with engine.tuned(preserve_insertion_order=True), file.reading():
                part = read_file(file)
            if part:
                parts[path] = replace(part, guesses=file.guesses)
                request = replace(request, as_lines="yes" if part.is_lines else "no", columns=list(part.columns))
        if not parts:
            raise EmptyFileError(f"{files.root} is empty" + (f" below line {options.skip}." if options.skip else "."))
        return parts[files.paths[0]] if len(files.paths) == 1 else _stacked(engine, files, parts)

    return read


def _stacked(engine: DuckDBEngine, files: Files, parts: dict[Path, Source]) -> Source:
    (first_path, first), *_ = parts.items()
    keys = [key for key in files.partitions(first_path) if plain(key) not in map(plain, first.columns)]
    selects = []
    for path, part in parts.items():
        own = {name.casefold(): name for name in part.columns}
        if differences := own.keys() ^ {name.casefold() for name in first.columns}:
            raise InputError(
                f"{first_path} and {path} have different columns: only one has {listed(sorted(differences))}."
            )
        renamed = {name: own[name.casefold()] for name in first.columns}
        selects.append((part.table, renamed, {key: files.partitions(path).get(key) for key in keys}))
    table = engine.view("source", "sources/stacked", parts=selects)
    shared = {
        key: value for key, value in first.guesses.items() if all(p.guesses.get(key) == value for p in parts.values())
    }
    merged = [name for name in first.columns if any(name in part.merged_columns for part in parts.values())]
    return replace(first, table=table, columns=engine.columns(table), merged_columns=merged, guesses=shared)

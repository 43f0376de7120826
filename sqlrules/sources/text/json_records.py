"""Reads JSON Lines, or a JSON array of records."""

import json
import math

from sqlrules.errors import EngineError, Error, InputError, LimitError
from sqlrules.sources.files import literal_path
from sqlrules.sources.formats import suffix_of
from sqlrules.sources.opened import Source
from sqlrules.sources.text.copies import TextFile, file_by_file

_LARGEST_RECORD = 16_000_000
_DEEPEST = 128
"""This limit is DuckDB's."""
_MOST_INNER_KEYS = 100


@file_by_file
def read(file: TextFile) -> Source | None:
    # An array of records may well be on one line.
    has_lines = suffix_of(file.name) != ".json"
    file.decode(_LARGEST_RECORD if has_lines else math.inf)
    if not file.copy.stat().st_size:
        return None
    try:
        _flatten_maps(file)
        table = file.engine.create("json_rows", "sources/json", **file.in_sql)
    except EngineError as problem:
        raise _explained(file, str(problem), has_lines) or problem from None
    if mixed := {name: kind for name, kind in file.engine.columns(table).items() if kind in ("JSON", "JSON[]")}:
        table = file.engine.view("source", "sources/json_text", rows=table, columns=mixed)
    return Source(table, file.engine.columns(table))


def _flatten_maps(file: TextFile) -> None:
    """Turn each field whose keys are data, as in {"sku123": 1}, into JSON text. Else every key would be a column."""
    [(fields, maps)] = file.engine.fetch("sources/json_fields", most_keys=_MOST_INNER_KEYS, **file.in_sql)
    file.check_width(fields)
    if maps:
        flat = file.copy.with_suffix(".flat")
        file.engine.fetch("sources/json_flattened", file=literal_path(file.copy), fields=maps, flat=str(flat))
        flat.replace(file.copy)


def _explained(file: TextFile, problem: str, has_lines: bool) -> Error | None:
    if "recursion depth" in problem:
        return LimitError(f"{file.name}: JSON can be nested {_DEEPEST} levels deep at most.")
    if "maximum_object_size" in problem:
        return LimitError(f"{file.name}: a JSON record can be {_LARGEST_RECORD:,} bytes long at most.")
    return _first_bad_line(file) if has_lines else None


def _first_bad_line(file: TextFile) -> InputError | None:
    """DuckDB's own message gives the wrong line."""
    with file.copy.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                json.loads(line.strip() or "null")
            except json.JSONDecodeError as problem:
                return file.bad_line(number, f"this is not JSON, at character {problem.colno}: {problem.msg}.")
            except RecursionError:
                return file.bad_line(number, f"JSON can be nested {_DEEPEST} levels deep at most.")
    return None

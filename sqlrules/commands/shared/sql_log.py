"""The file that `--sql-log` writes."""

import shutil
from pathlib import Path

from sqlrules.engine.log import INPUTS_MARK, SqlLog
from sqlrules.engine.quoting import DIALECTS
from sqlrules.engine.templates import render
from sqlrules.errors import OutputError
from sqlrules.store.destination import DATABASE_SUFFIXES

_HEADER = "-- The statements of sqlrules"
_RESULT_SUFFIXES = (*DATABASE_SUFFIXES, ".wal", ".parquet")
_ON_BIT_MASKS = ("mine", "offers", "sequences", "compare", "substitutes", "score", "recommend")
"""The commands whose SQL needs the miner's legend."""


def open_log(path: Path, command: str, has_secrets: bool) -> SqlLog:
    """It opens before the inputs are known, so the only file that it replaces is an earlier log."""
    try:
        if path.suffix.lower() in _RESULT_SUFFIXES:
            raise OutputError(f"--sql-log {path} is named like data. Choose a name such as {command}.sql.")
        if path.is_file() and not _is_log(path):
            raise OutputError(f"{path} exists and is not a log of sqlrules, so it stays. Choose another --sql-log.")
        inputs = path.absolute().with_name(f"{path.name}.inputs")
        if (inputs / INPUTS_MARK).exists():
            shutil.rmtree(inputs)
        elif inputs.exists():
            raise OutputError(f"sqlrules did not write {inputs}, where this log keeps data. Choose another --sql-log.")
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("w", encoding="utf-8", errors="backslashreplace")
        print(_introduction(command), file=file, flush=True)
    except OSError as problem:
        raise OutputError(f"Cannot write --sql-log {path}: {problem.strerror}.") from problem
    return SqlLog(file, inputs if path.is_file() else None, has_secrets)


def _introduction(command: str) -> str:
    lines = [
        f"{_HEADER} {command}. Each step is followed by its time and, if it makes a table, by its rows.",
        "-- A view takes its time in the step that reads it. Search for ==== to go from stage to stage.",
    ]
    if command in _ON_BIT_MASKS:
        lines += ["--", render(DIALECTS["duckdb"], "patterns/legend")]
    return "\n".join(lines) + "\n"


def _is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER)) in (b"", _HEADER.encode())

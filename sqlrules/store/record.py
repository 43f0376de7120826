"""The stored format: the rows of `runs`, and the stamp that proves sqlrules wrote a table."""

import json
import re
from dataclasses import dataclass
from datetime import UTC
from typing import Any, Self

from sqlrules.redaction import redacted
from sqlrules.text import to_json

FORMAT_VERSION = 1
RUNS = "runs"
Record = dict[str, Any]
"""A row of `runs`, with `settings` and `facts` as dicts."""

JSON_COLUMNS = ("settings", "facts")


@dataclass(frozen=True)
class Stamp:
    """A table's comment, or an entry in a Parquet file's metadata."""

    command: str
    run_id: str

    def text(self, table: str) -> str:
        # With the name in it, a copy that the user keeps under another name is theirs.
        return f"{table}, written by sqlrules {self.command} in run {self.run_id}"

    @classmethod
    def read(cls, table: str, text: str | None) -> Self | None:
        match = re.fullmatch(rf"{re.escape(table)}, written by sqlrules (\w+) in run (\w+)", text or "")
        return cls(*match.groups()) if match else None


def may_hold_secrets(option: str, value: object) -> bool:
    """A query, a condition or a URL may. The other options are data, or expressions that later commands repeat."""
    return isinstance(value, str) and (option in ("query", "where") or bool(re.match(r"[\w+:]+://", value)))


def without_secrets(record: Record) -> Record:
    settings = record["settings"]
    hidden = {name: redacted(value) for name, value in settings.items() if may_hold_secrets(name, value)}
    source = record["source"]
    # The source is named by its query if it has no path.
    is_private = source == settings.get("query") or may_hold_secrets("source", source)
    return record | {"source": redacted(source) if is_private else source, "settings": settings | hidden}


def as_row(record: Record) -> dict[str, Any]:
    # A time with a zone would need more packages of those who read it from Python.
    row = record | {"started_at": record["started_at"].replace(tzinfo=None)}
    return row | {name: to_json(record[name]) for name in JSON_COLUMNS}


def from_row(row: dict[str, Any]) -> Record:
    """The counts of other commands, which are NULL in this row, are left out."""
    record = {name: value for name, value in row.items() if value is not None}
    record["started_at"] = row["started_at"].replace(tzinfo=UTC)
    return record | {name: json.loads(row[name]) for name in JSON_COLUMNS}


def stands_alone(record: Record) -> bool:
    """Whether a run's result is one in its own right. That of `score`, for one, names the run that it applies."""
    return "rules_run_id" not in record["facts"]

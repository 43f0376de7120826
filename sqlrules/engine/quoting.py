"""Turns Python values into SQL text, so that users' text stays text."""

import datetime
import math
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID


class Sql(str):
    """Text that is SQL already, and goes into a template as it is. Every other string is quoted."""


@dataclass(frozen=True)
class Table:
    """A table or view. In a template it renders as its name."""

    name: str
    """Quoted where it needs to be."""
    rows: int = -1
    """Known for a table that the engine created; -1 for a view."""


class Dialect:
    """How DuckDB spells names and values."""

    def __init__(self, name: str) -> None:
        self.name = name

    def identifier(self, name: str) -> Sql:
        return Sql('"' + name.replace('"', '""') + '"')

    def string(self, value: str) -> str:
        # A NUL would end the statement.
        parts = ["'" + part.replace("'", "''") + "'" for part in value.split("\0")]
        return parts[0] if len(parts) == 1 else "(" + " || chr(0) || ".join(parts) + ")"

    def array(self, values: str) -> str:
        return f"[{values}]"

    def timestamp_type(self, has_zone: bool) -> str:
        return "timestamptz" if has_zone else "timestamp"

    def nan_test(self, number: str, is_nan: bool) -> str:
        return f"isnan({number})" if is_nan else f"not isnan({number})"

    def literal(self, value: object) -> Sql:
        return Sql(self._spell(value))

    def _spell(self, value: object) -> str:
        match value:
            case Sql():
                return value
            case Table():
                return value.name
            case None:
                return "null"
            case bool():
                return str(value).lower()
            case int():
                return str(value)
            case Decimal():
                return f"{value:f}"
            case float() if math.isfinite(value):
                # Without an exponent it would be read as a decimal.
                return repr(value) if "e" in repr(value) else f"{value!r}e0"
            case float():
                return f"cast('{value}' as double)"
            case str() | UUID():
                return self.string(str(value))
            case bytes():
                return f"unhex('{value.hex()}')"
            case datetime.datetime():
                return f"{self.timestamp_type(value.tzinfo is not None)} '{value}'"
            case datetime.date():
                return f"date '{value}'"
            case datetime.time():
                return f"time '{value}'"
            case list() | tuple():
                return self.array(", ".join(map(self._spell, value)))
        raise TypeError(f"no SQL spelling for {value!r}")


class PostgresDialect(Dialect):
    def nan_test(self, number: str, is_nan: bool) -> str:
        return f"{number} {'=' if is_nan else '<>'} float8 'NaN'"


class SparkDialect(Dialect):
    def identifier(self, name: str) -> Sql:
        return Sql("`" + name.replace("`", "``") + "`")

    def string(self, value: str) -> str:
        # Spark replaces ${...} with a setting, even inside quotes.
        escaped = value.replace("\\", "\\\\").replace("'", "\\'").replace("\0", "\\u0000").replace("${", "$\\{")
        return f"'{escaped}'"

    def array(self, values: str) -> str:
        return f"array({values})"

    def timestamp_type(self, has_zone: bool) -> str:
        return "timestamp_ltz" if has_zone else "timestamp_ntz"


DIALECTS = {
    dialect.name: dialect for dialect in (Dialect("duckdb"), SparkDialect("spark"), PostgresDialect("postgres"))
}

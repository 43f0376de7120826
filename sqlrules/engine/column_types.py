"""A column's SQL type, and the classes that types fall into."""

import re
from functools import cache

_FAMILIES = {
    "list": r".*\]",
    "record": r"(STRUCT|TUPLE|MAP|UNION)\b.*",
    "integer": r"U?(TINY|SMALL|BIG|HUGE)INT|U?INT(EGER)?",
    "decimal": r"DECIMAL\(.*\)",
    "float": r"FLOAT",
    "double": r"DOUBLE",
    "date": r"DATE",
    "timestamp": r"TIMESTAMP(_\w+)?",
    "timestamptz": r"TIMESTAMP(_\w+)? WITH TIME ZONE|TIMESTAMPTZ(_\w+)?",
    "time": r"TIME",
    "boolean": r"BOOLEAN",
    "text": r"VARCHAR|STRING|ENUM\(.*\)",
    "uuid": r"UUID",
}


class ColumnType(str):
    """A type by DuckDB's name for it, such as `DECIMAL(9, 2)`. Templates ask it the same questions as Python does."""

    @property
    def family(self) -> str:
        """The type without its width, such as 'integer' or 'text'; 'other' for a type that has no family."""
        return _family_of(self)

    @property
    def is_text(self) -> bool:
        return self.family == "text"

    @property
    def is_number(self) -> bool:
        return self.family in ("integer", "decimal", "float", "double")

    @property
    def is_floating(self) -> bool:
        """Whether it can hold NaN."""
        return self.family in ("float", "double")

    @property
    def is_date(self) -> bool:
        """Whether it is a date, with or without a time."""
        return self.family in ("date", "timestamp", "timestamptz")

    @property
    def is_list(self) -> bool:
        return self.family == "list"

    @property
    def is_nested(self) -> bool:
        return self.family in ("list", "record")

    @property
    def element(self) -> ColumnType:
        """The type of a list's elements."""
        return ColumnType(self[: self.rindex("[")])


Columns = dict[str, ColumnType]
"""Each column's name and type, in order."""

TEXT, TEXT_LIST = ColumnType("VARCHAR"), ColumnType("VARCHAR[]")


@cache
def _family_of(name: str) -> str:
    matches = (family for family, pattern in _FAMILIES.items() if re.fullmatch(pattern, name.upper(), re.DOTALL))
    return next(matches, "other")

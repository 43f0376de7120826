"""Lengths of time as users write them, such as `30d`, and as they read best."""

import re
from decimal import Decimal
from typing import NamedTuple, Self

from sqlrules.engine.column_types import ColumnType
from sqlrules.errors import OptionError

MICROSECONDS_A_DAY = 86_400_000_000
_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_SPAN = re.compile(r"(\d{1,12}(?:\.\d{1,9})?) ?(?:(w|weeks?|d|days?|h|hours?|m|mins?|minutes?|s|secs?|seconds?))?")


class Span(NamedTuple):
    flag: str
    number: Decimal
    unit_seconds: int | None

    @classmethod
    def of(cls, flag: str, given: object) -> Self:
        """`given` is text, a number or a timedelta."""
        text = f"{given.total_seconds():f}s" if hasattr(given, "total_seconds") else str(given).strip().lower()
        if not (found := _SPAN.fullmatch(text)) or not Decimal(found[1]):
            raise OptionError(
                f"{flag} must be a number above zero, or a time such as 30d, 2h, 15m or 90s, not {given!r}."
            )
        seconds = [seconds for unit, seconds in _SECONDS.items() if found[2] and unit[0] == found[2][0]]
        return cls(flag, Decimal(found[1]), seconds[0] if seconds else None)

    def in_unit_of(self, kind: ColumnType) -> int | Decimal:
        """As a difference of the lines' `time`, which was made from a column of this type. Dates count in days."""
        if kind.is_number:
            if self.unit_seconds:
                raise OptionError(f"--time holds plain numbers, so {self.flag} takes one too, in the same unit.")
            return int(self.number) if kind.family == "integer" else self.number
        if not self.unit_seconds and kind.family != "date":
            raise OptionError(f"{self.flag} needs a unit, as in {self.number}d, {self.number}m or {self.number}s.")
        return min(int(self.number * (self.unit_seconds or _SECONDS["day"]) * 1_000_000), 2**61)


def days_in_words(days: float) -> str:
    """In the largest unit of which it is at least one."""
    seconds = days * _SECONDS["day"]
    unit = next((unit for unit in ("day", "hour", "minute") if round(seconds, 3) >= _SECONDS[unit]), "second")
    number = f"{seconds / _SECONDS[unit]:,.{0 if seconds >= 10 * _SECONDS[unit] else 1}f}".removesuffix(".0")
    return f"{number} {unit}{'s' * (number != '1')}"

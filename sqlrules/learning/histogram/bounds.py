"""Chooses where to cut between two neighbouring values, so that the bound is short to write."""

import datetime
import math
from decimal import ROUND_CEILING, ROUND_HALF_DOWN, Decimal, localcontext
from typing import Any

_EPOCH = datetime.datetime(1970, 1, 1)
_MICROSECONDS = (86_400_000_000, 3_600_000_000, 60_000_000, 1_000_000, 1_000, 1)
_INFINITY = 2**62
"""Where `in_order` puts an infinite date."""
_FLOAT_PRECISION = 2.0**-24
_PLAIN_DIGITS = 15


def bound_between(low: Any, high: Any, family: str) -> str | None:
    """The text of a value b with low <= b < high, or None. Dates come as days since 1970, times as microseconds."""
    if family in ("float", "double"):
        return _between_floats(low, high, family)
    if family == "integer" or family == "decimal":
        return f"{_shortest(Decimal(low), Decimal(high)):f}"
    try:
        return _between_times(low, high, family)
    except OverflowError:
        return None


def is_plain(text: str, family: str) -> bool:
    """Whether every engine compares a column alike with this number, written as an ordinary decimal."""
    if family in ("integer", "decimal"):
        return True
    if sum(map(str.isdigit, text)) > _PLAIN_DIGITS or not text.lstrip("-").replace(".", "").isdigit():
        return False
    # Beside a FLOAT, DuckDB rounds a decimal to single precision, and PostgreSQL and Spark do not.
    return family == "double" or (abs(float(text)) < 2**16 and (Decimal(text) * 256) % 1 == 0)


def _between_floats(low: float, high: float, family: str) -> str | None:
    if not math.isfinite(low) and not math.isfinite(high):
        return None
    # SQL sorts NaN above infinity.
    low = low if math.isfinite(low) else high - max(abs(high), 1)
    high = high if math.isfinite(high) else low + max(abs(low), 1)
    if not math.isfinite(high - low):
        return repr(low) if math.isfinite(low) else None
    # The FLOAT 0.2 is a little above 0.2, but `x <= 0.2` would seem to include it.
    below_high = high - abs(high) * _FLOAT_PRECISION if family == "float" else high
    bound = _shortest(Decimal(repr(low)), Decimal(repr(below_high))) if low < below_high else Decimal(repr(low))
    if not low <= float(bound) < high:
        return repr(low)
    return f"{bound:f}" if abs(bound.adjusted()) < _PLAIN_DIGITS else repr(float(bound))


def _shortest(low: Decimal, high: Decimal) -> Decimal:
    with localcontext(prec=80):
        # No more than one multiple of this step fits in the gap, and at least one of the next finer.
        step = Decimal(1).scaleb((high - low).adjusted() + 1)
        bound = low.quantize(step, ROUND_CEILING)
        if bound >= high:
            bound = ((low + high) / 2).quantize(step.scaleb(-1).normalize(), ROUND_HALF_DOWN)
            bound = bound if bound < high else bound - step / 10
        return bound.normalize() + 0


def _between_times(low: int, high: int, family: str) -> str:
    if high == _INFINITY:
        high = low + 1
    elif low == -_INFINITY:
        low = high - 1
    middle = (low + high) // 2
    if family == "date":
        return str(_EPOCH.date() + datetime.timedelta(days=middle))
    rounded = (near for step in _MICROSECONDS for near in (middle - middle % step, middle + -middle % step))
    moment = _EPOCH + datetime.timedelta(microseconds=next(near for near in rounded if low <= near < high))
    if family == "time":
        return str(moment.time())
    return str(moment.replace(tzinfo=datetime.UTC) if family == "timestamptz" else moment)

"""Wording shared by messages and summaries."""

import json
import math
import re
import shlex
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import Any

# Control characters, and the marks that reverse the direction of what follows them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

python_wordings: ContextVar[dict[str, str] | None] = ContextVar("python_wordings", default=None)
"""During a call from Python, how an error must word passages that no pattern could tell from the prose around them."""


def worded_in_python(passage: str, wording: str) -> str:
    """Give back a passage of a message, and note its wording for Python."""
    if (wordings := python_wordings.get()) is not None:
        wordings[passage] = wording
    return passage


def printable(value: object) -> str:
    """A value on one line, with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), str(value))


def printable_lines(message: object) -> str:
    return "\n".join(printable(line) for line in str(message).split("\n"))


def counted(count: float, noun: str, plural: str = "") -> str:
    """'1 rule', '5,829 rules'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(values: Iterable[object], most: int = 8) -> str:
    """'a, b, c and 4 more'."""
    names = [printable(value) for value in values]
    shown = ", ".join(names[:most])
    if "--" in shown or any(map(str.isupper, names[:most])):
        # These are users' names, although they may look like a flag or like SOURCE.
        worded_in_python(shown, shown)
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def flag_of(keyword: str) -> str:
    """The command-line spelling of a Python keyword."""
    return "--" + keyword.rstrip("_").replace("_", "-")


def as_flags(options: Mapping[str, object]) -> str:
    """Python keywords as options that are ready to paste into a shell."""
    words = []
    for keyword, given in options.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            words += [flag_of(keyword)] if value is True else [flag_of(keyword), str(value)]
    return worded_in_python(shlex.join(words), as_keywords(options)) if words else ""


def as_keywords(options: Mapping[str, object]) -> str:
    """Options that are ready to paste into a Python call."""

    def plain(value: object) -> object:
        if isinstance(value, list | tuple):
            return list(map(plain, value))
        return value if isinstance(value, int | float) else str(value)

    return ", ".join(f"{keyword}={plain(value)!r}" for keyword, value in options.items())


def to_json(value: Any) -> str:
    """Strict JSON, which has no infinity: that is written as the text "Infinity"."""

    def finite(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: finite(inner) for key, inner in part.items()}
        if isinstance(part, list | tuple):
            return [finite(inner) for inner in part]
        return json.dumps(part) if isinstance(part, float) and not math.isfinite(part) else part

    return json.dumps(finite(value), default=_as_text)


def _as_text(value: object) -> str:
    # An option may hold a frame or a relation, whose text would be its data.
    return f"<{type(value).__name__}>" if hasattr(type(value), "columns") else str(value)

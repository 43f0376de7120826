"""Reads a table with a column for each item, whose cells say whether the basket holds it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlrules.data import missing
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.errors import InputError
from sqlrules.sources.opened import Source
from sqlrules.text import as_flags, listed

TRUE = ("true", "t", "yes", "y", "x", "✓", "✔")
FALSE = ("false", "f", "no", "n", "", *missing.AMONG_NUMBERS)
_MOST_WORDS = 100


@dataclass
class Values:
    """What one column holds: words, in lower case, and amounts."""

    column: str
    kind: ColumnType
    words: Sequence[str] = ()
    least: float | None = None
    greatest: float | None = None
    is_whole: bool = True

    @property
    def own_name(self) -> str:
        """A cell that holds the item's own name means present too."""
        name = self.column.strip().lower()
        return TRUE[0] if name in FALSE else name

    @property
    def unknown_words(self) -> list[str]:
        return [word for word in self.words if word not in (*TRUE, *FALSE, self.own_name)]

    @property
    def is_binary(self) -> bool:
        return not self.unknown_words and self.is_whole and {self.least, self.greatest} <= {None, 0, 1}

    @property
    def has_absence(self) -> bool:
        return any(word in FALSE for word in self.words) or (self.least is not None and self.least <= 0)


@dataclass
class Group:
    """Columns of one type, and what means present in them: by default, true or any amount above zero."""

    columns: list[str]
    kind: ColumnType
    words: Sequence[str] = ()
    amounts: Sequence[float] = ()


def examine(engine: Engine, source: Source, names: Iterable[str], rows: int | None = None) -> list[Values]:
    found = {name: Values(name, source.columns[name]) for name in names if not source.columns[name].is_nested}
    for kind, columns in _by_type(found.values()).items():
        if kind == "BOOLEAN":
            found |= {name: Values(name, kind, ["false", "true"]) for name in columns}
            continue
        held_by = engine.fetch(
            "data/baskets/flag_values", source=source.table, columns=columns, rows=rows, most_words=_MOST_WORDS
        )
        found |= {columns[place]: Values(columns[place], kind, *held) for place, *held in held_by}
    return list(found.values())


def _by_type(columns: Iterable[Values]) -> dict[ColumnType, list[str]]:
    groups: dict[ColumnType, list[str]] = {}
    for values in columns:
        groups.setdefault(values.kind, []).append(values.column)
    return groups


def look_like_flags(columns: list[Values]) -> bool:
    """Quantities count, but not measurements or codes: these have fractions, or are never zero or empty."""
    doubtful = [values for values in columns if not values.is_binary and not values.has_absence]
    return (
        len(columns) > 1
        and all(values.is_whole and not values.unknown_words for values in columns)
        and any(values.words or values.least is not None for values in columns)
        and 10 * len(doubtful) < len(columns)
    )


def absence_is_blank(columns: list[Values]) -> bool:
    """Then a basket with no item looks just like an empty row."""
    return not any(replace(values, words=list(filter(None, values.words))).has_absence for values in columns)


def strays(columns: list[Values]) -> list[str]:
    """The few columns that keep a table from being flags."""
    odd = [values.column for values in columns if values.unknown_words or not values.is_whole]
    rest = [values for values in columns if values.column not in odd]
    return odd if len(odd) < len(rest) and look_like_flags(rest) else []


def two_words(columns: list[Values]) -> list[str]:
    """The words, if the table may be flags in another language."""
    words = sorted({word for values in columns for word in values.words} - {"", *missing.AMONG_NUMBERS})
    return words if len(columns) > 1 and len(words) <= 2 and all(values.least is None for values in columns) else []


def choose_groups(columns: list[Values], true: Sequence[object]) -> list[Group]:
    words = [str(word).strip().lower() for word in true]
    if not words:
        _refuse_unknown_words(columns)
    amounts = [float(word) for word in words if re.fullmatch(r"-?\d+(\.\d+)?", word)]
    own_names = [values.own_name for values in columns if values.own_name in values.words]
    groups = []
    for kind, names in _by_type(columns).items():
        if amounts and kind != "BOOLEAN":
            groups.append(Group(names, kind, words, amounts))
        elif kind.is_number or (kind == "BOOLEAN" and "false" not in words):
            groups.append(Group(names, kind))
        else:
            groups.append(Group(names, kind, words or [*TRUE, *own_names]))
    return groups


def _refuse_unknown_words(columns: list[Values]) -> None:
    for values in columns:
        if words := values.unknown_words:
            raise InputError(
                f"The column {values.column!r} holds {listed(map(repr, words), 3)}, not flags. "
                f"Name the word that means 'in the basket', as in {as_flags({'true': words[-1]})}, "
                f"or leave the column out with {as_flags({'ignore': values.column})}."
            )


def check_words(columns: list[Values], true: Sequence[object]) -> None:
    """A word that no cell holds is a slip, and would empty every basket."""
    held = sorted({word for values in columns for word in values.words} - {""})
    words = [str(word).strip().lower() for word in true]
    if words and held and not set(words) & set(held) and all(values.least is None for values in columns):
        raise InputError(f"--true: no cell holds {listed(map(repr, true))}. The cells hold {listed(map(repr, held))}.")

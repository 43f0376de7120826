"""Decides which columns describe a row, and whether each is a number, a date or a category."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlrules.context import Context
from sqlrules.engine.quoting import Table
from sqlrules.sources.columns import find_column
from sqlrules.text import listed

Kind = Literal["number", "date", "category"]

_FAMILIES = {
    "integer": r"U?(TINY|SMALL|BIG|HUGE)INT|U?INT(EGER)?",
    "decimal": r"DECIMAL\(.*\)",
    "float": r"FLOAT",
    "double": r"DOUBLE",
    "date": r"DATE",
    "timestamp": r"TIMESTAMP(_\w+)?",
    "timestamptz": r"TIMESTAMP WITH TIME ZONE",
    "time": r"TIME",
    "boolean": r"BOOLEAN",
    "text": r"VARCHAR|STRING|UUID|ENUM\(.*\)",
}
NUMBERS = ("integer", "decimal", "float", "double")
DATES = ("date", "timestamp", "timestamptz", "time")

_ID_NAME = re.compile(
    r"(.* )?(id|uid|uuid|guid|key|index|idx)|.+ (no|nr|num|number|code)|id .+|row|unnamed 0|column ?0*|"
    r"(row|user|customer|client|account|order|product|item|patient|passenger|employee|record|sample)id"
)
_NEAR_UNIQUE_SHARE, _NEAR_UNIQUE_LEAST = 0.75, 10


@dataclass(frozen=True)
class Feature:
    name: str
    kind: Kind
    type: str
    """The column's SQL type."""
    distinct: int
    """Roughly how many values it has."""

    @property
    def family(self) -> str:
        return family_of(self.type)


def family_of(sql_type: str) -> str:
    """A type without its width: one of NUMBERS or DATES, 'boolean', 'text', or 'other' for lists and the like."""
    matches = (name for name, pattern in _FAMILIES.items() if re.fullmatch(pattern, sql_type.upper(), re.DOTALL))
    return next(matches, "other")


def choose_features(
    context: Context,
    table: Table,
    ignore: Sequence[str] = (),
    categorical: Sequence[str] = (),
    target: str | None = None,
) -> list[Feature]:
    """The columns to learn from, in order. `ignore` and `categorical` are spelled as the user gave them.

    Ids, near-unique text, nested types and columns that never vary are left out, with a notice.
    """
    types = context.engine.columns(table)
    ignored = [find_column(types, name, "--ignore") for name in ignore]
    categories = {find_column(types, name, "--categorical") for name in categorical}
    names = [name for name in types if name not in ignored and name != target]
    left_out = {name: f"of type {types[name]}" for name in names if family_of(types[name]) == "other"}
    names = [name for name in names if name not in left_out]

    features, filled = [], {}
    *profiles, rows = context.engine.fetch_one("data/features/profile", table=table, columns=names)
    for name, (count, distinct, varies) in zip(names, profiles, strict=True):
        if varies or 0 < count < rows:
            filled[name] = count
            features.append(
                Feature(name, "category" if name in categories else _kind(types[name]), types[name], distinct)
            )
        elif rows > 1:
            left_out[name] = "never varies"

    left_out |= _identifiers(
        context, table, [feature for feature in features if feature.name not in categories], filled
    )
    if left_out:
        context.notice(f"Left out {listed(f'{name} ({why})' for name, why in left_out.items())}.")
        context.guess(ignore=[*ignored, *left_out])
    return [feature for feature in features if feature.name not in left_out]


def _kind(sql_type: str) -> Kind:
    family = family_of(sql_type)
    return "number" if family in NUMBERS else "date" if family in DATES else "category"


def _identifiers(
    context: Context, table: Table, features: Collection[Feature], filled: dict[str, int]
) -> dict[str, str]:
    """The columns that name rows and do not describe them, each with the reason."""
    suspects = [
        feature
        for feature in features
        if feature.distinct > filled[feature.name] / 3 and (feature.family == "text" or _named_like_id(feature))
    ]
    if not suspects:
        return {}
    found = {}
    counts = context.engine.fetch_one(
        "data/features/distinct", table=table, columns=[feature.name for feature in suspects]
    )
    for feature, distinct in zip(suspects, counts, strict=True):
        share = distinct / filled[feature.name]
        if _named_like_id(feature) and share == 1:
            found[feature.name] = "an id"
        elif feature.family == "text" and share > _NEAR_UNIQUE_SHARE and distinct >= _NEAR_UNIQUE_LEAST:
            found[feature.name] = "near-unique text"
    return found


def _named_like_id(feature: Feature) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", feature.name).strip().lower()
    return feature.kind != "date" and _ID_NAME.fullmatch(words) is not None

"""Decides which columns describe a row, and whether each is a number, a date or a category."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from sqlrules.context import Context
from sqlrules.data.cleaning import NAN, Cleaning
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.engine.quoting import Sql, Table
from sqlrules.sources.columns import find_column
from sqlrules.text import listed

Kind = Literal["number", "date", "category"]

_ID_NAME = re.compile(
    r"(.* )?(id|uid|uuid|guid|key|index|idx)|.+ (no|nr|num|number|code)|id .+|row|unnamed 0|column ?0*|"
    r"(row|user|customer|client|account|order|product|item|patient|passenger|employee|record|sample)id"
)
_NEAR_UNIQUE_SHARE, _NEAR_UNIQUE_LEAST = 0.75, 10


@dataclass(frozen=True)
class Feature:
    name: str
    kind: Kind
    type: ColumnType
    distinct: int
    """Roughly how many values it has."""
    cleaning: Cleaning | None = None
    """What was done to the source's column, and must be done to it in exported SQL."""

    @property
    def family(self) -> str:
        return "text" if self.type.family == "uuid" else self.type.family


def kind_of(column_type: ColumnType) -> Kind | None:
    """None for a type that no rule can test, such as a list."""
    if column_type.is_nested or column_type.family == "other":
        return None
    return "number" if column_type.is_number else "date" if column_type.is_date or column_type == "TIME" else "category"


def in_narrowest_types(engine: Engine, table: Table, but: str) -> Table:
    """A view in which whole numbers are integers and midnights are dates, since pandas and spreadsheets widen both."""
    types = engine.columns(table)
    wide = {
        name: kind for name, kind in types.items() if name != but and (kind.is_floating or kind.family == "timestamp")
    }
    fits = engine.fetch_one("data/features/fits_narrower", table=table, columns=wide) if wide else ()
    narrow = {name: "bigint" if wide[name].is_floating else "date" for name, fit in zip(wide, fits, strict=True) if fit}
    quoted = engine.dialect.identifier
    columns = {
        name: Sql(f"cast({quoted(name)} as {narrow[name]})") if name in narrow else quoted(name) for name in types
    }
    return engine.view("narrowed", "data/replaced", source=table, columns=columns) if narrow else table


def choose_features(
    context: Context,
    table: Table,
    ignore: Sequence[str] = (),
    categorical: Sequence[str] = (),
    reserved: Collection[str] = (),
    cleanings: Mapping[str, Cleaning] = {},
) -> list[Feature]:
    """The columns to learn from, in order. `ignore` and `categorical` are spelled as the user gave them.

    Ids, near-unique text, nested types and columns that never vary are left out, with a notice. `reserved` columns,
    such as the target, are left out without one.
    """
    types = context.engine.columns(table)
    ignored = [find_column(types, name, "--ignore") for name in ignore]
    categories = {find_column(types, name, "--categorical") for name in categorical}
    names = [name for name in types if name not in ignored and name not in reserved]
    left_out = {name: f"of type {types[name]}" for name in names if not kind_of(types[name])}
    names = [name for name in names if name not in left_out]

    features, filled = [], {}
    profiles, rows = _profiles(context.engine, table, names, cleanings)
    for feature, count, varies, are_serials in profiles:
        name = feature.name
        if are_serials and varies and name not in categories:
            context.notice(
                f"The column {name!r} is read as numbers. If they are a spreadsheet's dates, format them as such."
            )
        if varies or 0 < count < rows:
            filled[name] = count
            features.append(replace(feature, kind="category") if name in categories else feature)
        elif rows > 1:
            left_out[name] = "never varies"

    left_out |= _identifiers(
        context, table, [feature for feature in features if feature.name not in categories], filled
    )
    if left_out:
        context.notice(f"Left out {listed(f'{name} ({why})' for name, why in left_out.items())}.")
        context.guess(ignore=[*ignored, *left_out])
    return [feature for feature in features if feature.name not in left_out]


def named_features(
    engine: Engine, table: Table, names: Sequence[str], cleanings: Mapping[str, Cleaning]
) -> list[Feature]:
    """These columns, whatever they hold."""
    return [profile.feature for profile in _profiles(engine, table, names, cleanings)[0]]


class _Profile(NamedTuple):
    feature: Feature
    filled: int
    varies: bool
    are_serials: bool
    """Whether its numbers could be a spreadsheet's dates."""


def _profiles(
    engine: Engine, table: Table, names: Sequence[str], cleanings: Mapping[str, Cleaning]
) -> tuple[list[_Profile], int]:
    """The profile of each column, and the table's rows."""
    types, profiles = engine.columns(table), []
    *found, rows = engine.fetch_one("data/features/profile", table=table, columns={name: types[name] for name in names})
    for name, (count, distinct, varies, are_serials) in zip(names, found, strict=True):
        # Whichever way this source marks a missing number, another copy of it may have NaN there.
        cleaning = NAN if types[name].is_number and count < rows else cleanings.get(name)
        feature = Feature(name, kind_of(types[name]) or "category", types[name], distinct, cleaning)
        profiles.append(_Profile(feature, count, varies, are_serials))
    return profiles, rows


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

"""Points a stored model's conditions at the columns of another table."""

from collections.abc import Sequence

from sqlrules.data import missing
from sqlrules.data.cleaning import cleaned_column, text_cleanings
from sqlrules.data.counterparts import counterparts
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition, Conjunction
from sqlrules.sources.columns import match_column
from sqlrules.text import listed

_MOMENTS = ("date", "timestamp", "timestamptz")
_NUMBERS = ("integer", "decimal", "float", "double")
_COMPARABLE = {"number": _NUMBERS, "double": _NUMBERS, "text": ("text", "uuid")} | dict.fromkeys(_MOMENTS, _MOMENTS)
_SQL_TYPES = {"number": "double", "text": "string"}


def own_columns(engine: Engine, rules: Sequence[Conjunction]) -> dict[str, Sql]:
    """The SQL for each column that the rules test, in the training rows under the alias `source`."""
    names = (condition.column for rule in rules for condition in rule.conditions)
    return {name: Sql(f"source.{engine.dialect.identifier(name)}") for name in names}


def own_predicates(engine: Engine, rules: Sequence[Conjunction]) -> list[Sql]:
    columns = own_columns(engine, rules)
    return [rule.sql(engine.dialect, columns) for rule in rules]


def matched_columns(engine: Engine, rules: Sequence[Conjunction], table: Table, recipe: TableRecipe) -> dict[str, Sql]:
    """As `own_columns`, for another table."""
    types = engine.columns(table)
    used: dict[str, list[Condition]] = {}
    for condition in (each for rule in rules for each in rule.conditions):
        used.setdefault(condition.column, []).append(condition)
    names = {column: name for column in used if (name := match_column(types, column))}
    if lacking := [column for column in used if column not in names]:
        raise InputError(
            f"The rules use {listed(lacking)}, which the source lacks. Its columns are: {listed(types, 30)}."
        )
    texts = [name for name in names.values() if types[name].is_text and recipe.is_cleaned]
    cleanings = text_cleanings(engine, table, texts)
    columns = {}
    for column, name in names.items():
        sql, kind = Sql(f"source.{engine.dialect.identifier(name)}"), types[name]
        sql = cleaned_column(
            engine.dialect, sql, "nan" if kind.is_floating and recipe.is_cleaned else cleanings.get(name)
        )
        columns[column] = _comparable(engine, table, sql, name, kind, used[column], recipe)
    return columns


def _comparable(
    engine: Engine,
    table: Table,
    column: Sql,
    name: str,
    kind: ColumnType,
    conditions: list[Condition],
    recipe: TableRecipe,
) -> Sql:
    """The column, converted if it has another type than it had in training."""
    wanted = conditions[0].type
    values = [value for condition in conditions for value in condition.values]
    if not values:
        return column
    if kind.family not in _COMPARABLE.get(wanted, (wanted,)):
        marks = [*missing.AMONG_NUMBERS, *recipe.stray_words] if recipe.is_cleaned and wanted != "text" else []
        column = _converted(engine, table, column, name, kind, wanted, values, marks)
    elif kind.is_date and (wanted == "timestamptz") != (kind.family == "timestamptz"):
        column = engine.render("learning/in_utc", column=column, has_zone=wanted != "timestamptz")
    return (
        _respelled(engine, table, column, values, conditions[0].column in recipe.variants)
        if wanted == "text"
        else column
    )


def _converted(
    engine: Engine,
    table: Table,
    column: Sql,
    name: str,
    sql_type: ColumnType,
    wanted: str,
    values: list[str],
    marks: list[str],
) -> Sql:
    """A cell that does not convert is refused, unless it is one of the `marks` for a missing value."""
    family = sql_type.family
    if marks and sql_type.is_text:
        column = engine.render("learning/without_marks", column=column, marks=marks)
    converted = Sql(f"try_cast(cast({column} as string) as {_SQL_TYPES.get(wanted, wanted)})")
    are_booleans = {value.lower() for value in values} <= {"true", "false"}
    # Anything turns into text, but 1.0 would never equal '1', nor true 'yes'.
    spelled_alike = family in ("integer", "date", "time") or (family == "boolean" and are_booleans)
    trusted = converted if wanted != "text" or spelled_alike else None
    for (value,) in engine.fetch("learning/misfit", table=table, column=column, converted=trusted):
        raise InputError(
            f"The rules compare {name} with values such as {values[0]!r} ({wanted}), but here it is {sql_type} "
            f"and holds {value!r}. Fix the source, or convert the column with --query."
        )
    return converted


def _respelled(engine: Engine, table: Table, column: Sql, values: list[str], any_case: bool) -> Sql:
    """With the rules' own spelling of each value that the table has in another, such as `TRUE` for `True`."""
    stored = engine.view("rule_values", "learning/rule_values", values=values)
    present = engine.view("column_values", "learning/column_values", table=table, column=column)
    pairs = engine.fetch("engine/rows", table=counterparts(engine, stored, present, "value", any_case))
    literal = engine.dialect.literal
    cases = [f"when {literal(found)} then {literal(value)}" for value, found, is_exact in pairs if not is_exact]
    return Sql(f"case {column} {' '.join(sorted(cases))} else {column} end") if cases else column

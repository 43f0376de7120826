"""Changes DuckDB's session settings for a while, and gives them back as they were."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from sqlrules.engine.base import Engine
from sqlrules.errors import EngineError

# The values that our SQL is written for, as duckdb_settings() spells them. The other settings decide how fast a
# statement runs, how data is stored, or what the connection may do, and those are the caller's to choose.
_STANDARD = {
    "TimeZone": "UTC",
    "Calendar": "gregorian",
    "binary_as_string": "false",
    "default_collation": "",
    "default_null_order": "NULLS_LAST",
    "default_order": "ASCENDING",
    "dialect_compatibility_mode": "NONE",
    "disable_timestamptz_casts": "false",
    "enable_optimizer": "true",
    "error_on_division_by_zero": "true",
    "errors_as_json": "false",
    "file_search_path": "",
    "ieee_floating_point_ops": "true",
    "integer_division": "false",
    "json_geometry_format": "wkt",
    "lambda_syntax": "DEFAULT",
    "legacy_disable_null_type": "false",
    "max_expression_depth": "1000",
    "old_implicit_casting": "false",
    "pandas_analyze_sample": "1000",
    "parquet_can_have_nan": "false",
    "preserve_identifier_case": "preserve_case",
    "regex_match_operator_semantics": "partial",
    "scalar_subquery_error_on_multiple_rows": "true",
    "table_function_identifier_conversion": "DEFAULT",
}


def unusual(settings: Mapping[str, str]) -> dict[str, str]:
    """Those of a connection's settings that could change what our SQL gives."""
    known = (name for name in _STANDARD if name in settings)
    return {name: settings[name] for name in known if settings[name].removeprefix("Etc/") != _STANDARD[name]}


def standard(names: Iterable[str]) -> dict[str, str]:
    return {name: _STANDARD[name] for name in names}


@contextmanager
def session_settings(engine: Engine, settings: Mapping[str, object]) -> Iterator[None]:
    before = _differing(engine, settings)
    try:
        _set(engine, {name: settings[name] for name in before})
        yield
    finally:
        if engine.owned:
            _set(engine, before)
        elif before:
            _give_back(engine, before)


def _differing(engine: Engine, settings: Mapping[str, object]) -> dict[str, object]:
    """The current values that are not the given ones."""
    current = {name: engine.run(f"select current_setting('{name}')")[0][0] for name in settings}
    return {name: value for name, value in current.items() if value != settings[name]}


def _set(engine: Engine, settings: Mapping[str, object]) -> None:
    for name, value in settings.items():
        engine.run(f"set session {name} = {engine.dialect.literal(value)}")


def _give_back(engine: Engine, before: Mapping[str, object]) -> None:
    try:
        _reset(engine, before)
    except EngineError as problem:
        if "transaction is aborted" not in str(problem):
            raise
        # A failed transaction takes no SET, and its rollback undoes none. The caller gets a failed one back.
        engine.run("rollback")
        _reset(engine, before)
        with suppress(EngineError):
            engine.run("begin transaction; select error('a statement of sqlrules failed')")


def _reset(engine: Engine, before: Mapping[str, object]) -> None:
    # A session value that the caller did not have would hide their later global SET.
    for name in before:
        engine.run(f"reset session {name}")
    _set(engine, {name: before[name] for name in _differing(engine, before)})

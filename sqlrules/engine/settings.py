"""Changes DuckDB's session settings for a while, and gives them back as they were."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from sqlrules.engine.base import Engine
from sqlrules.errors import EngineError


@contextmanager
def session_settings(engine: Engine, settings: Mapping[str, object]) -> Iterator[None]:
    before = _differing(engine, settings)
    _set(engine, {name: settings[name] for name in before})
    try:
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

"""Moves a table from one engine to another by way of Arrow, with its types."""

import re
from collections.abc import Mapping

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table

# Arrow and Parquet would change values of these types.
_SENT_AS_TEXT = re.compile(r"^(U?HUGEINT|TIME WITH TIME ZONE)")


def streamed(table: Table, source: Engine, target: Engine) -> Table:
    """Another engine's table, which can be read once. Until then, the source must stay `working` and run nothing."""
    if source.dialect is not target.dialect:
        return target.register("stream", source.stream(table))
    types = source.columns(table)
    stream = target.register("stream", source.stream(sendable(source, table, types)))
    return retyped(target, stream, target.columns(stream), types)


def copied(name: str, table: Table, source: Engine, target: Engine) -> Table:
    """A copy with the rows in their order."""
    with source.working(), source.tuned(preserve_insertion_order=True), target.tuned(preserve_insertion_order=True):
        return target.create(name, "engine/rows", table=streamed(table, source, target))


def sendable(engine: Engine, table: Table, types: Mapping[str, str]) -> Table:
    return retyped(engine, table, types, {name: _SENT_AS_TEXT.sub("VARCHAR", kind) for name, kind in types.items()})


def retyped(engine: Engine, table: Table, types: Mapping[str, str], wanted: Mapping[str, str]) -> Table:
    """Types are as the engine describes them, and so are SQL already."""
    casts = {name: Sql(kind) for name, kind in wanted.items() if kind != types[name]}
    return engine.view("retyped", "engine/retyped", table=table, types=casts) if casts else table

"""Reads Parquet files in place."""

from sqlrules.context import Context
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.errors import EngineError, InputError
from sqlrules.sources.files import Files, literal_path
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.tables import typed_source
from sqlrules.text import listed


def read(context: Context, files: Files, _options: SourceOptions, _request: Request) -> Source:
    engine, paths = context.engine.local, [files.piped] if files.piped else files.paths
    if not files.piped:
        files.refuse_changes(context)
    if files.is_partitioned and "=" in str(files.root.absolute()):
        # DuckDB would take the folders above the source for partitions too.
        link = engine.scratch / engine.unique_name("partitions")
        link.symlink_to(files.root.absolute(), target_is_directory=True)
        paths = [link / path.relative_to(files.root) for path in paths]
    try:
        check_schemas(engine, files)
        table = engine.view(
            "source",
            "sources/parquet",
            files=[literal_path(path) for path in paths],
            partitioned=files.is_partitioned,
            codes=files.code_keys,
        )
    except EngineError as problem:
        raise InputError(f"Cannot read {files.root} as Parquet. {problem}") from problem
    return typed_source(engine, table)


def check_schemas(engine: DuckDBEngine, files: Files) -> None:
    """Either engine would cast every file to the first one's types, and drop the columns that it lacks."""
    if len(files.paths) < 2:
        return
    (first, columns), *others = engine.fetch("sources/parquet_schemas", files=list(map(literal_path, files.paths)))
    for other, other_columns in others:
        differences = sorted(set(columns) ^ set(other_columns))
        raise InputError(
            f"{first} and {other} have different columns: only one has {listed(differences)}. Read them apart, "
            "or choose the columns with --query \"select ... from read_parquet('...', union_by_name = true)\"."
        )

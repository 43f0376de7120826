"""Opens a source on Spark: Parquet files, a table, a query or a DataFrame."""

import os
import re
from pathlib import Path

from sqlrules.context import Context
from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.sources.databases import open_query
from sqlrules.sources.files import find_files
from sqlrules.sources.formats import PARQUET
from sqlrules.sources.frames import is_repeatable
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.parquet import check_schemas
from sqlrules.sources.tables import stored, typed_source

_TABLE_NAME = re.compile(r"(\w+|`[^`]+`)(\.(\w+|`[^`]+`)){0,2}")


def open_on_spark(context: Context, spark: SparkEngine, options: SourceOptions) -> Source:
    given = [place for place in (options.source, options.table, options.query) if place is not None]
    if len(given) != 1:
        raise OptionError("On Spark, give one of SOURCE, --table and --query.")
    if options.query is not None:
        return open_query(spark, options.query)
    try:
        table = _open(context, spark, given[0], is_table=options.table is not None)
        return typed_source(spark, table)
    except EngineError as problem:
        raise InputError(f"Cannot read {context.source}. {problem}") from problem


def _open(context: Context, spark: SparkEngine, given: object, is_table: bool) -> Table:
    if hasattr(given, "sparkSession"):
        return _read_once(spark, given)
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"On Spark a source is a Spark DataFrame, a table or Parquet, not a {type(given).__name__}.")
    name = re.sub(r"^file:(//)?(?=/)", "", os.fspath(given))
    if "://" in name:
        return spark.read_parquet([name])
    if is_table or (
        _TABLE_NAME.fullmatch(name) and not Path(name).suffix.endswith("parquet") and not Path(name).exists()
    ):
        return _read_once(spark, spark.relation(Table(name)))
    files = find_files(context, name)
    if files.format is not PARQUET or files.piped:
        raise InputError(f"On Spark the files must be Parquet, and {given} is not. Convert it, or leave out --spark.")
    files.refuse_changes(context)
    check_schemas(spark.local, files)
    return spark.read_parquet(files.paths, files.root if files.is_partitioned else None, files.code_keys)


def _read_once(spark: SparkEngine, frame: object) -> Table:
    """The plan spells out every view and function that the frame is made of."""
    table = spark.register("source", frame)
    [(plan,)] = spark.fetch("sources/spark_plan", table=table)
    return table if is_repeatable(plan) else stored(spark, table)

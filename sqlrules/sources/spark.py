"""Opens a source on Spark: Parquet files, a table, a query or a DataFrame."""

import os
import re
from pathlib import Path

from sqlrules.context import Context
from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.results.tables import materialized
from sqlrules.sources.databases import open_query
from sqlrules.sources.files import find_files
from sqlrules.sources.frames import is_repeatable
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.parquet import check_schemas

_TABLE_NAME = re.compile(r"(\w+|`[^`]+`)(\.(\w+|`[^`]+`)){0,2}")


def open_on_spark(context: Context, spark: SparkEngine, options: SourceOptions) -> Source:
    given = [place for place in (options.source, options.table, options.query) if place is not None]
    if len(given) != 1:
        raise OptionError("On Spark, give one of SOURCE, --table and --query.")
    if options.query is not None:
        return open_query(spark, options.query)
    try:
        table = _open(context, spark, given[0], is_table=options.table is not None)
        return Source(table, spark.columns(table))
    except EngineError as problem:
        raise InputError(f"Cannot read {context.source}. {problem}") from problem


def _open(context: Context, spark: SparkEngine, given: object, is_table: bool) -> Table:
    if hasattr(given, "sparkSession"):
        table = spark.register("frame", given)
        [(plan,)] = spark.fetch("sources/spark_plan", table=table)
        return table if is_repeatable(plan) else materialized(spark, "frame", table)
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"On Spark a source is a Spark DataFrame, a table or Parquet, not a {type(given).__name__}.")
    name = os.fspath(given)
    if "://" in name:
        return spark.read_parquet([name])
    if is_table or (
        _TABLE_NAME.fullmatch(name) and not Path(name).suffix.endswith("parquet") and not Path(name).exists()
    ):
        return spark.register("source", spark.relation(Table(name)))
    files = find_files(given)
    if files.format != "parquet":
        raise InputError(f"On Spark the files must be Parquet, and {given} is not. Convert it, or leave out --spark.")
    context.reads(*files.read_places(given))
    check_schemas(spark.local, files)
    return spark.read_parquet(files.paths, files.root if files.is_partitioned else None, files.code_keys)

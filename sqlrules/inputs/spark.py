"""Opens a source on Spark: Parquet files, a table, a query or a DataFrame."""

import os
import re
from pathlib import Path

from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.inputs.databases import open_query
from sqlrules.inputs.files import find_files
from sqlrules.inputs.frames import is_repeatable
from sqlrules.inputs.opened import Source
from sqlrules.inputs.options import SourceOptions
from sqlrules.inputs.parquet import check_schemas
from sqlrules.results.run import Run
from sqlrules.results.tables import materialized

_TABLE_NAME = re.compile(r"(\w+|`[^`]+`)(\.(\w+|`[^`]+`)){0,2}")


def open_on_spark(run: Run, spark: SparkEngine, options: SourceOptions) -> Source:
    given = [place for place in (options.source, options.table, options.query) if place is not None]
    if len(given) != 1:
        raise OptionError("On Spark, give one of SOURCE, --table and --query.")
    if options.query is not None:
        return open_query(spark, options.query)
    try:
        table = _open(run, spark, given[0], is_table=options.table is not None)
        return Source(table, spark.columns(table))
    except EngineError as problem:
        raise InputError(f"Cannot read {run.source}. {problem}") from problem


def _open(run: Run, spark: SparkEngine, given: object, is_table: bool) -> Table:
    if hasattr(given, "sparkSession"):
        table = spark.register("frame", given)
        [(plan,)] = spark.fetch("inputs/spark_plan", table=table)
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
    run.reads(*files.read_places(given))
    check_schemas(spark.local, files)
    return spark.read_parquet(files.paths, files.root if files.is_partitioned else None, files.code_keys)

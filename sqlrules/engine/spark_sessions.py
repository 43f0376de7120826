"""Starts a Spark session for `--spark MASTER`, or checks the caller's."""

import logging
import os
import re
import tempfile
from typing import Any

from sqlrules.errors import EngineError, MissingExtraError, OptionError


def session_for(spark: Any) -> Any:
    try:
        from pyspark.sql import SparkSession
    except ImportError:
        raise MissingExtraError("spark", "--spark") from None
    if isinstance(spark, str):
        return _start(SparkSession.builder, spark)
    if not isinstance(spark, SparkSession):
        raise OptionError(f"spark must be a master such as 'local[*]' or a classic SparkSession, not {type(spark)}.")
    return spark


def _start(builder: Any, master: str) -> Any:
    """The session lasts as long as the process, since other results may share it."""
    if not re.fullmatch(r"local(\[.+\])?|local-cluster\[.+\]|yarn|(spark|k8s)://.+", master):
        raise OptionError(f"--spark must be a master such as 'local[*]', yarn or spark://HOST:7077, not {master!r}.")
    settings = {"spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF"}
    if master.startswith("local"):
        # One machine needs no open port, and no folder of Spark's beside the user's files.
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        settings |= {
            "spark.ui.enabled": "false",
            "spark.sql.warehouse.dir": tempfile.gettempdir(),
            "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
        }
    # PySpark would print each failure as JSON, beside our own message.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    try:
        return builder.master(master).appName("sqlrules").config(map=settings).getOrCreate()
    except Exception as problem:
        cause = str(getattr(problem, "java_exception", problem)).split("\n")[0]
        raise EngineError(f"Spark did not start on {master}. It needs Java 17 or later. {cause}") from problem

"""One miner's job on a new Spark session, from a Parquet file of lines to a Parquet table of rules.

Usage: python -m benchmarks.spark_job sqlrules|FPGrowth SOURCE SUPPORT CONFIDENCE OUT
"""

import json
import os
import sys
import threading
import time

from pyspark.sql import SparkSession, functions

import sqlrules

SETTINGS = {
    "spark.master": "local[*]",
    "spark.driver.memory": "8g",
    "spark.sql.shuffle.partitions": "8",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}


def with_sqlrules(spark: SparkSession, source: str, support: str, confidence: str, out: str) -> None:
    sqlrules.mine(source, min_support=support, min_confidence=confidence, max_consequent=1, spark=spark, out=f"{out}/")


def with_fpgrowth(spark: SparkSession, source: str, support: str, confidence: str, out: str) -> None:
    from pyspark.ml.fpm import FPGrowth

    baskets = spark.read.parquet(source).groupBy("basket_id").agg(functions.collect_set("item").alias("items"))
    model = FPGrowth(minSupport=float(support), minConfidence=float(confidence)).fit(baskets.select("items").cache())
    # Making the rules reads the itemsets several times, and would mine them each time.
    model.freqItemsets.cache()
    model.associationRules.write.parquet(f"{out}/rules.parquet")


def main(miner: str, *job: str) -> None:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    spark = SparkSession.builder.config(map=SETTINGS | {"spark.sql.warehouse.dir": job[-1]}).getOrCreate()
    status, stored = spark.sparkContext._jsc.sc().statusStore(), [0]

    def watch_storage() -> None:
        while True:
            executor = status.executorSummary("driver")
            stored.append(executor.memoryUsed() + executor.diskUsed())
            time.sleep(0.5)

    threading.Thread(target=watch_storage, daemon=True).start()
    started = time.perf_counter()
    {"sqlrules": with_sqlrules, "FPGrowth": with_fpgrowth}[miner](spark, *job)
    seconds, shuffled = time.perf_counter() - started, status.executorSummary("driver").totalShuffleWrite()
    print(json.dumps({"seconds": seconds, "stored": max(stored), "shuffled": shuffled}))


if __name__ == "__main__":
    main(*sys.argv[1:])

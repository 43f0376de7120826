"""Races `mine` on Spark against Spark ML's FPGrowth, with the same session settings, and checks the rules."""

import argparse
import json
import sys
import tempfile

import duckdb

from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, timed
from benchmarks.workloads import Workload, workloads


def main() -> None:
    known = workloads()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=[name for name in ("retail", "shop-low") if name in known])
    parser.add_argument("--miner", action="append", choices=("sqlrules", "FPGrowth"), help="Default: both")
    parser.add_argument("--seconds", type=float, default=600, help="The cap on each process")
    arguments = parser.parse_args()
    print_head("Workload", "Miner", "Whole process", "In the session", "Stored per line", "Shuffled per line")
    for name in arguments.workloads:
        for miner in arguments.miner or ("sqlrules", "FPGrowth"):
            print_row(name, miner, *measure(miner, known[name], arguments.seconds))


def measure(miner: str, workload: Workload, cap: float) -> list[str]:
    source = workload.source()
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory() as expected:
        job = [miner, source, workload.support, workload.confidence, out]
        timing = timed([sys.executable, "-m", "benchmarks.spark_job", *job], seconds=cap)
        if timing.failure.startswith("over"):
            return [timing.failure, "", "", ""]
        measured = json.loads(timing.checked().output.splitlines()[-1])
        timed([*SQLRULES, *workload.arguments(), "--out", f"{expected}/"]).checked()
        if fingerprint(f"{out}/rules.parquet/*.parquet") != fingerprint(f"{expected}/rules.parquet"):
            sys.exit(f"The rules of {miner} on Spark are not those of sqlrules on DuckDB.")
    [(lines,)] = duckdb.execute("select count(*) from read_parquet(?)", [str(source)]).fetchall()
    per_line = [f"{measured[name] / lines:.0f} bytes" for name in ("stored", "shuffled")]
    return [f"{timing.seconds:.0f} s", f"{measured['seconds']:.0f} s", *per_line]


def fingerprint(files: str) -> object:
    query = "select count(*), sum(hash(list_sort(antecedent), consequent, confidence)) from read_parquet(?)"
    return duckdb.execute(query, [files]).fetchall()


if __name__ == "__main__":
    main()

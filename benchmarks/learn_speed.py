"""Times fitting beside JRip and scikit-learn's tree, and the whole command: python -m benchmarks.learn_speed"""

import argparse
import logging
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.learn_peers import LEARNERS, Trial, jrip, public_table, sklearn_tree, split
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, timed
from examples.make_table import customers

PEERS = {"JRip": jrip, "64-leaf tree": partial(sklearn_tree, leaves=64)}
_TEST_ROWS = 100_000


def invented(rows: int) -> tuple[pa.Table, pa.Table]:
    """Without the id, which the peers would try to learn from."""
    training, test = (customers(*size).to_arrow_table() for size in ((rows, 0), (_TEST_ROWS, 1)))
    return training.drop_columns("customer_id"), test.drop_columns("customer_id")


WORKLOADS: dict[str, tuple[Callable[[], tuple[pa.Table, pa.Table]], str]] = {
    "adult": (lambda: split(public_table("adult"), 0), "JRip"),
    "customers-100k": (lambda: invented(100_000), "JRip"),
    "customers-1m": (lambda: invented(1_000_000), "64-leaf tree"),
}


def race(name: str, training: pa.Table, test: pa.Table, peer: str, runs: int) -> None:
    ours = sorted((LEARNERS["specialize"](training, test) for _ in range(runs)), key=lambda trial: trial.seconds)
    median, theirs = ours[runs // 2], PEERS[peer](training, test)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "training.parquet")
        pq.write_table(training, source)
        options = ["--target", training.column_names[-1], "--out", Path(folder, "model.duckdb")]
        command = timed([*SQLRULES, "learn", source, *options], runs).checked()
    print_row(
        name, described(median), f"{peer}: {described(theirs)}", f"{theirs.seconds / median.seconds:.1f}", command
    )


def described(trial: Trial) -> str:
    return f"{trial.seconds:.2f} s, {trial.accuracy:.1f}%, {trial.conditions:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--runs", type=int, default=3, help="of sqlrules; a peer runs once")
    arguments = parser.parse_args()
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    print_head("table", "sqlrules: fit, accuracy, conditions", "peer", "times faster", "whole command")
    for name in arguments.workloads:
        load, peer = WORKLOADS[name]
        if name == "adult" and "SQLRULES_DATA" not in os.environ:
            print_row(name, "skipped: SQLRULES_DATA is not set")
        else:
            race(name, *load(), peer, arguments.runs)


if __name__ == "__main__":
    main()

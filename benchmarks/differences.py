"""`compare` and `substitutes` beside `mine`, and `explain` beside pysubgroup: python -m benchmarks.differences"""

import argparse
import logging
import os
import tempfile
import time
from math import sqrt
from pathlib import Path

import pandas as pd
import pysubgroup as ps

import sqlrules
from benchmarks import data
from benchmarks.learn_speed import invented
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, Timing, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000, help="the baskets, and the rows to explain")
    parser.add_argument("--only", choices=["quality", "speed"])
    arguments = parser.parse_args()
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    if arguments.only != "speed" and data.has_public_data():
        print_head("Table", "`explain`", "pysubgroup")
        for path in sorted(Path(os.environ["SQLRULES_DATA"], "risk").glob("*.csv*")):
            table = pd.read_csv(path)
            print_row(path.name.partition(".")[0], *("{:,.4g} / {}".format(*way(table)) for way in (ours, theirs)))
    if arguments.only != "quality":
        speed(arguments.size)


def ours(table: pd.DataFrame) -> tuple[float, int]:
    """The first finding's √size × difference, and its conditions."""
    findings = sqlrules.explain(table, target=table.columns[-1]).findings
    [(rows, difference, size)] = (
        findings.filter("rank = 1").select("rows, mean - overall_mean, len(conditions)").fetchall()
    )
    return sqrt(rows) * abs(difference), size


def theirs(table: pd.DataFrame) -> tuple[float, int]:
    name = table.columns[-1]
    if table[name].nunique() == 2:
        target, quality = ps.BinaryTarget(name, table[name].value_counts().index[-1]), ps.StandardQF(0.5)
    else:
        target, quality = ps.NumericTarget(name), ps.StandardQFNumeric(0.5)
    task = ps.SubgroupDiscoveryTask(table, target, ps.create_selectors(table, ignore=[name]), quality, 10, depth=3)
    group = ps.BeamSearch().execute(task).results[0][1]
    values = table[name] == table[name].value_counts().index[-1] if table[name].nunique() == 2 else table[name]
    inside = values[group.covers(table)]
    return sqrt(len(inside)) * abs(inside.mean() - values.mean()), len(group.selectors)


def speed(size: int) -> None:
    print_head("Job", "Cost", "Beside", "Its cost")
    halves = (data.shop(size), "--by", "basket_id % 2")
    print_row("`compare`", _timed("compare", *halves), "`mine --by`", _timed("mine", *halves))
    pairs = _timed("mine", data.shop(size), "--max-size", 2)
    print_row("`substitutes`", _timed("substitutes", data.shop(size)), "`mine --max-size 2`", pairs)
    table, seconds = invented(size)[0].to_pandas(date_as_object=False).drop(columns="joined"), []
    for way in (ours, theirs):
        started = time.perf_counter()
        way(table)
        seconds.append(f"{time.perf_counter() - started:.1f} s")
    print_row("`explain`", seconds[0], "pysubgroup", seconds[1])


def _timed(*arguments: object) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return timed([*SQLRULES, *arguments, "--out", Path(folder, "result.duckdb")]).checked()


if __name__ == "__main__":
    main()

"""What condensing, segmenting, scoring and recommending cost, each beside a plain run of `mine`."""

import argparse
import tempfile
from typing import Any

from benchmarks import data
from benchmarks.markdown import against, print_head, print_row
from benchmarks.mining import timed_run
from benchmarks.timing import SQLRULES, Timing, timed
from benchmarks.workloads import workloads

CONDENSING = ("--itemsets closed", "--itemsets maximal", "--non-redundant")
CONDENSED_ON = ("shop-low", "chess", "retail")
MOST_CONDENSING, MOST_SEGMENTS, MOST_SCORING, MOST_RECOMMENDING = 1.5, 3, 2, 1


def main() -> None:
    parts = {"condense": condense, "segments": segments, "apply": apply}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}. Default: all")
    parser.add_argument("--scale", type=float, default=1, help="shrinks the invented data")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    print_head("Job", "Cost", "Beside", "Its cost", "Ratio")
    for name in arguments.parts or parts:
        parts[name](arguments.scale, arguments.runs)


def condense(scale: float, runs: int) -> None:
    for name, workload in workloads(scale).items():
        if name in CONDENSED_ON:
            plain, _ = timed_run(*workload.arguments(), runs=runs)
            for options in CONDENSING:
                timing, _ = timed_run(*workload.arguments(), *options.split(), runs=runs)
                _compare(f"`{options}` on {name}", timing, "the plain run", plain, MOST_CONDENSING)


def segments(scale: float, runs: int) -> None:
    mine = ("mine", data.orders(round(1_000_000 * scale)), "--item", "item", "--max-consequent", 1)
    apart, found = timed_run(*mine, "--by", "store", "--min-support", "0.5%", "--min-count", 5, runs=runs)
    _, alike = timed_run(*mine, "--top", found["itemsets"] - found["items"] // 2)
    pooled, alike = timed_run(*mine, "--min-count", alike["min_count"], runs=runs)
    job = f"`--by` {found['segments']} stores: {_many(found, 'itemsets')}"
    _compare(job, apart, f"pooled: {_many(alike, 'itemsets')}", pooled, MOST_SEGMENTS)


def apply(scale: float, runs: int) -> None:
    source, carts = data.shop(round(3_000_000 * scale)), data.shop(round(100_000 * scale))
    mine = ("mine", source, "--min-support", "0.0003", "--min-confidence", "0.2", "--max-consequent", 1)
    mining, _ = timed_run(*mine, runs=runs)
    with tempfile.TemporaryDirectory() as rules:
        timed([*SQLRULES, *mine, "--out", f"{rules}/"]).checked()
        timing, found = timed_run("score", rules, source, runs=runs)
        job = f"`score` {_many(found, 'rules')} on {_many(found, 'baskets')}"
        _compare(job, timing, "mining them", mining, MOST_SCORING)
        timing, found = timed_run("recommend", rules, carts, runs=runs)
        _compare(f"`recommend` for {_many(found, 'baskets')}", timing, "that mining run", mining, MOST_RECOMMENDING)


def _many(found: dict[str, Any], count: str) -> str:
    return f"{found[count]:,} {count}"


def _compare(job: str, timing: Timing, other_job: str, other: Timing, most: float) -> None:
    print_row(job, timing, other_job, other, against(timing.seconds / other.seconds, most))


if __name__ == "__main__":
    main()

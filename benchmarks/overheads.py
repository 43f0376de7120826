"""What sqlrules costs beside mining: starting up, and choosing its own threshold."""

import sys

from benchmarks import data
from benchmarks.markdown import against, print_head, print_row
from benchmarks.mining import timed_run
from benchmarks.timing import SQLRULES, timed
from benchmarks.workloads import workloads

MOST_START_UP, MOST_DEFAULT = 2, 1.5
DEFAULT_RUNS_ON = ("shop-low", "clickstream", "chess", "retail", "online-retail")


def report(scale: float = 1) -> None:
    _start_up()
    _default_runs(scale)


def _start_up(runs: int = 9) -> None:
    imports = timed([sys.executable, "-c", "import duckdb, jinja2, typer"], runs).checked()
    timings = {
        '`python -c "import duckdb, jinja2, typer"`': imports,
        "`sqlrules --help`": timed([*SQLRULES, "--help"], runs).checked(),
        "`sqlrules mine --help`": timed([*SQLRULES, "mine", "--help"], runs).checked(),
        "`sqlrules mine` on ten baskets": timed_run("mine", data.shop(10, 20, loose=2), runs=runs, out="r.duckdb")[0],
    }
    print_head("Start-up", "Seconds", "Ratio")
    for name, timing in timings.items():
        print_row(name, f"{timing.seconds:.2f}", against(timing.seconds / imports.seconds, MOST_START_UP))


def _default_runs(scale: float, runs: int = 1) -> None:
    print_head("Data", "Rules", "No options", "Count given, Parquet out", "Ratio")
    for name, workload in workloads(scale).items():
        if name in DEFAULT_RUNS_ON:
            default, found = timed_run("mine", workload.source(), runs=runs, out="rules.duckdb")
            given, _ = timed_run("mine", workload.source(), "--min-count", found["min_count"], runs=runs)
            ratio = against(default.seconds / given.seconds, MOST_DEFAULT)
            print_row(name, f"{found['rules']:,}", default, given, ratio)


if __name__ == "__main__":
    report()

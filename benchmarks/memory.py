"""Mines data that is larger than the memory limit, and times the refusal of results that no machine could hold."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks import data
from benchmarks.markdown import against, print_head, print_row
from benchmarks.mining import timed_run
from benchmarks.timing import SQLRULES, Timing, timed

THRESHOLDS = ("--min-support", "0.0005", "--min-confidence", "0.2", "--max-consequent", 1)
MOST_SLOWDOWN, MOST_FOR_TEN_TIMES = 2, 12


def main() -> None:
    parts = {"limits": limits, "ten-times": ten_times, "refusals": refusals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}. Default: all")
    parser.add_argument("--baskets", type=int, default=3_000_000)
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](arguments.baskets)


def limits(baskets: int) -> None:
    jobs = {
        "shop": (data.shop(baskets), THRESHOLDS),
        "shuffled, long ids": (data.shuffled(baskets), THRESHOLDS),
        "200,000 products": (data.catalogue(baskets, 200_000), ("--min-count", 15, "--max-consequent", 1)),
    }
    print_head("Data", "Lines", "Frequent items", "No limit", "`--memory-limit 500MB`", "Slowdown")
    for name, (source, options) in jobs.items():
        free = _attempt(source, *options)
        found = json.loads(free.checked().output)
        limited = _attempt(source, *options, "--memory-limit", "500MB")
        slowdown = "**fails**" if limited.failure else against(limited.seconds / free.seconds, MOST_SLOWDOWN)
        print_row(name, f"{found['lines']:,}", f"{found['items']:,}", free, limited, slowdown)


def ten_times(baskets: int) -> None:
    sources = data.shop(baskets), data.shop(10 * baskets)
    runs = [timed_run("mine", source, *THRESHOLDS, "--memory-limit", "2GB") for source in sources]
    print_head("Lines", "`--memory-limit 2GB`", "Ratio")
    for timing, found in runs:
        print_row(f"{found['lines']:,}", timing, against(timing.seconds / runs[0][0].seconds, MOST_FOR_TEN_TIMES))


def refusals(_baskets: int) -> None:
    def one_basket(items: int) -> Path:
        return data.cached("basket.parquet", f"select 1 as basket_id, range as item from range({items})")

    jobs = {
        "one basket of 40 items": (one_basket(40), "--min-count 1"),
        "one basket of 20 items: too many rules": (one_basket(20), "--min-count 1"),
    }
    if data.has_public_data():
        jobs |= {
            "chess": (data.public("chess"), "--min-support 0.2"),
            "retail": (data.public("retail"), "--min-count 2"),
            "retail, close to the limit": (data.public("retail"), "--min-count 3"),
        }
    print_head("Data", "Options", "Refused after")
    for name, (source, options) in jobs.items():
        timing = _attempt(source, *options.split())
        refused = "Error: More than" in timing.errors
        print_row(
            name, f"`{options}`", Timing(timing.seconds, timing.megabytes) if refused else f"**not refused**: {timing}"
        )


def _attempt(*arguments: object) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return timed([*SQLRULES, "mine", *arguments, "--out", f"{folder}/", "--json"], megabytes=16_000)


if __name__ == "__main__":
    main()

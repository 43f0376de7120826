"""The hit rates of `offers` beside `mine`, its cost, and the time of one `recommend`: python -m benchmarks.offers"""

import argparse
import logging
import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

import sqlrules
from benchmarks import data
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, Timing, timed

_CALLS, _THREADS = 200, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="shrinks the invented data")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    if data.has_public_data():
        hit_rates()
    costs(arguments.scale, arguments.runs)
    serving(data.shop(round(1_000_000 * arguments.scale)))


def hit_rates() -> None:
    """Each source has the condition that picks its later baskets, and the options that read it."""
    folder = Path(os.environ["SQLRULES_DATA"], "baskets")
    sources: dict[str, tuple[Path, str, dict[str, Any]]] = {
        "Online Retail": (
            folder / "online_retail.parquet",
            "InvoiceDate >= '2011-11-01'",
            {"without": ["DOT", "POST"]},
        ),
        "retail": (data.public("retail"), "basket_id > 75000", {}),
        "bakery": (folder / "BreadBasket_DMS.csv", "Date >= '2017-03-10'", {}),
        "members": (folder / "Groceries_dataset.csv", "Date >= '2015-10-01'", {"basket": ["Member_number", "Date"]}),
    }
    print_head("Page / cart", "`offers`", "`mine`", "Best sellers")
    for name, (source, is_later, options) in sources.items():
        offers, rules = (
            sqlrules.evaluate(command(source, where=f"not ({is_later})", **options), source, where=is_later)
            for command in (sqlrules.offers, sqlrules.mine)
        )
        sellers = {task: offers[task]["best_sellers"] for task in ("page", "cart")}
        rates = (
            f"{each['page']['hit_rate']:.3f} / {each['cart']['hit_rate']:.3f}" for each in (offers, rules, sellers)
        )
        print_row(name, *rates)


def costs(scale: float, runs: int) -> None:
    sources = {
        "shop": data.shop(round(3_000_000 * scale)),
        "catalogue": data.catalogue(round(500_000 * scale), 70_000),
        "clickstream": data.clickstream(round(2_000_000 * scale)),
    }
    print_head("Data", "`offers`", "With `--memory-limit 1GB`", "`mine`", "Ratio")
    for name, source in sources.items():
        offers, mining = _timed(runs, "offers", source), _timed(runs, "mine", source)
        limited = _timed(1, "offers", source, "--memory-limit", "1GB")
        print_row(name, offers, limited, mining, f"{offers.seconds / mining.seconds:.2f}")


def _timed(runs: int, *arguments: object) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return timed([*SQLRULES, *arguments, "--out", Path(folder, "result.duckdb")], runs).checked()


def serving(source: Path) -> None:
    result, chance = sqlrules.offers(source), random.Random(0)
    items = [item for (item,) in result.items.select("item").fetchall()]

    def milliseconds(_call: int) -> float:
        cart, started = chance.sample(items, 3), time.perf_counter()
        sqlrules.recommend(result, items=cart).recommendations.fetchall()
        return 1000 * (time.perf_counter() - started)

    first, alone = milliseconds(0), median(map(milliseconds, range(_CALLS)))
    started = time.perf_counter()
    with ThreadPoolExecutor(_THREADS) as threads:
        together = median(threads.map(milliseconds, range(_CALLS)))
    rate = _CALLS / (time.perf_counter() - started)
    print(
        f"\nrecommend from {result.run['offers']:,} offers: {first:.0f} ms at first, then {alone:.0f} ms. "
        f"From {_THREADS} threads: {together:.0f} ms, {rate:.0f} carts a second."
    )


if __name__ == "__main__":
    main()

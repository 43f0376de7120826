"""Measures how often recommendations name what later baskets held, beside a list of best sellers.

One item of each basket is picked by a hash. The cart trial hides that item and shows the rest. The page trial shows it,
as its product page would, and hides the rest. A trial is a hit if any hidden item is offered.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlrules.data.baskets.items import count_spellings, names_in
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.counterparts import counterparts
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.patterns.coding.census import count_baskets
from sqlrules.patterns.matching.recommendations import recommend_items
from sqlrules.patterns.matching.recommender import Recommender, Wishes

_STEPS = "patterns/offers/backtest"
TASKS = ("cart", "page")
MOST_BASKETS = 50_000
"""More would narrow no interval that matters: these give a rate to within half a point."""
_Z = 1.959964
"""Intervals and verdicts are at 95%."""


def backtest(
    engine: Engine,
    later: BasketLines,
    recommender: Recommender,
    wishes: Wishes,
    mined_segments: Callable[[Table], Table | None],
    no_products: Table | None = None,
) -> dict[str, Any]:
    """`mined_segments` finds the stored counterparts of segments. The `item`s of `no_products` are in no trial."""
    engine.stage("Testing on later baskets")
    segmented = recommender.lists is not None
    picked = engine.create(
        "test_lines",
        f"{_STEPS}/picked",
        lines=later.lines,
        names=names_in(engine, later),
        segmented=segmented,
        ancestors=later.ancestors,
        no_products=no_products,
        most=MOST_BASKETS,
    )
    if not picked.rows:
        raise InputError("No basket to test on has two items or more, so none can hide an item and show another.")
    trials = engine.create("trials", f"{_STEPS}/trials", lines=picked, segmented=segmented)
    shown = engine.view("shown", f"{_STEPS}/shown", trials=trials, segmented=segmented, ancestors=later.ancestors)
    spellings = count_spellings(engine, shown, later.item_type, segmented)
    census = count_baskets(engine, replace(later, lines=shown, spellings=spellings, keys=[], time_type=None), segmented)
    mined = mined_segments(census.segments)
    pairs = counterparts(engine, recommender.items, picked, "item", any_case=not later.recipe.keep_case)

    def judged(name: str, uses_rules: bool) -> Table:
        with engine.job(name):
            offered = recommend_items(census, recommender, wishes, mined, {"basket": "trial"}, uses_rules)
            with engine.joins_as_written():
                return engine.create("judged", f"{_STEPS}/judged", offered=offered, trials=trials, pairs=pairs)

    rows = engine.fetch(
        f"{_STEPS}/tally", trials=trials, by_rules=judged("rules", True), by_sellers=judged("sellers", False)
    )
    scores = {TASKS[task]: _scores(*map(int, counts), items=recommender.items.rows) for task, *counts in rows}
    return {"baskets": int(rows[0][1]), "limit": wishes.limit} | scores


def _scores(trials: int, both: int, wins: int, losses: int, *tallies: int, items: int) -> dict[str, Any]:
    """`wins` are the trials that only the rules hit, and `losses` those that only the best sellers did."""

    def measures(hits: int, right: int, offers: int, distinct: int) -> dict[str, float]:
        low, high = wilson_interval(hits, trials)
        shares = {"precision": right / max(offers, 1), "coverage": distinct / max(items, 1)}
        return {"hit_rate": hits / trials, "low": low, "high": high} | shares

    # McNemar's test, with the correction for whole numbers.
    is_clear = abs(wins - losses) - 1 > _Z * math.sqrt(wins + losses)
    return measures(both + wins, *tallies[:3]) | {
        "best_sellers": measures(both + losses, *tallies[3:]),
        "verdict": "level" if not is_clear else "better" if wins > losses else "worse",
    }


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    centre, spread = hits + _Z**2 / 2, _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max((centre - spread) / (trials + _Z**2), 0), min((centre + spread) / (trials + _Z**2), 1)

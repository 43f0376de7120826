"""Starts the search. Under --top that takes a minimum count, and the higher it is, the less there is to count."""

from dataclasses import replace
from itertools import count
from math import comb, isqrt

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Extent, Gathered, gather
from sqlrules.patterns.coding.census import Census, promising_items
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.search import Levels, Search
from sqlrules.patterns.itemsets.top import TopSearch
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/itemsets/top"


def find_itemsets(census: Census, codes: Table, goal: Goal, required: int, tuning: Tuning) -> tuple[Gathered, Levels]:
    """An estimate only saves time: unless enough itemsets reach it, the search starts again at a count that is safe."""
    engine = census.engine
    # A top beyond the limit is refused before it is reached, so it raises no count.
    top = goal.top if goal.top and goal.top <= goal.max_itemsets else None
    if top and not required and goal.min_size <= 2 and (estimated := _estimated_counts(census, codes, goal, tuning)):
        gathered = gather(census, promising_items(engine, codes, estimated), tuning, per_basket=goal.has_values)
        with engine.joins_as_written():
            search = TopSearch(census, gathered, goal, required, estimated)
            levels = search.run()
        if search.found >= top:
            return gathered, levels
        engine.release(gathered.rows)
    gathered = gather(census, codes, tuning, constrained=bool(required), per_basket=goal.has_values)
    with engine.joins_as_written():
        if not top:
            return gathered, Search(census, gathered, goal, required, census.segments).run()
        safe = _safe_counts(census, gathered, goal, required, census.segments)
        return gathered, TopSearch(census, gathered, goal, required, safe).run()


def starting_at(census: Census, min_count: int) -> Table:
    """The segments, each with this minimum count."""
    return census.engine.create(
        f"segments_at_{min_count}", f"{_STEPS}/starting_count", segments=census.segments, min_count=min_count
    )


def _estimated_counts(census: Census, codes: Table, goal: Goal, tuning: Tuning) -> Table | None:
    """Segments with a count a little under the one that a sample points to, or None if it would tell too little."""
    engine, sample_every = census.engine, census.counts["lines"] // tuning.sample_lines
    has_higher_floor = goal.min_support or goal.min_count > tuning.least_sample_count
    if census.segmented or sample_every < tuning.least_sample_every or has_higher_floor:
        return None
    with engine.job("sample"):
        lowest, short = starting_at(census, tuning.least_sample_count), _short(goal, tuning.sample_max_size)
        promising = promising_items(engine, codes, lowest, sample_every=sample_every)
        sample = gather(census, promising, tuning, sample_every=sample_every)
        with engine.joins_as_written():
            search = TopSearch(census, sample, short, 0, _safe_counts(census, sample, short, 0, lowest))
            (reached,) = engine.fetch_one(f"{_STEPS}/lowest_count", segments=search.run().segments)
    # A count in a sample is off by about its square root.
    return starting_at(census, sample_every * (reached - 1 - isqrt(reached))) if search.found >= search.top else None


def _safe_counts(census: Census, gathered: Gathered, goal: Goal, required: int, lowest: Table) -> Table:
    """A short search among the first items finds a count that enough itemsets are sure to reach.

    Where those items seldom meet, that count is too low to help, so it tries again with more of them.
    Under --min-size the shorter levels cannot raise the count, so it goes on until it has tried half of the items.
    """
    engine, tuning, codes = census.engine, gathered.tuning, gathered.codes
    size, top = goal.min_rule_size, goal.top or 0
    segments, short = lowest, _short(goal, size + bool(required))
    item_limit = next(items for items in count(size) if comb(items, size) > tuning.short_search_surplus * top)
    segment_items = Extent.of(engine, codes).segment_items if lowest.rows > 1 else codes.rows
    while item_limit < segment_items:
        search = TopSearch(census, gathered, short, required, lowest if size == 2 else segments, item_limit)
        with engine.job(f"first_{item_limit}"):
            segments = search.run().segments
        if size == 2 and (required or search.found >= tuning.short_search_yield * top):
            break
        item_limit *= tuning.pair_search_growth if size == 2 else tuning.longer_search_growth
    return segments


def _short(goal: Goal, size: int) -> Goal:
    """The goal of a search that only looks for a count to start at."""
    return replace(goal, search_size=min(goal.max_size, size), refuses_padding=False)

"""Starts the search. Under --top that takes a minimum count, and the higher it is, the less there is to count."""

from dataclasses import replace
from math import comb, isqrt

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import CodedSource, Extent
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.search import Levels, Search
from sqlrules.patterns.itemsets.top import TopSearch

_STEPS = "patterns/itemsets"
_SAMPLE_LINES = 500_000
_LEAST_ONE_IN = 16
"""A larger share of the baskets would cost more than its estimate saves."""
_SAMPLE_SIZE_LIMIT = 4
_LEAST_SAMPLE_COUNT = 8


def find_itemsets(census: Census, codes: Table, goal: Goal, roles: int, keyed: bool) -> tuple[CodedSource, Levels]:
    """An estimate only saves time: unless enough itemsets reach it, the search starts again at a count that is safe."""
    engine = census.engine
    # A top beyond the limit is refused before it is reached, so it raises no count.
    top = goal.top if goal.top and goal.top <= goal.max_itemsets else None
    if top and not roles and goal.min_size <= 2 and (estimated := _estimated_counts(census, codes, goal, top)):
        coded = CodedSource(census, census.promising(codes, estimated), keyed=keyed)
        with engine.joins_as_written():
            search = TopSearch(coded, goal, roles, estimated)
            levels = search.run()
        if search.found >= top:
            return coded, levels
        engine.release(coded.rows)
    coded = CodedSource(census, codes, bool(roles), keyed)
    with engine.joins_as_written():
        if not top:
            return coded, Search(coded, goal, roles, census.segments).run()
        return coded, TopSearch(coded, goal, roles, _safe_counts(coded, goal, top, roles, census.segments)).run()


def starting_at(census: Census, count: int) -> Table:
    """The segments, each with this minimum count."""
    return census.engine.create("segments", f"{_STEPS}/starting_count", segments=census.segments, min_count=count)


def _estimated_counts(census: Census, codes: Table, goal: Goal, top: int) -> Table | None:
    """A little under the count that a sample of the baskets points to. None where a sample would tell too little."""
    engine, one_in = census.engine, census.counts["lines"] // _SAMPLE_LINES
    if census.segmented or one_in < _LEAST_ONE_IN or goal.min_support or goal.min_count > _LEAST_SAMPLE_COUNT:
        return None
    lowest, short = starting_at(census, _LEAST_SAMPLE_COUNT), _short(goal, _SAMPLE_SIZE_LIMIT)
    sample = CodedSource(census, census.promising(codes, lowest, one_in=one_in), one_in=one_in)
    with engine.joins_as_written():
        search = TopSearch(sample, short, 0, _safe_counts(sample, short, top, 0, lowest))
        (count,) = engine.fetch_one(f"{_STEPS}/lowest_count", segments=search.run().segments)
    return starting_at(census, one_in * (count - 1 - isqrt(count))) if search.found >= top else None


def _safe_counts(coded: CodedSource, goal: Goal, top: int, roles: int, lowest: Table) -> Table:
    """A short search among the first few items finds a count that enough itemsets are sure to reach.

    Where those items seldom meet, that count is too low to help, so it tries again with more of them.
    Under --min-size the shorter levels cannot raise the count, so it goes on until it has tried half of the items.
    """
    size = goal.min_rule_size
    segments, short = lowest, _short(goal, size + bool(roles))
    # So many items can make four times the itemsets that are asked for.
    few = next(items for items in range(size, size + 4 * top + 1) if comb(items, size) > 4 * top)
    widest = Extent.of(coded.engine, coded.codes).widest if lowest.rows > 1 else coded.codes.rows
    while widest > few:
        search = TopSearch(coded, short, roles, lowest if size == 2 else segments, few)
        segments = search.run().segments
        if size == 2 and (roles or search.found >= 2 * top):
            break
        few *= 4 if size == 2 else 2
    return segments


def _short(goal: Goal, size: int) -> Goal:
    """For a search that only looks for a count to start at."""
    return replace(goal, search_size=min(goal.max_size, size), refuses_padding=False)

"""Gives every item its best offers, from the miner's counts of pairs.

An offer's score is its confidence, with two changes. A large basket says little about any one pair, so a basket weighs
one over the root of its size. A few baskets say little too, so each item gains some imagined ones that hold the best
sellers. Pairs with head items are counted first. An item's best ones set the floor that a tail pair must reach.
"""

from dataclasses import dataclass, replace

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Gathered, Sizes, gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.itemsets.pairs import count_pairs_of, count_tail_pairs
from sqlrules.patterns.itemsets.sieve import Floors
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/offers"
FULL_WEIGHT = 64
"""What a basket of one item weighs. Weights are whole numbers, so this sets how fine they are."""
IMAGINED_BASKETS = 10
RECENT_SHARE, FEWEST_RECENT = 0.1, 1000
"""With a time, the best sellers are those of this share of the baskets, but of no fewer than this many."""


@dataclass(frozen=True)
class OfferGoal:
    limit: int = 10
    min_count: int = 2
    """The fewest baskets that make a pair a rule. Only a best seller is offered on fewer."""
    barred: Table | None = None
    """The `item`s of constraints that are left out altogether."""
    excluded: Table | None = None
    """The `item`s that get offers, but are not offered."""
    longest_basket: int | None = None
    """A longer basket raises LongBasketError before any pair is counted."""


class LongBasketError(Exception):
    pass


def rank_offers(census: Census, goal: OfferGoal, tuning: Tuning = Tuning()) -> dict[str, Table]:
    """Gives the result tables as views."""
    engine = census.engine
    gathered = gather(census, census.code_items(goal.barred, even_rare=True), tuning)
    engine.stage("Counting items")
    baskets = gathered.trimmed(gathered.codes)
    sizes = baskets.sizes(engine)
    if goal.longest_basket and max(sizes.baskets, default=0) > goal.longest_basket:
        engine.release(gathered.rows, baskets.rows)
        raise LongBasketError
    recent = _recent_shares(gathered) if census.time_type else None
    engine.release(gathered.rows)
    weighed = baskets.weighed(engine, FULL_WEIGHT)
    counts, weights = baskets.anchor_sums(engine, with_pairs=True), weighed.anchor_sums(engine, with_pairs=True)
    items = engine.create(
        "offer_items",
        f"{_STEPS}/items",
        codes=gathered.codes,
        counts=counts,
        weights=weights,
        recent=recent,
        segments=census.segments,
        excluded=goal.excluded,
        imagined_baskets=IMAGINED_BASKETS,
    )
    engine.stage("Counting pairs")
    with engine.joins_as_written():
        head_pairs = engine.view(
            "head_pairs",
            f"{_STEPS}/head_pairs",
            items=items,
            counts=counts,
            weights=weights,
            count_packing=baskets.packing,
            weight_packing=weighed.packing,
        )
        best = engine.create("head_offers", f"{_STEPS}/best", pairs=head_pairs, items=items, goal=goal)
        if baskets.has_tails:
            pairs = _with_tail_pairs(gathered, weighed, sizes, items, head_pairs, best, goal)
            best = engine.create("best_offers", f"{_STEPS}/best", pairs=pairs, items=items, goal=goal)
    baskets.drop(engine)
    return _tables(census, items, best, goal)


def _recent_shares(gathered: Gathered) -> Table:
    """The share of its segment's latest baskets that hold each item."""
    engine = gathered.engine
    with engine.job("recent"):
        starts = engine.create(
            "starts", f"{_STEPS}/recent_starts", baskets=gathered.rows, share=RECENT_SHARE, fewest=FEWEST_RECENT
        )
        rows = engine.view("all_baskets", f"{_STEPS}/recent_baskets", baskets=gathered.rows, starts=starts)
        baskets = replace(gathered, rows=rows).trimmed(gathered.codes)
        counts = baskets.anchor_sums(engine, with_pairs=False)
        baskets.drop(engine)
        return engine.view("shares", f"{_STEPS}/recent_shares", counts=counts, codes=gathered.codes, starts=starts)


def _with_tail_pairs(
    gathered: Gathered, weighed: Baskets, sizes: Sizes, items: Table, head_pairs: Table, best: Table, goal: OfferGoal
) -> Table:
    """The best offers of head items, and every pair that may beat one of them."""
    engine = gathered.engine
    floors = engine.create("floors", f"{_STEPS}/floors", best=best, items=items, limit=goal.limit)
    [usual_floor] = engine.fetch_one(f"{_STEPS}/usual_floor", floors=floors, items=items)
    weighed = replace(weighed, extent=replace(weighed.extent, min_count=goal.min_count))
    usual_count = round(gathered.tuning.floor_factor * usual_floor / _mean_pair_weight(sizes))
    sellers = engine.create("tail_sellers", f"{_STEPS}/tail_sellers", items=items, limit=goal.limit)
    return engine.view(
        "contenders",
        f"{_STEPS}/contenders",
        best=best,
        head_pairs=head_pairs,
        tail_counts=count_tail_pairs(engine, weighed, sizes, gathered.tuning, Floors(floors, usual_count)),
        sellers=sellers,
        seller_counts=count_pairs_of(engine, weighed, sellers) if sellers.rows else None,
        floors=floors,
        items=items,
    )


def _mean_pair_weight(sizes: Sizes) -> float:
    pairs = {size: baskets * size * size for size, baskets in sizes.baskets.items()}
    return sum(count * FULL_WEIGHT / size**0.5 for size, count in pairs.items()) / sum(pairs.values())


def _tables(census: Census, items: Table, best: Table, goal: OfferGoal) -> dict[str, Table]:
    def view(name: str, template: str, **values: object) -> Table:
        shared = {"segmented": census.segmented, "segments": census.segments}
        return census.engine.view(f"{name}_table", template, **shared, **values)

    labelled = census.engine.create("labelled_items", "patterns/labelled", items=items, labels=census.labels)
    tables = {
        "items": view("items", "patterns/tables/offer_items", items=labelled),
        "offers": view("offers", "patterns/tables/offers", best=best, items=labelled, min_count=goal.min_count),
    }
    if census.segmented:
        tables["segments"] = view("segments", "patterns/tables/segment_sizes")
    return tables

"""Finds what each basket lacks, by the stored rules that fit it and then by the best sellers."""

from collections.abc import Mapping

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Gathered, gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.matching.matches import match
from sqlrules.patterns.matching.recommender import Recommender, Wishes
from sqlrules.patterns.matching.stored_items import code_members, stored_item_codes
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/matching/recommend"


def recommend_items(
    census: Census,
    recommender: Recommender,
    wishes: Wishes,
    mined_segments: Table | None,
    keys: Mapping[str, str],
    uses_rules: bool = True,
    tuning: Tuning = Tuning(),
) -> Table:
    """A view of `recommendations`, in which `keys` names each part of the basket's key.

    With `mined_segments`, the counterparts of the stored ones, a rule serves the baskets of its own segment alone.
    """
    engine, segments = census.engine, census.segments
    gathered = gather(census, census.code_items(), tuning, per_basket=True)
    item_codes = stored_item_codes(census, gathered.codes, recommender.items)
    offers = engine.view("allowed_offers", f"{_STEPS}/allowed", offers=recommender.offers, wishes=wishes)
    baskets = engine.view(
        "served_baskets",
        f"{_STEPS}/baskets",
        baskets=gathered.rows,
        has_empty=gathered.rows.rows < census.baskets,
        lines=census.lines,
        segments=segments,
        segmented=census.segmented,
    )
    limit = min(wishes.limit, recommender.items.rows)
    candidates = engine.view(
        "candidates",
        f"{_STEPS}/candidates",
        offers=offers,
        baskets=baskets,
        served=engine.view(
            "served", f"{_STEPS}/served", segments=segments, mined=mined_segments, lists=recommender.lists
        ),
        fitting=_fitting(census, gathered, recommender, offers, item_codes, mined_segments) if uses_rules else None,
        limit=limit,
    )
    codes = engine.view("offered_codes", f"{_STEPS}/item_codes", codes=item_codes, items=recommender.items)
    ranked = engine.view("ranked", f"{_STEPS}/ranked", candidates=candidates, baskets=baskets, codes=codes, limit=limit)
    return engine.view(
        "recommendations_table",
        "patterns/tables/recommendations",
        ranked=ranked,
        offers=offers,
        segments=segments,
        segmented=census.segmented,
        keys=keys,
    )


def _fitting(
    census: Census, gathered: Gathered, recommender: Recommender, offers: Table, codes: Table, mined: Table | None
) -> Table:
    engine = census.engine
    if mined:
        codes = stored_item_codes(census, gathered.codes, recommender.items, mined)
    sides = engine.view("antecedents", f"{_STEPS}/sides", offers=offers, lists=recommender.lists)
    members = code_members(census, codes, sides, is_local=bool(mined))
    with engine.joins_as_written():
        matches = match(gathered, members, per_basket=True)
    return engine.view("fitting", f"{_STEPS}/fitting", matches=matches, segments=census.segments)

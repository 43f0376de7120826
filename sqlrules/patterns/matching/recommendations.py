"""Finds what each basket lacks, by the most confident stored rules that fit it."""

from collections.abc import Mapping

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.matching.matches import match
from sqlrules.patterns.matching.stored_items import code_members, stored_item_codes
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/matching/recommend"


def recommend_items(
    census: Census,
    rules: Table,
    items: Table,
    mined_segments: Table | None,
    keys: Mapping[str, str],
    limit: int,
    tuning: Tuning = Tuning(),
) -> Table:
    """A view of `recommendations`, in which `keys` names each part of the basket's key.

    With `mined_segments`, the counterparts of the stored ones, a rule serves the baskets of its own segment alone.
    """
    engine, segments, is_local = census.engine, census.segments, mined_segments is not None
    gathered = gather(census, census.code_items(), tuning, per_basket=True)
    item_codes = stored_item_codes(census, gathered.codes, items, mined_segments)
    offers = engine.create("offers", f"{_STEPS}/offers", rules=rules, is_local=is_local)
    sides = engine.view("antecedents", f"{_STEPS}/sides", offers=offers, is_local=is_local)
    members = code_members(census, item_codes, sides, is_local)
    with engine.joins_as_written():
        matches = match(gathered, members, per_basket=True)
    best = engine.view("best_offers", f"{_STEPS}/best_offers", matches=matches, offers=offers, segments=segments)
    ranked = engine.view(
        "ranked",
        f"{_STEPS}/ranked",
        best_offers=best,
        offers=offers,
        item_codes=item_codes,
        baskets=gathered.rows,
        limit=limit,
    )
    return engine.view(
        "recommendations_table",
        "patterns/tables/recommendations",
        ranked=ranked,
        offers=offers,
        segments=segments,
        segmented=census.segmented,
        keys=keys,
    )

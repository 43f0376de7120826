"""Finds the items of stored rules among the codes of new baskets."""

from sqlrules.data.counterparts import counterparts
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.census import Census


def stored_item_codes(census: Census, codes: Table, items: Table, segments: Table | None = None) -> Table:
    """The stored items' codes. With `segments`, the counterparts of the stored ones, each has its stored segment."""
    engine = census.engine
    return engine.create(
        "item_codes",
        "patterns/matching/item_codes",
        codes=codes,
        items=counterparts(engine, items, census.spellings, "item", any_case=not census.recipe.keep_case),
        segments=segments,
        new_segments=census.segments,
    )


def code_members(census: Census, item_codes: Table, sides: Table, is_local: bool = False) -> Table:
    """`members` for itemsets given as lists of names: (side, items), with `segment` if each is local to one.

    An itemset's number is `side * (segments.rows + 1) + segment_id`.
    """
    return census.engine.create(
        "members",
        "patterns/matching/members",
        sides=sides,
        item_codes=item_codes,
        segments=census.segments,
        is_local=is_local,
    )

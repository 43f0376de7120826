"""Which baskets hold these itemsets? Scores, recommendations, values and recounts all rest on this step."""

from sqlrules.association.baskets import CodedSource
from sqlrules.association.projection import Slots, project_on_anchors
from sqlrules.engine.quoting import Table


def match(coded: CodedSource, members: Table, keyed: bool) -> Table:
    """A view of (itemset, weight), with `basket` if keyed. `members` has a row (itemset, code) for each item."""
    engine = coded.run.engine
    coded.run.stage("Matching baskets")
    needed = engine.create("needed_items", "association/matching/needed", codes=coded.codes, members=members)
    baskets = coded.trimmed(needed, keyed=keyed)
    anchored = engine.create("anchored", "association/matching/anchored", members=members, codes=needed)
    slots = Slots.of(engine, engine.view("member_pairs", "association/matching/pairs", anchored=anchored))
    masks = engine.create(
        "masks", "association/matching/masks", anchored=anchored, slots=slots.table, words=slots.words
    )
    classes = engine.create("anchors", "association/matching/classes", masks=masks, words=slots.words)
    projected = project_on_anchors(engine, baskets, slots, classes, fewest_bits=0)
    baskets.drop(engine)
    return engine.view(
        "matches",
        "association/matching/matches",
        projected=projected,
        masks=masks,
        words=slots.words,
        carried=baskets.carried,
    )


def count_matches(coded: CodedSource, members: Table) -> Table:
    """(itemset, count), for the itemsets that any basket holds."""
    return coded.run.engine.create("match_counts", "association/matching/counts", matches=match(coded, members, False))


def item_types(coded: CodedSource, sides: Table) -> dict[str, str]:
    """Stored items meet the source's as text, in which 7 and 7.0 are the same."""
    stored = coded.run.engine.columns(sides)["items"].removesuffix("[]")
    return {"stored_type": stored, "item_type": coded.census.source.item_type}


def code_members(coded: CodedSource, sides: Table, is_local: bool = False) -> Table:
    """`members` for itemsets given as lists of names: (side, items), with `segment` if each is local to one.

    An itemset's number is `side * (segments.rows + 1) + segment_id`.
    """
    engine = coded.run.engine
    return engine.create(
        "members",
        "association/matching/members",
        sides=sides,
        codes=coded.codes,
        segments=coded.census.segments,
        is_local=is_local,
        stored_segment_type=is_local and engine.columns(sides)["segment"],
        segment_type=is_local and engine.columns(coded.census.segments)["segment"],
        **item_types(coded, sides),
    )

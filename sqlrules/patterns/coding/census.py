"""The first look at the basket lines: how many baskets, items and segments they hold."""

from dataclasses import dataclass

from sqlrules.data.baskets.lines import BasketLines
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.ratios import Ratio
from sqlrules.shares import Share

_STEPS = "patterns/coding"


@dataclass(frozen=True, kw_only=True)
class Census(BasketLines):
    """Basket lines that have been counted."""

    engine: Engine
    segmented: bool
    segments: Table
    """Each segment's baskets and minimum count. Without --by there is one, so every step can work by segment."""
    baskets: int
    counts: dict[str, int]
    """The totals, under their names in `runs`."""

    def code_items(self, constraints: Table | None = None, even_rare: bool = False) -> Table:
        """Give a code to each item that may be frequent, or even to the rare ones."""
        return self.engine.create(
            "codes",
            f"{_STEPS}/codes",
            spellings=self.spellings,
            segments=self.segments,
            constraints=constraints,
            even_rare=even_rare,
        )


def count_baskets(
    engine: Engine, source: BasketLines, segmented: bool = False, min_support: Share = 0, min_count: int = 1
) -> Census:
    engine.stage("Counting baskets")
    segments = engine.create(
        "segments",
        f"{_STEPS}/segments",
        lines=source.lines,
        spellings=source.spellings,
        segmented=segmented,
        support=Ratio.of(min_support),
        min_count=min_count,
    )
    totals = engine.fetch_one(f"{_STEPS}/totals", spellings=source.spellings, segments=segments)
    baskets, lines, keyless, items = (int(total or 0) for total in totals)
    counts = {"baskets": baskets, "lines": lines, "lines_left_out": keyless, "distinct_items": items}
    return Census(**vars(source), engine=engine, segmented=segmented, segments=segments, baskets=baskets, counts=counts)


def promising_items(
    engine: Engine, codes: Table, segments: Table, item_limit: int | None = None, sample_every: int = 1
) -> Table:
    """The codes of the items that have enough lines to reach the minimum counts in `segments`.

    `item_limit` keeps only that many of each segment's first items. With `sample_every`, the counts are a sample's.
    """
    return engine.create(
        "promising_items",
        f"{_STEPS}/promising",
        codes=codes,
        segments=segments,
        item_limit=item_limit,
        sample_every=sample_every,
    )

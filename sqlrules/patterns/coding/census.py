"""The first look at the basket lines: how many baskets, items and segments they hold."""

from sqlrules.data.baskets.lines import BasketLines
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.ratios import Ratio
from sqlrules.shares import Share

_STEPS = "patterns/coding"


class Census:
    """Without --by there is one segment, so every later step can work by segment."""

    def __init__(
        self, engine: Engine, source: BasketLines, segmented: bool, min_support: Share = 0, min_count: int = 1
    ) -> None:
        self.engine, self.source, self.segmented = engine, source, segmented
        self.spellings = source.spellings
        engine.stage("Counting baskets")
        self.segments = engine.create(
            "segments",
            f"{_STEPS}/segments",
            lines=source.lines,
            spellings=self.spellings,
            segmented=segmented,
            support=Ratio.of(min_support),
            min_count=min_count,
        )
        totals = engine.fetch_one(f"{_STEPS}/totals", spellings=self.spellings, segments=self.segments)
        self.baskets, lines, keyless, items = (int(total or 0) for total in totals)
        self.counts = {"baskets": self.baskets, "lines": lines, "lines_left_out": keyless, "distinct_items": items}
        """For `runs`."""

    def codes(self, constraints: Table | None = None, even_rare: bool = False) -> Table:
        """Number the items that may be frequent, or even the rare ones."""
        return self.engine.create(
            "codes",
            f"{_STEPS}/codes",
            spellings=self.spellings,
            segments=self.segments,
            constraints=constraints,
            even_rare=even_rare,
        )

    def promising(self, codes: Table, segments: Table, most: int | None = None, one_in: int = 1) -> Table:
        """Those of the first `most` codes that may reach these segments' counts, in one basket of so many."""
        return self.engine.create(
            "promising_items", f"{_STEPS}/promising", codes=codes, segments=segments, most=most, one_in=one_in
        )

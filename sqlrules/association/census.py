"""The first look at the basket lines: how many baskets, items and segments they hold."""

from sqlrules.association.ratios import Ratio
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.engine.quoting import Table
from sqlrules.options import Share
from sqlrules.results.run import Run
from sqlrules.text import counted

_STEPS = "association/baskets"


class Census:
    """Without --by there is one segment, so every later step can work by segment."""

    def __init__(
        self, run: Run, source: BasketLines, segmented: bool, min_support: Share = 0, min_count: int = 1
    ) -> None:
        self.run, self.source, self.segmented = run, source, segmented
        engine, self.spellings = run.engine, source.spellings
        run.announce_guesses()
        run.stage("Counting baskets")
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
        if keyless:
            run.notice(f"Left out {counted(keyless, 'line')} with no {' or '.join(source.keys)}.")

    def codes(self, constraints: Table | None = None, even_rare: bool = False) -> Table:
        """Number the items that may be frequent, or even the rare ones."""
        return self.run.engine.create(
            "codes",
            f"{_STEPS}/codes",
            spellings=self.spellings,
            segments=self.segments,
            constraints=constraints,
            even_rare=even_rare,
        )

    def promising(self, codes: Table, segments: Table, most: int | None = None, one_in: int = 1) -> Table:
        """Those of the first `most` codes that may reach these segments' counts, in one basket of so many."""
        return self.run.engine.create(
            "promising_items", f"{_STEPS}/promising", codes=codes, segments=segments, most=most, one_in=one_in
        )

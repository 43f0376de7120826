"""The first look at the basket lines: how many baskets, items and segments they hold."""

from sqlrules.association.ratios import Ratio
from sqlrules.data.baskets import BasketLines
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
        engine, is_text = run.engine, source.item_type == "VARCHAR"
        run.announce_guesses()
        run.stage("Counting lines")
        self.spellings = engine.create(
            "spellings", f"{_STEPS}/spellings", lines=source.lines, segmented=segmented, is_text=is_text
        )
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
        self.baskets, lines, keyless, items, caseless = (int(total or 0) for total in totals)
        self.counts = {"baskets": self.baskets, "lines": lines, "lines_left_out": keyless, "distinct_items": items}
        """For `runs`."""
        if keyless:
            run.notice(f"Left out {counted(keyless, 'line')} with no {' or '.join(source.keys)}.")
        if caseless < items and is_text:
            variants = engine.fetch(f"{_STEPS}/case_variants", spellings=self.spellings)
            run.notice(
                f"Found {counted(len(variants), 'item')} in more than one letter case, such as {variants[0][0]!r} and "
                f"{variants[0][1]!r}. Each spelling counts as its own item; upper() in a --query would merge them."
            )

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

"""Turns basket lines into coded baskets: a mask of the most frequent items, and a list of codes for the rest."""

from dataclasses import dataclass

from sqlrules.association.constraints import Constraints
from sqlrules.association.masks import WORD, Packing
from sqlrules.association.ratios import Ratio
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.inputs.baskets import BasketLines
from sqlrules.options import Share
from sqlrules.results.run import Run
from sqlrules.text import counted


@dataclass(frozen=True)
class Extent:
    """How far the items that a job needs reach."""

    items: int
    last_code: int
    widest: int
    """The most items in one segment."""
    most_lines: int
    min_count: int
    """The lowest of the segments' minimum counts."""


@dataclass(frozen=True)
class Baskets:
    """Coded baskets, cut down to the items that a job needs."""

    rows: Table
    heads: Table
    extent: Extent
    carried: list[Sql]
    """Columns that follow each basket through every step. Baskets that carry their key never merge."""

    @property
    def head_items(self) -> int:
        return min(self.extent.widest, WORD)

    @property
    def has_tails(self) -> bool:
        return self.extent.widest > WORD

    @property
    def packing(self) -> Packing:
        return Packing.of(self.head_items, self.extent.most_lines)

    def anchor_sums(self, engine: Engine, with_pairs: bool) -> Table:
        """Each item's count and, with pairs, the packed counts of its pairs with head items."""
        packing = self.packing if with_pairs else None
        return engine.create("anchor_sums", "association/baskets/anchor_sums", baskets=self, packing=packing)

    def tail_pairs(self, engine: Engine, anchors: Table | None = None) -> Table:
        """A view of every pair of tail items in every basket, or of those with the given anchors."""
        return engine.view(
            "tail_pairs", "association/itemsets/tail_pairs", baskets=self.rows, anchors=anchors, carried=self.carried
        )

    def drop(self, engine: Engine) -> None:
        engine.release(self.heads, self.rows)


def count_spellings(run: Run, source: BasketLines, segmented: bool) -> Table:
    """The first of the two scans of the source."""
    run.announce_guesses()
    run.stage("Counting items")
    return run.engine.create(
        "spellings",
        "association/baskets/spellings",
        lines=source.lines,
        segmented=segmented,
        is_text=source.item_type == "VARCHAR",
    )


class CodedSource:
    """The second scan: every basket of the source, with every item that is not barred."""

    def __init__(
        self,
        run: Run,
        source: BasketLines,
        spellings: Table,
        segmented: bool,
        constraints: Constraints = Constraints(),  # noqa: B008
        keyed: bool = False,
    ) -> None:
        self.run, self.source, self.spellings, self.segmented = run, source, spellings, segmented
        run.stage("Gathering baskets")
        self.codes = run.engine.create(
            "codes", "association/baskets/codes", spellings=spellings, constraints=constraints.items
        )
        self.rows = run.engine.create(
            "all_baskets",
            "association/baskets/gather",
            lines=source.lines,
            spellings=spellings,
            codes=self.codes,
            segmented=segmented,
            constrained=bool(constraints.roles),
            keyed=keyed,
        )

    def segments(self, min_support: Share = 0, min_count: int = 1) -> Table:
        return self.run.engine.create(
            "segments",
            "association/baskets/segments",
            baskets=self.rows,
            spellings=self.spellings,
            segmented=self.segmented,
            support=Ratio.of(min_support, 2 * self.rows.rows + 1),
            min_count=min_count,
        )

    def survey(self) -> dict[str, int]:
        """Report what looks amiss in the input, and count its baskets, lines and items for `runs`."""
        engine = self.run.engine
        lines, keyless, items, caseless = engine.fetch_one("association/baskets/totals", spellings=self.spellings)
        if keyless:
            self.run.notice(f"Left out {counted(keyless, 'line')} with no {' or '.join(self.source.keys)}.")
        if caseless < items and self.source.item_type == "VARCHAR":
            variants = engine.fetch("association/baskets/case_variants", spellings=self.spellings)
            self.run.notice(
                f"{counted(len(variants), 'item')} in more than one letter case, such as {variants[0][0]!r} and "
                f"{variants[0][1]!r}: each spelling counts as its own item."
            )
        return {"baskets": self.rows.rows, "lines": lines, "lines_left_out": keyless, "distinct_items": items}

    def trimmed(self, needed: Table, roles: int = 0, keyed: bool = False) -> Baskets:
        """The baskets that have all the roles, without the items that are rarer than all the needed ones."""
        engine = self.run.engine
        carried = [Sql("basket")] if keyed else []
        extent = Extent(*engine.fetch_one("association/baskets/extent", needed=needed))
        rows = engine.create(
            "baskets",
            "association/baskets/trim",
            baskets=self.rows,
            needed=needed,
            has_tails=extent.widest > WORD,
            roles=roles,
            carried=carried,
        )
        heads = engine.create("heads", "association/baskets/heads", baskets=rows, carried=carried)
        return Baskets(rows, heads, extent, carried)

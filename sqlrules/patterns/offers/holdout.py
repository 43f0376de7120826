"""Parts baskets into earlier ones to make offers from, and later ones to test them on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlrules.data.baskets.items import with_lines
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.spans import MICROSECONDS_A_DAY
from sqlrules.engine.base import Engine

_STEPS = "patterns/offers/holdout"


@dataclass(frozen=True)
class Holdout:
    """The latest share of the baskets, or those of the last days."""

    share: float | None = None
    days: int | None = None


class Parts(NamedTuple):
    earlier: BasketLines
    later: BasketLines
    start: Any
    """The time of the first later basket. Baskets that have no time go by their key."""


def split(engine: Engine, source: BasketLines, segmented: bool, holdout: Holdout) -> Parts:
    """A basket that starts before the cut is an earlier one, without its lines from the cut on."""
    engine.stage("Setting the latest baskets aside")
    shared = {"lines": source.lines, "segmented": segmented, "is_timed": source.time_type is not None}
    starts = engine.create("basket_starts", f"{_STEPS}/starts", **shared)
    cut = engine.create("cut", f"{_STEPS}/cut", starts=starts, holdout=holdout, microseconds_a_day=MICROSECONDS_A_DAY)
    earlier, later = (
        with_lines(
            engine,
            source,
            engine.view(name, f"{_STEPS}/part", starts=starts, cut=cut, is_later=name == "later_lines", **shared),
            segmented,
        )
        for name in ("earlier_lines", "later_lines")
    )
    return Parts(earlier, later, engine.fetch_one("engine/rows", table=cut)[0])

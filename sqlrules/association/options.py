"""The options of `mine`, `score` and `recommend`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlrules import options
from sqlrules.data.baskets.options import MORE, BasketOptions
from sqlrules.errors import OptionError
from sqlrules.options import Share, exact
from sqlrules.results.options import OUTPUT, RunOptions, StoredOptions
from sqlrules.text import flag_of

HOW_MUCH, WHICH, LIMITS = "How much", "Which", "Limits"
DEFAULT_TOP = 10_000
DEFAULT_CONFIDENCE = 0.1
DEFAULT_MIN_COUNT = 5
_ABOUT_RULES = (
    *("min_confidence", "min_lift", "max_lift", "max_consequent", "per_item", "antecedent", "consequent"),
    *("non_redundant", "significant", "value", "details"),
)


@dataclass(kw_only=True)
class MineOptions(RunOptions, BasketOptions):
    default_suffix = "rules"

    min_support: Share | None = options.number(
        "Keep the itemsets that are in this share of the baskets, such as 0.01 or 1%.", HOW_MUCH, metavar="SHARE"
    )
    min_count: int | None = options.integer("Keep the itemsets that are in this many baskets.", HOW_MUCH)
    top: int | None = options.integer(
        f"Keep about this many of the most frequent itemsets. Default with no other threshold: {DEFAULT_TOP}, "
        f"each in {DEFAULT_MIN_COUNT} baskets or more.",
        HOW_MUCH,
        most=10**12,
    )
    per_item: int | None = options.integer(
        f"Give each item this many one-to-one rules, each seen {DEFAULT_MIN_COUNT} times or more unless set.", HOW_MUCH
    )
    min_confidence: Share | None = options.number(
        f"Keep the rules that come true this often. Default: {DEFAULT_CONFIDENCE}, or 0 with --per-item.",
        HOW_MUCH,
        metavar="SHARE",
    )
    min_lift: Share | None = options.number("Keep the rules that beat chance by this factor.", HOW_MUCH)
    max_lift: Share | None = options.number(
        "Keep the rules with at most this lift. Below 1, their sides avoid each other.", HOW_MUCH
    )
    min_size: int | None = options.integer("The fewest items in an itemset or a rule.", HOW_MUCH, most=100)
    max_size: int | None = options.integer("The most items in an itemset or a rule.", HOW_MUCH)
    max_consequent: int | None = options.integer("The most items on a rule's right side.", HOW_MUCH)
    no_rules: bool = options.flag("Find itemsets only.", HOW_MUCH)

    with_: Sequence[Any] = options.repeated("A rule must hold one of these items. * is any text.", WHICH, "ITEM")
    without: Sequence[Any] = options.repeated("A rule must hold none of these items.", WHICH, "ITEM")
    antecedent: Sequence[Any] = options.repeated("A rule's left side must hold one of these items.", WHICH, "ITEM")
    consequent: Sequence[Any] = options.repeated("A rule's right side must hold one of these items.", WHICH, "ITEM")
    itemsets: str = options.choice(
        "Which itemsets to list: closed ones have no superset as frequent, and maximal ones no frequent superset.",
        WHICH,
        ("all", "closed", "maximal"),
        default="all",
    )
    non_redundant: bool = options.flag("Drop a rule if a part of its left side predicts as well.", WHICH)
    significant: Share | None = options.number(
        "Keep only rules that chance cannot explain, at this risk of any false one, such as 0.05.",
        WHICH,
        metavar="ALPHA",
    )

    details: bool = options.flag("In a folder, write rule_details too. A .duckdb file always has it.", MORE)
    fail_if_empty: bool = options.flag("Exit with an error, and write nothing, if nothing is found.", OUTPUT)
    max_itemsets: int = options.integer("Refuse to find more itemsets than this.", LIMITS, default=10_000_000)
    max_rules: int = options.integer("Refuse to find more confident rules than this.", LIMITS, default=50_000_000)

    @property
    def has_threshold(self) -> bool:
        return any(given is not None for given in (self.min_support, self.min_count, self.top))

    def check(self) -> None:
        super().check()
        self._check_shares()
        for low, high in (("min_size", "max_size"), ("min_lift", "max_lift")):
            least, most = getattr(self, low), getattr(self, high)
            if least is not None and most is not None and exact(least) > exact(most):
                raise OptionError(f"{flag_of(low)} {least} is above {flag_of(high)} {most}, so nothing can meet both.")
        if self.per_item and (self.min_size or 1) > 2:
            raise OptionError("--per-item gives one-to-one rules: leave out --min-size.")
        if self.no_rules:
            for name in _ABOUT_RULES:
                if getattr(self, name) not in (None, ()) and getattr(self, name) is not False:
                    raise OptionError(f"{flag_of(name)} is about rules, so it does not combine with --no-rules.")
        if self.per_item and (self.max_size not in (None, 2) or self.max_consequent not in (None, 1)):
            raise OptionError("--per-item gives one-to-one rules: leave out --max-size and --max-consequent.")
        if self.max_size == 1 and self.top:
            raise OptionError("--top ranks itemsets of two or more items: with --max-size 1, use --min-count.")

    def _check_shares(self) -> None:
        if self.min_support is not None and not 0 < exact(self.min_support) <= 1:
            given = str(self.min_support)
            hints = [f"{given}%"] * (1 < exact(given) <= 100) + [f"--min-count {given}"] * given.isdigit()
            hint = f"Did you mean {' or '.join(hints)}?" if hints and exact(given) else "Try 0.01, or --min-count."
            raise OptionError(f"--min-support is a share of the baskets, above 0 and at most 1, not {given}. {hint}")
        if self.min_confidence is not None and exact(self.min_confidence) > 1:
            hint = f" Did you mean {self.min_confidence}%?" if exact(self.min_confidence) <= 100 else ""
            raise OptionError(f"--min-confidence is a share from 0 to 1, not {self.min_confidence}.{hint}")
        if self.significant is not None and not 0 < exact(self.significant) <= 1:
            raise OptionError(f"--significant is a risk above 0 and at most 1, such as 0.05, not {self.significant}.")


@dataclass(kw_only=True)
class ScoreOptions(RunOptions, BasketOptions, StoredOptions):
    command, default_suffix = "score", "scores"

    def check(self) -> None:
        super().check()
        if self.value is not None:
            raise OptionError("--value belongs to mine: score recounts baskets, not their worth.")


@dataclass(kw_only=True)
class RecommendOptions(RunOptions, BasketOptions, StoredOptions):
    command, default_suffix = "recommend", "recommendations"

    items: Sequence[Any] = options.repeated(
        "An item of one basket to recommend for, in place of SOURCE.", WHICH, "ITEM"
    )
    segment: Any = options.text("With --items and rules mined with --by, the basket's segment.", WHICH, "VALUE")
    limit: int = options.integer("The most items to recommend to a basket.", WHICH, default=5)

    def check(self) -> None:
        super().check()
        if bool(self.items) == (self.source is not None or self.query is not None):
            raise OptionError("Give either a SOURCE of baskets, or one basket as --items A --items B.")
        if self.segment is not None and not self.items:
            raise OptionError("--segment goes with --items. A SOURCE's segments come from --by.")
        if self.value is not None:
            raise OptionError("--value belongs to mine: recommend ranks by confidence.")

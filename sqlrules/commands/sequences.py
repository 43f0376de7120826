"""The command `sequences`, which finds what comes after what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.census import take_census
from sqlrules.commands.shared.options import WHICH, RunOptions, ShowOptions
from sqlrules.commands.shared.rule_listing import row_limit
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.thresholds import HOW_MUCH, LIMITS, check_shares
from sqlrules.data.baskets.options import BASKETS, BasketOptions
from sqlrules.data.sequences import read_sequences
from sqlrules.data.spans import Span
from sqlrules.display import Grid, Summary
from sqlrules.engine.column_types import ColumnType
from sqlrules.errors import OptionError
from sqlrules.options import Items, command
from sqlrules.patterns.constraints import find_constraints
from sqlrules.patterns.goal import (
    ANY_SIZE,
    DEFAULT_CONFIDENCE,
    DEFAULT_MIN_COUNT,
    DEFAULT_TOP,
    MAX_ITEMSETS,
    TOP_MIN_COUNT,
)
from sqlrules.patterns.sequences.goal import ANY_LENGTH, SequenceGoal
from sqlrules.patterns.sequences.mining import mine_sequences
from sqlrules.reporting import sequences as wording
from sqlrules.shares import Share
from sqlrules.store.result import Result
from sqlrules.text import flag_of

_ONLY_FOR_BASKETS = ("basket", "shape", "item_separator", "true", "bins", "parent", "max_basket_size", "value")


@dataclass(kw_only=True)
class SequencesOptions(RunOptions, BasketOptions):
    default_suffix, main_table, runs_on_spark = "sequences", "sequences", True

    sequence: Sequence[str] = options.repeated(
        "The column that names the visit or the customer. Default: found by its name.", BASKETS, "COL"
    )
    time: str | None = options.text(
        "The dates or numbers that order a sequence's lines. Equal ones make one step.", BASKETS, "COL|EXPR"
    )
    min_support: Share | None = options.number(
        "Keep the patterns that are in this share of the sequences, such as 0.01 or 1%.", HOW_MUCH, metavar="SHARE"
    )
    min_count: int | None = options.integer("Keep the patterns that are in this many sequences.", HOW_MUCH)
    top: int | None = options.integer(
        f"Keep about this many of the most frequent patterns. Default with no other threshold: {DEFAULT_TOP}, "
        f"each in {DEFAULT_MIN_COUNT} sequences or more.",
        HOW_MUCH,
        most=10**9,
    )
    min_confidence: Share | None = options.number(
        f"Keep the rules that come true this often. Default: {DEFAULT_CONFIDENCE}.", HOW_MUCH, metavar="SHARE"
    )
    max_steps: int | None = options.integer("The most steps in a pattern.", HOW_MUCH)
    max_step_size: int = options.integer("The most items in one step of a pattern.", HOW_MUCH, default=1, most=ANY_SIZE)
    no_rules: bool = options.flag("Find patterns only.", HOW_MUCH)
    max_gap: Any = options.text("The most time from one step to the next, such as 30d, 15m or 1.", WHICH, "SPAN")
    within: Any = options.text("The most time from a pattern's first step to its last.", WHICH, "SPAN")
    with_: Items = options.repeated("A pattern must hold one of these items. * is any text.", WHICH, "ITEM")
    without: Items = options.repeated("A pattern must hold none of these items.", WHICH, "ITEM")
    max_itemsets: int = options.integer(
        "Refuse to find more patterns than this.", LIMITS, default=MAX_ITEMSETS, most=10**9
    )

    @classmethod
    def offers(cls, keyword: str) -> bool:
        return keyword not in _ONLY_FOR_BASKETS and super().offers(keyword)

    def check(self) -> None:
        super().check()
        check_shares(self.min_support, self.min_confidence, "sequences")
        for keyword in _ONLY_FOR_BASKETS:
            if getattr(self, keyword):
                hint = " Name the visit or the customer in --sequence." * (keyword == "basket")
                raise OptionError(f"{flag_of(keyword)} belongs to mine.{hint}")
        if self.no_rules and self.min_confidence is not None:
            raise OptionError("--min-confidence is about rules, so it does not combine with --no-rules.")
        self.spans()

    def spans(self) -> dict[str, Span]:
        given = {"max_gap": self.max_gap, "within": self.within}
        return {keyword: Span.of(flag_of(keyword), span) for keyword, span in given.items() if span is not None}


@dataclass(kw_only=True)
class _Reading(BasketOptions):
    """A sequence is read as a basket whose lines have times."""

    uses_time = needs_time = True


class SequencesResult(Result):
    """Has the tables `sequences`, `sequence_rules` and `runs`, with `segments` for `by`."""

    def summary(self) -> Summary:
        return Summary(wording.what_was_found(self), *wording.highlights(self), *wording.cautions(self))

    def listing(self, options: ShowOptions) -> Grid:
        order = wording.Order(options.sort, options.ascending)
        return wording.listing(self, row_limit(options), options.with_, order, as_table=options.format == "table")


@command(SequencesOptions)
def sequences(options: SequencesOptions) -> SequencesResult:
    """Find what comes next: what customers buy later, and which paths visitors take.

    Writes the tables sequences and sequence_rules. A sequence is one customer's or one visit's lines, in the order of
    their time. It holds the pattern printer → ink if it has ink at any time after a printer. With no threshold, it
    keeps about the 10,000 most frequent patterns, and prints what it chose.

    Example:
        sqlrules sequences orders.csv
        sqlrules sequences clicks.parquet --sequence visit --time at --item page --max-gap 30m --with checkout

    In Python:
        >>> visits = [["home", "shoes", "cart"], ["home", "cart"], ["cart", "home"]]
        >>> result = sqlrules.sequences(visits, min_count=2)
        >>> result.sequence_rules.select("rule, count, median_gap").fetchall()
        [('home → cart', 2, 1.5)]
    """
    with Run("sequences", options) as run:
        reading = _Reading(**{name: getattr(options, name) for name in BasketOptions.specs()})
        source = read_sequences(run, replace(reading, basket=options.sequence))
        kind = source.time_type or ColumnType("BIGINT")
        goal = _goal(options, {keyword: span.in_unit_of(kind) for keyword, span in options.spans().items()})
        census = take_census(run, source, options.by is not None, goal.min_support, goal.min_count)
        constraints = find_constraints(run, source, {"with_": options.with_, "without": options.without})
        tables, facts, min_count, chosen = mine_sequences(census, goal, constraints)
        run.guess(**chosen)
        facts |= {"gaps_are_days": not kind.is_number} | source.recipe.as_facts()
        written: dict[str, int | RowsOf] = {name: RowsOf(name) for name in tables}
        return run.finish(SequencesResult, tables, facts, {}, **(census.counts | {"min_count": min_count} | written))


def _goal(options: SequencesOptions, spans: dict[str, int | Decimal]) -> SequenceGoal:
    is_automatic = options.min_support is None and options.min_count is None and options.top is None
    return SequenceGoal(
        min_support=options.min_support or 0,
        min_count=DEFAULT_MIN_COUNT if is_automatic else max(options.min_count or 1, TOP_MIN_COUNT * bool(options.top)),
        top=DEFAULT_TOP if is_automatic else options.top,
        is_automatic=is_automatic,
        has_rules=not options.no_rules,
        min_confidence=DEFAULT_CONFIDENCE if options.min_confidence is None else options.min_confidence,
        max_itemsets=options.max_itemsets,
        max_steps=options.max_steps or ANY_LENGTH,
        max_step_size=options.max_step_size,
        max_gap=spans.get("max_gap"),
        within=spans.get("within"),
    )

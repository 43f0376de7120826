"""The options that say how a source's baskets are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, ClassVar, Literal

from sqlrules import options
from sqlrules.errors import OptionError
from sqlrules.sources.options import SourceOptions
from sqlrules.text import flag_of

BASKETS, LINES, MORE = "Baskets", "Which lines count", "More"
Shape = Literal["long", "list", "flags", "wide", "lines", "table"]
PERIODS = ("day", "week", "month", "quarter", "year", "weekday")
DEFAULT_BINS = 4
_ONLY_FOR = {
    "item": ("long", "list", "wide"),
    "quantity": ("long", "wide"),
    "true": ("flags",),
    "bins": ("table",),
    "value": ("long",),
    "item_separator": ("list",),
}


@dataclass(kw_only=True)
class BasketOptions(SourceOptions):
    uses_time: ClassVar[bool] = False
    """Whether the command wants to know when each line was bought, and not only its period for --by."""
    needs_time: ClassVar[bool] = False

    shape: Shape | None = options.choice("What one row is. Default: detected, but never table.", BASKETS, Shape)
    basket: Sequence[str] = options.repeated("The column that names the basket.", BASKETS, "COL")
    item: str | None = options.text("The column that holds the item, or the list of items.", BASKETS, "COL|EXPR")
    item_separator: str | None = options.text(
        "What parts the items of a list that is written as text. Default: detected.", BASKETS, "TEXT"
    )
    ignore: Sequence[str] = options.repeated("A column that holds no items.", BASKETS, "COL")
    true: Sequence[str] = options.repeated("In a table of flags, a word that means 'in the basket'.", BASKETS, "WORD")
    bins: int | None = options.integer(
        f"With --shape table, the ranges to cut a number into. Default: {DEFAULT_BINS}.", BASKETS, least=2, most=1000
    )
    catalog: Any = options.text(
        "A product table, keyed by item, for --label and --parent.",
        BASKETS,
        "FILE",
        python_help="A product table, keyed by item, for --label and --parent: a path or a frame.",
    )
    label: str | None = options.text("The column that holds each item's name.", BASKETS, "COL")
    parent: Sequence[str] = options.repeated("The column that holds each item's group, finest first.", BASKETS, "COL")
    max_basket_size: int | None = options.integer("Leave out baskets with more items than this.", BASKETS)
    quantity: str | None = options.text(
        "The column by which returns are set against purchases. Default: found by its name.", LINES, "COL"
    )
    keep_returns: bool = options.flag("Count every line as bought, whatever its quantity.", LINES)
    keep_case: bool = options.flag("Keep items apart that differ in letter case alone.", LINES)
    merge_case: bool = options.flag("Make them one item. Default, unless the items look like codes.", LINES)
    fill_within_baskets: bool = options.flag("With --fill-down, a value passes only to its own basket's lines.", LINES)
    by: str | None = options.text(
        f"Work on each value of a column or expression apart, or on each {', '.join(PERIODS)}.", MORE, "COL|EXPR"
    )
    time: str | None = options.text("The dates for a period in --by. Default: the only ones.", MORE, "COL")
    value: str | None = options.text("Each line's worth, to sum for each rule.", MORE, "COL|EXPR")

    @property
    def period(self) -> str | None:
        """The period that --by names, once `time` has been settled."""
        by = (self.by or "").lower()
        return by if self.time and by in PERIODS else None

    def check(self) -> None:
        super().check()
        for keyword, shapes in _ONLY_FOR.items():
            if getattr(self, keyword) not in (None, ()) and self.shape not in (None, *shapes):
                raise OptionError(f"{flag_of(keyword)} goes with --shape {' or '.join(shapes)}, not with {self.shape}.")
        if self.true and self.item is not None:
            raise OptionError("--true is for a table of flags, which has no --item column.")
        for one, other in (("quantity", "keep_returns"), ("merge_case", "keep_case")):
            if getattr(self, one) and getattr(self, other):
                raise OptionError(f"Give {flag_of(one)} or {flag_of(other)}, not both.")
        if self.bins and not self.shape:
            raise OptionError("--bins goes with --shape table.")
        if self.item_separator == "":
            raise OptionError("--item-separator must not be empty.")
        if self.catalog is not None and self.label is None and not self.parent:
            raise OptionError("--catalog needs --label or --parent, to say which of its columns to use.")

    def settings(self) -> dict[str, Any]:
        """A catalog that is a frame is not stored."""
        settings = super().settings()
        if not isinstance(self.catalog, str | PathLike):
            settings.pop("catalog", None)
        return settings

"""The options that say where the data is, and how its baskets are laid out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Any

from sqlrules import options
from sqlrules.errors import OptionError
from sqlrules.options import Options
from sqlrules.text import flag_of

SOURCE, BASKETS, MORE = "Source", "Baskets", "More"
SHAPES = ("long", "list", "flags", "wide", "lines", "table")
DEFAULT_BINS = 4
_ONLY_FOR = {
    "item": ("long", "list"),
    "true": ("flags",),
    "bins": ("table",),
    "value": ("long",),
    "item_separator": ("list",),
}
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


@dataclass
class SourceOptions(Options):
    """In Python, the source may also be a DuckDB relation, an Arrow table, or a pandas or Polars frame."""

    source: Any = options.argument(
        "A Parquet file, glob or folder; a CSV, TSV, text, JSON Lines or .xlsx file; or a .duckdb file.", "SOURCE"
    )
    _: KW_ONLY
    table: str | None = options.text("The table or view in a .duckdb source.", SOURCE, "NAME")
    query: str | None = options.text("A SELECT to read in place of SOURCE, or from a .duckdb SOURCE.", SOURCE, "SQL")
    where: str | None = options.text('Keep only the rows that meet a condition, such as "quantity > 0".', SOURCE, "SQL")
    sheet: str | None = options.text("The sheet of a workbook, by name or number.", SOURCE, "NAME")
    encoding: str | None = options.text("A text file's encoding, such as cp1252. Default: detected.", SOURCE, "NAME")
    separator: str | None = options.text(
        "What parts a text file's fields: a character, 'tab' or 'space'. Default: detected.", SOURCE, "CHAR"
    )
    skip: int | None = options.integer("Lines to skip above the header. Default: detected.", SOURCE, least=0)
    no_header: bool = options.flag("The file has no header: call its columns column1, column2, ...", SOURCE)
    decimal: str | None = options.choice("The decimal mark in a text file.", SOURCE, ("point", "comma"))
    date_order: str | None = options.choice("How a text file orders a date like 01/02/2024.", SOURCE, ("dmy", "mdy"))

    def check(self) -> None:
        super().check()
        if self.table is not None and self.query is not None:
            raise OptionError("Give --table or --query, not both.")
        if self.separator is not None:
            self.separator = SEPARATOR_NAMES.get(self.separator.lower(), self.separator)
            if len(self.separator) != 1 or self.separator in '"\r\n':
                raise OptionError(f"--separator must be one character, 'tab' or 'space', not {self.separator!r}.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise OptionError(f"--encoding must be a name such as utf-8 or cp1252, not {self.encoding!r}.") from None


@dataclass(kw_only=True)
class BasketOptions(SourceOptions):
    shape: str | None = options.choice("What one row is. Default: detected, but never table.", BASKETS, SHAPES)
    basket: Sequence[str] = options.repeated("The column that names the basket.", BASKETS, "COL")
    item: str | None = options.text("The column that holds the item, or the list of items.", BASKETS, "COL")
    item_separator: str | None = options.text(
        "What parts the items of a list that is written as text. Default: detected.", BASKETS, "TEXT"
    )
    ignore: Sequence[str] = options.repeated("A column that holds no items.", BASKETS, "COL")
    true: Sequence[str] = options.repeated("In a table of flags, a word that means 'in the basket'.", BASKETS, "WORD")
    bins: int | None = options.integer(
        f"With --shape table, the ranges to cut a number into. Default: {DEFAULT_BINS}.", BASKETS, least=2, most=1000
    )
    catalog: Any = options.text("A product table, keyed by item, for --label and --parent.", BASKETS, "FILE")
    label: str | None = options.text("The column that holds each item's name.", BASKETS, "COL")
    parent: Sequence[str] = options.repeated("The column that holds each item's group, finest first.", BASKETS, "COL")
    max_basket_size: int | None = options.integer("Leave out baskets with more items than this.", BASKETS)
    by: str | None = options.text("Work on each value of this column or expression apart.", MORE, "COL|EXPR")
    value: str | None = options.text("Each line's worth, to sum for each rule.", MORE, "COL|EXPR")

    def check(self) -> None:
        super().check()
        for keyword, shapes in _ONLY_FOR.items():
            if getattr(self, keyword) not in (None, ()) and self.shape not in (None, *shapes):
                raise OptionError(f"{flag_of(keyword)} goes with --shape {' or '.join(shapes)}, not with {self.shape}.")
        if self.true and self.item is not None:
            raise OptionError("--true is for a table of flags, which has no --item column.")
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

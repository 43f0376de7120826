"""The options of report."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

from sqlrules import options
from sqlrules.results.options import OUTPUT, StoredOptions

PAGE = "Page"


@dataclass(kw_only=True)
class ReportOptions(StoredOptions):
    title: str | None = options.text("The page's heading. Default: what kind of result it is.", PAGE, "TEXT")
    with_: Sequence[Any] = options.repeated("Only association rules that hold this item.", PAGE, "ITEM")
    limit: int = options.integer("The most rules to put on the page.", PAGE, default=3000, least=10, most=50_000)
    out: str | PathLike[str] = options.text("The .html file to write.", OUTPUT, "FILE", default="report.html")

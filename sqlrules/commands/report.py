"""The command `report`, which writes a stored result as an HTML page."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from sqlrules import options
from sqlrules.commands.shared.options import OUTPUT, StoredOptions
from sqlrules.commands.shared.stored import opened
from sqlrules.errors import OptionError
from sqlrules.options import Items, command
from sqlrules.reporting.pages.association import association_page
from sqlrules.reporting.pages.decisions import clusters_page, decisions_page, scorecard_page
from sqlrules.reporting.pages.page import Page, Selection, render, summary_page
from sqlrules.reporting.pages.page_file import PageFile
from sqlrules.store.result import Result

PAGE = "Page"


@dataclass(kw_only=True)
class ReportOptions(StoredOptions):
    title: str | None = options.text("The page's heading. Default: what kind of result it is.", PAGE, "TEXT")
    with_: Items = options.repeated("Only association rules that hold this item.", PAGE, "ITEM")
    limit: int = options.integer("The most rules to put on the page.", PAGE, default=3000, least=10, most=50_000)
    out: str | PathLike[str] = options.text("The .html file to write.", OUTPUT, "FILE", default="report.html")


# The first of these tables that a result has decides its page.
_PAGES: dict[str, Callable[[Result, Selection], Page]] = {
    "rules": association_page,
    "rule_scores": association_page,
    "clusters": clusters_page,
    "decision_rules": decisions_page,
    "scorecard": scorecard_page,
    "runs": summary_page,
}


@command(ReportOptions)
def report(options: ReportOptions) -> Path:
    """Write a saved result as one HTML page, which works offline and can be sent by mail.

    Association rules get headlines in plain words, a table to search, sort and filter, and two charts. Decision rules
    get their coverage, precision and confusion matrix; clusters their sizes, profiles and rules. Of a large result,
    the page holds a selection, and says which. It needs the extra sqlrules[report].

    Example:
        sqlrules report baskets_rules.duckdb --out report.html
        sqlrules report baskets_rules.duckdb --with coffee --title "What sells with coffee" --out coffee.html

    In Python:
        >>> result = sqlrules.mine("baskets.parquet")
        >>> sqlrules.report(result, with_="coffee", out="coffee.html").name
        'coffee.html'
    """
    file = PageFile(options.out)
    with opened(options, in_duckdb=True) as result:
        make_page = next(make for table, make in _PAGES.items() if table in result.tables)
        if options.with_ and make_page is not association_page:
            raise OptionError("--with picks association rules, and this result has none.")
        html = render(make_page(result, Selection(options.limit, options.with_)), result.run, options.title)
    file.write(html)
    return file.path

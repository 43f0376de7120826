"""Sums up and lists a result of `offers`."""

from collections.abc import Iterator, Sequence

from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid
from sqlrules.engine.base import Row
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.store.result import Result
from sqlrules.text import as_flags, counted, listed

_STEPS = "reporting/offers"
_NAMED = 5
_SERVICE = (
    "postage|shipping|carriage|freight|delivery|handling|fees?|charges?|surcharge|commission|discount|coupon|voucher"
    "|tips?|gratuity|deposit|tax|vat|adjustment|rounding|versand(kosten)?|porto|pfand|rabatt|frais de port|livraison"
)
NO_PRODUCT = (
    rf"(?i)^((\S+ ){{0,2}}({_SERVICE})( (costs?|protection|insurance|income))?|manual|samples|gift ?wrap(ping)?"
    r"|((shopping|carrier|plastic|paper) )?bags?|tragetasche)$"
)
"""The whole name of a line that is likely a charge or a service, such as `DOTCOM POSTAGE` or `Bag fee`."""


def what_was_made(result: Result) -> str:
    run, offers = result.run, result.tables["offers"]
    if not run["offers"]:
        return f"There is nothing to offer: no item in {counted(run['baskets'], 'basket')} has another to go with it."
    items, fillers = result.engine.fetch_one(f"{_STEPS}/totals", offers=offers)
    segments = f" in {counted(run['segments'], 'segment')}" if "segments" in run else ""
    filled = (
        f" Best sellers fill {fillers / run['offers']:.0%} of the places, where no rule is better." if fillers else ""
    )
    return (
        f"Made {counted(run['offers'], 'offer')} for {counted(items, 'item')}{segments}, "
        f"from {counted(run['baskets'], 'basket')}.{filled}"
    )


def most_offered(result: Result) -> list[str]:
    """What stands in the most lists, and what of it looks like no product."""

    def offered(pattern: str | None) -> list[Row]:
        return result.engine.fetch(f"{_STEPS}/most_offered", offers=result.tables["offers"], pattern=pattern, most=30)

    def worded(rows: list[Row], most: int) -> str:
        return listed((f"{label} ({counted(lists, 'list')})" for _, label, lists in rows), most)

    if not result.run["offers"]:
        return []
    lines = [f"Offered most: {worded(offered(None)[:_NAMED], _NAMED)}."]
    if suspects := offered(NO_PRODUCT):
        without = as_flags({"without": [*result.run["settings"].get("without", ()), *(item for item, *_ in suspects)]})
        lines.append(f"These look like no products: {worded(suspects, 30)}. To leave them out, give {without}")
    return lines


def offers_grid(
    result: Result, limit: int | None, wanted: Sequence[str] = (), ranks: int | None = None, title: str = ""
) -> Grid:
    """The offers of the items that sell best, or of the wanted ones. With `ranks`, only so many of each."""
    names = list(result.engine.columns(result.tables["offers"]))
    rows = [dict(zip(names, row, strict=False)) for page in _pages(result, limit, wanted, ranks) for row in page]
    columns = [Column("segment")] * ("segment" in names) + [Column("item"), Column("rank", COUNT), Column("offer")]
    columns += [Column("count", COUNT), Column("confidence", PERCENT), Column("lift", RATIO)]
    shown = [{"item": "item_label", "offer": "offer_label"}.get(column.name, column.name) for column in columns]
    cells = [[*(row[name] for name in shown), "best seller" * row["is_best_seller"]] for row in rows]
    return Grid([*columns, Column("")], cells, title)


def all_columns(result: Result, limit: int | None, wanted: Sequence[str]) -> Grid:
    columns = [Column(name) for name in result.engine.columns(result.tables["offers"])]
    pages = ([row[: len(columns)] for row in page] for page in _pages(result, limit, wanted, None))
    return PagedGrid(columns, [], pages=pages)


def _pages(result: Result, limit: int | None, wanted: Sequence[str], ranks: int | None) -> Iterator[list[Row]]:
    tables = {name: result.tables[name] for name in ("offers", "items")}
    segmented = "segments" in result.tables
    return pages_of(
        result.engine, f"{_STEPS}/listing", limit, wanted=wanted, ranks=ranks, segmented=segmented, **tables
    )

"""What a column's name says about its role. docs/inputs.md lists these names."""

import re
from collections.abc import Iterable

from sqlrules.sources.columns import plain

_CODE = "(id|no|nr|num|number|key|code|ref)"
_THING = "(item|product|article|sku|stock|upc|ean|gtin|barcode|page|movie|book|track|course|tag)"

BASKET = re.compile(
    f"(basket|transaction|trans|txn|order|salesorder|invoice|receipt|ticket|bill|cart|session|visit){_CODE}?"
    f"|(sale|purchase|check){_CODE}|tid"
)
SHOPPER = re.compile(f"(customer|member|user|client|household|shopper|account|visitor|patient|student){_CODE}?")
ROW_ID = re.compile(r"id|index|row|rowid|column1|unnamed0|indexlevel0")
DATE = re.compile(r"(transaction|order|invoice|purchase|sales?|visit)?(date|day|datetime|timestamp)")
ITEM = re.compile(f"(?!stock$){_THING}{_CODE}?")
ITEM_NAME = re.compile(f"(line)?{_THING}(name|description|desc|title)|description|title")
ITEMS = re.compile(f"{_THING}(s|list)")
NUMBERED_ITEM = re.compile(rf"{_THING}{_CODE}?\d+")
MEASURE = re.compile(r"\w*(price|amount|total|cost|revenue|time)")
QUANTITY = re.compile("quantity|qty|units|quantityordered|orderqty")


def named(names: Iterable[str], *roles: re.Pattern[str]) -> list[str]:
    """The names that have one of these roles."""
    return [name for name in names if any(role.fullmatch(plain(name)) for role in roles)]


def is_id(name: str) -> bool:
    """Whether the name ends in the word id, as in order_id or OrderID but not in squid."""
    return re.search(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$", name) is not None


def is_basket_id(name: str) -> bool:
    return is_id(name) and bool(named([name], BASKET))

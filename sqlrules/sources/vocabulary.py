"""What a column's name says about its contents. docs/inputs.md lists these names."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from sqlrules.sources.columns import plain

_NUMBER = "(id|no|nr|num|number|nummer|key|code|ref)"
_CODE = "(sku|upc|ean|gtin|barcode)"
_THING = (
    "(item|product|productitem|article|page|movie|book|track|course|tag"
    "|artikel|produkt|produit|producto|articulo|produto|prodotto|articolo)"
)

BASKET = re.compile(
    "(basket|transaction|trans|txn|order|salesorder|invoice|receipt|ticket|bill|cart|session|visit"
    f"|bestell|bestellung|auftrags?|rechnungs?|beleg|commande|facture|pedido|factura|ordine|bestel){_NUMBER}?"
    f"|(sale|purchase|check){_NUMBER}|tid"
)
SHOPPER = re.compile(f"(customer|member|user|client|household|shopper|account|visitor|patient|student){_NUMBER}?")
ROW_ID = re.compile(r"id|index|row|rowid|column1|unnamed0|indexlevel0")
DATE = re.compile(r"(transaction|order|invoice|purchase|sales?|visit)?(date|day|datetime|timestamp)|datum|fecha")
ITEM_CODE = re.compile(f"({_THING}|stock){_NUMBER}|(item|product)?{_CODE}{_NUMBER}?")
ITEM = re.compile(f"{ITEM_CODE.pattern}|{_THING}")
ITEM_NAME = re.compile(f"(line)?({_THING}|stock|sku)(name|description|desc|title)|description|title")
LABEL = re.compile("name|label|bezeichnung")
ITEMS = re.compile(f"({_THING}|{_CODE})(s|list)")
MEASURE = re.compile(r"\w*(price|amount|total|cost|revenue|time)")
QUANTITY = re.compile(
    f"(line|order|sales?|net)?{_THING}?(quantity|qty)(ordered|sold|purchased)?|units(sold)?"
    "|menge|anzahl|quantite|cantidad|quantidade|quantita|aantal|antal|ilosc"
)
NUMBERED_ITEM = re.compile(rf"({ITEM.pattern})\d+")


def named(names: Iterable[str], *meanings: re.Pattern[str]) -> list[str]:
    """The names that have one of these meanings, with or without their accents."""
    return [name for name in names if any(meaning.fullmatch(plain(normalize("NFD", name))) for meaning in meanings)]


def baskets_among(names: Iterable[str]) -> list[str]:
    """The names that may be an order's. Shopify calls that column `Name`, and the product `Lineitem name`."""
    spelled = {plain(name): name for name in names}
    return [spelled["name"]] if {"name", "lineitemname"} <= spelled.keys() else named(spelled.values(), BASKET)


def is_id(name: str) -> bool:
    """Whether the name ends in the word id, as in order_id or OrderID but not in squid."""
    return re.search(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$", name) is not None


def is_basket_id(name: str) -> bool:
    return is_id(name) and bool(named([name], BASKET))

"""What a column's name says about its contents. docs/inputs.md lists these names."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from sqlrules.sources.columns import plain

_NUMBER = "(id|no|nr|num|number|nummer|key|code|ref|reference)"
_CODE = "(sku|upc|ean|gtin|barcode)"
_THING = (
    "(item|product|productitem|productservice|orderlinesproduct|material|article|page|movie|book|track|course|tag"
    "|artikel|produkt|produit|producto|articulo|produto|prodotto|articolo)"
)

BASKET = re.compile(
    "(basket|transaction|trans|txn|order|salesorder|invoice|receipt|ticket|bill|cart|session|visit"
    f"|bestell|bestellung|auftrags?|rechnungs?|beleg|ordine|bestel){_NUMBER}?|(no?|num|id)?(commande|facture|pedido|factura)"
    f"|(sale|purchase|check){_NUMBER}|tid|ordername|salesdocument"
)
_QUALIFIED_BASKET = re.compile(r"\w+(order|invoice|receipt|transaction|session)(id|no|number)|\w+session")
STORE = re.compile(f"(store|shop|branch|outlet|till|register|terminal){_NUMBER}?")
SHOPPER = re.compile(f"(customer|member|user|client|household|shopper|account|visitor|patient|student){_NUMBER}?")
VISIT = re.compile(rf"\w*(session|visit|journey|sequence|trace|case){_NUMBER}|session|visit|journey|trace|sequence")
EVENT = re.compile(
    "(event|action|activity|screen|page)(name|type|path|url|title)|event|action|activity|screen|url|path"
)
TIME = re.compile(
    rf"\w*(time|timestamp)|ts|when|day|week|(step|position|pos|rank|seq|index){_NUMBER}?"
    "|(order|visit|event|hit)(number|index|rank|sequence)"
)
ROW_ID = re.compile(r"id|index|row|rowid|column1|unnamed0|indexlevel0")
DATE = re.compile(r"(transaction|order|invoice|purchase|sales?|visit)?(date|day|datetime|timestamp)|datum|fecha")
ITEM_CODE = re.compile(f"({_THING}|stock){_NUMBER}|(item|product)?{_CODE}{_NUMBER}?")
ITEM = re.compile(f"{ITEM_CODE.pattern}|{_THING}")
ITEM_NAME = re.compile(
    f"(line)?({_THING}|stock|sku)(name|description|desc|title)|description|title|designation|descripcion|descricao"
)
LABEL = re.compile("name|label|bezeichnung")
ITEMS = re.compile(f"({_THING}|{_CODE})(s|list)")
MEASURE = re.compile(r"\w*(price|amount|total|cost|revenue|time)")
_OF_A_SALE = f"({_THING}|lines?|order(ed)?|sales?|sold|purchased|net|pcs|pieces|units|each)"
_AMOUNT = "(quantity|qty|menge|anzahl|quantite|qte|cantidad|quantidade|qtde?|quantita|aantal|antal|ilosc)"
QUANTITY = re.compile(f"{_OF_A_SALE}*{_AMOUNT}{_OF_A_SALE}*|units|(net)?(items|units)sold")
_LATER_QUANTITY = re.compile(
    f"(invoiced?|billed|shipped|delivered){_AMOUNT}|{_AMOUNT}(invoiced|billed|shipped|delivered)"
)
NUMBERED_ITEM = re.compile(rf"({ITEM.pattern})\d+")


def named(names: Iterable[str], *meanings: re.Pattern[str]) -> list[str]:
    """The names that have one of these meanings, with or without their accents."""
    return [name for name in names if any(meaning.fullmatch(plain(normalize("NFKD", name))) for meaning in meanings)]


def baskets_among(names: Iterable[str]) -> list[str]:
    """The names that may be an order's. Shopify calls that column `Name`, and the product `Lineitem name`."""
    spelled = {plain(name): name for name in names}
    if {"name", "lineitemname"} <= spelled.keys():
        return [spelled["name"]]
    return named(spelled.values(), BASKET) or named(spelled.values(), _QUALIFIED_BASKET)


def quantities_among(names: Iterable[str]) -> list[str]:
    """The names of a line's quantity, whatever stands in brackets. What was ordered comes before what was sent."""
    bare = {name: re.sub(r"\(.*\)|\[.*\]", "", name) for name in names}
    return [name for meaning in (QUANTITY, _LATER_QUANTITY) for name in bare if named([bare[name]], meaning)]


def is_id(name: str) -> bool:
    """Whether the name ends in the word id, as in order_id or OrderID but not in squid."""
    return re.search(r"(?i:(^|[\W_])id)$|[a-z]I[dD]$", name) is not None


def is_basket_id(name: str) -> bool:
    return is_id(name) and bool(named([name], BASKET))

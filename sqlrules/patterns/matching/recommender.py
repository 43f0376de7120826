"""Stored rules or offers, made ready to serve baskets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

_STEPS = "patterns/matching/recommend"
RECOMMENDING_TABLES = ("rules", "offers")


@dataclass(frozen=True)
class Recommender:
    items: Table
    """`item`, `label` and `item_number`."""
    offers: Table
    """A row for each item that a rule offers, and for each best seller."""
    lists: Table | None
    """For rules by segment, each `segment` with the number of its `seller_list`."""
    is_listed: bool
    """Whether the rules are the lists of `offers`, each with one item as its antecedent."""

    @classmethod
    def of(cls, engine: Engine, tables: Mapping[str, Table]) -> Self:
        """`tables` are those of `mine` or of `offers`."""
        is_listed, stored_items = "offers" in tables, tables["items"]
        items = engine.create("stored_items", f"{_STEPS}/items", items=stored_items)
        lists = None
        if "segments" in tables:
            lists = engine.create("seller_lists", f"{_STEPS}/seller_lists", segments=tables["segments"])
        if is_listed:
            source, stored = "listed_offers", {"offers": tables["offers"], "items": stored_items}
        else:
            source, stored = "mined_offers", {"rules": tables["rules"]}
        by_rule = engine.view(source, f"{_STEPS}/{source}", is_local=bool(lists), **stored)
        best_sellers = engine.view(
            "best_sellers",
            f"{_STEPS}/best_sellers",
            items=stored_items,
            lists=lists,
            is_listed=is_listed,
            parents=tables.get("item_parents"),
        )
        offers = engine.create(
            "all_offers",
            f"{_STEPS}/offers",
            offers=by_rule,
            best_sellers=best_sellers,
            items=items,
            lists=lists,
            is_listed=is_listed,
        )
        engine.drop(best_sellers, by_rule)
        return cls(items, offers, lists, is_listed)


@dataclass(frozen=True)
class Wishes:
    """What one call asks of its recommendations."""

    limit: int
    min_lift: float | None = None
    fills: bool = True
    """Whether best sellers fill the places that rules leave."""
    excluded: Table | None = None
    """The stored `item`s that must not be offered."""

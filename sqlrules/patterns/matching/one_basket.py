"""Serves one basket that is given by its items' names, in a few statements that read only the rows they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sqlrules.engine.base import Engine
from sqlrules.engine.chain import Chain
from sqlrules.engine.quoting import Table
from sqlrules.patterns.matching.recommendations import best_offers
from sqlrules.patterns.matching.recommender import Recommender, Wishes

_STEPS = "patterns/matching/one_basket"
_NO_ITEM = -1


@dataclass(frozen=True)
class ItemNames:
    """The names that stored items go by."""

    table: Table
    any_case: bool

    @classmethod
    def of(cls, engine: Engine, recommender: Recommender, parents: Table | None, any_case: bool) -> Self:
        items = recommender.items
        values = {"items": items, "kind": engine.columns(items)["item"], "parents": parents, "any_case": any_case}
        return cls(engine.create("item_names", f"{_STEPS}/names", **values), any_case)

    def numbers(self, engine: Engine, given: Sequence[str]) -> dict[str, set[int]]:
        """For each known name, the items that it brings. It is an item, or else a label, or else a spelling of one."""
        rows = engine.fetch(f"{_STEPS}/exact", names=self.table, given=given)
        if others := set(given) - {name for name, *_ in rows}:
            rows += engine.fetch(f"{_STEPS}/loose", names=self.table, given=sorted(others), any_case=self.any_case)
        closest = {name: distance for name, distance, _ in sorted(rows, key=lambda row: -row[1])}
        numbers: dict[str, set[int]] = {name: set() for name in closest}
        for name, distance, number in rows:
            if distance == closest[name] and number is not None:
                numbers[name].add(number)
        return numbers


@dataclass(frozen=True)
class OneBasket:
    numbers: set[int]
    """Of the stored items that it holds."""
    unknown_items: int = 0
    seller_list: int = 0
    """For rules by segment, the number of its own."""


def recommend_for(engine: Engine, recommender: Recommender, wishes: Wishes, basket: OneBasket) -> Table:
    """The table `recommendations`."""
    steps, limit = Chain(engine), min(wishes.limit, recommender.items.rows)
    numbers, size = sorted(basket.numbers) or [_NO_ITEM], len(basket.numbers) + basket.unknown_items
    seller_lists = sorted({0, basket.seller_list})
    near = steps.view(
        "near",
        f"{_STEPS}/near",
        offers=recommender.offers,
        numbers=numbers,
        seller_lists=seller_lists,
        most_sellers=limit + size + (wishes.excluded.rows if wishes.excluded else 0),
    )
    offers = steps.view("offers", "patterns/matching/recommend/allowed", offers=near, wishes=wishes)
    codes = steps.view("codes", f"{_STEPS}/codes", items=recommender.items, numbers=numbers)
    ranked = best_offers(
        steps,
        limit,
        offers,
        steps.view("basket", f"{_STEPS}/basket", numbers=numbers, size=size),
        codes,
        steps.view("served", f"{_STEPS}/served", seller_lists=seller_lists),
        steps.view("fitting", f"{_STEPS}/fitting", offers=offers, codes=codes),
    )
    segments = None
    if recommender.lists:
        segments = steps.view("segment", f"{_STEPS}/segment", lists=recommender.lists, seller_list=basket.seller_list)
    steps.view(
        "recommendations",
        "patterns/tables/recommendations",
        ranked=ranked,
        offers=offers,
        segments=segments,
        segmented=bool(segments),
        keys={"basket": "basket"},
        is_ordered=True,
    )
    return steps.create("recommendations")

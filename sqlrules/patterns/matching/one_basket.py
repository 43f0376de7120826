"""Serves one basket that is given by its items' names, in a few statements that read only the rows they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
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

    @property
    def size(self) -> int:
        return len(self.numbers) + self.unknown_items


def recommend_for(engine: Engine, recommender: Recommender, wishes: Wishes, basket: OneBasket) -> Table:
    """The table `recommendations`."""
    limit = min(wishes.limit, recommender.items.rows)
    return engine.create(
        "recommendations",
        f"{_STEPS}/recommendations",
        recommender=recommender,
        wishes=wishes,
        basket=basket,
        numbers=sorted(basket.numbers) or [_NO_ITEM],
        limit=limit,
        most_sellers=limit + basket.size + (wishes.excluded.rows if wishes.excluded else 0),
    )

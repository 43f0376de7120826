"""Finds the numbered columns of a wide table: `Item 1`, `Item 2`, or `Product 1 Name`, `Product 1 Quantity`."""

import re
from collections.abc import Iterable

from sqlrules.sources import vocabulary

_BARE_NUMBER = re.compile("")


def item_columns(names: Iterable[str], item: str | None = None) -> dict[int, str]:
    """The columns of the items, by their numbers: those named like `item`, or else like an item's name or code."""
    names = list(names)
    # pandas calls the columns of a list of baskets 0, 1, 2 and so on.
    bare = [_BARE_NUMBER] if {"0", "1"} <= set(names) else []
    return _series(names, item, vocabulary.ITEM_NAME, vocabulary.ITEM, *bare)


def quantity_columns(names: Iterable[str], quantity: str | None = None) -> dict[int, str]:
    return _series(names, quantity, vocabulary.QUANTITY)


def _series(names: Iterable[str], member: str | None, *meanings: re.Pattern[str]) -> dict[int, str]:
    by_stem: dict[str, dict[int, str]] = {}
    for name in names:
        if parts := re.fullmatch(r"(\D*)(\d+)(\D*)", name):
            by_stem.setdefault((parts[1] + parts[3]).casefold(), {})[int(parts[2])] = name
    if member:
        return next((series for series in by_stem.values() if member in series.values()), {0: member})
    stems = (stem for meaning in meanings for stem in vocabulary.named(by_stem, meaning))
    return next((by_stem[stem] for stem in stems if len(by_stem[stem]) > 1), {})

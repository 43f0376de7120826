"""Chooses the basket and the item of a long table, where the names leave several choices or none."""

import re
from dataclasses import replace

from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.shapes import Reading
from sqlrules.sources import vocabulary

_NAMES_PER_CODE = 1.5
"""A name goes with a code if codes have at most so many names on average. Products get renamed and misspelt."""
_OWNERS_PER_KEY = 1.2
"""A key is reused if it has more customers or stores than this on average. A few orders may be shared or mistyped."""
_FEWEST_LISTS = 10
_MOST_CANDIDATES = 30
_OFFERS_PER_PART = 2


def best_keys(evidence: Evidence, choices: list[list[str]]) -> list[list[str]]:
    """Without row ids and keys that more lines lack. Of keys that make the same baskets, the first will do."""
    if len(choices) < 2:
        return choices
    counted = list(zip(choices, evidence.counts(choices, in_full=True), strict=True))
    counted = [(key, count) for key, count in counted if not count.is_row_id] or counted
    most = max(count.filled for _, count in counted)
    # Guests have no customer number and some lines no date, so only rival order numbers are judged by their blanks.
    if all(len(key) == 1 and not vocabulary.named(key, vocabulary.SHOPPER) for key, _ in counted):
        counted = [(key, count) for key, count in counted if count.filled == most]
    together = evidence.count(*(name for key, _ in counted for name in key), in_full=True)
    are_alike = all(count == together for _, count in counted)
    return [key for key, _ in counted[: 1 if are_alike else None]]


def own_keys(evidence: Evidence, choices: list[list[str]], free: list[str]) -> list[list[str]]:
    """An order number that customers or stores reuse needs them beside it.

    An order has one customer, but it may be sent from several stores, so that case leaves both choices.
    """

    def reusers(key: list[str], meaning: re.Pattern[str]) -> list[str]:
        names = vocabulary.named(free, meaning) if vocabulary.baskets_among(key) else []
        return [name for name in names if evidence.varies_within(key, name) > _OWNERS_PER_KEY][:1]

    shoppers = [reusers(key, vocabulary.SHOPPER) for key in choices]
    keys = [key for key, names in zip(choices, shoppers, strict=True) if not names]
    keys = keys or [names + key for key, names in zip(choices, shoppers, strict=True)]
    stores = reusers(keys[0], vocabulary.STORE) if len(keys) == 1 else []
    return [stores + keys[0], keys[0]] if stores else keys


def best_items(evidence: Evidence, key: list[str], names: list[str], free: list[str]) -> list[tuple[str, str | None]]:
    """Each item column that is left, with its label. One is left if it decides all the others, as a code its name."""
    # A column that is just called `name` may be the customer's.
    labels = [name for name in vocabulary.named(free, vocabulary.LABEL) if name not in key]
    names = names + [name for name in labels if evidence.varies_within(key, name) > 1]
    if len(names) < 2:
        return [(name, None) for name in names]
    counts = dict(zip(names, evidence.counts([name] for name in names), strict=True))
    names = [name for name in names if not counts[name].is_row_id and not evidence.numbers_lines(key, name)] or names
    names.sort(key=lambda name: -counts[name].filled)

    def decides(one: str, other: str) -> bool:
        return evidence.count(one, other).distinct <= _NAMES_PER_CODE * evidence.count(one).distinct

    def label_of(item: str) -> str | None:
        worded = (name for name in names if name != item and not vocabulary.named([name], vocabulary.ITEM_CODE))
        return next((name for name in worded if decides(name, item) and decides(item, name)), None)

    deciding = [item for item in names if all(decides(item, other) for other in names)]
    return [(item, label_of(item)) for item in deciding[:1] or names]


def unnamed_item(evidence: Evidence, key: list[str], free: list[str]) -> str | None:
    """The only column that varies within baskets and is no row id, amount or date."""
    names = without_measures([name for name in free if name not in key])
    if not names or len(names) > _MOST_CANDIDATES or evidence.never_repeats(*key):
        return None
    alone = evidence.counts(([name] for name in names), in_full=True)
    with_key = evidence.counts(([*key, name] for name in names), in_full=True)
    baskets = evidence.count(*key, in_full=True).distinct
    varying = [
        name
        for name, own, joint in zip(names, alone, with_key, strict=True)
        if own.repeats and joint.distinct > baskets and not evidence.numbers_lines(key, name)
    ]
    return varying[0] if len(varying) == 1 else None


def as_long_or_list(evidence: Evidence, reading: Reading) -> list[Reading]:
    """A column of text holds lists if its cells look so and no basket has a second row."""
    item = reading.item or ""
    is_plural, has_one_row_each = vocabulary.named([item], vocabulary.ITEMS), evidence.never_repeats(*reading.basket)
    if not is_plural and not has_one_row_each:
        return [reading]
    lists, as_list = evidence.traits([item])[item].lists, replace(reading, shape="list", label=None)
    # A product's name may well hold a comma, so a column that is not called `items` needs more proof.
    if not lists or (not is_plural and lists < max(evidence.count(item).filled / 2, _FEWEST_LISTS)):
        return [reading]
    return [as_list] if has_one_row_each else [as_list, reading]


def likeliest(evidence: Evidence, keys: list[list[str]], items: list[str], free: list[str]) -> list[Reading]:
    """Readings to offer, the likeliest first, where there are no `keys` or no `items` by name.

    A basket's key repeats, on lines that stand together. An item is a word that repeats, on lines that stand apart.
    """
    taken = {*items, *(name for key in keys for name in key)}
    others = [name for name in free if name not in taken][:_MOST_CANDIDATES]
    others = without_measures(others) if len(without_measures(others)) >= (not keys) + (not items) else others
    if len(others) > 1:
        counts, traits = (
            dict(zip(others, evidence.counts([name] for name in others), strict=True)),
            evidence.traits(others),
        )

        def as_key(name: str) -> tuple[bool, bool, int]:
            return counts[name].repeats, traits[name].runs <= counts[name].distinct, counts[name].distinct

        def as_item(name: str) -> tuple[bool, bool, bool, int]:
            count = counts[name]
            return (
                count.repeats,
                traits[name].runs > count.distinct,
                2 * traits[name].words > count.filled,
                count.distinct,
            )

        keys = keys or [[name] for name in sorted(others, key=as_key, reverse=True)[:_OFFERS_PER_PART]]
        items = items or sorted(others, key=as_item, reverse=True)[:_OFFERS_PER_PART]
    keys, items = keys or [[name] for name in others], items or others
    return [Reading("long", key, item) for key in keys for item in items if item not in key]


def without_measures(names: list[str]) -> list[str]:
    """Without the names of amounts and dates."""
    measures = vocabulary.named(names, vocabulary.MEASURE, vocabulary.DATE) + vocabulary.quantities_among(names)
    return [name for name in names if name not in measures]

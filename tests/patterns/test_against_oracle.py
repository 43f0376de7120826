"""Itemsets and rules equal brute force on seeded random baskets."""

import random

import pytest

from tests.patterns import oracle


def assert_exact(mine, baskets, min_confidence=0.3, max_consequent=None, **thresholds):
    result = mine(baskets, min_confidence=min_confidence, max_consequent=max_consequent, **thresholds)
    expected = oracle.frequent(baskets, **thresholds)
    assert oracle.itemsets_in(result.itemsets) == expected
    assert oracle.rules_in(result.rules) == oracle.rules(expected, min_confidence, max_consequent)
    assert result.run["baskets"] == len(baskets)
    return result


@pytest.mark.parametrize("seed", range(12))
def test_random_baskets_and_thresholds(mine, seed):
    rng = random.Random(seed)
    assert_exact(
        mine,
        oracle.random_baskets(seed, items=rng.randint(3, 14), count=rng.randint(1, 80), longest=9),
        min_support=rng.choice([0.01, 0.05, 0.1, 0.25]),
        min_count=rng.choice([1, 1, 3]),
        max_size=rng.choice([None, None, 1, 2, 3]),
        min_confidence=rng.choice([0, 0.3, 0.5, 0.75, 1]),
        max_consequent=rng.choice([None, 1, 2]),
    )


def evenly_spread(seed, items):
    rng = random.Random(seed)
    bundles = [rng.sample(range(items), rng.randint(2, 6)) for _ in range(items)]
    noisy = [[*rng.choice(bundles), *rng.choices(range(items), k=2)] for _ in range(3 * items)]
    return noisy + [[item] for item in range(items)] * 2


@pytest.mark.parametrize("items", [62, 63, 64, 65, 125, 126, 127, 128, 129])
@pytest.mark.sampled(2)
def test_item_counts_around_the_width_of_a_mask(mine, items):
    result = assert_exact(mine, evenly_spread(items, items), min_count=2)
    assert result.run["items"] == items


@pytest.mark.parametrize("partners", [63, 64, 65, 127, 200])
def test_a_rare_item_with_many_partners(mine, partners):
    rng = random.Random(partners)
    shared = [[-1, item, *rng.sample(range(partners), 3)] for item in range(partners)] * 2
    # Enough lines of their own to make the partners more frequent than their anchor.
    alone = [[item] * (2 * partners + 1) for item in range(partners)]
    assert_exact(mine, shared + alone, min_count=2, max_consequent=1)


def test_repeated_lines_in_a_very_long_basket(mine):
    rng = random.Random(5)
    baskets = [rng.choices(range(150), k=400) for _ in range(3)] + evenly_spread(5, 150)
    assert_exact(mine, baskets, min_count=4, max_size=2)


def test_long_itemsets(mine):
    assert_exact(mine, oracle.parse("abcdefghk*2 abcdefghl*2 acegikm bdfhjl"), min_count=2, min_confidence=1)


def count_for_top(baskets, top):
    counts = oracle.all_counts(baskets)
    return oracle.top_count([count for itemset, count in counts.items() if len(itemset) > 1], top)


@pytest.mark.parametrize(("seed", "top", "items"), [(1, 1, 9), (2, 5, 9), (3, 20, 30), (4, 60, 90), (5, 5000, 9)])
def test_top(mine, seed, top, items):
    baskets = oracle.random_baskets(seed, items, count=150, longest=8)
    least = count_for_top(baskets, top)
    result = mine(baskets, top=top)
    assert result.run["min_count"] == least
    assert oracle.itemsets_in(result.itemsets) == oracle.frequent(baskets, least)
    assert oracle.rules_in(result.rules) == oracle.rules(oracle.frequent(baskets, least), 0.1)


def test_top_where_the_commonest_items_never_meet(mine):
    baskets = [[f"i{item}"] for item in range(50) for _ in range(9 if item < 11 else 2)]
    baskets += oracle.parse("ab*4 abc*2 de*3 fg*2")
    assert oracle.itemsets_in(mine(baskets, top=2).itemsets) == oracle.frequent(baskets, 3)


def test_row_order_and_threads_change_nothing(mine):
    table = oracle.lines(evenly_spread(3, 100))
    shuffled = table.take(random.Random(1).sample(range(len(table)), len(table)))
    first, second = mine(table, top=300, threads=1), mine(shuffled, top=300, threads=3)
    for name in ("items", "itemsets", "rules", "rule_details"):
        assert getattr(first, name).order("all").fetchall() == getattr(second, name).order("all").fetchall()

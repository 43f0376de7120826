"""`substitutes` finds the pairs that were planted, and none that the sizes of baskets explain."""

import random
from collections import Counter
from itertools import combinations
from math import comb, log

import pyarrow as pa
import pytest
from scipy.stats import poisson

import sqlrules
from tests.patterns import oracle
from tests.patterns.offers_oracle import rows_of
from tests.patterns.test_apply import with_segments
from tests.patterns.test_paths import PATHS


def shop(seed, items=90, count=6000, sizes=(1, 2, 6, 12, 15), rivals=()):
    """Where a basket has both rivals, it keeps both only by the given chance."""
    rng, baskets = random.Random(seed), []
    weights = [1 / (rank + 30) for rank in range(items)]
    for _ in range(count):
        basket = set(rng.choices(range(items), weights, k=rng.choice(sizes)))
        for pair, chance in dict(rivals).items():
            if basket >= set(pair) and rng.random() > chance:
                basket.remove(rng.choice(pair))
        baskets.append(sorted(basket))
    return baskets


def expected_count(baskets, one, other):
    total = 0
    for size in {len(basket) for basket in baskets} - {1}:
        alike = [basket for basket in baskets if len(basket) == size]
        shares = {item: count / len(alike) for item, count in Counter(item for each in alike for item in each).items()}
        first, second = shares.get(one, 0), shares.get(other, 0)
        freedom = sum(share * (1 - share) for share in shares.values())
        freedom -= (first * (1 - first) + second * (1 - second)) / 2
        total += len(alike) * first * second * (1 - (1 - first) * (1 - second) / freedom)
    return total


@pytest.mark.parametrize("paths_taken", ["defaults", "exact sieve", "inexact sieve in bands"])
def test_planted_rivals_are_found_once(saved, engine_options, tune, paths_taken):
    tune(PATHS[paths_taken][0])
    rivals = {(0, 1): 0.3, (2, 85): 0, (80, 88): 0, (75, 86): 0.02}
    baskets = shop(0, count=12000, rivals=rivals)
    result = sqlrules.substitutes(saved(baskets), **engine_options)
    found = sorted(map(tuple, rows_of(result.substitutes, "item, other, count, expected, lift, p_value")))
    assert [row[:2] for row in found] == sorted(rivals)
    counts = Counter(pair for basket in baskets for pair in combinations(basket, 2))
    for one, other, count, expected, lift, p_value in found:
        assert (count, lift) == (counts[one, other], count / expected)
        assert expected == pytest.approx(expected_count(baskets, one, other))
        assert log(p_value) == pytest.approx(poisson.logcdf(count, 0.95 * expected) + log(comb(90, 2)), abs=0.05)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("sizes", [(2,), (1, 1, 1, 2), (3,), (1, 2, 30), (1, 2, 6, 12, 15), (8,)], ids=str)
@pytest.mark.parametrize("items", [8, 40])
def test_baskets_that_are_merely_small_make_no_rivals(sizes, items):
    """In baskets of two, every pair has a lift near a half."""
    assert sqlrules.substitutes(shop(1, items, count=30000, sizes=sizes)).run["substitutes"] == 0


def test_parents_and_segments_narrow_the_pairs():
    baskets = shop(2, items=12, rivals={(0, 1): 0, (2, 3): 0})
    catalog = pa.table({"item": range(12), "aisle": ["cola", "cola", "tea", *["other"] * 9]})
    result = sqlrules.substitutes(oracle.lines(baskets), catalog=catalog, parent="aisle")
    assert result.substitutes.select("item, other, expected").fetchall() == [
        ("0", "1", pytest.approx(expected_count(baskets, 0, 1)))
    ]
    # Each season has its own drink, which makes the two look like rivals.
    seasons = {
        name: [[*basket, drink] for basket in shop(drink, 12, 900)] for name, drink in (("hot", 20), ("cold", 21))
    }
    table = with_segments(seasons)
    pooled = sqlrules.substitutes(table, basket=["part", "basket_id"])
    assert pooled.substitutes.select("item, other").fetchall() == [(20, 21)]
    assert "candidates, not proof" in repr(pooled)
    assert sqlrules.substitutes(table, by="part").run["substitutes"] == 0

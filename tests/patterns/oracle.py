"""Brute force in exact fractions, and ways to hand baskets to sqlrules and read its tables back."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import ceil, comb

import pyarrow as pa


def parse(text):
    """`ab*3 c` is three baskets {a, b} and one {c}."""
    words = [word.partition("*") for word in text.split()]
    return [list(items) for items, _, times in words for _ in range(int(times or 1))]


def lines(baskets):
    """A long table. An empty basket has one line with no item."""
    rows = [(key, item) for key, basket in enumerate(baskets) for item in (list(basket) or [None])]
    return pa.table({"basket_id": [key for key, _ in rows], "item": [item for _, item in rows]})


def random_baskets(seed, items=9, count=40, longest=6):
    """Skewed items, with repeated lines and empty baskets."""
    rng = random.Random(seed)
    names = [f"i{number}" for number in range(items)]
    weights = [1 / (rank + 2) for rank in range(items)]
    return [rng.choices(names, weights, k=rng.randint(0 if key else 1, longest)) for key in range(count)]


def subsets(items, smallest=1, largest=None):
    largest = len(items) if largest is None else min(largest, len(items))
    return [frozenset(some) for size in range(smallest, largest + 1) for some in combinations(items, size)]


def all_counts(baskets, max_size=None):
    return Counter(subset for basket in baskets for subset in subsets(set(basket), largest=max_size))


def frequent(baskets, min_count=1, min_support=0, max_size=None):
    least = max(min_count, ceil(Fraction(str(min_support)) * len(baskets)))
    return {itemset: count for itemset, count in all_counts(baskets, max_size).items() if count >= least}


def rules(itemsets, min_confidence=0, max_consequent=None):
    """{(antecedent, consequent): (count, antecedent count, consequent count)}."""
    found = {}
    for itemset, count in itemsets.items():
        for consequent in subsets(itemset, largest=min(max_consequent or len(itemset), len(itemset) - 1)):
            antecedent = itemset - consequent
            if Fraction(count, itemsets[antecedent]) >= Fraction(str(min_confidence)):
                found[antecedent, consequent] = (count, itemsets[antecedent], itemsets[consequent])
    return found


def is_redundant(rule, itemsets, baskets):
    antecedent, consequent = rule

    def confidence(part):
        return Fraction(itemsets[part | consequent], itemsets[part] if part else baskets)

    return any(confidence(part) >= confidence(antecedent) for part in subsets(antecedent, 0, len(antecedent) - 1))


def fisher(count, antecedent_count, consequent_count, baskets):
    ways = sum(
        comb(antecedent_count, both) * comb(baskets - antecedent_count, consequent_count - both)
        for both in range(count, min(antecedent_count, consequent_count) + 1)
    )
    return Fraction(ways, comb(baskets, consequent_count))


def top_count(counts, top, floor=2):
    """The minimum count that --top chooses among these itemset counts."""
    counts = sorted(counts, reverse=True)
    if len(counts) < top or counts[top - 1] < floor:
        return floor
    return counts[top - 1] + (sum(count >= counts[top - 1] for count in counts) > 10 * top)


def records(relation):
    rows = relation.collect() if hasattr(relation, "sparkSession") else relation.fetchall()
    return [dict(zip(relation.columns, row, strict=True)) for row in rows]


def _once_each(pairs):
    found = dict(pairs)
    assert len(found) == len(pairs), "a row is listed twice"
    return found


def itemsets_in(relation):
    return _once_each([(frozenset(row["items"]), row["count"]) for row in records(relation)])


def rule_key(row):
    return frozenset(row["antecedent"]), frozenset(row["consequent"])


def rules_in(relation):
    return _once_each(
        [(rule_key(row), (row["count"], row["antecedent_count"], row["consequent_count"])) for row in records(relation)]
    )


def rule(antecedent, consequent):
    """For one-letter items."""
    return frozenset(antecedent), frozenset(consequent)


def sets(**counts):
    return {frozenset(letters): count for letters, count in counts.items()}

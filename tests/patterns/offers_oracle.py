"""Offers and recommendations by brute force, from the definitions in docs/offers.md."""

from collections import Counter
from itertools import permutations
from math import ceil, sqrt


def expected_offers(baskets, limit=10, min_count=2, recent=None, excluded=()):
    """{item: [(offer, count, confidence, lift, is_best_seller, score)]}. `recent` are the latest baskets."""
    sets, recent = [set(basket) for basket in baskets], [set(basket) for basket in recent or baskets]
    counts, weights, pair_counts, pair_weights = Counter(), Counter(), Counter(), Counter()
    for basket in filter(None, sets):
        weight = ceil(64 / sqrt(len(basket)))
        counts.update(basket)
        weights.update(dict.fromkeys(basket, weight))
        pair_counts.update(permutations(basket, 2))
        pair_weights.update(dict.fromkeys(permutations(basket, 2), weight))
    imagined = 10 * weights.total() / counts.total()
    shares = {item: sum(item in basket for basket in recent) / len(recent) for item in counts}
    sellers = sorted(counts.keys() - set(excluded), key=lambda item: (-shares[item], -counts[item], item))

    def offers_for(item):
        allowed = [
            offer
            for place, offer in enumerate(sellers)
            if offer != item and (place <= limit or pair_counts[item, offer] >= min_count)
        ]
        worth = {offer: pair_weights[item, offer] + imagined * shares[offer] for offer in allowed}
        for offer in sorted(allowed, key=lambda offer: -worth[offer])[:limit]:
            count = pair_counts[item, offer]
            lift = count * len(sets) / (counts[item] * counts[offer])
            yield offer, count, count / counts[item], lift, count < min_count, worth[offer] / (weights[item] + imagined)

    return {item: offers for item in counts if (offers := list(offers_for(item)))}


def found_offers(table):
    found = {}
    columns = "item, rank, offer, count, confidence, lift, is_best_seller, score"
    for item, rank, *offer in sorted(map(tuple, rows_of(table, columns))):
        found.setdefault(item, []).append(tuple(offer))
        assert rank == len(found[item])
    return found


def rows_of(table, columns):
    """From a relation of DuckDB, or a frame of Spark."""
    if hasattr(table, "sparkSession"):
        return table.select(*columns.split(", ")).collect()
    return table.select(columns).fetchall()


def cart_scores(offers, basket):
    """What each item that the basket lacks gets from the lists of those that it holds."""
    basket, all_votes, votes = set(basket), Counter(), Counter()
    for item, listed in offers.items():
        for offer, *_, score in listed:
            all_votes[offer] += score**3
            votes[offer] += score**3 * (item in basket and offer not in basket)
    power = (1 - 1 / max(len(basket), 1)) / 2
    return {offer: vote / all_votes[offer] ** power for offer, vote in votes.items() if vote}

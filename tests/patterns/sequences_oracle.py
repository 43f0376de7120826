"""Sequential patterns and their rules by brute force: every occurrence of every pattern is written out."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from statistics import median

import pyarrow as pa


def random_sequences(seed, items, count, longest=6):
    """Each is a list of (time, item), with skewed items, shared times and repeated lines."""
    rng, weights = random.Random(seed), [1 / (rank + 2) for rank in range(items)]
    return [
        [(rng.randint(0, 2 * longest) // 2 * rng.choice([1, 1, 2]), f"i{item}") for item in chosen]
        for chosen in (rng.choices(range(items), weights, k=rng.randint(1, longest)) for _ in range(count))
    ]


def paths(seed, items):
    """Sequences that repeat short paths through so many items that most are tail items."""
    rng = random.Random(seed)
    routes = [rng.choices(range(items), k=rng.randint(2, 5)) for _ in range(items // 2)]
    walks = [[*rng.choice(routes), rng.randrange(items)] for _ in range(2 * items)]
    return [[(time, f"i{item}") for time, item in enumerate(walk)] for walk in walks]


def lines(sequences, **constants):
    rows = [
        {"visit": key, "time": time, "item": item} | constants
        for key, each in enumerate(sequences)
        for time, item in each
    ]
    random.Random(0).shuffle(rows)
    return pa.Table.from_pylist(rows)


def first_occurrences(sequence, max_steps=99, max_step_size=1, max_gap=None, within=None):
    """For each pattern, the times of the occurrence that ends first, and whose antecedent does so among those."""
    steps, found = defaultdict(set), {}
    for time, item in sequence:
        steps[time].add(item)

    def grow(pattern, times):
        if times:
            found[pattern] = min(found.get(pattern, times), times, key=lambda times: times[::-1])
        for time in steps if len(times) < max_steps else ():
            if times and (time <= times[-1] or time - times[-1] > (max_gap or 99) or time - times[0] > (within or 99)):
                continue
            for size in range(1, max_step_size + 1):
                for step in combinations(sorted(steps[time]), size):
                    grow((*pattern, step), (*times, time))

    grow((), ())
    return found


def expected(sequences, min_count=1, top=None, min_confidence=0.1, with_=(), without=(), **bounds):
    """The rows of `sequences` and of `sequence_rules`, each by its steps."""
    occurrences, total = defaultdict(list), len(sequences)
    for sequence in sequences:
        kept = [(time, item) for time, item in sequence if item not in without]
        for pattern, times in first_occurrences(kept, **bounds).items():
            occurrences[pattern].append(times)
    counts = {pattern: len(times) for pattern, times in occurrences.items()}
    wanted = [pattern for pattern in counts if not with_ or any(set(step) & set(with_) for step in pattern)]
    if top:
        ranked = sorted((counts[pattern] for pattern in wanted if sum(map(len, pattern)) > 1), reverse=True)
        min_count = max(min_count, 2, *ranked[top - 1 : top])
    patterns = {each: (len(each), counts[each], counts[each] / total) for each in wanted if counts[each] >= min_count}
    rules = {}
    for pattern in patterns:
        *antecedent, consequent = pattern
        count, before = counts[pattern], counts.get(tuple(antecedent))
        if antecedent and Fraction(count, before) >= Fraction(str(min_confidence)):
            rules[pattern] = (
                " → ".join(map(" + ".join, pattern)),
                *(count, before, count / total, count / before, count * total / (before * counts[(consequent,)])),
                median(times[-1] - times[-2] for times in occurrences[pattern]),
                set(consequent) <= {item for step in antecedent for item in step},
            )
    return patterns, rules


def found(result, where="true"):
    def rows(table):
        fetched = table.filter(where)
        return [row[-len(table.columns) + ("segment" in table.columns) :] for row in _all(fetched)]

    patterns = [(tuple(map(tuple, steps)), tuple(rest)) for steps, *rest in rows(result.sequences)]
    rules = [((*map(tuple, before), tuple(last)), tuple(rest)) for before, last, *rest in rows(result.sequence_rules)]
    assert len(dict(patterns)) == len(patterns)
    assert len(dict(rules)) == len(rules)
    return dict(patterns), dict(rules)


def _all(table):
    return list(map(tuple, table.collect())) if hasattr(table, "sparkSession") else table.fetchall()

"""On random tables, --exact is complete, consistent and minimal under each search."""

import random
from collections import Counter, defaultdict

import pytest

import sqlrules
from sqlrules.learning.tuning import Tuning
from tests.learning.tables import SEARCHES, TUNINGS, fires, learn, learn_directly, noisy_table, rules_of, table_of

DOMAINS = [[0, 1], [1, 2, 3, 5], range(40), [-1.5, 0.1, 0.25, 1e6], "ab", "abcde", [True, False]]


def random_table(seed):
    """Classes are drawn at random, so that equal rows may contradict each other."""
    rng = random.Random(seed)
    domains = [[*domain, *[None] * rng.randint(0, 1)] for domain in rng.choices(DOMAINS, k=rng.randint(1, 4))]
    classes = "xyz"[: rng.randint(2, 3)]
    rows = [[*map(rng.choice, domains), classes[row % len(classes)]] for row in range(rng.randint(6, 24))]
    return table_of(" ".join(f"c{place}" for place in range(len(domains))) + " y", rows)


def with_majority_classes(table):
    """Each distinct row with its commonest class. A tie goes to the class that is commoner overall, then by name."""
    overall = Counter(table["y"].to_pylist())
    votes = defaultdict(Counter)
    for row in table.to_pylist():
        label = row.pop("y")
        votes[tuple(row.items())][label] += 1
    return [
        (dict(row), min(counts, key=lambda label: (-counts[label], -overall[label], label)))
        for row, counts in votes.items()
    ]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("seed", range(12))
@TUNINGS
@pytest.mark.sampled(5)
def test_complete_consistent_and_minimal(search, seed, tuning):
    table = random_table(seed)
    rows = with_majority_classes(table)
    *rules, default = learn_directly(table, exact=True, search=search, seed=seed, tuning=tuning)
    assert (default["conditions"], default["predicate"]) == ([], "true")
    if len({label for _, label in rows}) == 1:
        assert (rules, default["prediction"]) == ([], rows[0][1])
        return

    def classes_under(conditions):
        return {label for row, label in rows if fires(conditions, row)}

    firing = [[rule for rule in rules if fires(rule["conditions"], row)] for row, _ in rows]
    assert all(firing), "a row is not covered"
    for rule in rules:
        conditions = rule["conditions"]
        assert classes_under(conditions) == {rule["prediction"]}
        assert [rule] in firing, "the other rules cover all of this one's rows"
        for place in range(len(conditions)):
            assert len(classes_under(conditions[:place] + conditions[place + 1 :])) > 1, "a condition is spare"


@pytest.mark.parametrize("search", SEARCHES)
def test_parity_is_learnt_though_no_single_test_gains(search):
    table = table_of("a b c d y", [(*(n >> bit & 1 for bit in range(4)), n.bit_count() % 2) for n in range(16)])
    assert [rule["correct"] for rule in rules_of(learn(table, exact=True, search=search))] == [1] * 16 + [0]


def test_with_a_positive_class_only_that_one_is_covered():
    table = noisy_table(60)
    *rules, default = rules_of(learn(table, exact=True, positive="yes"))
    assert {(rule["prediction"], rule["probability"]) for rule in rules} == {("yes", 1)}
    assert (default["prediction"], default["probability"]) == ("no", 0)


@pytest.mark.parametrize("tuning", [Tuning(most_exact_rules=15), Tuning(most_exact_codes=15)])
def test_too_much_noise_is_refused(tuning):
    with pytest.raises(sqlrules.LimitError, match=r"exact.* 15 "):
        learn_directly(noisy_table(400, noise=0.5), exact=True, tuning=tuning)

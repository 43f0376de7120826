"""Explosions and bad options are refused, with a way out that works."""

import re

import pytest

import sqlrules
from sqlrules.engine.base import Engine
from sqlrules.patterns.tuning import Tuning
from tests.patterns import oracle

LONG_BASKET = [list(range(40))]


def refusal(mine, baskets, **options):
    with pytest.raises(sqlrules.LimitError) as caught:
        mine(baskets, **options)
    return str(caught.value)


def ways_out(message):
    return [{keyword: int(value)} for keyword, value in re.findall(r"(\w+)=(\d+)", message)]


def test_one_long_basket(mine):
    assert "max_size=2" in refusal(mine, LONG_BASKET, min_count=1)
    assert mine(LONG_BASKET, min_count=1, max_size=3).run["itemsets"] == 10_700


def test_many_consequents(mine):
    message = refusal(mine, [list(range(17))], min_count=1)
    assert "More than 50,000,000 rules" in message
    assert "max_consequent=1" in message


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled(3)
def test_a_limit_is_exact_and_its_advice_works(mine, seed):
    baskets = oracle.random_baskets(seed, items=14, count=60, longest=12)
    whole = mine(baskets, min_count=1, min_confidence=0.5).run
    for name in ("itemsets", "rules"):
        options = {"min_count": 1, "min_confidence": 0.5}
        assert mine(baskets, **options, **{f"max_{name}": whole[name]}).run[name] == whole[name]
        options[f"max_{name}"] = whole[name] - 1
        ways = ways_out(refusal(mine, baskets, **options))
        assert ways
        for way in ways:
            assert mine(baskets, **options, **way).run[name] < whole[name]


@pytest.mark.parametrize(("file", "options"), [("chess", {"min_support": 0.2}), ("retail", {"min_count": 2})])
def test_public_explosions(public_data, file, options):
    assert "max_size=" in refusal(sqlrules.mine, public_data / f"fimi/{file}.dat.gz", **options)


def test_too_many_ties_raise_the_count_and_are_named(mine):
    result = mine(LONG_BASKET * 3 + [[100, 101]] * 4, top=20)
    assert result.run["min_count"] == 4
    assert oracle.itemsets_in(result.itemsets) == oracle.frequent([[100, 101]] * 4)
    assert "These occur together: 0, 1, 2" in repr(result)


def with_weak_keys(monkeypatch, key):
    """Gives the items these keys until the run salts them, and lists the statements that it salted."""
    run, salted = Engine.run, []

    def run_weakly(engine, sql, *rest):
        salted.extend(re.findall(r"hash\(id \+ \d+\)", sql))
        return run(engine, sql.replace("hash(id) >> 1", key), *rest)

    monkeypatch.setattr(Engine, "run", run_weakly)
    return salted


@pytest.mark.parametrize("bits", [2, 7, 11])
@pytest.mark.parametrize("threshold", [{"min_count": 2, "max_itemsets": 4097}, {"top": 300, "with_": "a"}, {}])
@pytest.mark.sampled(2)
def test_keys_that_collide_are_salted(mine, monkeypatch, bits, threshold):
    baskets = "abcdefghijkl*2 abcd*3 ahi*2 bm*3"
    options = {"max_consequent": 1, "itemsets": "closed", "non_redundant": True, **threshold}
    expected = mine(baskets, **options)
    salted = with_weak_keys(monkeypatch, f"hash(id) >> {64 - bits}")
    result = mine(baskets, **options)
    assert salted
    assert oracle.itemsets_in(result.itemsets) == oracle.itemsets_in(expected.itemsets)
    assert oracle.rules_in(result.rules) == oracle.rules_in(expected.rules) != {}


def test_a_collision_between_sizes_is_salted(mine, monkeypatch):
    salted = with_weak_keys(monkeypatch, "id")
    assert oracle.itemsets_in(mine("ab c", min_count=1).itemsets) == oracle.sets(a=1, b=1, ab=1, c=1)
    assert salted


def test_max_itemsets_bounds_top(mine):
    assert "More than 10,000,000 itemsets" in refusal(mine, LONG_BASKET * 2, top=10**9)
    assert "More than 100 itemsets" in refusal(mine, LONG_BASKET * 2, top=90, max_size=2, max_itemsets=100)
    message = refusal(mine, [list(range(600))] * 2, top=100_000)
    assert "would have to try more itemsets of 3 items" in message
    assert "max_size=2" in message


@pytest.mark.parametrize(("shared", "wanted"), [(30, 8), (12, 10)])
def test_a_level_that_outgrows_its_room_is_counted_again(mine, tune, shared, wanted):
    log = tune(Tuning(least_room=50, short_search_surplus=1000))
    others = [[100, 101, 102]] * 4
    result = mine([list(range(shared))] * 3 + others, top=wanted)
    assert re.search(r"table level_\d_v2 ", log.read_text())
    assert oracle.itemsets_in(result.itemsets) == oracle.frequent(others)


def test_a_frequent_item_has_a_name_of_limited_length(mine):
    baskets = [["a" * 1000, "b"]] * 2 + [["c" * 1001]]
    assert mine(baskets, min_count=2).run["rules"] == 2
    assert "has 1,001 characters, and a frequent item can have 1,000" in refusal(mine, baskets, min_count=1)
    assert mine(baskets, min_count=1, without="ccc*").run["rules"] == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "above 0"),
        ({"min_support": 5}, "5% or min_count=5"),
        ({"min_support": float("nan")}, "must be a number"),
        ({"min_confidence": 80}, "80%"),
        ({"min_count": 0}, "whole number"),
        ({"significant": 2}, "at most 1"),
        ({"no_rules": True, "min_confidence": 0}, "does not combine"),
        ({"no_rules": True, "non_redundant": True}, "does not combine"),
        ({"per_item": 3, "max_size": 4}, "one-to-one"),
        ({"per_item": 3, "min_size": 3}, "one-to-one"),
        ({"min_size": 3, "max_size": 2}, "min_size=3 is above max_size=2"),
        ({"min_lift": 2, "max_lift": "150%"}, "min_lift=2 is above"),
        ({"no_rules": True, "max_lift": 0}, "does not combine"),
        ({"top": 3, "max_size": 1}, "two or more"),
        ({"min_suport": 0.1}, "min_suport"),
    ],
)
def test_bad_options(mine, options, message):
    with pytest.raises(sqlrules.OptionError, match=message):
        mine("ab", **options)

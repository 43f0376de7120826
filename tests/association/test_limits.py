"""Explosions and bad options are refused, with a way out that works."""

import re

import pytest

import sqlrules
from tests.association import oracle

LONG_BASKET = [list(range(40))]


def refusal(mine, baskets, **options):
    with pytest.raises(sqlrules.LimitError) as caught:
        mine(baskets, **options)
    return str(caught.value)


def ways_out(message):
    return [{flag.replace("-", "_"): int(value)} for flag, value in re.findall(r"--([a-z-]+) (\d+)", message)]


def test_one_long_basket(mine):
    assert "--max-size 2" in refusal(mine, LONG_BASKET, min_count=1)
    assert mine(LONG_BASKET, min_count=1, max_size=3).run["itemsets"] == 10_700


def test_many_consequents(mine):
    message = refusal(mine, [list(range(17))], min_count=1)
    assert "More than 50,000,000 rules" in message
    assert "--max-consequent 1" in message


@pytest.mark.parametrize("seed", range(3))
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
    assert "--max-size" in refusal(sqlrules.mine, public_data / f"fimi/{file}.dat.gz", **options)


def test_too_many_ties_raise_the_count_and_are_named(mine):
    result = mine(LONG_BASKET * 3 + [[100, 101]] * 4, top=20)
    assert result.run["min_count"] == 4
    assert oracle.itemsets_in(result.itemsets) == oracle.frequent([[100, 101]] * 4)
    assert "These occur together: 0, 1, 2" in repr(result)


def test_keys_that_collide_are_never_a_wrong_result(mine, monkeypatch):
    run = sqlrules.engine.base.Engine.run
    monkeypatch.setattr(
        sqlrules.engine.base.Engine,
        "run",
        lambda self, sql, *rest: run(self, sql.replace(") >> 1 as", ") >> 60 as"), *rest),
    )
    assert "same 63-bit key" in refusal(mine, "abcdefgh", min_count=1, max_size=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "above 0"),
        ({"min_support": 5}, "5% or --min-count 5"),
        ({"min_support": float("nan")}, "must be a number"),
        ({"min_confidence": 80}, "80%"),
        ({"min_count": 0}, "whole number"),
        ({"significant": 2}, "at most 1"),
        ({"no_rules": True, "min_confidence": 0}, "does not combine"),
        ({"no_rules": True, "non_redundant": True}, "does not combine"),
        ({"per_item": 3, "max_size": 4}, "one-to-one"),
        ({"top": 3, "max_size": 1}, "two or more"),
        ({"min_suport": 0.1}, "min_suport"),
    ],
)
def test_bad_options(mine, options, message):
    with pytest.raises(sqlrules.OptionError, match=message):
        mine("ab", **options)

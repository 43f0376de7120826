"""A run with no threshold finds the useful rules within its bounds, and its guesses give the same tables again."""

import random

import pyarrow as pa
import pytest

import sqlrules
from sqlrules.patterns import automatic
from tests.patterns import oracle

SHOP = oracle.random_baskets(7, items=25, count=400, longest=5)
EXTRA = [f"extra{number}" for number in range(30)]
CHOSEN = ("top", "min_count", "max_size", "max_consequent")


def guesses(result):
    return {name: value for name, value in result.run["settings"].items() if name in CHOSEN}


def mined_twice(mine, baskets, **options):
    result = mine(baskets, **options)
    pasted = mine(baskets, **options | guesses(result))
    for name in result.run["tables"]:
        assert getattr(result, name).order("all").fetchall() == getattr(pasted, name).order("all").fetchall()
    return result


def stores(baskets_by_store):
    lines = [
        {"store": store, "basket_id": key, "item": item}
        for store, baskets in baskets_by_store.items()
        for key, basket in enumerate(baskets)
        for item in basket
    ]
    return pa.Table.from_pylist(lines)


def test_ordinary_baskets_need_no_size_limit(mine, caplog):
    result = mined_twice(mine, SHOP)
    assert "Using --top 10000 --min-count 5\n" in caplog.text
    assert oracle.rules_in(result.rules) == oracle.rules(oracle.frequent(SHOP, 5), 0.1)


@pytest.mark.parametrize(("baskets", "min_count"), [(49, 2), (50, 5)])
@pytest.mark.parametrize("options", [{}, {"per_item": 3}])
def test_only_a_tiny_source_has_rules_in_fewer_than_five_baskets(mine, baskets, min_count, options):
    result = mine(f"ab*2 cd*{baskets - 2}", **options)
    assert (guesses(result)["min_count"], result.run["rules"]) == (min_count, 4 if min_count == 2 else 2)


@pytest.mark.parametrize(
    "baskets",
    [
        pytest.param([basket + EXTRA[:15] for basket in SHOP], id="in every basket"),
        pytest.param(
            [basket + random.Random(key).sample(EXTRA[:16], 15) for key, basket in enumerate(SHOP)], id="in nearly all"
        ),
        pytest.param(SHOP + [EXTRA] * 2, id="twin orders"),
        pytest.param(SHOP + [EXTRA] * 300, id="a set that sells well"),
        pytest.param(SHOP + [[f"part{number}" for number in range(160)]] * 300, id="a large set"),
    ],
)
def test_items_that_go_together_leave_room_for_the_others(mine, baskets):
    rules = oracle.rules_in(mined_twice(mine, baskets).rules)
    useful = oracle.rules(oracle.frequent(SHOP, 5, max_size=2), 0.1)
    assert len(useful) > 50
    assert useful.items() <= rules.items()
    assert min(count for count, *_ in rules.values()) == 5


@pytest.mark.parametrize(
    "options",
    [
        {"min_confidence": 0},
        {"itemsets": "closed"},
        {"no_rules": True},
        {"with_": "i1"},
        {"antecedent": "i*", "consequent": "i0"},
        {"min_size": 3},
        {"value": "basket_id", "max_size": 5},
    ],
    ids=str,
)
@pytest.mark.sampled(2)
def test_any_options_stay_within_bounds(mine, options):
    result = mined_twice(mine, [basket + EXTRA[:15] for basket in SHOP], **options)
    assert 0 < result.run.get("rules", result.run["itemsets"]) <= 1_000_000
    assert result.run["min_count"] >= 5


def test_long_consequents_go_first(mine, monkeypatch):
    monkeypatch.setattr(automatic, "_MOST_RULES", 2000)
    result = mined_twice(mine, [EXTRA[:8]] * 50 + oracle.parse("ab*5"))
    assert guesses(result) == {"top": 10_000, "min_count": 5, "max_consequent": 1}
    assert oracle.rule("a", "b") in oracle.rules_in(result.rules)


@pytest.mark.parametrize("options", [{"max_rules": 30}, {"max_itemsets": 40}, {"per_item": 5, "max_itemsets": 40}])
def test_a_lower_limit_is_met_and_not_refused(mine, options):
    run = mined_twice(mine, SHOP, **options).run
    assert 0 < run["rules"] <= options.get("max_rules", 1000)
    assert run["itemsets"] <= options.get("max_itemsets", 1000)


@pytest.mark.parametrize("options", [{}, {"per_item": 9}])
def test_segments_share_the_rules(mine, monkeypatch, options):
    monkeypatch.setattr(automatic, "_MOST_RULES", 2000)
    monkeypatch.setattr(automatic, "_TOP_OF_ALL_SEGMENTS", 2000)
    baskets = {store: oracle.random_baskets(store, count=80) for store in range(40)} | {99: [["x", "y"]] * 4}
    result = mined_twice(mine, stores(baskets), by="store", **options)
    rules = oracle.records(result.rules)
    assert len(rules) <= 2000
    assert {row["segment"] for row in rules} == set(range(40))
    assert min(row["count"] for row in rules) >= 5


def test_one_crowded_segment_keeps_its_useful_rules(mine):
    result = mine(stores({1: SHOP, 2: [basket + EXTRA[:15] for basket in SHOP]}), by="store")
    useful = oracle.rules(oracle.frequent(SHOP, 5, max_size=2), 0.1)
    assert useful.items() <= oracle.rules_in(result.rules.filter("segment = 2")).items()
    assert len(sqlrules.show(result, format="csv").splitlines()) == result.run["rules"] + 1
    assert "→" in repr(result)


@pytest.mark.parametrize("by", ["Country", "CustomerID"])
def test_online_retail(public_data, by):
    source = public_data / "baskets/online_retail.parquet"
    with sqlrules.mine(source, item="StockCode", where="Quantity > 0", by=by) as result:
        assert 10_000 < result.run["rules"] <= 1_000_000
        assert result.rules.min("count").fetchall() == [(5,)]

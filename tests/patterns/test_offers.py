"""`offers` against brute force, on every path, and as a user meets it."""

import random
from datetime import date, timedelta

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules
from tests.patterns import oracle
from tests.patterns.offers_oracle import expected_offers, found_offers
from tests.patterns.test_against_oracle import evenly_spread
from tests.patterns.test_apply import with_segments
from tests.patterns.test_paths import PATHS, paths_in

FIRST_DAY = date(2024, 1, 1)


def dated(baskets, per_day=10):
    table = oracle.lines(baskets)
    days = [FIRST_DAY + timedelta(days=key // per_day) for key in table["basket_id"].to_pylist()]
    return table.append_column("sold_on", pa.array(days))


@pytest.mark.parametrize("paths_taken", PATHS)
def test_every_path_gives_the_brute_force_lists(saved, engine_options, tune, paths_taken):
    tuning, expected_paths = PATHS[paths_taken]
    log = tune(tuning)
    stores = {"x": evenly_spread(1, 150) + oracle.random_baskets(1, 150, 50), "y": evenly_spread(2, 90)}
    stores = {name: [[f"i{item}".replace("ii", "i") for item in basket] for basket in stores[name]] for name in stores}
    result = sqlrules.offers(saved(with_segments(stores)), by="part", limit=4, **engine_options)
    for name, baskets in stores.items():
        assert found_offers(result.offers.filter(f"segment = '{name}'")) == expected_offers(baskets, limit=4)
    assert paths_in(log) == expected_paths - {"packed", "sorted"}


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 10**6), st.sampled_from([2, 9, 64, 140]), st.sampled_from([1, 3, 70]), st.integers(1, 3))
def test_any_baskets_give_the_brute_force_lists(seed, items, limit, min_count):
    baskets = oracle.random_baskets(seed, items, count=3 * items, longest=9)
    excluded = random.Random(seed).sample([f"i{number}" for number in range(items)], items // 5)
    result = sqlrules.offers(oracle.lines(baskets), limit=limit, min_count=min_count, exclude=excluded)
    assert found_offers(result.offers) == expected_offers(baskets, limit, min_count, excluded=excluded)


@pytest.mark.parametrize("paths_taken", ["defaults", "inexact sieve"])
def test_best_sellers_are_those_of_the_latest_baskets(saved, engine_options, tune, paths_taken):
    tune(PATHS[paths_taken][0])
    rng = random.Random(0)
    # The new item is too rare overall to be a head item, and among the latest baskets it is the best seller.
    earlier = [rng.sample(range(70), 12) for _ in range(1500)] + [[item] for item in range(100, 110)]
    latest = [[999] * (key % 5 == 0) + rng.sample(range(75), 2) for key in range(1000)]
    result = sqlrules.offers(saved(dated(earlier + latest)), limit=3, **engine_options)
    found = found_offers(result.offers)
    assert found == expected_offers(earlier + latest, limit=3, recent=latest)
    assert found[100][0][:2] == (999, 0)
    assert result.run["settings"]["time"] == "sold_on"


def test_an_empty_time_asks_for_none():
    assert sqlrules.offers(dated([["a", "b"]] * 3), time="").run["facts"]["recipe"]["time"] is None
    with pytest.raises(sqlrules.InputError, match="needs dates or numbers"):
        sqlrules.offers(dated([["a", "b"]] * 3).append_column("note", [["x"] * 6]), time="note")


@pytest.mark.parametrize("shape", ["list", "flags", "wide"])
def test_every_shape_has_a_time(shape):
    columns = {
        "list": {"items": [["a", "b"], ["a", "b"], ["a", "c"], ["a", "b"]]},
        "flags": {"a": [1, 1, 1, 1], "b": [1, 1, 0, 1], "c": [0, 0, 1, 0]},
        "wide": {"item1": list("aaaa"), "item2": list("bbcb")},
    }
    table = pa.table({"day": [FIRST_DAY + timedelta(days=day) for day in range(4)]} | columns[shape])
    result = sqlrules.offers(table, holdout="1d", limit=1)
    assert found_offers(result.offers)["a"][0][:2] == ("b", 3)
    assert result.run["facts"]["test"]["which"] == " from 2024-01-04 on"
    assert sqlrules.recommend(result, table, limit=1).recommendations.filter("basket = 3")["item"].fetchall() == [
        ("b",)
    ]


def shop(tmp_path):
    rows = [("G1", "gin"), ("T1", "tonic"), ("POST", "Dotcom postage"), ("J1", "Jumbo bag")]
    lines = [f"{order},{sku},{name}" for order in range(6) for sku, name in rows[: 2 + order % 3]]
    (tmp_path / "shop.csv").write_text("\n".join(["order_id,sku,name", *lines]))
    return tmp_path / "shop.csv"


def test_lines_that_are_no_products_are_named_and_can_be_left_out(cli, tmp_path):
    summary = cli("offers", shop(tmp_path)).out
    assert "These look like no products: Dotcom postage (3 lists). To leave them out, give --without POST\n" in summary
    assert "no products" not in cli("offers", "shop.csv", "--without", "POST").out
    with sqlrules.load("shop_offers.duckdb") as result:
        assert found_offers(result.offers).keys() == {"G1", "T1", "J1"}
        assert result.offers.filter("item = 'G1' and rank = 1")["offer_label"].fetchall() == [("tonic",)]


@pytest.mark.parametrize(
    "text", ["T1\n", "sku\nt1\n", "tonic\nnothing\n", "Stock;SKU\r\n0;T1\r\n\r\n", "code,left\n T1 ,0\nX9,0\n"]
)
def test_an_excluded_item_keeps_its_list_and_is_in_none(tmp_path, text):
    (tmp_path / "out.csv").write_text(text)
    found = found_offers(sqlrules.offers(shop(tmp_path), exclude=tmp_path / "out.csv").offers)
    assert found.keys() == {"G1", "T1", "J1", "POST"}
    assert {offer for offers in found.values() for offer, *_ in offers} == {"G1", "J1", "POST"}


@pytest.mark.parametrize("text", ["", "sku\n", "sku,left\n"])
def test_nothing_may_be_out_of_stock(tmp_path, text):
    (tmp_path / "out.csv").write_text(text)
    assert sqlrules.offers(shop(tmp_path), exclude=tmp_path / "out.csv").run["offers"] == 12


def test_a_crawler_is_left_out(caplog):
    baskets = oracle.random_baskets(0, 80, 300)
    result = sqlrules.offers([*baskets, [f"i{number}" for number in range(1001)]])
    assert found_offers(result.offers) == expected_offers(baskets)
    assert "--max-basket-size 1000" in caplog.text


def test_show_lists_an_items_offers(cli, tmp_path):
    cli("offers", shop(tmp_path), "--out", "made/")
    assert cli("show", "made/", "--with", "gin").out.split("\n")[1].split() == [
        "gin",
        "1",
        "tonic",
        "6",
        "100.0%",
        "1.00",
    ]
    header, *rows = cli("show", "made/", "--format", "csv").out.splitlines()
    assert header == "item,rank,offer,score,count,confidence,lift,is_best_seller,item_label,offer_label"
    assert len(rows) == 12
    assert cli("report", "made/").code == 0


def test_one_item_has_nothing_to_go_with():
    assert "There is nothing to offer" in repr(sqlrules.offers([["a"], ["a"]]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"holdout": 30}, "share such as 0.2"),
        ({"holdout": "soon"}, "days such as 30d"),
        ({"holdout": "30d"}, "needs a column of dates"),
        ({"parent": "aisle"}, "belongs to mine"),
        ({"limit": 101}, "100 at most"),
    ],
)
def test_options_that_cannot_be_met(options, message):
    with pytest.raises(sqlrules.OptionError, match=message):
        sqlrules.offers([["a", "b"]] * 3, **options)

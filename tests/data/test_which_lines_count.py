"""Returns, letter case, missing words and blank order fields: by default, pinned, turned off, and on new data."""

import json
import shlex
from collections import Counter
from datetime import date

import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules
from sqlrules import InputError, OptionError
from tests.reading import bag, csv_text, read, write

RETURNS = """order_id,product,quantity
1,gin,1
1,tonic,2
2,gin,3
2,gin,-1
2,tonic,1
2,kettle,1
2,KETTLE,-1
3,gin,-1
3,tonic,-1
4,tonic,0
5,tonic,
"""
CASES = "order_id,product\n1,Whole Milk\n1,bread\n2,WHOLE MILK\n2,Bread\n3,whole milk\n3,bread\n4,Whole Milk\n"
WORDS = "order_id,product\n1,gin\n1,tonic\n1,NA\n2,gin\n2,tonic\n2,NONE\nn/a,gin\nn/a,tonic\nNULL,gin\n"
FIRST_LINES = "Order No,Date,Product\n1,2025-01-04,tea\n,,scone\n2,2025-01-04,tea\n,,scone\n,,jam\n3,2025-02-03,jam\n"
SHOP = """Name,Financial Status,Discount Code,Lineitem quantity,Lineitem name,Shipping Country,Total,Id,Receipt Number
#1,paid,SPRING,1,Candle,NL,11,71,
#1,,,1,Matches,,,,
#2,paid,,2,Candle,,20,72,9-1001
#2,,,1,Matches,,,,
#3,refunded,,1,Candle,BE,29,73,
#3,,,1,Vase,,,,
"""


@pytest.fixture
def saved(tmp_path):
    return lambda text, name="a.csv": write(tmp_path / name, text)


def counts(result):
    return dict(result.items.select("item, count").fetchall())


def scores(result, source, **options):
    scored = sqlrules.score(result, source, **options)
    rows = scored.rule_scores.select("antecedent[1], consequent[1], count").fetchall()
    return scored.run["baskets"], {(one, other): count for one, other, count in rows}


def test_returns_are_set_against_purchases(saved, caplog):
    assert read(saved(RETURNS)).by_key == {1: {"gin", "tonic"}, 2: {"gin", "tonic"}, 5: {"tonic"}}
    assert "Left out 5 lines" in caplog.text
    for way_out in ({"keep_returns": True}, {"ignore": "quantity"}):
        assert len(read(saved(RETURNS), **way_out).by_key) == 5


def test_a_quantity_of_any_name_and_type():
    lines = pyarrow.table({"order": [1, 1, 1, 1], "item": list("aaab"), "kg": [0.1, 0.2, -0.3, float("nan")]})
    assert read(lines, quantity="kg").by_key == {1: {"b"}}
    assert read(pyarrow.table({"order": [1, 1], "item": [7, 8], "Qty": ["-1", "2"]})).by_key == {1: {8}}
    with pytest.raises(InputError, match="--quantity must be a number"):
        read(lines.append_column("note", [list("wxyz")]), quantity="note")


def test_a_partial_return_lowers_the_value(saved):
    result = sqlrules.mine(saved(RETURNS), value="quantity", min_count=2)
    assert result.rules.filter("antecedent = ['gin']")["antecedent_value"].fetchall() == [(3,)]


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.tuples(*map(st.sampled_from, ("xy", (1, 2), ("tea", "TEA", "jam"), (-2, -1, 0, 1, 3)))), min_size=1))
def test_netting_equals_brute_force(rows):
    net, expected = Counter(), {}
    for store, order, item, quantity in rows:
        net[store, order, item.lower()] += quantity
    for store, order, item in +net:
        expected.setdefault((store, order), set()).add(item)
    found = read(pyarrow.table(list(zip(*rows, strict=True)), ["store", "order", "item", "qty"]), by="store").by_key
    assert {key: {item.lower() for item in items} for key, items in found.items()} == expected


def test_items_in_another_letter_case_take_the_commonest_spelling(saved):
    assert counts(sqlrules.mine(saved(CASES), min_count=1)) == {"Whole Milk": 4, "bread": 3}
    assert len(counts(sqlrules.mine(saved(CASES), min_count=1, keep_case=True))) == 5


@pytest.mark.parametrize(
    ("items", "distinct"),
    [
        (["aB3x", "Ab3X", "q7Zk"], 3),
        (["a", "A", "b"], 3),
        (["85123A", "85123a", "22423"], 2),
        (["iPhone", "IPHONE", "MacBook"], 2),
        (["καφές", "ΚΑΦΈΣ", "Éclair", "éclair"], 2),
    ],
)
def test_codes_and_single_letters_keep_their_case(items, distinct):
    assert len(read([items]).by_key[1]) == distinct
    assert len(read([items], merge_case=True).by_key[1]) == len({item.upper() for item in items})


def test_labels_parents_and_sizes_go_by_the_merged_item():
    lines = pyarrow.table({"order": [1, 1, 1, 2], "sku": ["ab1", "AB1", "cd2", "AB1"]})
    catalog = pyarrow.table(
        {"sku": ["Ab1", "cd2", "ef3"], "name": ["Tea", "Jam", "Ham"], "aisle": ["Food", "FOOD", "Food"]}
    )
    found = read(lines, catalog=catalog, label="name", parent="aisle", max_basket_size=2)
    assert (found.by_key, found.labels) == (
        {1: {"AB1", "cd2", "Food"}, 2: {"AB1", "Food"}},
        {"AB1": "Tea", "cd2": "Jam"},
    )


def test_missing_words_are_no_keys_and_no_items(saved, caplog):
    assert read(saved(WORDS)).by_key == {1: {"gin", "tonic"}, 2: {"gin", "tonic"}}
    assert "Left out 5 missing values, written as NA, NONE, NULL, n/a" in caplog.text
    assert len(read(saved(WORDS), missing="").by_key) == 4
    assert read(saved(WORDS), missing=["gin", "null"]).by_key["n/a"] == {"tonic"}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Item 1,Item 2,Item 3\nZA,BW,NA\nZA,NA,NA\n", {}),
        ("ZA,BW,NA\nZA,NA,NA\n", {"shape": "lines"}),
        ("order,items\n1,ZA|BW|NA\n2,ZA|NA|NA\n", {}),
    ],
)
def test_missing_words_in_every_shape(saved, caplog, text, options):
    assert read(saved(text), **options).baskets == bag([["ZA", "BW"], ["ZA"]])
    assert "Left out 3 missing values, written as NA" in caplog.text
    assert read(saved(text), missing="", **options).baskets == bag([["ZA", "BW", "NA"], ["ZA", "NA"]])


def test_a_record_may_have_the_value_none(saved):
    assert read(saved("cover,age\nNone,3\nNA,3\n"), shape="table").baskets == bag([["cover=None", "age=3"], ["age=3"]])


def test_a_source_with_types_keeps_its_words():
    lines = pyarrow.table({"order": ["1", "NA"], "item": ["NA", "ZA"]})
    assert read(lines).by_key == {"1": {"NA"}, "NA": {"ZA"}}
    assert read(lines, missing="na").by_key == {"1": set()}


def test_keys_on_first_lines_are_filled_down(saved):
    assert read(saved(FIRST_LINES)).by_key == {1: {"tea", "scone"}, 2: {"tea", "scone", "jam"}, 3: {"jam"}}
    months = {(date(2025, 1, 1), 1), (date(2025, 1, 1), 2), (date(2025, 2, 1), 3)}
    assert read(saved(FIRST_LINES), by="month").by_key.keys() == months
    assert read(saved(FIRST_LINES), keep_blanks=True).by_key == {1: {"tea"}, 2: {"tea"}, 3: {"jam"}}


def test_filling_down_keeps_the_order_of_a_long_file(saved):
    text = "order,item\n" + "".join(f"{n},a{n % 7}\n,b{n % 7}\n" for n in range(80_000))
    result = sqlrules.mine(saved(text), min_count=1)
    assert (result.run["baskets"], result.rules["confidence"].fetchall()) == (80_000, [(1,)] * 14)


@pytest.mark.parametrize("text", ["customer,item\n7,tea\n7,jam\n,ham\n8,tea\n", "customer,item\n,ham\n7,tea\n,ham\n"])
def test_keys_that_are_merely_missing_are_never_filled(saved, text):
    assert {item for items in read(saved(text)).by_key.values() for item in items} & {"tea", "ham"} == {"tea"}


def test_an_orders_fields_hold_for_all_its_lines_and_for_no_other_order(saved):
    both = {"Candle", "Matches"}
    assert read(saved(SHOP), where="financial_status = 'paid'").by_key == {"#1": both, "#2": both}
    assert read(saved(SHOP), where='"Discount Code" is not null').by_key == {"#1": both}
    assert read(saved(SHOP), by="Shipping Country").by_key.keys() == {("NL", "#1"), (None, "#2"), ("BE", "#3")}
    assert sum(line["value"] or 0 for line in read(saved(SHOP), value="Total").lines) == 60


def test_a_field_of_some_lines_is_not_filled(saved):
    assert read(saved("order,item,gift\n1,a,\n1,b,y\n2,a,y\n2,b,\n3,a,\n"), where="gift = 'y'").by_key == {
        1: {"b"},
        2: {"a"},
    }


def test_a_named_column_is_filled_across_baskets(saved):
    text = "store,order,item\nx,1,a\n,1,b\n,2,a\ny,3,a\n"
    assert read(saved(text), by="store", fill_down="store").by_key.keys() == {("x", 1), ("x", 2), ("y", 3)}


@pytest.mark.parametrize(
    ("text", "options", "guess"),
    [
        (RETURNS, [], "--quantity quantity"),
        (CASES, [], "--merge-case"),
        (WORDS, [], "--missing NA --missing NONE"),
        (FIRST_LINES, ["--by", "month"], "--fill-down 'Order No' --fill-down Date"),
        (SHOP, ["--by", "Shipping Country"], "--fill-down 'Shipping Country' --fill-within-baskets"),
    ],
)
def test_each_guess_is_printed_pins_the_run_and_is_repeated_on_new_data(cli, saved, text, options, guess):
    command = ["mine", saved(text), "--min-count", 1, *options, "--json", "--out"]
    first = cli(*command, "first/")
    [guesses] = [line.removeprefix("Using ") for line in first.err.splitlines() if line.startswith("Using")]
    second = cli(*command, "second/", *shlex.split(guesses))
    assert (guess in guesses, "Using" in second.err) == (True, False)
    rules = sqlrules.load("first/").rules.order("all").fetchall()
    assert rules
    assert rules == sqlrules.load("second/").rules.order("all").fetchall()
    scored = sqlrules.score("first/", saved(text), by=options[-1] if options else None)
    assert scored.run["baskets"] == json.loads(first.out)["baskets"]
    assert set(map(repr, rules)) <= set(map(repr, scored.rule_scores.fetchall()))


def test_returns_are_netted_in_new_data_after_a_filtered_run(saved):
    result = sqlrules.mine(saved(RETURNS), where="quantity > 0", min_count=2)
    assert scores(result, saved(RETURNS)) == (3, {("gin", "tonic"): 2, ("tonic", "gin"): 2})
    assert sqlrules.recommend(result, saved(RETURNS)).recommendations.select("order_id, item").fetchall() == [
        (5, "gin")
    ]
    assert scores(result, saved(RETURNS), keep_returns=True)[0] == 5
    assert scores(sqlrules.mine(saved(RETURNS), keep_returns=True, min_count=2), saved(RETURNS))[0] == 5


def test_new_data_may_prefer_another_letter_case(saved):
    shouted = saved(CASES.upper(), "b.csv")
    result = sqlrules.mine(saved(CASES), min_count=2)
    assert scores(result, shouted)[1]["bread", "Whole Milk"] == 3
    assert sqlrules.recommend(result, items="BREAD\xa0").recommendations["item"].fetchall() == [("Whole Milk",)]
    kept = sqlrules.mine(saved(CASES), min_count=1, keep_case=True)
    assert scores(kept, shouted)[1]["bread", "Whole Milk"] == 0


def test_the_words_of_a_text_file_hold_for_new_data_of_any_kind_and_the_reverse(saved):
    lines = {"order_id": ["1", "1", "NA", "NA"], "product": ["gin", "tonic"] * 2}
    assert scores(sqlrules.mine(saved(WORDS), min_count=2), pyarrow.table(lines))[0] == 1
    countries = {"order": [1, 1], "item": ["NA", "ZA"]}
    text = csv_text(countries, zip(*countries.values(), strict=True))
    assert scores(sqlrules.mine(pyarrow.table(countries), min_count=1), saved(text))[1]["NA", "ZA"] == 1


def test_options_that_contradict_each_other():
    for options in ({"quantity": "n", "keep_returns": True}, {"keep_case": True, "merge_case": True}):
        with pytest.raises(OptionError, match="not both"):
            read([["a"]], **options)


def test_segments_merge_as_items_do(saved):
    path = saved("store,order,item\nNorth,1,tea\nNORTH,1,jam\nNorth.,2,tea\n\uff2e\uff4frth,2,jam\nNorth,3,tea\n")
    assert read(path, by="store").by_key == {
        ("North", 1): {"tea", "jam"},
        ("North", 2): {"tea", "jam"},
        ("North", 3): {"tea"},
    }
    assert len(read(path, by="store", keep_case=True).by_key) == 5
    offers = sqlrules.recommend(sqlrules.mine(path, by="store", min_count=2), items="tea", segment="north")
    assert offers.recommendations["item"].fetchall() == [("jam",)]


@pytest.mark.parametrize("name", ["Quantity (pcs)", "Qty Invoiced", "Net items sold", "Qté", "Order Lines/Quantity"])
def test_the_names_of_a_quantity(saved, name):
    text = f"order;item;Qty in stock;Quantity Returned;{name}\n1;a;0;0;1,000\n2;a;5;1;-1,000\n"
    assert read(saved(text)).by_key == {1: {"a"}}


@pytest.mark.parametrize(
    "rows",
    [
        "1,a,2\n,b,3\n,Subtotal,5\n2,a,2\n,Subtotal,2\n,Grand Total,7\n",
        "1,a,2\n1,b,3\n1 Total,,5\n2,a,2\n2 Total,,2\nGrand Total,,7\n",
        "1,a,2\n,b,3\nTotal,,5\n2,a,2\nTotal,,2\nPrinted by the till at noon,,\n",
    ],
)
def test_subtotals_and_notes_are_no_lines(saved, caplog, rows):
    assert read(saved("order,item,amount\n" + rows)).by_key == {1: {"a", "b"}, 2: {"a"}}
    assert "rows of totals or notes" in caplog.text


def test_an_order_number_may_stand_again_after_a_page_break(saved):
    text = "order,item\n" + "".join(f"{n},a\n,b\n" for n in range(20)) + "19,c\n,d\n"
    assert read(saved(text)).baskets == bag(["ab"] * 19 + ["abcd"])


def test_a_guess_to_fill_keys_is_not_forced_on_keys_that_are_merely_missing(saved):
    result = sqlrules.mine(saved(FIRST_LINES), min_count=2)
    guests = saved("Order No,Product\n1,tea\n1,jam\n,scone\n", "b.csv")
    assert scores(result, guests)[1]["tea", "scone"] == 0


def test_an_orders_fields_are_found_in_a_sorted_file(saved):
    header, *rows = SHOP.splitlines(keepends=True)
    found = read(saved(header + "".join(reversed(rows))), by="Shipping Country")
    assert found.by_key.keys() == {("NL", "#1"), (None, "#2"), ("BE", "#3")}


def test_null_is_missing_in_a_condition_but_na_may_be_a_region(saved):
    path = saved("order,item,void,region\n1,a,NULL,NA\n2,a,yes,NA\n3,a,NULL,N/A\n")
    assert read(path, where="void is null", by="region").by_key.keys() == {("NA", 1), (None, 3)}
    assert read(path, where="void = 'NULL'").by_key.keys() == {1, 3}

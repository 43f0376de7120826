"""Each shape gives the right baskets, and is found where only one reading is left."""

import json
from collections import Counter
from datetime import date, datetime
from decimal import Decimal

import pyarrow
import pytest

from sqlrules import InputError, OptionError
from tests.reading import TEN, TEN_ITEMS, bag, csv_text, read, write


def frame(**columns):
    return pyarrow.table(columns)


def flags_file(tmp_path, yes, no, key="id"):
    rows = [[f"T{n}", *(yes if item in basket else no for item in TEN_ITEMS)] for n, basket in enumerate(TEN)]
    return write(tmp_path / "flags.csv", csv_text([key, *TEN_ITEMS], rows))


def test_null_and_blank_keys_and_items():
    found = read(frame(basket=["1", " 1", "2", "2", "3", None, " "], item=["a", "b", "a", None, "", "a", "a"]))
    assert found.by_key == {"1": {"a", "b"}, "2": {"a"}, "3": set()}
    assert [line["basket"] for line in found.lines].count(None) == 2


def test_several_keys():
    found = read(frame(Who=[1, 1, 1, None], day=["x", "y", "", "x"], item=list("abcd")), basket=["who", "DAY"])
    assert (found.keys, found.by_key) == (["Who", "day"], {(1, "x"): {"a"}, (1, "y"): {"b"}})


@pytest.mark.parametrize(
    ("names", "options", "basket", "item"),
    [
        ("Date,Transaction,Item", {}, "Transaction", "Item"),
        ("id,Order ID,user_id,product_id", {}, "Order ID", "product_id"),
        ("customer,movie", {}, "customer", "movie"),
        ("bon,SKU", {}, "bon", "SKU"),
        ("ware,receipt_no", {}, "receipt_no", "ware"),
        ("bon,ware", {"item": "WARE"}, "bon", "ware"),
        ("invoice,sku,description", {"label": "description"}, "invoice", "sku"),
    ],
)
def test_long_is_found_by_names(names, options, basket, item):
    found = read(frame(**{name: [name + "!"] for name in names.split(",")}), **options)
    assert (found.by_key, found.guesses["shape"]) == ({basket + "!": {item + "!"}}, "long")


@pytest.mark.parametrize(
    ("names", "offers"),
    [
        ("member,date,item", ["--basket member --item item", "--basket member --basket date --item item"]),
        ("order,price", ["--basket order --item price"]),
        ("bon,ware", ["--basket bon --item ware", "--basket ware --item bon"]),
        ("order,items", ["--shape list --basket order --item items", "--basket order --item items"]),
    ],
)
def test_two_readings_stop_with_commands_to_paste(tmp_path, names, offers):
    rows = [("a", "x|y", "p"), ("a", "z", "p"), ("a", "z", "q"), ("b", "x|y", "q")]
    path = write(tmp_path / "my sales.csv", csv_text(names.split(","), [row[: names.count(",") + 1] for row in rows]))
    with pytest.raises(InputError) as stop:
        read(path, skip=0)
    commands = [line.strip() for line in str(stop.value).splitlines() if line.startswith("  ")]
    assert commands == [f"sqlrules mine '{path}' {offer} --skip 0" for offer in offers]


def test_an_unknown_column_is_named_with_the_others():
    with pytest.raises(InputError, match=r"--item: there is no column 'sku'\. The columns are: order, item"):
        read(frame(order=[1], item=["a"]), item="sku")


def test_users_names_do_not_collide_with_ours():
    source = frame(item=[1, 1], basket=["a", "b"], value=["x", "x"], segment=[2, 3])
    found = read(source, basket="item", item="basket", by="value", value="segment * item")
    assert found.lines == [{"segment": "x", "basket": 1, "value": n, "item": i} for n, i in [(2, "a"), (3, "b")]]


def test_odd_column_names_stay_text(tmp_path):
    names = ["it's", 'a "b"', "{{ x }}", "<b>%s</b>", "cell", "a\\b"]
    path = write(tmp_path / "a.tsv", csv_text(names, [[1] * 6, [0] * 6], "\t"))
    assert read(path).baskets == bag([names, []])
    assert read(path, shape="table").by_key[1] == {f"{name}=1" for name in names}
    assert read(path, basket=names[:2], item=names[2], label=names[3], by=names[5]).labels == {1: "1", 0: "0"}


def test_list():
    found = read(frame(tags=[[1, 2, 2], [], None, [None, 3]], note=list("wxyz")))
    assert (found.keys, found.by_key) == (["basket"], {1: {1, 2}, 2: set(), 3: set(), 4: {3}})


def test_a_found_id_is_the_key_only_if_it_tells_rows_apart():
    assert read(frame(customer_id=[7, 8], items=[["a"], ["b"]])).by_key == {7: {"a"}, 8: {"b"}}
    repeated = frame(customer_id=[7, 7], items=[["a"], ["b"]])
    assert read(repeated).by_key == {1: {"a"}, 2: {"b"}}
    assert read(repeated, basket="customer_id").by_key == {7: {"a", "b"}}


@pytest.mark.parametrize(
    "cell",
    ["a b, c", "a b|c", '["a b","c",null]', '{"a b",c,NULL}', "[a b, c]", "['a b' 'c']", "['a b', None, 'c', nan]"],
)
def test_a_list_written_as_text(cell):
    assert read(frame(order=[5], items=[cell]), shape="list").by_key == {5: {"a b", "c"}}


@pytest.mark.parametrize("written", [json.dumps, repr, lambda items: repr(tuple(items)), lambda items: repr({*items})])
def test_lists_as_programs_print_them(written):
    baskets = [["café", "Ben's rice", "Jo's jam"], ['12" pizza', "salt, sea", "[NEW] {x}", "a\\b", "None"], ["a|b"], []]
    assert read(frame(items=list(map(written, baskets))), shape="list").baskets == bag(baskets)


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("[Ben's rice, Jo's jam]", {"Ben's rice", "Jo's jam"}),
        ("[NEW] milk, bread [large]", {"[NEW] milk", "bread [large]"}),
        ("(new) milk, bread (large)", {"(new) milk", "bread (large)"}),
        ("[Milk [2L], Bread]", {"Milk [2L]", "Bread"}),
        ("[ 1 20]", {"1", "20"}),
        ("(1, 20)", {"1", "20"}),
        ("[np.str_('a)'), np.int64(2)]", {"a)", "2"}),
        ("frozenset({'a\\xa0b'})", {"a b"}),
    ],
)
def test_brackets_and_quotes_as_people_type_them(cell, items):
    assert read(frame(order=[5], items=[cell]), shape="list").by_key == {5: items}


def test_the_item_separator_is_a_guess_that_can_be_pinned():
    lists = frame(items=["salt, sea|tea / green"])
    assert read(lists, shape="list").guesses["item_separator"] == "|"
    assert read(lists, shape="list", item_separator="/").baskets == bag([["salt, sea|tea", "green"]])
    assert read(frame(items=["[a|b]"]), shape="list", item_separator="|").baskets == bag([["a", "b"]])


def test_a_full_basket_of_own_names_is_no_repeated_header(tmp_path):
    path = write(tmp_path / "a.csv", "milk,tea\nmilk,tea\nmilk,\n,tea\n")
    assert read(path, shape="flags", skip=0).baskets == bag([["milk", "tea"], ["milk"], ["tea"]])


@pytest.mark.parametrize(("absent", "may_be_baskets"), [("", True), ("no", False)])
def test_empty_rows_that_may_be_baskets_are_reported(tmp_path, caplog, absent, may_be_baskets):
    path = write(tmp_path / "a.csv", f"milk,tea\nx,x\n,\nx,{absent}\n")
    assert read(path, shape="flags").baskets == bag([["milk", "tea"], ["milk"]])
    assert ("give each row an id" in caplog.text) is may_be_baskets


def test_a_table_with_minus_zero_and_the_end_of_time():
    days = [datetime(2024, 1, day) for day in (1, 2, 3)] + [datetime.max] * 3
    baskets = read(frame(x=[0.0, -0.0] * 3, until=days), shape="table", bins=2).by_key
    assert baskets[6] == baskets[5] == {"x=0", "until=9999-12-31 23:59:59.999999"}


def test_segments_of_two_values_are_refused_with_a_way_out():
    with pytest.raises(OptionError, match="concat"):
        read(frame(order=[1], item=["a"], store=[2], day=[3]), by="store, day")


@pytest.mark.parametrize(("mark", "item"), [(",", "M&amp;M"), (",", "this|that"), (";", "cheese, soft")])
def test_another_mark_inside_an_item_does_not_part_the_lists(mark, item):
    baskets = [*TEN, [item, "tea"]]
    assert read(frame(items=[mark.join(basket) for basket in baskets]), shape="list").baskets == bag(baskets)


@pytest.mark.parametrize(
    ("yes", "no"), [(1, 0), ("TRUE", "False"), ("Yes", "no"), ("x", ""), ("t", "?"), (3, ""), (1.0, 0.0)]
)
def test_flags(tmp_path, yes, no):
    found = read(flags_file(tmp_path, yes, no, key="bon"))
    assert (found.baskets, found.keys) == (bag(TEN), ["bon"])


def test_flags_in_other_words(tmp_path):
    path = flags_file(tmp_path, "Sim", "não")
    assert read(path, true="sim").baskets == bag(TEN)
    with pytest.raises(InputError, match="--shape flags --basket id --true sim"):
        read(path)
    with pytest.raises(InputError, match="--true: no cell holds 'si'"):
        read(path, true="si")
    with pytest.raises(InputError, match="holds 'não', 'sim', not flags"):
        read(path, shape="flags")
    assert read(flags_file(tmp_path, 1, 2), true="1").baskets == bag(TEN)


def test_a_stray_column_among_flags_is_named():
    with pytest.raises(InputError, match=r"mine\(\.\.\., shape='flags', ignore=\['note'\]\)"):
        read(frame(tea=[1, 0], jam=[1, 1], note=["late", "paid"]))


def test_ids_are_no_flags():
    found = read(frame(CustomerID=[7, 7, 7], order_id=[1, 1, 2], tea=[1, 0, 1], jam=[None, "jam", None]))
    assert (found.by_key, found.guesses["ignore"]) == ({1: {"tea", "jam"}, 2: {"tea"}}, ["CustomerID"])


def test_a_quantity_above_zero_is_present():
    assert read(frame(a=[2, 0, 1, -1], b=[0, 1, 1, 1])).baskets == bag(["a", "b", "ab", "b"])
    assert read(frame(a=[0.5, float("nan")], b=[True, None]), shape="flags").baskets == bag(["ab", ""])


def test_items_may_be_named_like_ids_or_like_wide_columns():
    assert read(frame(ticket=[1, 0], squid=[0, 1])).baskets == bag([["ticket"], ["squid"]])
    assert read(frame(id=[1, 2], book=[1, 0], pen=[1, 1])).baskets == bag([["book", "pen"], ["pen"]])
    assert read(frame(item1=[1, 0], item2=[1, 1])).baskets == bag([["item1", "item2"], ["item2"]])
    assert read(frame(item1=[4, 5], item2=[5, None])).baskets == bag([[4, 5], [5]])


@pytest.mark.parametrize(
    "columns",
    [{"a": [1.5, 0], "b": [0, 2.5]}, {"age": [30, 30, 40], "children": [0, 1, 2]}, {"a": [1, 1], "b": [5, 6]}],
)
def test_other_numbers_are_not_taken_for_flags(columns):
    with pytest.raises(InputError, match="--shape table"):
        read(frame(**columns))


def test_wide():
    assert read(frame(n=[2, 1], item_1=[7, 8], item_2=[8.0, None])).baskets == bag([["7", "8"], ["8"]])
    found = read(
        frame(order=[5, 6], first=["a", None], second=["b", None], note=["x", "y"]), shape="wide", ignore="note"
    )
    assert found.by_key == {5: {"a", "b"}, 6: set()}


def item_counts(source, **options):
    return Counter(line["item"] for line in read(source, shape="table", **options).lines)


def test_table():
    source = frame(id=[1, 2, 3], city=["Brno", " Brno", None], rooms=[1.0, 1.0, 2.5], lift=[True, False, True])
    assert item_counts(source) == {"city=Brno": 2, "rooms=1": 2, "rooms=2.5": 1, "lift=true": 2, "lift=false": 1}


def test_numbers_and_dates_are_cut_into_even_ranges():
    assert item_counts(frame(v=range(100))) == dict.fromkeys(
        ["v=(-inf, 25)", "v=[25, 50)", "v=[50, 75)", "v=[75, inf)"], 25
    )
    days = frame(day=[date(2024, 1, day) for day in range(1, 11)])
    assert item_counts(days, bins=2) == {"day=(-inf, 2024-01-06)": 5, "day=[2024-01-06, inf)": 5}


def test_ranges_survive_a_dominant_value():
    found = item_counts(frame(gain=[0] * 910 + list(range(1, 91))))
    assert found == {"gain=0": 910, "gain=(0, 31)": 30, "gain=[31, 61)": 30, "gain=[61, inf)": 30}
    assert item_counts(frame(v=[0] * 90 + list(range(-5, 6))), bins=3) == {"v=(-inf, 0)": 5, "v=0": 91, "v=(0, inf)": 5}


def test_by_keeps_reused_keys_apart():
    source = frame(store=["x", "y "], order=[1, 1], item=["a", "b"])
    assert read(source, by="Store").by_key == {("x", 1): {"a"}, ("y", 1): {"b"}}
    assert read(frame(store=["x", "y"], a=[1, 0], b=[1, 1]), by="store").by_key == {
        ("x", 1): {"a", "b"},
        ("y", 2): {"b"},
    }
    with pytest.raises(OptionError, match="--by must be a column"):
        read(source, basket="order", by="shop")


def test_values_are_exact(tmp_path):
    path = write(tmp_path / "a.csv", "order;item;qty;unit price\n1;a;3;0,1\n1;b;1;\n")
    assert [line["value"] for line in read(path, value='qty * "unit price"').lines] == [Decimal("0.3"), None]
    assert read(path, value="Unit_Price").lines[0]["value"] == Decimal("0.1")
    single = frame(order=[1], item=["a"], price=pyarrow.array([1234.56], pyarrow.float32()))
    assert read(single, value="price").lines[0]["value"] == Decimal("1234.56")
    with pytest.raises(InputError, match="--value must be a number"):
        read(path, value="upper(item)")
    with pytest.raises(OptionError, match="--value needs a row for each line"):
        read(frame(items=[["a"]], price=[1]), value="price")


def test_large_baskets_are_left_out_by_their_different_items(caplog):
    source = frame(
        store=list("xxxxxxxy"), order=[1, 1, 1, 1, 2, 2, 2, 2], item=["a", "a ", "b", "", "a", "b", "c", "d"]
    )
    assert read(source, by="store", max_basket_size=2).by_key == {("x", 1): {"a", "b"}, ("y", 2): {"d"}}
    assert "Left out 1 basket with more than 2 items" in caplog.text

"""Inputs from the command line to the result: real files, and new data read as the mined data was."""

import json
import shlex

import duckdb
import pyarrow
import pytest

import sqlrules
from tests.reading import TEN, TEN_ITEMS, TEN_LINES, csv_text, write


def counts(result, table="items"):
    return dict(getattr(result, table).select("item, count").fetchall())


def offered(outcome):
    assert outcome.code == 2
    return [shlex.split(line)[1:] for line in outcome.err.splitlines() if line.startswith("  sqlrules")]


def scores(result, source, **options):
    rows = sqlrules.score(result, source, **options).rule_scores.select("antecedent, consequent, count").fetchall()
    return {(*antecedent, "->", *consequent): count for antecedent, consequent, count in rows}


def test_the_ten_baskets_as_flags_in_portuguese(tmp_path):
    rows = [[n, *("sim" if item in basket else "não" for item in TEN_ITEMS)] for n, basket in enumerate(TEN, 1)]
    path = write(tmp_path / "a.csv", csv_text(["nº", *TEN_ITEMS], rows, ";"), "cp1252")
    result = sqlrules.mine(path, true="sim", min_support=0.3, min_confidence=0.8)
    assert (counts(result), len(result.itemsets), len(result.rules)) == ({"coffee": 3, "bread": 5, "butter": 5}, 7, 7)
    assert scores(result, path)[("bread", "->", "butter")] == 4


def test_new_flags_may_spell_their_columns_otherwise():
    result = sqlrules.mine(pyarrow.table({"Tea": [1, 1, 0], "Jam": [1, 1, 1]}), min_count=2)
    assert scores(result, pyarrow.table({"JAM": ["yes"], "tea": ["yes"]}))[("Tea", "->", "Jam")] == 1


def test_a_mined_segment_is_no_item_in_new_data():
    carts = pyarrow.table({"store": ["north", "north", "north"], "tea": [1, 1, 0], "jam": [1, 1, 1]})
    assert scores(sqlrules.mine(carts, by="store", min_count=2), carts)[("tea", "->", "jam")] == 2


def test_the_loans_as_a_table(tmp_path):
    text = "income,city,sex\nhigh,Praha,M\nhigh,Plzeň,M\nlow,Praha,M\nhigh,Praha,F\nmedium,Brno,M\n"
    result = sqlrules.mine(write(tmp_path / "a.csv", text), shape="table", ignore="sex", min_support=0.4)
    found = {tuple(items): count for items, count in result.itemsets.select("items, count").fetchall()}
    assert found == {("income=high",): 3, ("city=Praha",): 3, ("city=Praha", "income=high"): 2}


def test_the_printed_guesses_pin_the_run(cli, tmp_path):
    write(tmp_path / "a.csv", "Sales\n\n" + csv_text(["Order No", "Product"], TEN_LINES, "\t"), "utf-16")
    first = cli("mine", "a.csv", "--min-count", 3, "--json")
    guesses = "--shape long --basket 'Order No' --item Product --encoding utf-16 --separator tab --skip 2"
    assert first.err.splitlines()[0] == f"Using {guesses}"
    second = cli("mine", "a.csv", "--min-count", 3, "--json", *shlex.split(guesses))
    assert ("Using" in second.err, json.loads(second.out)["itemsets"]) == (False, 7)


def test_results_may_go_to_the_source_file(cli, tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.from_arrow(pyarrow.table({"items": TEN})).create("carts")
    for source in (["--table", "carts"], ["--query", "from carts"]):
        assert cli("mine", "shop.duckdb", *source, "--out", "shop.duckdb", "--min-count", 3).code == 0
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        assert (len(connection.table("carts")), len(connection.table("itemsets"))) == (10, 7)


def test_new_data_is_read_with_the_stored_columns_or_in_its_own_shape(tmp_path):
    mined = write(tmp_path / "a.csv", csv_text(["bon", "ware"], TEN_LINES, ";"), "utf-16")
    result = sqlrules.mine(mined, basket="bon", item="ware", where="bon < 5", min_count=3)
    for new in (write(tmp_path / "b.csv", csv_text(["WARE", "BON"], [line[::-1] for line in TEN_LINES * 2])), TEN):
        assert scores(result, new)[("bread", "->", "butter")] == 4


def test_a_few_even_lines_are_still_lines(tmp_path):
    result = sqlrules.mine(write(tmp_path / "a.csv", csv_text(None, TEN)), min_count=3)
    assert scores(result, write(tmp_path / "b.csv", "bread,butter\nrice,beans\n"))[("bread", "->", "butter")] == 1
    long = write(tmp_path / "c.csv", "order,item\n1,bread\n1,butter\n")
    assert scores(result, long)[("bread", "->", "butter")] == 1


def test_new_records_are_cut_where_the_mined_ones_were(tmp_path):
    mined = pyarrow.table({"age": range(100), "code": ["1.10"] * 50 + ["x"] * 50})
    result = sqlrules.mine(mined, shape="table", bins=2, min_count=10)
    found = scores(result, write(tmp_path / "a.csv", "AGE;Code\n-3;1.10\n1,5;1.10\n2;1.10\n50;1.10\n"))
    assert found[("age=(-inf, 50)", "->", "code=1.10")] == 3
    with pytest.raises(sqlrules.InputError, match="'age' held numbers or dates when the rules were mined"):
        scores(result, pyarrow.table({"age": ["old"], "code": ["x"]}))


def test_new_baskets_get_the_same_parents():
    mined = pyarrow.table({"order": [1, 1, 2, 2, 3], "item": ["brie", "tea"] * 2 + ["cheese"]})
    mined = mined.append_column("kind", [["cheese", "drinks"] * 2 + ["cheese"]])
    result = sqlrules.mine(mined, parent="kind", min_count=2)
    assert scores(result, mined[:2])[("cheese (kind)", "->", "drinks")] == 1


@pytest.mark.parametrize("name", ["groceries.csv", "groceries_padded.csv"])
def test_groceries(public_data, name):
    result = sqlrules.mine(public_data / "baskets" / name, min_count=1, max_size=1)
    assert (result.run["baskets"], len(counts(result)), counts(result)["whole milk"]) == (9835, 169, 2513)


def test_the_bakery(public_data):
    result = sqlrules.mine(public_data / "baskets/BreadBasket_DMS.csv", max_size=1, min_count=100)
    assert (result.run["baskets"], counts(result)["Coffee"]) == (9531, 4528)
    assert "NONE" not in counts(result)


def test_members_and_dates_are_both_offered(cli, public_data):
    found = []
    for command in offered(cli("mine", public_data / "baskets/Groceries_dataset.csv", "--min-count", 100)):
        assert cli(*command, "--out", "out/").code == 0
        result = sqlrules.load("out/")
        [(lift,)] = result.rules.filter("antecedent = ['yogurt'] and consequent = ['whole milk']")["lift"].fetchall()
        found.append((result.run["baskets"], round(lift, 2)))
    assert found == [(3898, 1.16), (14963, 0.82)]


def test_online_retail_needs_no_option(cli, public_data):
    done = cli("mine", public_data / "baskets/online_retail.parquet", "--min-support", "5%", "--json")
    assert "--item StockCode --label Description --quantity Quantity" in done.err
    assert json.loads(done.out)["baskets"] == 20728

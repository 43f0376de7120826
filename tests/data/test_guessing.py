"""Where the names leave several readings or none, the cells settle it, or else a message names the cause."""

import shlex
from datetime import UTC, date, datetime

import duckdb
import pandas
import pyarrow
import pytest

import sqlrules
from sqlrules import InputError, OptionError
from tests.reading import bag, read, write

TEA = bag([["tea", "scone"], ["tea", "scone", "jam"], ["jam"]])
LINES = [(1, "tea"), (1, "scone"), (2, "tea"), (2, "scone"), (2, "jam"), (3, "jam")]
CODES = {"tea": "T1", "scone": "S2", "jam": "J3"}


def lines_file(tmp_path, header, pattern):
    rows = [pattern.format(n=n, order=order, item=item, code=CODES[item]) for n, (order, item) in enumerate(LINES)]
    return write(tmp_path / "a.csv", "\n".join([header, *rows]) + "\n")


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("trans,items", "{order},{item}"),
        ("details_id,order_id,dish_id,waiter,quantity,price", "{n},{order},{item},w{order},1,{n}.5"),
        ("transaction_id,order_id,item", ",{order},{item}"),
        ("transaction_id,order_id,item", "{n},{order},{item}"),
        ("order_id,invoice_no,item", "{order},A{order},{item}"),
        ("id,customer,item", "{n},{order},{item}"),
        ("order,item_id,product_name", "{order},{n},{item}"),
        ("order,sku,title", "{order},,{item}"),
        ("order_id,item_id,name", "{order},{n},{item}"),
        ("Sale ID,Order name,Product title", "{n},#{order},{item}"),
        ("user_id,user_session,product", "7,s{order},{item}"),
        ("user_id,order_number,product", "{order},1,{item}"),
        ("order_id,user_id,order_number,product", "{order},{order},1,{item}"),
        ("Nº Pedido,Descripción", "{order},{item}"),
        ("Bestellnummer;Datum;Artikel;Menge", "{order};04.01.2025;{item};1"),
    ],
)
def test_the_cells_settle_it(tmp_path, header, pattern):
    assert read(lines_file(tmp_path, header, pattern)).baskets == TEA


@pytest.mark.parametrize("header", ["order,StockCode,Description", "order,product_id,product", "order,sku,name"])
def test_a_name_that_goes_with_a_code_is_its_label(tmp_path, header):
    found = read(lines_file(tmp_path, header, "{order},{code},{item}"))
    assert found.labels == {code: item for item, code in CODES.items()}


def test_columns_that_make_different_baskets_are_a_question(tmp_path):
    path = write(tmp_path / "a.csv", "visit,order,item\n1,1,a\n1,1,b\n1,2,a\n2,3,a\n")
    with pytest.raises(InputError, match=r"(?s)--basket visit --item item.*--basket order --item item"):
        read(path)


@pytest.mark.parametrize(
    "cells", [("tea|scone", "tea|scone|jam", "jam"), ("\"['tea', 'scone']\"", '"[tea, scone, jam]"', "[jam]")]
)
def test_a_list_in_each_row(tmp_path, cells):
    assert read(write(tmp_path / "a.csv", "trans,items\n1,{}\n2,{}\n3,{}\n".format(*cells))).baskets == TEA


def test_the_likeliest_command_comes_first(cli, tmp_path):
    path = lines_file(tmp_path, "rivi,paiva,tuote,kpl,kuitti", "{n},2025-01-04,{item},1,{order}")
    [first, *_] = [
        shlex.split(line)[1:] for line in cli("mine", path).err.splitlines() if line.startswith("  sqlrules")
    ]
    assert first[2:6] == ["--basket", "kuitti", "--item", "tuote"]


def test_numbered_products_with_their_own_columns(tmp_path):
    header = "transaction_id,order_id,status," + ",".join(
        f"Product Item {n} {part}" for n in (1, 2) for part in ("Name", "id", "Quantity")
    )
    path = write(
        tmp_path / "a.csv",
        f"{header}\n,11,done,tea,70,1,scone,71,2\n,12,done,scone,71,-1,tea,70,1\n,13,done,jam,72,1,,,\n",
    )
    assert read(path).by_key == {11: {"tea", "scone"}, 12: {"tea"}, 13: {"jam"}}
    assert read(path, shape="wide", item="Product Item 1 id", keep_returns=True).by_key[12] == {"70", "71"}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("order_id,product,quantity\n", {}, "has column names, but no rows"),
        ("order_id,sku,amount\n1,,3\n1,,2\n", {}, "'sku' is empty"),
        ("order_id,sku,amount\n1,,3\n1,,2\n", {"item": "sku"}, "'sku' is empty"),
        ("order,item,note\n1,a,\n", {"where": "note > 1"}, "'note' is empty"),
        ("order,date,item\n1,45661,a\n", {"by": "month"}, "numbers such as 45661, not dates"),
        ("order,date,item\n1,45661,a\n", {"by": "month(date)"}, "numbers such as 45661, not dates"),
        ("order,item,price\n1,a,free\n", {"value": "2 * price"}, "'price' holds text such as 'free'"),
        ("order,item\n1,a\n", {"by": "month"}, "needs one column of dates"),
        ("order,item,paid,sent\n1,a,2025-01-01,2025-01-02\n", {"by": "year"}, "Choose one: paid, sent"),
        ("order,item\n1,a\n", {"time": "order"}, "--time goes with --by"),
    ],
)
def test_a_message_names_the_cause(tmp_path, text, options, message):
    with pytest.raises((InputError, OptionError), match=message) as caught:
        read(write(tmp_path / "a.csv", text), **options)
    assert "Binder Error" not in str(caught.value)


@pytest.mark.parametrize(
    ("period", "segment"),
    [
        *[("day", date(2024, 5, 15)), ("week", date(2024, 5, 13)), ("Month", date(2024, 5, 1))],
        *[("quarter", date(2024, 4, 1)), ("year", date(2024, 1, 1)), ("weekday", "Wednesday")],
    ],
)
def test_periods(tmp_path, period, segment):
    path = write(tmp_path / "a.csv", "order,placed,item\n1,2024-05-15 23:30:00 -0500,a\n")
    frames = (
        pyarrow.table({"order": [1], "placed": [when], "item": ["a"]})
        for when in ("15.05.2024", datetime(2024, 5, 15, 23, tzinfo=UTC))
    )
    assert [read(source, by=period).by_key for source in (path, *frames)] == [{(segment, 1): {"a"}}] * 3


def test_a_column_named_like_a_period_comes_first():
    lines = pyarrow.table({"order": [1], "month": ["May"], "day": [date(2024, 5, 15)], "item": ["a"]})
    assert read(lines, by="month").by_key.keys() == {("May", 1)}
    assert read(lines, by="month", time="day").by_key.keys() == {(date(2024, 5, 1), 1)}


def test_an_expression_may_spell_a_column_loosely(tmp_path):
    path = write(tmp_path / "a.csv", "Order Id,Order Date,item,Case #\n1,2024-03-08,order_date,é\n")
    by, where = "case when item = 'order_date' then month(order_date) end", "'é' = \"case\" and order_id = 1"
    assert read(path, by=by, where=where).by_key == {(3, 1): {"order_date"}}


def test_an_item_may_be_an_expression_and_is_computed_again_on_new_data(tmp_path):
    path = lines_file(tmp_path, "order,ware,size", "{order},{item},{code}")
    result = sqlrules.mine(path, item="ware || '/' || size", min_count=2)
    assert sqlrules.score(result, path).rule_scores.filter("antecedent = ['tea/T1']")["count"].fetchall() == [(2,)]
    assert read(pyarrow.table({"order": [1], "text": ["a b"]}), item="string_split(text, ' ')").by_key == {
        1: {"a", "b"}
    }


@pytest.mark.parametrize("stored", ["item || (select 'x')", "item) from range(1); select (item"])
def test_a_stored_expression_can_do_nothing_but_compute(tmp_path, stored):
    path, out = lines_file(tmp_path, "order,item", "{order},{item}"), tmp_path / "rules.duckdb"
    sqlrules.mine(path, item="upper(item)", min_count=2, out=out).close()
    with duckdb.connect(out) as connection:
        connection.execute("update runs set facts = replace(facts, 'upper(item)', ?)", [stored])
    with pytest.raises(InputError, match="more than a formula"):
        sqlrules.score(out, path)


def test_a_line_number_is_no_item_and_a_half_blank_code_yields_to_the_name(tmp_path):
    text = (
        "Order Number,SKU,Item #,Name\n1,T1,10,tea\n1,,20,scone\n2,T1,10,tea\n2,,20,scone\n2,J3,30,jam\n3,J3,10,jam\n"
    )
    assert read(write(tmp_path / "a.csv", text)).baskets == TEA


def test_receipt_numbers_that_stores_reuse_are_a_question(tmp_path):
    path = lines_file(tmp_path, "store,receipt,item", "s{order},1,{item}")
    with pytest.raises(InputError, match=r"(?s)--basket store --basket receipt --item item.*--basket receipt --item"):
        read(path)
    assert read(path, by="store").baskets == TEA


def test_a_frame_made_of_lists_is_wide():
    assert read(pandas.DataFrame([["tea", "scone", None], ["tea", "scone", "jam"], ["jam", None, None]])).baskets == TEA


def test_numbers_and_dates_as_text_in_a_source_with_types():
    lines = pyarrow.table(
        {
            "order": [1, 2],
            "item": list("ab"),
            "day": ["31.01.2024", "01.02.2024"],
            "iso": ["2024-01-31", "2024-02-01"],
            "net": ["$1,200.50", "$3"],
        }
    )
    for where in ("day >= '2024-02-01'", "month(iso) = 2", "iso like '2024-02%'", "net < 100"):
        assert read(lines, where=where).by_key == {2: {"b"}}
    assert sum(line["value"] for line in read(lines, value="net").lines) == 1203.5


def test_the_only_full_column_of_dates_gives_the_periods(tmp_path):
    path = write(tmp_path / "a.csv", "order,item,paid,made\n1,a,2025-02-01,2025-01-31\n2,a,,2025-01-31\n")
    assert read(path, by="month").guesses["time"] == "made"

"""Files as people save them give the same result as clean ones, or an error that names the cause."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlrules import InputError, OptionError
from tests.reading import TEN, TEN_ITEMS, TEN_LINES, bag, csv_text, read, table, write

SHAPES = {
    "long": csv_text(["order_id", "item"], TEN_LINES),
    "long, unknown key": csv_text(["bon", "item"], TEN_LINES),
    "flags": csv_text(
        ["id", *TEN_ITEMS], [[n, *(int(item in one) for item in TEN_ITEMS)] for n, one in enumerate(TEN)]
    ),
    "wide": csv_text([f"Item {n}" for n in range(1, 5)], [[*one, "", "", ""][:4] for one in TEN]),
    "short wide": csv_text([f"Item {n}" for n in range(1, 5)], TEN),
    "lines": csv_text(None, TEN),
    "padded lines": csv_text(None, [[*one, "", "", ""][:4] for one in TEN]),
}
CHANGES = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs and CRLF": lambda text: text.replace(",", "\t").replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r", 2).replace("\n", "\r\n", 2).rstrip(),
    "sep line": lambda text: "\ufeffsep=|\n" + text.replace(",", "|"),
    "title": lambda text: "Sales in March\n\n" + text,
    "padded title": lambda text: "Sales in March,,,\n,,,\n" + text,
    "export details": lambda text: "# Exported: 2024-10-24\n# Source: the till\n" + text,
    "code fence": lambda text: f"```csv\n{text}```\n",
    "NUL padding": lambda text: text.replace("beer", "beer\0"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n  \n,\n", 3) + "\n,,\n",
    "spaces": lambda text: text.replace(",", " , ").replace("\n", " \n"),
    "quotes": lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()),
    "trailing separator": lambda text: text.replace("\n", ",\n"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_survives_every_way_of_saving(tmp_path, shape, change):
    assert read(write(tmp_path / "a.csv", CHANGES[change](SHAPES[shape]))).baskets == bag(TEN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("item", "lines_before"), [("Éclair", 1), ("£2 naïve", 1), ("café", 30_000)])
def test_encodings(tmp_path, encoding, item, lines_before):
    path = write(tmp_path / "a.csv", "order,item\n" + "1,bread\n" * lines_before + f"2,{item}\n", encoding)
    assert read(path, where="item <> 'bread'").by_key == {2: {item}}


@pytest.mark.parametrize(
    ("encoding", "items"),
    [
        ("cp1250", "masło,chleb żytni,mąka,śmietana,jabłko,kiełbasa,ogórek"),
        ("cp1250", "máslo,chléb,sýr,šunka,kuřecí maso,čaj,těstoviny"),
        ("cp1251", "хлеб,молоко,масло,яйца,чай"),
        ("cp1252", "smør,rugbrød,æble,blåbær,kød,pølse"),
        ("cp1252", "£5 voucher,½ pint,€10 card,Coke®,naïve,gâteau"),
        ("cp1253", "ψωμί,γάλα,τυρί,καφές,ζάχαρη"),
        ("cp1255", "לחם,חלב,גבינה,ביצים,קפה,סוכר,חמאה,תפוח"),
        ("cp1256", "خبز,حليب,جبن,بيض,قهوة,سكر,زبدة,تفاح"),
        ("cp874", "ขนมปัง,ไข่,กาแฟ,น้ำตาล,ข้าว"),
        ("cp932", "パン,牛乳,卵,コーヒー,砂糖,バター"),
        ("cp950", "麵包,牛奶,雞蛋,咖啡,蘋果"),
    ],
)
def test_the_code_pages_of_other_countries(tmp_path, encoding, items):
    lines = "".join(f"{order},{item}\n" for order in (1, 2, 3) for item in items.split(","))
    assert read(write(tmp_path / "a.csv", f"order,item\n{lines}", encoding)).by_key[3] == set(items.split(","))


def test_a_given_encoding(tmp_path):
    path = write(tmp_path / "a.csv", "order,item\n1,Plzeň\n", "cp1250")
    assert read(path, encoding="cp1250").by_key == {1: {"Plzeň"}}
    with pytest.raises(OptionError, match="--encoding must be"):
        read(path, encoding="czech")
    with pytest.raises(InputError, match="is not utf-8 text"):
        read(path, encoding="utf-8")


def test_values_stay_as_they_are(tmp_path):
    items = ["007", "7", "#1", "yes", "1.10", "1.1", "[x]", "{{ 1 }}", "it's", '5" nail']
    assert read(write(tmp_path / "a.csv", csv_text(["order", "item"], [(1, i) for i in items]))).by_key == {1: {*items}}
    assert read(write(tmp_path / "b.csv", csv_text(None, [items])), shape="lines").by_key == {1: {*items}}


def test_a_late_code_keeps_a_column_text(tmp_path):
    text = "order,item\n" + "1,7\n" * 30_000
    assert read(write(tmp_path / "a.csv", text)).by_key == {1: {7}}
    assert read(write(tmp_path / "a.csv", text + "01,007\n")).by_key == {"1": {"7"}, "01": {"007"}}


def test_an_accent_is_the_same_however_it_is_stored(tmp_path):
    assert read(write(tmp_path / "a.csv", "order,item\n1,caf\u00e9\n1,cafe\u0301\n")).by_key == {1: {"café"}}


def test_a_no_break_space_is_a_space(tmp_path):
    assert read(write(tmp_path / "a.csv", "order,item\n1,red wine\n1,red\xa0wine\n")).by_key == {1: {"red wine"}}


def test_a_header_alone_is_named_as_the_cause(tmp_path):
    with pytest.raises(InputError, match="has column names, but no rows"):
        read(write(tmp_path / "a.csv", "id,tea,jam\n"))


@pytest.mark.parametrize("header", ["order,item", "bon,ware"])
@pytest.mark.parametrize("row", ["3,butter, salted", "3", '3,"butter'])
@pytest.mark.parametrize("lines_before", [2, 5000])
def test_a_broken_row_is_named_by_its_line(tmp_path, header, row, lines_before):
    text = f'Sales\n\n{header}\n1,"two\nlines"\n' + "2,bread\n" * lines_before + f"\n{row}\n4,tea\n"
    with pytest.raises(InputError, match=f"a.csv, line {lines_before + 7}: .*{row}"):
        read(write(tmp_path / "a.csv", text))


@pytest.mark.parametrize("header", [None, ["bon", "ware"]])
def test_a_long_file_with_many_broken_rows_is_not_taken_for_lines(tmp_path, header):
    rows = [(order, item) for order in range(10) for item in ("tea", "butter, salted", "jam, red, 200 g")]
    with pytest.raises(InputError, match=f"line {2 + bool(header)}: 3 fields"):
        read(write(tmp_path / "a.csv", csv_text(header, rows)))


def test_an_open_quote_in_lines_is_named(tmp_path):
    with pytest.raises(InputError, match="line 12: a quote is not closed"):
        read(write(tmp_path / "a.csv", SHAPES["lines"] + '\ntea,"butter\nsalted",jam\n'))


def test_a_total_and_a_repeated_header_are_no_data(tmp_path, caplog):
    text = "order,item,price\n1,a,2\norder,item,price\n2,b,3\nTotal,,5\n\n"
    assert table(write(tmp_path / "a.csv", text)) == {"order": [1, 2], "item": ["a", "b"], "price": [2, 3]}
    assert "is a total" in caplog.text


@pytest.mark.parametrize(
    "top",
    [
        "city,size,price\n",
        "Place,Figures,\ncity,size,price\n",
        "city,size,price\n,m2,EUR\n",
        "Made by,Sales,Monday\n\ncity,size,price\n",
        'Flats, "new" and old\ncity,size,price\n',
        "city ,  size,price\n",
        "city,size,price\n----,----,-----\n",
    ],
)
def test_the_header_is_found(tmp_path, top):
    found = table(write(tmp_path / "a.csv", top + "Brno,50,2\nPraha,60,\nBrno,70,4\nBrno,20,1\n"))
    assert found == {"city": ["Brno", "Praha", "Brno", "Brno"], "size": [50, 60, 70, 20], "price": [2, None, 4, 1]}


def test_unnamed_and_repeated_columns_and_margins(tmp_path):
    found = table(write(tmp_path / "a.csv", ",,a,A,,b\n,0,x,y,p,1\n,1,x,y,p,2\n"))
    assert list(found) == ["column2", "a", "A_2", "column5", "b"]


def test_a_file_with_no_header_loses_no_row(tmp_path):
    path = write(tmp_path / "a.csv", csv_text(None, TEN_LINES))
    assert read(path, basket="column1", item="column2").baskets == bag(TEN)
    assert list(table(path, skip=0)) == ["1", "coffee"]
    with pytest.raises(InputError, match="--basket column1 --item column2"):
        read(path)


def test_a_header_may_be_numbers(tmp_path):
    assert table(write(tmp_path / "a.csv", "land,2023,2024\nPeru,5,6\n")) == {
        "land": ["Peru"],
        "2023": [5],
        "2024": [6],
    }
    assert table(write(tmp_path / "a.csv", "0,1\n5,6\n")) == {"0": [5], "1": [6]}


def test_one_column_of_decimal_commas(tmp_path):
    assert table(write(tmp_path / "a.csv", "weight\n1,5\n2\n2,25\n")) == {"weight": [1.5, 2, 2.25]}


def test_items_parted_by_spaces(tmp_path):
    assert read(write(tmp_path / "a.dat", "1 2 \n1  3\n")).by_key == {1: {"1", "2"}, 2: {"1", "3"}}
    assert read(write(tmp_path / "a.txt", csv_text(None, TEN, " "))).baskets == bag(TEN)


def test_lines_are_numbered_in_order(tmp_path):
    path = write(tmp_path / "a.dat", "".join(f"{number}\n" for number in range(1, 50_001)))
    assert all(str(line["basket"]) == line["item"] for line in read(path).lines)


ITEMS = st.text("ab ,;|\t\"'#é\\", min_size=1, max_size=5).map(str.strip).filter(lambda item: item.strip(',;|\t" '))


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.lists(ITEMS, min_size=1, max_size=4), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, baskets, separator):
    def saved(rows):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
        return write(tmp_path_factory.mktemp("csv") / "a.csv", text.getvalue())

    long = [("order", "item"), *((number, item) for number, basket in enumerate(baskets) for item in basket)]
    assert read(saved(long)).baskets == bag(baskets)
    assert read(saved(baskets), shape="lines", separator=separator, skip=0).baskets == bag(baskets)

"""Files as people save them give the same result as clean ones, or an error that names the cause."""

import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlrules import InputError, OptionError
from sqlrules.errors import LimitError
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
@pytest.mark.parametrize(("item", "lines_before"), [("Éclair", 1), ("£2 crème brûlée", 1), ("café", 150_000)])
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
        ("cp1252", "£5 voucher,½ pint,€10 card,Coke®,crème fraîche,gâteau,café au lait"),
        ("cp1253", "ψωμί,γάλα,τυρί,καφές,ζάχαρη"),
        ("cp1254", "şeker,yoğurt,çay,süt,kaşar peyniri,fındık,ayçiçek yağı"),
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
    with pytest.raises(InputError, match="line 2: this is not utf-8 text"):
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
    assert read(saved([*baskets, "xy"]), shape="lines", separator=separator, skip=0).baskets == bag([*baskets, "xy"])


def test_a_guessed_code_page_comes_with_a_word(tmp_path, caplog):
    read(write(tmp_path / "a.csv", "order,item\n1,tea\n1,£2\n2,crème brûlée\n", "cp1252"))
    assert "as cp1252, which gives 'brûlée'" in caplog.text


def test_the_line_that_does_not_decode_is_named(tmp_path):
    (tmp_path / "a.csv").write_bytes(("order,item\n" + "1,café\n" * 200_000).encode() + b"2,th\xe9\n")
    with pytest.raises(InputError, match="line 200002: this is not utf-8"):
        read(tmp_path / "a.csv")


@pytest.mark.parametrize("first", ["NA,NA,", "none,?,", "lots,few,", "-,-,"])
def test_a_first_row_without_numbers_is_a_row(tmp_path, first):
    assert table(write(tmp_path / "a.csv", f"a,b,k\n{first}\n" + "50,98,y\n6,34,x\n" * 5))["k"] == [None, *"yx" * 5]


@pytest.mark.parametrize(
    ("header", "rows", "last", "is_data"),
    [
        ("item,basket_id", "tea,1 jam,1", "Total,2", True),
        ("ware,bon", "tea,1 jam,1 tea,2 jam,3", "Total,4", True),
        ("item,order,price", "tea,1,2 jam,1,3", "Total,2,5", True),
        ("order,item,price", "1,tea,20 ,jam,30 2,tea,20", ",Total,3", True),
        ("kind,a,b", "x,4,5 y,6,7 x,2,9", "total,3,4", True),
        ("order,item,price", "1,tea,20 1,jam,35", ",Total,55", False),
        ("order,item,price", "1,tea,20 ,jam,15 2,tea,20", ",Total,55", False),
        ("order,item,price", "A1,tea,2 A1,jam,3", "Total,,5", False),
        ("item,order,price", "tea,1,2 jam,1,3", "Total,,5", False),
        ("city;size", "Brno;1,5 Linz;2 Graz;1.000,25", "Summe;1.003,75", False),
    ],
)
def test_a_total_is_told_from_a_row_called_total(tmp_path, caplog, header, rows, last, is_data):
    found = table(write(tmp_path / "a.csv", "\n".join([header, *rows.split(), last])))
    assert {len(column) for column in found.values()} == {len(rows.split()) + is_data}
    assert (f"a total: {last!r}" in caplog.text) != is_data


def test_whatever_is_left_out_is_said(tmp_path, caplog):
    found = table(write(tmp_path / "a.csv", "Flats\n\ncity,size\n,m2\nBrno,5\ncity,size\nLinz,6\nGraz,7\nWien,8\n"))
    assert found["size"] == [5, 6, 7, 8]
    assert "2 lines at the top" in caplog.text and "'Flats', ',m2'" in caplog.text
    assert "1 repeat of the header" in caplog.text


@pytest.mark.parametrize("top", ["book\n", "ticket\n", "movies\n"])
def test_a_first_basket_is_no_heading(tmp_path, top):
    assert read(write(tmp_path / "a.csv", top + SHAPES["lines"])).baskets == bag([[top.strip()], *TEN])


def test_two_words_above_a_blank_line_are_asked_about(tmp_path):
    path = write(tmp_path / "a.csv", "oat milk\n\n" + SHAPES["lines"])
    with pytest.raises(InputError, match=r"line 1: 'oat milk' may be a title or a basket.*--skip 2 .* --skip 0"):
        read(path)
    assert (read(path, skip=2).baskets, read(path, skip=0).baskets) == (bag(TEN), bag([["oat milk"], *TEN]))


DIGITS = [basket.split() for basket in ("2 5", "2 5 7 8 9", "5", "2 5 9", "7", "2", "8 9", "2 5 7 9")]


@pytest.mark.parametrize(
    ("header", "key", "baskets", "separator"),
    [
        (None, "{}", DIGITS, ", "),
        (None, "{}", DIGITS, " "),
        (None, "100{}", DIGITS, ","),
        (None, "{}7", TEN, ","),
        (None, "T{}00", TEN, ";"),
        (["TID", "Items"], "T{}", TEN, ","),
    ],
)
def test_a_field_that_numbers_the_lines_is_their_key(tmp_path, header, key, baskets, separator):
    keyed = {key.format(number): basket for number, basket in enumerate(baskets, 1)}
    path = write(tmp_path / "a.txt", csv_text(header, [[key, *basket] for key, basket in keyed.items()], separator))
    found = read(path)
    assert {str(key): items for key, items in found.by_key.items()} == {key: set(one) for key, one in keyed.items()}
    assert found.guesses["shape"] == "list"
    assert read(path, **found.guesses).by_key == found.by_key
    as_items = bag([key, *basket] for key, basket in keyed.items())
    assert read(path, shape="lines", skip=int(bool(header))).baskets == as_items


@pytest.mark.parametrize(
    "lines",
    [
        "1 2 5|2 4|3 4 5 6|4 6|5 6 7",
        "1 3|2 1 4|3 5 2|1 2|4",
        "3 1 2|5 1|9 2 4 1|12 3|20 1",
        "I1 I2|I2 I3 I4|I3",
        "7up tea|tea jam 7up|jam",
    ],
)
def test_first_items_are_not_taken_for_keys(tmp_path, lines):
    path = write(tmp_path / "a.dat", lines.replace("|", "\n"))
    assert read(path).baskets == bag(line.split() for line in lines.split("|"))


@pytest.mark.parametrize("quotes_all", [True, False])
@pytest.mark.parametrize("shape", ["lines", "long", "flags"])
def test_whole_lines_in_quotes(tmp_path, shape, quotes_all):
    lines = (f'"{line}"\n' if quotes_all or "," in line else f"{line}\n" for line in SHAPES[shape].splitlines())
    found = read(path := write(tmp_path / "a.csv", "".join(lines)))
    assert found.baskets == read(path, **found.guesses).baskets == bag(TEN)


def test_one_column_of_quoted_values_stays_one(tmp_path):
    names = ["Smith, Ann", "Smith, Bo", "Lee, Ann"]
    assert table(write(tmp_path / "a.csv", csv_text(["name"], [[f'"{name}"'] for name in names]))) == {"name": names}


@pytest.mark.parametrize("others", [TEN, [["tea", "jam"]] * 9])
def test_a_first_line_of_very_many_items(tmp_path, others):
    baskets = [[f"sku{number}" for number in range(100_000)], *others]
    assert read(write(tmp_path / "a.csv", csv_text(None, baskets))).baskets == bag(baskets)


def test_limits_are_named(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"a,b\n1,2\n" + b"x" * 5_000_000))
    with pytest.raises(LimitError, match="line 3: a line can be 2,000,000 bytes"):
        read(tmp_path / "a.csv.gz")
    with pytest.raises(LimitError, match="a table can have 20,000 at most"):
        table(write(tmp_path / "b.csv", csv_text([f"c{number}" for number in range(20_001)], [[1] * 20_001])))

"""Every kind of source gives the same baskets."""

import gzip
import json
import os
import threading
from decimal import Decimal

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest

import sqlrules
from sqlrules import InputError, LimitError, OptionError
from sqlrules.commands.shared.options import EngineOptions
from sqlrules.commands.shared.run import Run
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source
from tests.reading import TEN, TEN_ITEMS, TEN_LINES, bag, csv_text, read, table, write

COLUMNS = {"order_id": [number for number, _ in TEN_LINES], "item": [item for _, item in TEN_LINES]}
LONG = csv_text(COLUMNS, TEN_LINES)
ARROW = pyarrow.table(COLUMNS)


def parquet(path, columns=COLUMNS):
    path.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pyarrow.table(columns), path)
    return path


@pytest.fixture
def shop():
    with duckdb.connect() as connection:
        connection.from_arrow(ARROW).create("lines")
        yield connection


def test_parquet_file_folder_and_glob(tmp_path):
    parquet(tmp_path / "parts/a.parquet", ARROW[:9])
    parquet(tmp_path / "parts/deeper/b.parquet", ARROW[9:].select(["item", "order_id"]))
    write(tmp_path / "parts/_SUCCESS", "")
    for source in (parquet(tmp_path / "all.parquet"), tmp_path / "parts", tmp_path / "parts/**/*.parquet"):
        assert read(source).baskets == bag(TEN)


@pytest.mark.parametrize("suffix", ["parquet", "csv"])
def test_partitions_are_columns_but_folders_above_the_source_are_not(tmp_path, suffix):
    root = tmp_path / "item=x" / "sales"
    for store in ("007", "7"):
        path = root / f"store={store}" / f"part.{suffix}"
        parquet(path) if suffix == "parquet" else write(path, LONG)
    assert read(path).baskets == bag(TEN)
    found = read(root, by="store").by_key
    assert found[("007", 9)] == found[("7", 9)] == {"rice", "beans"}


@pytest.mark.parametrize("other", [{"order_id": [1], "item": [7]}, {**COLUMNS, "more": COLUMNS["item"]}])
def test_parquet_files_of_different_schemas_are_refused_by_name(tmp_path, other):
    parquet(tmp_path / "a.parquet")
    parquet(tmp_path / "b.parquet", other)
    with pytest.raises(InputError, match=r"a\.parquet and .*b\.parquet have different columns"):
        read(tmp_path)


@pytest.mark.parametrize("name", ["s[1]", "s*", "it's {{ x }} #1", "s?", "a\nb"])
def test_a_name_is_no_glob(tmp_path, name):
    parquet(tmp_path / "s1.parquet", {"order_id": [1], "item": ["decoy"]})
    assert read(parquet(tmp_path / f"{name}.parquet")).baskets == bag(TEN)
    assert read(write(tmp_path / f"{name}.csv", LONG)).baskets == bag(TEN)


def test_text_files_of_one_folder_may_differ_in_how_they_were_saved(tmp_path):
    write(tmp_path / "a.csv", csv_text(COLUMNS, TEN_LINES[:9]))
    write(tmp_path / "b.csv", csv_text(["ITEM", "Order_Id"], [line[::-1] for line in TEN_LINES[9:]], ";"), "utf-16")
    write(tmp_path / "c.csv", "")
    assert read(tmp_path).baskets == bag(TEN)
    write(tmp_path / "d.csv", "order_id,item,price\n1,a,2\n")
    with pytest.raises(InputError, match=r"d\.csv have different columns: only one has price"):
        read(tmp_path)


def test_gzip(tmp_path):
    packed = gzip.compress(LONG.encode("utf-16"))
    (tmp_path / "a.CSV.GZ").write_bytes(packed)
    assert read(tmp_path / "a.CSV.GZ").baskets == bag(TEN)
    (tmp_path / "cut.csv.gz").write_bytes(packed[:-20])
    with pytest.raises(InputError, match="not a whole gzip file"):
        read(tmp_path / "cut.csv.gz")


def test_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[LONG], daemon=True).start()
    assert read(tmp_path / "pipe").baskets == bag(TEN)


def test_json_lines(tmp_path):
    long = "\r\n".join(json.dumps(row) for row in ARROW.to_pylist())
    assert read(write(tmp_path / "a.jsonl", long, "utf-8-sig")).baskets == bag(TEN)
    for record in (lambda basket: {"items": basket}, list):
        text = "\n".join(json.dumps(record(basket)) for basket in TEN)
        assert read(write(tmp_path / "b.ndjson", text)).baskets == bag(TEN)


def test_json_that_mixes_numbers_and_strings_is_text(tmp_path):
    long = write(tmp_path / "a.jsonl", '{"order": 1, "item": 7}\n{"order": 1, "Item": "007"}\n')
    assert read(long).by_key == {1: {"7", "007"}}
    assert read(write(tmp_path / "b.jsonl", '{"items": [7, "007"]}\n')).by_key == {1: {"7", "007"}}


def test_broken_json_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.jsonl.*line 2"):
        read(
            write(
                tmp_path / "a.jsonl", '{"order": 1, "item": "a"}\n{"order": 1, "item": ]}\n{"order": 2, "item": "a"}\n'
            )
        )


def test_a_duckdb_file(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.from_arrow(ARROW).create("source")
    assert (read(path).baskets, read(path).guesses["table"]) == (bag(TEN), "source")
    with duckdb.connect(path) as connection:
        connection.execute('create schema mart; create view mart."Late Lines" as from source where order_id > 8')
    for name in ("mart.Late Lines", "late lines"):
        assert read(path, table=name).baskets == bag(TEN[8:])
    assert read(path, query='from mart."Late Lines";').baskets == bag(TEN[8:])
    with pytest.raises(InputError, match=r"Choose one with --table: source, mart\.Late Lines"):
        read(path)


def test_a_query():
    assert read(query="select ['a', 'b'] as items -- a comment").by_key == {1: {"a", "b"}}
    with pytest.raises(InputError, match=r"--query failed.*nowhere"):
        read(query="select * from nowhere")


@pytest.mark.parametrize(
    "frame",
    [
        lambda: ARROW,
        lambda: ARROW.to_reader(),
        lambda: pandas.DataFrame(COLUMNS),
        lambda: pandas.DataFrame(COLUMNS).astype({"item": "category"}).set_index("order_id"),
        lambda: pandas.crosstab(COLUMNS["order_id"], COLUMNS["item"]),
        lambda: pandas.DataFrame({item: [item in one for one in TEN] for item in TEN_ITEMS}, dtype="Sparse[bool]"),
        lambda: polars.DataFrame(COLUMNS),
        lambda: polars.LazyFrame(COLUMNS),
        lambda: polars.DataFrame(COLUMNS, {"order_id": polars.Int128, "item": polars.Object}),
        lambda: polars.DataFrame(COLUMNS, {"order_id": polars.UInt8, "item": polars.Categorical}),
        lambda: TEN,
        lambda: (iter(basket) for basket in TEN),
        lambda: dict(enumerate(TEN)).values(),
        lambda: [[*basket, float("nan"), None, pandas.NA] for basket in TEN],
        lambda: numpy.array([[*basket, None, None, None][:4] for basket in TEN]),
        lambda: numpy.array([[*basket, "", "", ""][:4] for basket in TEN]),
        lambda: pandas.Series(TEN),
        lambda: polars.Series(TEN),
        lambda: pandas.DataFrame(COLUMNS).groupby("order_id")["item"].apply(set),
        lambda: pandas.DataFrame({"items": list(map(numpy.array, TEN))}),
    ],
)
def test_frames(frame):
    assert read(frame()).baskets == bag(TEN)


def test_relations_and_queries_on_any_connection(shop):
    class Wrapper:
        def __getattr__(self, name):
            return getattr(shop, name)

    assert read(shop.table("lines")).baskets == bag(TEN)
    with duckdb.connect() as other:
        other.execute("create table lines as select 1 as order_id, 'decoy' as item; begin")
        assert read(shop.table("lines"), other).baskets == bag(TEN)
    assert read(shop.table("lines"), Wrapper()).baskets == bag(TEN)
    assert read(query="from lines", connection=Wrapper()).baskets == read(table="lines", connection=shop).baskets


def test_a_callers_connection_is_left_as_it_was(tmp_path):
    duckdb.connect(tmp_path / "a.duckdb").close()
    state = "select list(table_name), current_setting('preserve_insertion_order') from information_schema.tables"
    with duckdb.connect(tmp_path / "a.duckdb", read_only=True) as connection:
        before = connection.execute("begin").execute(state).fetchall()
        assert read(write(tmp_path / "a.csv", LONG), connection).baskets == bag(TEN)
        with pytest.raises(InputError, match="line 23"):
            read(write(tmp_path / "a.csv", LONG + "1,2,3\n"), connection)
        assert connection.execute(state).fetchall() == before


def test_where(tmp_path):
    assert read(write(tmp_path / "a.csv", LONG), where="order_id > 8 -- late").baskets == bag(TEN[8:])
    with pytest.raises(OptionError, match=r"--where.*nowhere"):
        read(ARROW, where="nowhere > 1")


def test_types_survive():
    found = read(pyarrow.table({"order": [1, 1, 2], "item": [Decimal("1.50"), Decimal("2.00"), None]}))
    assert found.by_key == {1: {Decimal("1.50"), Decimal(2)}, 2: set()}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b" \n,,\n", "is empty"),
        ("a.csv", bytes(range(256)) * 4, "is not text"),
        ("a.parquet", b"order,item\n", "as Parquet"),
        ("a.xlsx", b"order,item\n", "as a workbook"),
        ("a.duckdb", b"order,item\n" * 2000, "not a DuckDB database"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)


def test_no_source(tmp_path):
    for source, message in [("a.csv", "no file or folder"), ("*.csv", "No file matches"), (".", "holds no Parquet")]:
        with pytest.raises(InputError, match=message):
            read(tmp_path / source)
    with pytest.raises(InputError, match="Cannot read this int"):
        read(5)
    with pytest.raises(OptionError, match="Give a SOURCE"):
        read()


@pytest.mark.parametrize(
    ("odd", "items"), [("010", {"10", "010"}), (10.5, {10, 10.5}), ("85123A", {"10", "85123A"}), ("10", {"10"})]
)
def test_a_late_odd_value_among_objects(odd, items):
    values = [10] * 5000 + [odd, float("nan")]
    assert read(pandas.DataFrame({"order": 1, "item": pandas.Series(values, dtype=object)})).by_key == {1: items}
    assert read([values]).by_key == {1: items}


def test_a_matrix_has_a_basket_in_each_row():
    found = read(matrix := numpy.array([[1, 2, 3], [2, 3, numpy.nan]]))
    assert repr(found.by_key) == repr(read(matrix, **found.guesses).by_key) == "{1: {1, 2, 3}, 2: {2, 3}}"
    for kind in (bool, int, float):
        assert read(numpy.array([[1, 0, 1], [0, 1, 1]], kind)).by_key == {1: {"0", "2"}, 2: {"1", "2"}}
    assert table(matrix) == {"0": [1, 2], "1": [2, 3], "2": [3, None]}


def test_columns_that_sql_has_no_type_for_are_text():
    frame = pandas.DataFrame(
        {
            "month": pandas.PeriodIndex(["2024-01", None], freq="M"),
            "band": pandas.cut([1, 7], [0, 5]),
            "span": pandas.interval_range(0, 2),
            "odd": [1j, 2j],
            "pet": pandas.Categorical(["cat", "sparse"]),
        }
    )
    assert table(frame) == {
        "month": ["2024-01", None],
        "band": ["(0, 5]", None],
        "span": ["(0, 1]", "(1, 2]"],
        "odd": ["1j", "2j"],
        "pet": ["cat", "sparse"],
    }


def test_a_stored_index_is_no_column_and_nanoseconds_are_read(tmp_path):
    times = pandas.to_datetime([10**18, 2 * 10**18, 3 * 10**18], utc=True).tz_convert("Europe/Paris")
    frame = pandas.DataFrame({"at": times, "n": 1}, index=[7, 2, 9])
    frame.to_parquet(tmp_path / "a.parquet")
    for source in (frame, tmp_path / "a.parquet", pyarrow.Table.from_pandas(frame)):
        assert table(source, where='year("at") > 2000') == {"at": list(times), "n": [1, 1, 1]}


@pytest.mark.parametrize(
    ("marker", "kind"),
    [("_delta_log/0.json", "Delta"), ("metadata/00001-0a-f3.metadata.json", "Iceberg"), (".hoodie/x", "Hudi")],
)
@pytest.mark.parametrize("way", ["", "t", "t/*", "**/*.parquet", "t/data/day=1", "t/data/day=1/a.parquet", "../link"])
def test_the_files_of_a_lake_table_are_refused(tmp_path, marker, kind, way):
    (tmp_path / "link").symlink_to(parquet(tmp_path / "lake/t/data/day=1/a.parquet"))
    write(tmp_path / "lake/t" / marker, "{}")
    with pytest.raises(InputError, match=f"lake/t is an? {kind} table"):
        read(tmp_path / "lake" / way)


@pytest.mark.parametrize("way", ["", "*", "**", "**/*.parquet", "_day=*/*"])
def test_hidden_folders_are_skipped(tmp_path, way):
    parquet(tmp_path / "_out/_day=1/a.parquet")
    parquet(tmp_path / "_out/_temporary/0/b.parquet", {"order_id": [99], "item": ["uncommitted"]})
    assert read(tmp_path / "_out" / way).baskets == bag(TEN)


def test_a_file_that_changes_during_the_run_saves_nothing(tmp_path, monkeypatch):
    path, finish = parquet(tmp_path / "a.parquet"), Run.finish

    def replace_and_finish(*arguments, **keywords):
        parquet(tmp_path / "new.parquet", ARROW[:9]).replace(path)
        return finish(*arguments, **keywords)

    monkeypatch.setattr(Run, "finish", replace_and_finish)
    with pytest.raises(InputError, match=r"a\.parquet changed while it was being read"):
        sqlrules.mine(path, min_count=1, out=tmp_path / "out.duckdb")
    assert not (tmp_path / "out.duckdb").exists()


@pytest.mark.parametrize(
    ("select", "is_copied"),
    [
        ("from lines", False),
        ("select order_id as basket, item from lines where order_id % 9 > 0 union all from lines", False),
        ("from lines using sample 15", True),
        ("from lines using sample 100% (system)", True),
        ("from lines limit 15", True),
        ("from lines where luck() < 0.9", True),
        ("select order_id, item || (luck() < 0.5) as item from lines", True),
        ("from lines where item <> 'c' || now()", True),
    ],
)
def test_a_view_that_may_differ_between_scans_is_read_once(shop, tmp_path, select, is_copied):
    shop.execute(f"create macro luck() as random(); create view inner_view as {select}")
    shop.execute("create view outer_view as from inner_view")
    for source in ({"table": "outer_view"}, {"source": shop.table("outer_view")}):
        with Run("mine", EngineOptions(connection=shop)) as run:
            assert (open_source(run, SourceOptions(**source)).table.rows >= 0) == is_copied


def test_a_json_field_whose_keys_are_data_is_text(tmp_path):
    records = [
        {"order": order, "item": item, "qty/": {f"sku{order}-{n}": 1 for n in range(20)}, "shop": {"city": "Linz"}}
        for order, item in TEN_LINES
    ]
    path = write(tmp_path / "a.jsonl", "\n".join(map(json.dumps, records)))
    assert read(path, where="shop.city = 'Linz'").baskets == bag(TEN)
    assert list(map(json.loads, table(path)["qty/"])) == [record["qty/"] for record in records]


@pytest.mark.parametrize("nested", ["[" * 5000 + "]" * 5000, '{"a":' * 5000 + "1" + "}" * 5000], ids=["[", "{"])
def test_json_that_is_nested_too_deep(tmp_path, nested):
    with pytest.raises(LimitError, match="128 levels deep"):
        read(write(tmp_path / "a.jsonl", f'{{"order": 1, "item": "a", "x": {nested}}}\n'))

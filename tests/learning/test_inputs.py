"""Files as people save them give the same rules, and bad input gets a clear answer."""

import datetime

import duckdb
import pytest

import sqlrules
from tests.learning.tables import learn, predictions, rows_of, rules_of, spelled, table_of, write_csv

DAYS = [datetime.date(2024, 1, 1) + datetime.timedelta(days=days) for days in range(0, 120, 10)]
ORDERS = table_of(
    "placed price late",
    [
        (day, price, "yes" if day.month > 2 and price > 1000 else "no")
        for day in DAYS
        for price in (0.5, 12.25, 999.75, 1000.25, 2500.5)
    ]
    * 2,
)
EXPECTED = {"placed > date '2024-02-25'", "price > 1000"}


def write_orders(path, date_format, price_format, separator):
    def price_text(price):
        text = f"{price:{price_format}}"
        return text.translate(str.maketrans(",.", ".,")) if separator == ";" else text

    header, *rows = rows_of(ORDERS)
    rows = [(day.strftime(date_format), price_text(price), late) for day, price, late in rows]
    return write_csv(path, [header, *rows], separator)


@pytest.mark.parametrize(
    "spelling",
    [("%Y-%m-%d", "", ","), ("%d.%m.%Y", "", ";"), ("%m/%d/%Y", ",.2f", ","), ("%d %b %Y", ",.2f", ";")],
    ids=str,
)
def test_spellings_of_dates_and_numbers_give_the_same_rules(tmp_path, spelling):
    model = sqlrules.learn(write_orders(tmp_path / "orders.csv", *spelling), target="late")
    assert rules_of(model) == rules_of(learn(ORDERS))
    assert set(spelled(model)[0][0].split(" and ")) == EXPECTED


def test_a_new_file_is_read_as_the_training_file_was(tmp_path):
    model = sqlrules.learn(write_orders(tmp_path / "orders.csv", "%d/%m/%Y", "", ";"), target="late")
    rows = [("placed", "price"), ("01/04/2024", "1.200"), ("04/01/2024", "1.200"), ("01/04/2024", "1,200")]
    assert predictions(model, write_csv(tmp_path / "new.csv", rows, ";")) == ["yes", "no", "no"]


def test_text_that_looks_like_numbers_in_a_new_file_stays_text(tmp_path):
    model = learn(table_of("code y", [("1.10", "a"), ("x", "b"), ("1.1", "b")] * 9))
    assert predictions(model, write_csv(tmp_path / "new.csv", [("code", "n"), ("1.10", 1), ("1.1", 2)])) == ["a", "b"]


def test_every_kind_of_source(tmp_path):
    relation = duckdb.from_arrow(ORDERS)
    relation.write_parquet(str(tmp_path / "orders.parquet"))
    ORDERS.to_pandas().to_excel(tmp_path / "orders.xlsx", index=False)
    with duckdb.connect(tmp_path / "shop.duckdb") as database:
        database.from_arrow(ORDERS).create("orders")
        database.execute(f"copy orders to '{tmp_path / 'orders.jsonl'}'")
    sources = [{"source": tmp_path / f"orders.{suffix}"} for suffix in ("parquet", "xlsx", "jsonl")]
    sources += [{"source": tmp_path / "shop.duckdb", "table": "orders"}, {"source": relation}]
    sources += [{"query": f"from '{tmp_path / 'orders.parquet'}'"}, {"source": ORDERS.to_pandas()}]
    expected = rules_of(learn(ORDERS))
    for source in sources:
        assert rules_of(sqlrules.learn(**source, target="late")) == expected, source


def test_columns_may_be_named_like_the_learners_own():
    names = ["label", "class", "place", "source", "amount", "content", "rule_position", "weight"]
    table = table_of(" ".join(names), [(*[n % 3] * 6, n, n > 20) for n in range(30)])
    assert learn(table, folds=2).run["facts"]["accuracy"] == 1


def test_rows_without_a_class_are_left_out(caplog):
    table = table_of("v y", [(1, "a"), (2, "b"), (3, None), (4, " ")] * 5)
    assert learn(table).run["rows"] == 10
    assert "Left out 10 rows without a value of y" in caplog.text


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ("i as x, i % 2 as outcome", "", "there is no column 'y'. The columns are: x, outcome"),
        ("i as x, 'same' as y", "", "every row has the same y"),
        ("i as x, i / 7 as y", "--exact", "looks like an amount"),
        ("i as x, i * 3 as y", "--exact", "looks like an amount"),
        ("i as x, 'note ' || i as y", "", "too many for classes"),
        ("i as x, null as y", "", "y is empty in every row"),
        ("i as x, 'nan'::double as y", "", "y is empty in every row"),
        ("i as x, [i] as y", "", "Classes are text, numbers or booleans"),
        ("i as x, i % 2 as y", "--where false", "no rows to learn from that meet --where"),
        ("i % 2 as y", "", "no column to learn y from"),
        ("i as x, i % 2 as y", "--positive 7", "has no class '7'. It has: 0, 1"),
        ("i as x, i % 2 as y", "--exact --max-rules 3", "--exact takes as many"),
        ("i as x, i % 2 as y", "--folds 2 --holdout 0.2", "only one of"),
        ("i as x, i % 2 as y", "--holdout 20", "between 0 and 1"),
        ("i as x, i % 2 as y", "--holdout 0.001", "leaves one side with none"),
        ("i as x, i % 2 as y", "--folds 500", "more than the table's 200 rows"),
    ],
)
def test_bad_input_gets_a_clear_answer(cli, tmp_path, columns, options, message):
    outcome = cli("learn", "--query", f"select {columns} from range(200) as rows(i)", "--target", "y", *options.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
    assert not list(tmp_path.iterdir())


def test_columns_that_never_vary_leave_the_default_rule(caplog):
    assert spelled(learn(table_of("x y", [(1, "a"), (1, "b"), (1, "b"), (1, "b")]), folds=2)) == [("true", "b")]
    assert "no column to learn from" in caplog.text


def test_a_file_with_only_a_header(cli, tmp_path):
    outcome = cli("learn", write_csv(tmp_path / "empty.csv", [("x", "y")]), "--target", "y")
    assert outcome.code == 2
    assert "no rows" in outcome.err


def test_thousands_are_read_as_in_the_training_file(tmp_path):
    model = sqlrules.learn(write_orders(tmp_path / "orders.csv", "%Y-%m-%d", ",.2f", ","), target="late")
    rows = [("placed", "price"), ("2024-04-01", "2,500")]
    assert predictions(model, write_csv(tmp_path / "new.csv", rows)) == ["yes"]


def test_a_new_column_with_only_marks_for_no_value_is_null(tmp_path):
    model = learn(table_of("income y", [(None, "unknown"), (1, "low"), (9, "high")] * 9))
    assert predictions(model, write_csv(tmp_path / "new.csv", [("income", "n"), ("NA", 1)])) == ["unknown"]


def test_a_column_that_no_rule_uses_cannot_stop_predict(tmp_path):
    model = learn(table_of("x y", [(1, "a"), (9, "b")] * 9))
    path = write_csv(tmp_path / "new.csv", [("x", "day", "price", "n"), (9, "01/02/2024", "1,234", 5)])
    assert sqlrules.predict(model, path).predictions.fetchall()[0][:5] == (9, "01/02/2024", "1,234", 5, "b")


def test_categorical_codes_keep_their_spelling(tmp_path):
    path = write_csv(tmp_path / "a.csv", [("code", "y"), *[("250.1", "a"), ("250.10", "b"), ("401.9", "b")] * 9])
    assert predictions(sqlrules.learn(path, target="y", categorical="code"), path) == ["a", "b", "b"] * 9


def test_classes_that_are_dates(tmp_path):
    path = write_csv(tmp_path / "a.csv", [("x", "y"), *[(1, "31/01/2024"), (9, "28/02/2024")] * 9])
    assert sqlrules.evaluate(sqlrules.learn(path, target="y"), path)["accuracy"] == 1


@pytest.mark.parametrize("categorical", [(), "until"])
@pytest.mark.parametrize("sql_type", ["date", "timestamp", "timestamptz"])
def test_infinite_dates_are_told_from_the_others(sql_type, categorical):
    cells = "unnest(['-infinity', '2024-01-01', '2024-02-01', 'infinity'])"
    table = duckdb.sql(f"select {cells}::{sql_type} as until, unnest(['a', 'b', 'b', 'c']) as y from range(3)")
    model = sqlrules.learn(table, target="y", exact=True, categorical=categorical)
    assert sqlrules.evaluate(model, table)["accuracy"] == 1


def test_categorical_numbers_with_gaps_are_numbers(tmp_path):
    path = write_csv(tmp_path / "a.csv", [("store", "y"), *[("1.0", "a"), ("2.0", "b"), ("3.0", "a"), ("NA", "b")] * 9])
    model = sqlrules.learn(path, target="y", categorical="store")
    assert predictions(model, table_of("store", [(1,), (2,), (3,), (None,)])) == ["a", "b", "a", "b"]


@pytest.mark.parametrize(
    ("learnt", "given"),
    [
        (("True", "False"), ("TRUE", "FALSE")),
        (("True", "False"), (True, False)),
        (("p ", "q "), ("p", "q")),
        (("p", "q"), ("p ", "q ")),
        (("09:00:00", "10:00:00"), (datetime.time(9), datetime.time(10))),
    ],
)
def test_categories_as_another_format_spells_them(learnt, given):
    model = learn(table_of("x y", list(zip(learnt, "ab", strict=True)) * 9))
    assert predictions(model, table_of("x", [(value,) for value in given])) == ["a", "b"]


def test_two_spellings_that_are_both_there_stay_apart():
    table = table_of("x y", [("7", "a"), ("7.0", "b"), ("q", "b")] * 9)
    assert predictions(learn(table), table) == ["a", "b", "b"] * 9

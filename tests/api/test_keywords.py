"""Errors raised to Python name keywords, and leave users' own text alone."""

import pytest

import sqlrules
from sqlrules.keywords import in_keywords
from tests.reading import TEN, TEN_LINES, csv_text, write

mine = sqlrules.mine


def error_of(function, *arguments, **keywords):
    with pytest.raises(sqlrules.Error) as raised:
        function(*arguments, **keywords)
    return str(raised.value)


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("Try --max-size 2, --top 10,000 or --min-support 1.5%.", "Try max_size=2, top=10_000 or min_support='1.5%'."),
        ("Give --keep-returns, or --shape lines.", "Give keep_returns=True, or shape='lines'."),
        ("--item goes with --shape long or list, not flags.", "`item` goes with shape='long' or 'list', not flags."),
        ("--with 'Cofee' isn't in the source's --item column.", "with_='Cofee' isn't in the source's `item` column."),
        ("Name it, as in --encoding cp1252.", "Name it, as in encoding='cp1252'."),
        ("Use --out FOLDER/. Give a SOURCE.", "Use out='FOLDER/'. Give a `source`."),
        ("--min-count: too low.", "min_count: too low."),
    ],
)
def test_flags_become_keywords(message, reworded):
    assert in_keywords(message) == reworded


@pytest.mark.parametrize(
    "message",
    ["--no-such --topper", "a--top /--top --top.csv --top/a", "'a --top 5' \"it's --top\"", "LINE 1: select 1 --top 5"],
)
def test_what_only_looks_like_an_option_stays(message):
    assert in_keywords(message) == message


def test_users_paths_columns_and_items_stay(tmp_path):
    assert "my --top 5 SOURCE" in error_of(mine, tmp_path / "my --top 5 SOURCE")
    path = write(tmp_path / "a.csv", csv_text(["order", "item", "--top", "SOURCE"], [(1, "a", 2, 3), (1, "b", 2, 3)]))
    assert error_of(mine, path, item="sku").endswith("The columns are: order, item, --top, SOURCE.")
    assert error_of(mine, TEN, with_="a --top").startswith("with_='a --top' is in no basket.")


def test_a_suggested_command_is_a_call_that_runs(tmp_path):
    path = write(tmp_path / "it's.csv", csv_text(["bon", "the ware"], TEN_LINES))
    call = error_of(mine, path, min_count=2, keep_case=True, without="rice").splitlines()[2].strip()
    assert call.startswith(f"sqlrules.mine({str(path)!r}, basket=['bon'], item='the ware', ")
    assert eval(call).run["baskets"] == 10


def test_saving_and_loading_name_keywords_too(tmp_path):
    assert error_of(mine(TEN).save, tmp_path / "a.csv").startswith("`out` must end in .duckdb")
    mine(TEN).save(tmp_path / "a.duckdb", schema="shop")
    assert "Give `schema` with one of: shop" in error_of(sqlrules.load, tmp_path / "a.duckdb")


def test_a_suggested_call_holds_no_password():
    query = "select 1 as a, 2 as b where 'postgres://ann:hunter2@db/shop' <> ''"
    message = error_of(mine, query=query)
    assert ("sqlrules.mine(basket=" in message, "hunter2" in message) == (True, False)

"""Users' text stays text in a terminal, a spreadsheet, JSON and a notebook."""

import csv
import io
import json
import math
import unicodedata

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlrules.display import COUNT, Column, Grid, Summary
from sqlrules.text import to_json


def grid_of(*cells):
    return Grid([Column("item"), Column("count", COUNT)], [(cell, -1000) for cell in cells], title="Items")


def test_text_goes_left_and_numbers_right_whatever_the_script():
    assert grid_of("tea", "緑茶", "cafe\u0301").text().splitlines() == [
        "Items",
        "  item   count",
        "  tea   -1,000",
        "  緑茶  -1,000",
        "  cafe\u0301  -1,000",
    ]


@settings(derandomize=True, max_examples=100)
@given(st.text(st.characters(max_codepoint=0xA0) | st.sampled_from("\u202e\u2028")))
def test_no_control_character_reaches_the_terminal(text):
    grid = grid_of(text)
    for shown, lines in ((repr(Summary(f"a{text}", grid)), 5), (grid.csv(), 2), (grid.json(), 1)):
        assert shown.count("\n") == lines - 1
        assert not [char for char in shown if unicodedata.category(char) in ("Cc", "Cf", "Zl") and char != "\n"]
    assert json.loads(grid.json())[0]["item"] == text


@pytest.mark.parametrize(
    ("item", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @sum", "' @sum"),
        (["-2", "b"], "'-2 + b"),
        ("a;=1+1", "a;'=1+1"),
        ('low-fat, "fresh"', 'low-fat, "fresh"'),
    ],
)
def test_a_spreadsheet_runs_no_item(item, cell):
    assert list(csv.reader(io.StringIO(grid_of(item).csv()))) == [["item", "count"], [cell, "-1000"]]


def test_a_terminal_gets_no_markup_and_no_line_is_cut():
    item = "[bold]:smile:[/] 緑 " * 40
    assert grid_of(item).text().splitlines()[2] == f"  {item}  -1,000"


def test_a_notebook_gets_no_markup():
    assert "<script" not in Summary("<script>", grid_of("<script>"))._repr_html_()


def test_json_is_strict_and_holds_no_data_of_a_frame():
    written = to_json({"conviction": [math.inf], "catalog": duckdb.connect().sql("select 'secret'")})
    assert json.loads(written) == {"conviction": ["Infinity"], "catalog": "<DuckDBPyRelation>"}

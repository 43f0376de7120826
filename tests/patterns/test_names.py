"""A name in an option finds the same items in `mine`, `show` and `report`."""

import json

import pyarrow as pa
import pytest

import sqlrules
from tests.patterns import oracle

SHELF = ["plum jam", "Fig Jam", "jam*", "jam tart", "café au lait", "Straße", "50%", "500", "a_b", "axb", "010", "1e1"]


def mined_with(mine, baskets, name, **options):
    return {
        row["items"][0]
        for row in oracle.records(mine(baskets, min_count=1, with_=name, **options).itemsets)
        if row["size"] == 1
    }


def shown_with(result, name):
    return {item for row in json.loads(sqlrules.show(result, with_=name, format="json")) for item in row["antecedent"]}


@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("*jam", {"plum jam", "Fig Jam"}),
        ("jam*", {"jam*"}),
        ("j*m*", {"jam*", "jam tart"}),
        (" cafe\u0301\u00a0au lait\u00a0", {"café au lait"}),
        ("FIG jam", {"Fig Jam"}),
        ("STRAßE", {"Straße"}),
        ("*0%", {"50%"}),
        ("a_*", {"a_b"}),
        ("010", {"010"}),
        ("500.0", {"500"}),
    ],
)
def test_text(mine, name, items):
    baskets = [[item, "tea"] for item in SHELF]
    assert mined_with(mine, baskets, name) == items
    assert shown_with(mine(baskets, min_count=1), name) - {"tea"} == items


@pytest.mark.parametrize(
    ("items", "name", "item"),
    [([1.0, 2.5], 1, 1.0), ([1, 10], "1.0", 1), ([2**60, 2**60 + 1], f"+{2**60}", 2**60), ([1.5, 2.0], "1.50", 1.5)],
)
def test_a_number_however_it_is_typed(mine, items, name, item):
    assert mined_with(mine, [items], name) == {item}


def test_labels_scores_and_reports(mine, saved, tmp_path):
    table = pa.table({"basket_id": [1, 1, 2, 2], "item": [1, 2, 3, 4], "name": ["Plum Jam", "Tea", "Scone", "Cream"]})
    assert mined_with(mine, table, "*jam", label="name") == {1}
    result = mine(table, min_count=1, label="name")
    assert shown_with(result, "plum jam") == shown_with(sqlrules.score(result, saved(table)), "*JAM") == {1, 2}
    assert shown_with(result, "honey") == set()
    sqlrules.report(result, with_="*jam", out=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert '"Plum Jam"' in page
    assert '"Scone"' not in page


def test_a_pattern_may_overlap_without(mine):
    assert mined_with(mine, [["plum jam", "fig jam"]], "*jam", without="fig*") == {"plum jam"}
    with pytest.raises(sqlrules.OptionError, match="both with_ and `without`"):
        mine([["plum jam", "tea"]], with_="PLUM jam", without="*jam")


def test_a_column_stands_for_its_values():
    table = pa.table({"age": ["young", "young", "old", "old"], "Responded": ["yes", "yes", "no", "no"]})
    rules = oracle.rules_in(sqlrules.mine(table, shape="table", consequent="responded").rules)
    assert {(*left, *right) for left, right in rules} == {("age=young", "Responded=yes"), ("age=old", "Responded=no")}
    assert len(shown_with(sqlrules.mine(table, shape="table"), "age")) == 4

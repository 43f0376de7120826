"""The textbook examples, and the cases that other tools get wrong."""

import math
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pytest

import sqlrules
from tests.patterns.oracle import itemsets_in, records, rule, rule_key, rules_in, sets

TEN_BASKETS = (
    "coffee bread butter, milk beer bread butter, coffee bread butter, milk coffee bread butter, "
    "beer, butter, bread, beans, rice beans, rice"
)


def words(text):
    return [basket.split() for basket in text.split(", ")]


def named(itemsets):
    return {"+".join(sorted(itemset)): count for itemset, count in itemsets.items()}


def details(result, antecedent, consequent):
    return next(row for row in records(result.rule_details) if rule_key(row) == rule(antecedent, consequent))


def test_ten_baskets(mine):
    result = mine(words(TEN_BASKETS), min_support=0.3, min_confidence=0.8)
    assert named(itemsets_in(result.itemsets)) == {
        **{"coffee": 3, "bread": 5, "butter": 5, "bread+butter": 4},
        **{"bread+coffee": 3, "butter+coffee": 3, "bread+butter+coffee": 3},
    }
    assert {row["rule"]: row["confidence"] for row in records(result.rule_details)} == {
        "bread → butter": 0.8,
        "butter → bread": 0.8,
        "coffee → bread": 1,
        "coffee → butter": 1,
        "coffee → bread + butter": 1,
        "bread + coffee → butter": 1,
        "butter + coffee → bread": 1,
    }
    assert mine(words(TEN_BASKETS), min_support=0.3, min_confidence=0.6).run["rules"] == 12


def test_monotonicity(mine):
    baskets = (
        "beer nappies, beer mustard nappies, sausages mustard, beer sausages mustard, beer sausages mustard nappies"
    )
    found = named(itemsets_in(mine(words(baskets), min_support=0.5).itemsets))
    assert set(found) == {"beer", "nappies", "mustard", "sausages", "beer+nappies", "beer+mustard", "mustard+sausages"}


@pytest.mark.parametrize(
    ("baskets", "support", "expected"),
    [
        ("ab*7 c*93", 0.07, sets(a=7, b=7, ab=7, c=93)),
        ("ab*7 c*93", "7%", sets(a=7, b=7, ab=7, c=93)),
        ("ab*7 c*93", "0.070000000000000001", sets(c=93)),
        ("ab*5 c", 5 / 6, sets(a=5, b=5, ab=5)),
        ("aab ab ac c", 0.5, sets(a=3, b=2, c=2, ab=2)),
        ("ab*3 a", 0.5, sets(a=4, b=3, ab=3)),
        ("aaaa b b", 0.5, sets(b=2)),
    ],
)
def test_support_is_exact(mine, baskets, support, expected):
    assert itemsets_in(mine(baskets, min_support=support).itemsets) == expected


def test_confidence_and_lift_are_exact(mine):
    assert rule("a", "b") in rules_in(mine("ab*3 a c", min_support=0.2, min_confidence=0.75).rules)
    assert rule("a", "b") not in rules_in(mine("ab*3 a c", min_count=1, min_confidence="0.750000000000000001").rules)
    assert mine("ab*3 a b*2 c*4", min_count=1, min_lift=1.5).run["rules"] == 2
    assert mine("ab*3 a b*2 c*4", min_count=1, min_lift="1.500000000000000001").run["rules"] == 0


def test_consequents_of_any_size(mine):
    assert mine("abc*3 a b c", min_support=0.5, min_confidence=0.75).run["rules"] == 12
    assert mine("abc*3 a b c", min_support=0.5, min_confidence=0.75, max_consequent=1).run["rules"] == 9


def test_support_is_that_of_both_sides(mine):
    assert mine("ab*2 a*3 c*5", min_support=0.3, min_confidence=0.4).run["rules"] == 0


def test_nulls(mine, caplog):
    table = pa.table({"basket_id": [1, 1, 2, 2, 3, 4, None], "item": ["a", "b", "a", None, None, "b", "a"]})
    result = mine(table, min_count=1)
    assert itemsets_in(result.itemsets) == sets(a=2, b=2, ab=1)
    assert (result.run["baskets"], result.run["lines_left_out"]) == (4, 1)
    assert "Left out 1 line with no basket_id" in caplog.text


def test_text_is_trimmed(mine):
    result = mine([[" a", "a ", "007"], ["a", "7", "A"], ["", "  "]], min_count=1, max_size=1, keep_case=True)
    assert named(itemsets_in(result.itemsets)) == {"a": 2, "A": 1, "007": 1, "7": 1}
    assert result.run["baskets"] == 3


@pytest.mark.parametrize(
    "items",
    [(9, 10), (-1.5, 2.25), (date(2023, 12, 31), date(2024, 1, 1)), (Decimal("1.10"), Decimal("2.00")), (False, True)],
)
def test_items_keep_their_type_and_its_order(mine, items):
    result = mine([items[::-1], items], min_count=2)
    assert [row["items"] for row in records(result.itemsets) if row["size"] == 2] == [list(items)]
    assert "→" in repr(result)


def test_nothing_frequent_gives_whole_empty_tables_and_a_hint(mine):
    empty, full = mine("a b c", min_support=0.9), mine("ab", min_count=1)
    for name in ("items", "itemsets", "rules", "rule_details"):
        assert getattr(empty, name).fetchall() == []
        assert empty.engine.columns(empty.tables[name]) == full.engine.columns(full.tables[name])
    assert "top support is 1/3" in repr(empty)
    with pytest.raises(sqlrules.EmptyResultError):
        mine("a b c", min_support=0.9, fail_if_empty=True)


def test_no_baskets(mine):
    result = mine(pa.table({"basket_id": pa.array([], pa.int64()), "item": pa.array([], pa.string())}))
    assert (result.run["baskets"], result.run["itemsets"], result.run["rules"]) == (0, 0, 0)
    assert "no baskets" in repr(result)


def test_measures(mine):
    expected = {
        **{"support": 0.3, "confidence": 0.75, "lift": 1.5, "leverage": 0.1, "conviction": 2, "jaccard": 0.5},
        **{"cosine": 0.67082, "kulczynski": 0.675, "certainty": 0.5, "zhang": 5 / 9, "odds_ratio": 6},
        **{"phi": 0.40825, "chi_squared": 5 / 3},
    }
    row = details(mine("ab*3 a b*2 c*4", min_count=1), "a", "b")
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-5)


def test_undefined_measures_are_null_and_never_nan(mine):
    assert details(mine("ab*2 b c", min_count=1), "a", "b")["conviction"] == math.inf
    row = details(mine("ab*2 b*2", min_count=1), "a", "b")
    assert [row[name] for name in ("conviction", "certainty", "odds_ratio", "phi", "chi_squared")] == [None] * 5


def test_rule_id_depends_on_the_items_alone(mine):
    first, second = mine("ab*2 c", min_count=1), mine("xab xy*5", min_count=1)
    assert details(first, "a", "b")["rule_id"] == details(second, "a", "b")["rule_id"]
    tricky = mine([["a", "b", "a,b", 'a","b', "c"]], min_count=1)
    assert len({row["rule_id"] for row in records(tricky.rule_details)}) == tricky.run["rules"]


def test_many_disjoint_pairs(mine):
    keys = range(200_000)
    table = pa.table({"basket_id": [key // 2 for key in keys], "item": [key // 4 * 2 + key % 2 for key in keys]})
    assert mine(table, min_count=2).run["itemsets"] == 150_000

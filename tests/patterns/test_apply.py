"""`score` and `recommend` against brute force."""

import random
from datetime import date, datetime

import pyarrow as pa
import pytest

import sqlrules
from tests.patterns import oracle
from tests.patterns.oracle import records, rule, rule_key, rules_in


def holders(baskets, items):
    return sum(items <= set(basket) for basket in baskets)


def with_segments(segments):
    tables = {name: oracle.lines(baskets) for name, baskets in segments.items()}
    return pa.concat_tables(
        table.append_column("part", pa.array([name] * len(table))) for name, table in tables.items()
    )


def best_offers(rules, basket, limit):
    fired = [row for row in rules if set(row["antecedent"]) <= set(basket)]
    offers = sorted((-row["confidence"], -row["lift"], item) for row in fired for item in row["consequent"])
    best = {}
    for confidence, lift, item in offers:
        if item not in basket:
            best.setdefault(item, (item, -confidence, -lift))
    return list(best.values())[:limit]


@pytest.mark.parametrize(("seed", "items"), [(0, 6), (1, 12), (2, 150)])
def test_score_recounts_every_rule_in_every_segment(mine, saved, engine_options, seed, items):
    result = mine(oracle.random_baskets(seed, items, count=300, longest=7), min_count=2, max_size=4)
    parts = {
        name: oracle.random_baskets(seed + size, items + 2, size, longest=9) for name, size in (("x", 200), ("y", 3))
    }
    scores = sqlrules.score(result, saved(with_segments(parts)), by="part", **engine_options)
    for name, baskets in parts.items():
        assert rules_in(scores.rule_scores.filter(f"segment = '{name}'")) == {
            (left, right): (holders(baskets, left | right), holders(baskets, left), holders(baskets, right))
            for left, right in rules_in(result.rules)
        }


def test_scores_on_the_mined_baskets_are_the_rules(mine, saved, engine_options):
    rng = random.Random(1)
    baskets = [rng.sample(range(140), 12) for _ in range(300)]
    result = mine(baskets, min_count=3)
    scores = sqlrules.score(result, saved(baskets), **engine_options)
    assert sorted(scores.rule_scores.fetchall()) == sorted(result.rules.fetchall())


def test_score_shows_what_changed(mine, saved, engine_options):
    table = with_segments({1: oracle.parse("ab*3 c"), 2: oracle.parse("ab a*2 c"), 3: oracle.parse("c")})
    scores = sqlrules.score(mine(table, by="part", min_support=0.5), saved(table), by="part", **engine_options)
    found = {
        row["segment"]: row["confidence"] for row in records(scores.rule_scores) if rule_key(row) == rule("a", "b")
    }
    assert found == {1: 1, 2: 1 / 3, 3: None}
    assert "Counted 2 rules on 9 baskets." in repr(scores)


@pytest.mark.parametrize(("seed", "items"), [(0, 8), (1, 120)])
def test_recommend(mine, saved, engine_options, seed, items):
    result = mine(oracle.random_baskets(seed, items, count=400, longest=7), min_count=2, max_size=4)
    baskets, rules = oracle.random_baskets(seed + 9, items + 2, count=60), records(result.rules)
    found = records(sqlrules.recommend(result, saved(baskets), limit=3, no_fill=True, **engine_options).recommendations)
    for key, basket in enumerate(baskets):
        rows = sorted((row for row in found if row["basket_id"] == key), key=lambda row: row["rank"])
        assert [(row["item"], row["confidence"], row["lift"]) for row in rows] == best_offers(rules, basket, 3)
        assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
        assert all(set(row["antecedent"]) <= set(basket) for row in rows)


def test_an_item_is_offered_once_and_never_when_held(mine, engine_options):
    made = sqlrules.recommend(mine("abc*2 ac bc", min_count=2), items=["a", "b"], **engine_options)
    assert [row["item"] for row in records(made.recommendations)] == ["c"]
    assert "Made 1 recommendation for 1 basket." in repr(made)


def test_scores_and_recommendations_are_worded_with_the_rules_labels(mine, saved):
    result = mine(pa.table({"basket_id": [1, 1, 2, 2], "item": [7, 8, 7, 8], "name": ["tea", "cup"] * 2}), label="name")
    assert "cup → tea" in repr(sqlrules.score(result, saved([[7, 8], [7]])))
    assert repr(sqlrules.recommend(result, items="tea")).split()[-4:] == ["cup", "100.0%", "1.00", "tea"]
    assert "tea → cup" in sqlrules.show(result, format="csv", limit=2)


def test_a_number_is_the_same_item_in_any_type(mine, saved):
    result, floats = mine([[7, 10], [7, 10]]), saved([[7.0, 10.0], [7.0]])
    assert rules_in(sqlrules.score(result, floats).rule_scores)[rule([7], [10])] == (1, 2, 1)
    assert [row[:3] for row in sqlrules.recommend(result, floats).recommendations.fetchall()] == [(1, 1, 10)]


def test_rules_of_a_segment_serve_its_own_baskets(mine, saved, engine_options):
    result = mine(with_segments({"x": oracle.parse("ab*2"), "y": oracle.parse("ac*2")}), by="part")
    carts = saved(with_segments({"x": [["a"]], "y": [["a"]], "z": [["a"]]}))
    made = sqlrules.recommend(result, carts, no_fill=True, **engine_options)
    assert {row["segment"]: row["item"] for row in records(made.recommendations)} == {"x": "b", "y": "c"}
    made = sqlrules.recommend(result, items="a", segment="y", no_fill=True, **engine_options)
    assert [row["item"] for row in records(made.recommendations)] == ["c"]
    with pytest.raises(sqlrules.OptionError, match="`segment` as one of: x, y"):
        sqlrules.recommend(result, items="a", **engine_options)


def offered(*arguments, **options):
    return [row["item"] for row in records(sqlrules.recommend(*arguments, no_fill=True, **options).recommendations)]


def test_a_number_is_the_same_segment_or_given_item_in_any_type(mine, saved, caplog):
    result = mine(with_segments({1.0: [[7.0, 8.0]] * 2}), by="part")
    assert offered(result, saved(with_segments({1: [[7]], 2: [[7]]}))) == [8]
    assert "only best sellers can serve them: 2." in caplog.text
    assert offered(result, items="7.0", segment="1.0") == offered(result, items=7, segment=1) == [8]
    assert "not a frequent item" not in caplog.text


def test_given_items_bring_their_parents(mine, saved, engine_options):
    catalog = saved(pa.table({"item": ["milk", "cheese", "bread"], "aisle": ["dairy", "dairy", "bakery"]}))
    result = mine([["milk", "bread"]] * 3 + [["cheese"]], catalog=catalog, parent="aisle", min_count=2)
    assert sorted(offered(result, items="cheese", **engine_options)) == ["bakery", "bread"]
    assert offered(result, items=["milk", "bread"], **engine_options) == []


def test_a_key_named_like_a_column_of_the_offers():
    result = sqlrules.mine(pa.table({"rank": [1, 1, 2, 2], "item": list("abab")}))
    made = sqlrules.recommend(result, pa.table({"rank": [9], "item": ["a"]})).recommendations
    assert made.select("source_rank, rank, item").fetchall() == [(9, 1, "b")]


def test_new_lists_are_split_as_the_mined_ones_were():
    result = sqlrules.mine(pa.table({"items": ["salt, sea|tea"] * 2}), shape="list")
    assert offered(result, pa.table({"items": ["salt, sea"]})) == ["tea"]
    result = sqlrules.mine(pa.table({"items": ["a,b"] * 2}), shape="list")
    assert offered(result, pa.table({"items": ["a|c"]})) == ["b"]


def test_new_records_may_spell_booleans_and_missing_numbers_as_text(tmp_path):
    rows = {"member": [True, False] * 4, "kind": ["a", "b"] * 4, "age": range(8)}
    result = sqlrules.mine(pa.table(rows), shape="table", min_count=4)
    (tmp_path / "new.csv").write_text("member,kind,age\nTrue,a,NA\nFALSE,a,NA\n")
    scores = rules_in(sqlrules.score(result, tmp_path / "new.csv", skip=0).rule_scores)
    assert scores[rule(["kind=a"], ["member=true"])] == (1, 2, 1)


@pytest.mark.parametrize(
    ("mined", "given"),
    [("True", True), (True, "TRUE"), (1, "1.0"), ("1.0", 1), (datetime(2024, 1, 5), date(2024, 1, 5))],
)
def test_items_and_segments_as_another_format_spells_them(mined, given):
    def records_of(value):
        return pa.table({"x": [value] * 2, "y": ["a"] * 2})

    result = sqlrules.mine(records_of(mined), shape="table")
    assert sqlrules.score(result, records_of(given)).rule_scores.select("count").fetchall() == [(2,), (2,)]
    result = sqlrules.mine(with_segments({mined: [["a", "b"]] * 2}), by="part")
    assert offered(result, with_segments({given: [["a"]]})) == ["b"]


def test_two_spellings_that_are_both_there_stay_apart(mine, saved):
    baskets = [["7", "a"]] * 2 + [["7.0", "a"]]
    result = mine(baskets, min_count=2)
    assert rules_in(sqlrules.score(result, saved(baskets)).rule_scores) == rules_in(result.rules)

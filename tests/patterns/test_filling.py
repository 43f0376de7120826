"""`recommend` fills lists, takes exclusions, and gives one basket what it gives many."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import sqlrules
from tests.patterns import oracle
from tests.patterns.offers_oracle import cart_scores, expected_offers, rows_of
from tests.patterns.test_apply import best_offers, with_segments

SOLD = oracle.random_baskets(3, 90, count=500, longest=7)
CARTS = [*oracle.random_baskets(4, 95, count=25, longest=8), ["unknown"], []]


def lists_in(result, count=None):
    rows = sorted(map(tuple, rows_of(result.recommendations, "basket_id, rank, item, confidence, lift, antecedent")))
    return [[row[2:] for row in rows if row[0] == key] for key in range(count or len(CARTS))]


def items_for(result, items, **options):
    return [item for (item,) in sqlrules.recommend(result, items=items, **options).recommendations["item"].fetchall()]


def test_best_sellers_fill_what_rules_leave(mine, saved, engine_options):
    result = mine(SOLD, min_count=8, min_confidence=0.3)
    sellers = sorted(oracle.records(result.items), key=lambda row: (-row["count"], row["item"]))
    rules = [rule for rule in oracle.records(result.rules) if "i1" not in rule["consequent"]]
    found = lists_in(sqlrules.recommend(result, saved(CARTS), limit=6, without="i1", **engine_options))
    for cart, rows in zip(CARTS, found, strict=True):
        by_rule = best_offers(rules, cart, 6)
        taken = {"i1", *cart, *(item for item, *_ in by_rule)}
        fill = [(row["item"], row["support"], 1, []) for row in sellers if row["item"] not in taken]
        assert [row[:3] for row in rows[: len(by_rule)]] == by_rule
        assert rows[len(by_rule) :] == fill[: 6 - len(by_rule)]
    assert {len(rows) for rows in found} == {6}
    assert {bool(row[-1]) for rows in found for row in rows} == {True, False}


def test_a_cart_sums_the_votes_of_its_items(saved, engine_options):
    result, offers = sqlrules.offers(saved(SOLD), limit=6, **engine_options), expected_offers(SOLD, limit=6)
    found = lists_in(sqlrules.recommend(result, saved(CARTS), limit=4, **engine_options))
    for cart, rows in zip(CARTS, found, strict=True):
        scores = cart_scores(offers, cart)
        best = sorted(scores.values(), reverse=True)[:4]
        assert [scores[item] for item, *_ in rows[: len(best)]] == pytest.approx(best)
        assert len({item for item, *_ in rows} - set(cart)) == 4


def test_one_item_gets_its_own_list():
    result = sqlrules.offers(SOLD)
    for item, offers in list(expected_offers(SOLD).items())[::9]:
        assert items_for(result, item, limit=10) == [offer for offer, *_ in offers]


@pytest.mark.parametrize("command", [sqlrules.mine, sqlrules.offers])
@pytest.mark.parametrize("options", [{}, {"no_fill": True}, {"min_lift": 1.2, "without": "i1*"}, {"exclude": ["i0"]}])
@pytest.mark.sampled(3)
def test_one_basket_gets_what_it_would_among_many(command, options):
    result = command(SOLD)
    among_many = lists_in(sqlrules.recommend(result, oracle.lines(CARTS), **options))
    for cart, rows in zip(CARTS, among_many, strict=True):
        if cart:
            alone = sqlrules.recommend(result, items=cart, **options).recommendations
            assert alone.select("item, confidence, lift, antecedent").fetchall() == rows
    rows = [row for rows in among_many for row in rows]
    assert min(lift for _, _, lift, _ in rows) >= options.get("min_lift", 0)
    assert any(not antecedent for *_, antecedent in rows) == ("no_fill" not in options and "min_lift" not in options)
    assert any(item == "i0" for item, *_ in rows) != ("exclude" in options) or "min_lift" in options


@pytest.mark.parametrize("command", [sqlrules.mine, sqlrules.offers])
def test_a_segment_falls_back_on_the_best_sellers_of_all(command):
    result = command(with_segments({"x": oracle.parse("ab*2"), "y": oracle.parse("ac*3 cd*2")}), by="part")
    made = sqlrules.recommend(result, with_segments({"x": [["a"]], "z": [["a"]]}), limit=2).recommendations
    assert made.select("segment, item, confidence").order("segment, 2").fetchall() == [
        *[("x", "b", 1), ("x", "c", 5 / 7)],
        *[("z", "b", 2 / 7), ("z", "c", 5 / 7)],
    ]
    assert items_for(result, "a", segment="x", limit=2) == ["b", "c"]


@pytest.mark.parametrize("out", ["made.duckdb", "made/"])
def test_threads_share_a_loaded_result_and_their_answers_outlast_it(tmp_path, out):
    sqlrules.offers(SOLD, out=f"{tmp_path}/{out}")
    carts = list(filter(None, CARTS))
    with sqlrules.load(tmp_path / out) as result, ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda cart: sqlrules.recommend(result, items=cart), carts))
    for cart, answer in list(zip(carts, answers, strict=True))[::6]:
        expected = sqlrules.recommend(tmp_path / out, items=cart).recommendations.fetchall()
        assert answer.recommendations.fetchall() == expected
    answers[0].save(tmp_path / "answer.duckdb")
    assert sqlrules.load(tmp_path / "answer.duckdb").recommendations.fetchall() == answers[0].recommendations.fetchall()
    with pytest.raises(sqlrules.EngineError, match="closed"):
        sqlrules.recommend(result, items="i1")

"""Hit rates on later baskets, against brute force, with nothing of those baskets in the rules."""

from datetime import date
from hashlib import md5

import pyarrow as pa
import pytest
from scipy.stats import binomtest

import sqlrules
from tests.patterns import oracle
from tests.patterns.test_against_oracle import evenly_spread
from tests.patterns.test_filling import lists_in
from tests.patterns.test_offers import dated


def digest(text):
    return md5(str(text).encode()).hexdigest()


def trials(baskets):
    """For each task, the shown and the hidden items of each basket."""
    sets = {key: set(basket) for key, basket in enumerate(baskets) if len(set(basket)) > 1}
    picked = {key: {min(sets[key], key=lambda item: digest(digest(key) + str(item)))} for key in sets}
    cart = [(sets[key] - picked[key], picked[key]) for key in sets]
    return {"cart": cart, "page": [(hidden, shown) for shown, hidden in cart]}


@pytest.mark.parametrize("command", [sqlrules.mine, sqlrules.offers])
def test_every_figure_equals_a_recount(command):
    baskets = evenly_spread(0, 80)
    earlier, later = baskets[::2], baskets[1::2]
    result = command(earlier)
    scores = sqlrules.evaluate(result, oracle.lines(later), limit=3)
    sellers = [item for (item,) in result.items.order("count desc, item")["item"].fetchall()]
    for task, cases in trials(later).items():
        made = sqlrules.recommend(result, oracle.lines([shown for shown, _ in cases]), limit=3)
        by_rules = [{item for item, *_ in rows} for rows in lists_in(made, len(cases))]
        by_sellers = [set([item for item in sellers if item not in shown][:3]) for shown, _ in cases]
        for measures, offers in ((scores[task], by_rules), (scores[task]["best_sellers"], by_sellers)):
            right = [len(offered & hidden) for offered, (_, hidden) in zip(offers, cases, strict=True)]
            hits = sum(map(bool, right))
            assert measures["hit_rate"] == hits / len(cases) > 0
            interval = binomtest(hits, len(cases)).proportion_ci(method="wilson")
            assert (measures["low"], measures["high"]) == pytest.approx(interval)
            assert measures["precision"] == sum(right) / (3 * len(cases))
            assert measures["coverage"] == len(set().union(*offers)) / len(sellers)
        assert scores.baskets == len(cases)


@pytest.mark.parametrize("holdout", [0.25, "10d"])
def test_a_holdout_is_the_test_of_offers_from_the_earlier_baskets(saved, engine_options, holdout):
    table = dated(evenly_spread(1, 80)[::-1])
    tested = sqlrules.offers(saved(table), holdout=holdout, limit=3, **engine_options)
    earlier = sqlrules.offers(table, where="sold_on < date '2024-01-31'", limit=3)
    scores = sqlrules.evaluate(earlier, table, where="sold_on >= date '2024-01-31'", limit=3).as_json()
    assert tested.run["facts"]["test"] == scores | {"which": " from 2024-01-31 on", "earlier_baskets": 300}
    assert tested.run["baskets"] == 400


def test_pairs_that_start_in_the_test_period_are_never_hit():
    earlier = [["a", "b"]] * 30 + [[item] for item in "wxyz"]
    result = sqlrules.offers(dated(earlier + [["w", "x"], ["y", "z"]] * 17, per_day=1), holdout=0.5, limit=1)
    test = result.run["facts"]["test"]
    assert (test["baskets"], test["page"]["hit_rate"], test["cart"]["hit_rate"]) == (34, 0, 0)
    assert "The offers do not clearly beat the best sellers" in repr(result)
    assert result.offers.filter("item = 'w'")["offer"].fetchall() == [("x",)]


def test_a_basket_that_spans_the_cut_gives_only_its_earlier_lines():
    lines = [(key, item, date(2024, 1, 1)) for key in range(20) for item in ("a", "b", f"p{key % 2}")[2 * (key < 9) :]]
    lines += [(key, "q", date(2024, 3, 1)) for key in range(9)]
    lines += [(key, item, date(2024, 3, 1)) for key in range(50, 60) for item in ("p0", "q")]
    table = pa.table(list(zip(*lines, strict=True)), names=["customer", "item", "day"])
    test = sqlrules.offers(table, basket="customer", holdout="7d", limit=1).run["facts"]["test"]
    assert (test["baskets"], test["earlier_baskets"], test["page"]["hit_rate"]) == (10, 20, 0)


def test_the_verdict_is_plain():
    result = sqlrules.mine(oracle.parse("ab*20 cd*20 e*50 f*45"))
    assert "The rules beat the best sellers on a product's page, and in a cart." in repr(
        sqlrules.evaluate(result, oracle.parse("ab*20"), limit=1)
    )
    scores = sqlrules.evaluate(result, oracle.parse("ae*60"), limit=1)
    assert scores.page["verdict"] == scores.cart["verdict"] == "worse"
    assert "The rules lose to the best sellers" in repr(scores)


def test_what_is_no_product_is_in_no_trial():
    baskets = oracle.parse("abp*9 cp*9")
    assert sqlrules.evaluate(sqlrules.offers(baskets, without="p"), baskets).baskets == 9
    assert sqlrules.offers(baskets * 2, without="p", holdout=0.5).run["facts"]["test"]["baskets"] == 9


def test_a_hidden_items_parent_is_hidden_too():
    table = oracle.lines(oracle.parse("ab*9 c*20"))
    table = table.append_column("aisle", [[item.upper() + " aisle" for item in table["item"].to_pylist()]])
    assert sqlrules.evaluate(sqlrules.mine(table, parent="aisle"), table).baskets == 9


def test_the_training_source_is_called_out(cli, saved):
    source = saved("ab*9")
    cli("offers", source, "--out", "made/")
    assert "these figures flatter them" in cli("evaluate", "made/", source).err
    assert "--target does not apply" in cli("evaluate", "made/", source, "--target", "item").err
    assert "No basket to test on has two items" in cli("evaluate", "made/", saved("a b")).err


def test_a_holdout_needs_earlier_baskets():
    with pytest.raises(sqlrules.InputError, match="leaves no earlier basket"):
        sqlrules.offers(dated(oracle.parse("ab*9")), holdout=0.2)


def test_online_retail(public_data):
    source = public_data / "baskets" / "online_retail.parquet"
    test = sqlrules.offers(source, max_basket_size=100, holdout="30d").run["facts"]["test"]
    assert test["page"]["hit_rate"] > 0.64 > 0.55 > test["page"]["best_sellers"]["hit_rate"]
    assert test["cart"]["hit_rate"] > 0.30 > 0.08 > test["cart"]["best_sellers"]["hit_rate"]

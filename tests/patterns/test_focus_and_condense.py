"""Constraints, condensed results, segments, groups and values, alone and together, against brute force."""

import random
from collections import Counter
from fractions import Fraction
from math import comb

import pyarrow as pa
import pytest
from scipy.stats import hypergeom

import sqlrules
from sqlrules.commands.mine import MineOptions
from sqlrules.commands.shared.run import Run
from tests.patterns import oracle
from tests.patterns.oracle import itemsets_in, records, rule, rule_key, rules_in, sets

PLAIN = {"itemsets": "all", "max_consequent": None, "non_redundant": False}


def expected_tables(baskets, options):
    """The itemsets and rules of one segment, by the definitions alone."""
    barred = set(options.get("without", ()))
    max_size = options.get("max_size") or 99
    required = [set(options[name]) for name in ("with_", "antecedent", "consequent") if name in options]

    def is_wanted(itemset):
        return options.get("min_size", 1) <= len(itemset) <= max_size and all(itemset & some for some in required)

    counts = oracle.all_counts([set(basket) - barred for basket in baskets])
    least = options.get("min_count", 1)
    if "top" in options:
        ranked = [count for itemset, count in counts.items() if len(itemset) > 1 and is_wanted(itemset)]
        least = oracle.top_count(ranked, options["top"], floor=max(least, 2))
    frequent = {itemset: count for itemset, count in counts.items() if count >= least}

    def is_listed(itemset):
        if options["itemsets"] == "all":
            return True
        larger = [count for other, count in frequent.items() if other > itemset]
        return {"closed": frequent[itemset] not in larger, "maximal": not larger}[options["itemsets"]]

    def is_significant(antecedent, consequent, counts):
        size, items = len(antecedent | consequent), len({item for basket in baskets for item in basket})
        splits = sum(comb(size, moved) for moved in range(1, min(options["max_consequent"] or size, size - 1) + 1))
        return oracle.fisher(*counts, len(baskets)) * comb(items, size) * splits <= Fraction(1, 2 ** (size - 1))

    rules = {
        (antecedent, consequent): counts
        for (antecedent, consequent), counts in oracle.rules(frequent, 0.3, options["max_consequent"]).items()
        if is_wanted(antecedent | consequent)
        and antecedent & set(options.get("antecedent", antecedent))
        and consequent & set(options.get("consequent", consequent))
        and counts[0] * len(baskets) >= options.get("min_lift", 0) * counts[1] * counts[2]
        and counts[0] * len(baskets) <= options.get("max_lift", 999) * counts[1] * counts[2]
        and not (options["non_redundant"] and oracle.is_redundant((antecedent, consequent), frequent, len(baskets)))
        and ("significant" not in options or is_significant(antecedent, consequent, counts))
    }
    return {itemset: count for itemset, count in frequent.items() if is_wanted(itemset) and is_listed(itemset)}, rules


def shop(rng, items):
    """Baskets with planted bundles, so that some rules are significant."""
    bundles = [rng.sample(items, rng.randint(2, 4)) for _ in range(3 + len(items) // 8)]
    return [
        [*(item for item in rng.choice(bundles) if rng.random() < 0.9), *rng.choices(items, k=rng.randint(1, 2))]
        for _ in range(rng.randint(40, 80) + 3 * len(items))
    ]


def random_options(rng, items):
    options = {
        "itemsets": rng.choice(["all", "closed", "maximal"]),
        "max_size": rng.choice([None, None, 2, 3]),
        "max_consequent": rng.choice([None, None, 1]),
        "non_redundant": rng.random() < 0.35,
        **rng.choice([{"min_count": 2}, {"min_count": 4}, {"top": 15}, {"top": 40, "min_count": 3}]),
    }
    names = rng.sample(items, 7)
    sometimes = {"with_": names[:2], "without": names[2:3], "antecedent": names[3:5], "consequent": names[5:]}
    sometimes |= {"min_lift": 1, "significant": 1}
    return options | {name: value for name, value in sometimes.items() if rng.random() < 0.25}


def assert_brute_force(mine, stores, options, with_value=False):
    """`stores` has the baskets of each segment."""
    rng = random.Random(0)
    lines = [
        {"store": store, "basket_id": key, "item": item, "price": rng.randint(-2, 9)}
        for store, baskets in stores.items()
        for key, basket in enumerate(baskets)
        for item in basket
    ]
    spent = Counter()
    for line in lines:
        spent[line["store"], line["basket_id"], line["item"]] += line["price"]
    more = ({"by": "store"} if len(stores) > 1 else {}) | ({"value": "price"} if with_value else {})
    result = mine(pa.Table.from_pylist(lines), min_confidence=0.3, **options, **more)

    for store, baskets in stores.items():
        here = f"segment is not distinct from {(store and repr(store)) or 'null'}" if "by" in more else "true"
        itemsets, rules = expected_tables(baskets, options)
        assert itemsets_in(result.itemsets.filter(here)) == itemsets
        assert rules_in(result.rules.filter(here)) == rules
        for row in records(result.rules.filter(here)):
            assert row["support"] == row["count"] / len(baskets)
            if "value" in more:
                holders = [
                    key for key, basket in enumerate(baskets) if {*row["antecedent"], *row["consequent"]} <= {*basket}
                ]
                for side in ("antecedent", "consequent"):
                    assert row[f"{side}_value"] == sum(spent[store, key, item] for key in holders for item in row[side])
    return result


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.sampled(2)
def test_any_combination_equals_brute_force(mine, seed):
    rng = random.Random(seed)
    items = [f"i{number}" for number in range(rng.choice([8, 8, 12, 90]))]
    stores = {store: shop(rng, items) for store in rng.choice([["x"], ["x"], ["x", "y", None]])}
    options = random_options(rng, sorted({item for basket in stores["x"] for item in basket}))
    options |= {"min_size": min(3, options["max_size"] or 3)} if seed % 3 == 0 else {}
    options |= {"max_lift": 3} if seed % 4 == 1 else {}
    assert_brute_force(mine, stores, options, with_value=rng.random() < 0.3)


def test_a_constraint_changes_no_count(mine):
    [row] = records(mine("ab*2 a*2 c*4", min_support=0.25, min_confidence=0.5, consequent="b").rules)
    assert (rule_key(row), row["confidence"], row["lift"]) == (rule("a", "b"), 0.5, 2)


def test_max_lift_is_exact_and_inclusive(mine):
    baskets = "ab*7 a*43 b*13 c*37"
    assert set(rules_in(mine(baskets, min_count=1, max_lift=0.7).rules)) == {rule("a", "b"), rule("b", "a")}
    assert rules_in(mine(baskets, min_count=1, max_lift="0.69999999999999999").rules) == {}


def test_top_ranks_only_the_itemsets_of_min_size(mine):
    baskets = oracle.random_baskets(3, items=60, count=300, longest=9)
    itemsets, rules = expected_tables(baskets, {"top": 12, "min_size": 4} | PLAIN)
    result = mine(baskets, top=12, min_size=4, min_confidence=0.3)
    assert len(itemsets) >= 12
    assert (itemsets_in(result.itemsets), rules_in(result.rules)) == (itemsets, rules)


def test_lines_with_no_value_are_counted(mine):
    lines = {"basket_id": [1, 1, 2, 2], "item": [*"abab"], "price": [3, 5, None, None]}
    assert "2 of 4 lines have no value" in repr(mine(pa.table(lines), value="price"))
    assert "no value" not in repr(mine(pa.table(lines | {"price": [3, 5, 0, 1]}), value="price"))


def test_a_misspelt_item_is_named_with_a_guess(mine):
    with pytest.raises(sqlrules.OptionError, match=r"with_='Cofee' is in no basket\. Did you mean 'coffee'"):
        mine([["coffee", "bread"]], with_="Cofee")
    with pytest.raises(sqlrules.OptionError, match="both with_ and `without`"):
        mine("ab", with_="a", without="a")


def test_non_redundant(mine):
    rules = rules_in(mine("ac*2 abc*2 b*2", min_support=0.3, non_redundant=True).rules)
    assert rule("a", "c") in rules
    assert rule("ab", "c") not in rules


def test_a_rule_is_redundant_even_if_only_a_distant_subset_does_as_well(mine):
    rules = rules_in(mine("abcz*3 abc abz ab*4 acz ac*4 bc*9 az*60 b*30 c*30", min_count=3, non_redundant=True).rules)
    assert rule("a", "z") in rules
    assert rule("abc", "z") not in rules


def test_shuffled_items_give_no_significant_rule(mine):
    rng = random.Random(0)
    baskets = shop(rng, list(range(30))) * 10
    assert mine(baskets, min_count=3, max_size=3, significant=0.05).run["rules"] > 0
    shuffled = [[] for _ in baskets]
    for item, count in Counter(item for basket in baskets for item in set(basket)).items():
        for basket in rng.sample(shuffled, count):
            basket.append(item)
    assert mine(shuffled, min_count=3, significant=0.05).run["rules"] == 0


def test_fisher_agrees_with_scipy_up_to_millions(engine_options):
    rng = random.Random(0)
    margins = [(3, 4, 5, 10), (1, 1, 1, 2), (5, 5, 9, 10)]
    for baskets in (100, 10_000, 3_000_000, 50_000_000) * 25:
        first, second = (int(baskets * rng.uniform(0.2, 0.99) ** rng.choice([1, 8])) + 1 for _ in range(2))
        expected = first * second / baskets
        count = int(expected + 1 + rng.choice([0, 1, 4, 12]) * expected**0.5)
        margins += [(count, first, second, baskets)] * (count <= min(first, second))
    with Run("mine", MineOptions(**engine_options)) as run:
        found = {row[:4]: row[4] for row in run.engine.fetch("reporting/association/p_values", margins=margins)}
    assert found[3, 4, 5, 10] == pytest.approx(0.26190, abs=1e-5)
    for count, first, second, baskets in margins:
        expected = hypergeom.sf(count - 1, baskets, first, second)
        assert found[count, first, second, baskets] == pytest.approx(expected, rel=1e-5, abs=1e-300)


def test_per_item(mine):
    baskets = oracle.random_baskets(3, items=12, count=400)
    rules = oracle.rules(oracle.frequent(baskets, min_count=5, max_size=2))
    ranked = sorted(rules, key=lambda rule: (-rules[rule][0], rules[rule][2], min(rule[1])))
    best = [rule for item in {rule[0] for rule in rules} for rule in [some for some in ranked if some[0] == item][:2]]
    assert rules_in(mine(baskets, per_item=2).rules) == {rule: rules[rule] for rule in best}


def test_segments_undo_simpsons_paradox(mine):
    stores = {1: "ab*16 a*4 b*4 z", 2: "ab a*4 b*4 z*16"}
    tables = [oracle.lines(oracle.parse(baskets)) for baskets in stores.values()]
    table = pa.concat_tables(
        lines.append_column("store", pa.array([store] * len(lines)))
        for store, lines in zip(stores, tables, strict=True)
    )
    result = mine(table, by="store", min_count=1)
    assert {row["segment"]: row["lift"] for row in records(result.rules) if row["antecedent"] == ["a"]} == {1: 1, 2: 1}
    assert sorted(result.segments.fetchall()) == [(1, 25, 1, False), (2, 25, 1, False)]
    assert {row["lift"] for row in records(mine(table, basket=["store", "basket_id"], min_count=1).rules)} == {1.36}


def test_segments_too_small_to_mine_are_named(mine):
    table = pa.table({"store": list("xxxxyy"), "basket_id": [1, 1, 2, 2, 3, 3], "item": list("ababab")})
    result = mine(table, by="store")
    assert {row["segment"]: row["too_small"] for row in records(result.segments)} == {"x": False, "y": True}
    assert "Too small to mine: y." in repr(result)


def test_values_count_repeated_lines(mine):
    table = pa.table({"basket_id": [1, 1, 1, 2, 2, 2, 3], "item": list("aababca"), "price": [2, 2, 5, 2, 5, 10, 2]})
    [row] = [row for row in records(mine(table, min_count=1, value="price").rules) if rule_key(row) == rule("a", "b")]
    assert (row["antecedent_value"], row["consequent_value"]) == (6, 10)


def test_no_itemset_holds_an_item_with_its_own_parent(mine):
    rng = random.Random(2)
    baskets = oracle.random_baskets(2, items=8, count=60, longest=4)
    category = {f"i{number}": f"c{rng.randrange(4)}" for number in range(8)}
    above = {item: {group, f"d{int(group[1]) % 2}"} for item, group in category.items()}
    above |= {f"c{number}": {f"d{number % 2}"} for number in range(4)}
    table = oracle.lines(baskets)
    for level, name in enumerate(("category", "department")):
        table = table.append_column(
            name, pa.array([item and sorted(above[item])[level] for item in table["item"].to_pylist()])
        )
    result = mine(table, parent=["category", "department"], min_count=3, min_confidence=0.5)

    widened = [{*basket, *(group for item in basket for group in above[item])} for basket in baskets]
    allowed = {
        itemset: count
        for itemset, count in oracle.frequent(widened, 3).items()
        if not any(above.get(item, set()) & itemset for item in itemset)
    }
    assert itemsets_in(result.itemsets) == allowed
    assert rules_in(result.rules) == oracle.rules(allowed, 0.5)


def test_a_parent_counts_once_in_a_basket(mine):
    lines = [(1, "a", "d"), (1, "b", "d"), (1, "n", "s"), (2, "a", "d"), (3, "n", "s")]
    table = pa.table(list(zip(*lines, strict=True)), names=["basket_id", "item", "group"])
    result = mine(table, parent="group", min_count=1)
    assert sets(d=2).items() <= itemsets_in(result.itemsets).items()
    assert rule("a", "d") not in rules_in(result.rules)


def test_labels_word_the_rules_and_name_items_in_constraints(mine):
    table = pa.table({"basket_id": [1, 1, 2, 2], "item": [7, 8, 7, 8], "name": ["tea", "cup", "tea", "cup"]})
    result = mine(table, label="name", consequent="cup")
    assert [row["rule"] for row in records(result.rule_details)] == ["tea → cup"]
    assert "tea → cup" in sqlrules.show(result, with_="tea")


def test_max_basket_size(mine):
    assert itemsets_in(mine("aab ab abc", min_count=1, max_basket_size=2).itemsets) == sets(a=2, b=2, ab=2)

"""`compare` counts exactly, finds what was planted, and tells a change of lift from one of sales."""

import random

import pyarrow as pa
import pytest

import sqlrules
from tests.patterns import oracle
from tests.patterns.offers_oracle import rows_of
from tests.patterns.test_apply import holders, with_segments


def shop(seed, count=2500, tonic=0.7, keeps=lambda item, rng: True, extra=()):
    """Gin brings tonic, and pasta sauce. All else is bought by chance."""
    rng, baskets = random.Random(seed), []
    for _ in range(count):
        basket = {f"i{item}" for item in range(12) if rng.random() < 0.15} | {"receipt"}
        for first, second, chance in (("gin", "tonic", tonic), ("pasta", "sauce", 0.7)):
            has_first = rng.random() < 0.2
            basket |= {first} if has_first else set()
            # The second sells as much, whatever its link to the first.
            basket |= {second} if rng.random() < (chance if has_first else (0.2 - 0.2 * chance) / 0.8) else set()
        basket |= {item for item in extra if rng.random() < 0.05}
        baskets.append([item for item in sorted(basket) if keeps(item, rng)])
    return baskets


def compared(before, after, **options):
    return sqlrules.compare(with_segments({"1": before, "2": after}), by="part", **{"min_support": 0.02} | options)


def changes(result, *kinds):
    rows = result.rule_changes.select("antecedent || consequent, change").fetchall()
    return {frozenset(items) for items, change in rows if change in kinds}


def test_every_figure_equals_a_recount(saved, engine_options):
    parts = {name: oracle.random_baskets(seed, 80, count=150, longest=7) for seed, name in enumerate("xyz")}
    result = sqlrules.compare(saved(with_segments(parts)), by="part", baseline="y", min_count=4, **engine_options)
    mined = {name: oracle.rules(oracle.frequent(baskets, 4), min_confidence=0.1) for name, baskets in parts.items()}

    def figures(baskets, left, right):
        both, lefts, rights = (holders(baskets, items) for items in (left | right, left, right))
        return both, both / lefts if lefts else None, both * len(baskets) / (lefts * rights) if lefts * rights else None

    columns = (
        "segment, antecedent, consequent, count, confidence, lift, baseline_count, baseline_confidence, baseline_lift"
    )
    found = [
        ((name, frozenset(left), frozenset(right)), tuple(rest))
        for name, left, right, *rest in rows_of(result.rule_changes, columns)
    ]
    assert len(found) > 200
    assert sorted(found, key=repr) == sorted(dict(found).items(), key=repr)
    assert dict(found) == {
        (name, *rule): figures(parts[name], *rule) + figures(parts["y"], *rule)
        for name in "xz"
        for rule in mined[name].keys() | mined["y"].keys()
    }
    items = rows_of(result.item_changes, "segment, item, count, baseline_count, support, baseline_support")
    assert sorted(map(tuple, items)) == sorted(
        (name, item, count, before, count / 150, before / 150)
        for name in "xz"
        for item in {item for basket in parts[name] + parts["y"] for item in basket}
        for count, before in [(holders(parts[name], {item}), holders(parts["y"], {item}))]
    )


@pytest.mark.parametrize(("tonics", "change"), [((0.7, 0.2), "weaker"), ((0.2, 0.7), "stronger")])
def test_a_planted_change_is_found_and_named_once(tonics, change):
    result = compared(*(shop(seed, tonic=tonic) for seed, tonic in enumerate(tonics)))
    assert {"gin", "tonic"} in changes(result, change)
    assert [items for items in changes(result, "weaker", "stronger") if not items >= {"gin", "tonic"}] == []
    assert result.item_changes.filter("is_significant").fetchall() == []
    assert repr(result).count("tonic") == 1


def test_a_thinned_item_changes_only_the_volume():
    after = shop(1, 6000, keeps=lambda item, rng: item != "tonic" or rng.random() < 0.2)
    result = compared(shop(0, 6000), after)
    assert changes(result, "weaker", "stronger") == set()
    assert (
        changes(result, "volume") == {items for items in changes(result, "volume", "none") if "tonic" in items} != set()
    )
    assert result.item_changes.filter("is_significant")["item"].fetchall() == [("tonic",)]


def test_new_and_vanished_items_are_named():
    summary = repr(compared(shop(0, extra=["cider"]), shop(1, extra=["kombucha"])))
    assert "New: kombucha." in summary
    assert "Vanished: cider." in summary


@pytest.mark.sampled(4)
@pytest.mark.parametrize("seed", range(20))
def test_shuffled_baskets_show_no_change(seed):
    baskets, cut = shop(seed, 1500), [750, 60][seed % 3 == 1]
    result = compared(baskets[cut:], baskets[:cut], min_support=None, min_count=3, max_size=3)
    assert result.run["rule_changes"] > 500
    assert "Nothing differs beyond chance." in repr(result)


def test_periods_and_their_baseline(cli, saved):
    table = with_segments({"2024-01-15": shop(0), "2024-02-15": shop(1, tonic=0.1)})
    source = saved(table.set_column(2, "day", table["part"].cast(pa.date32())))
    ran = cli("compare", source, "--by", "month", "--baseline", "2024-02", "--max-size", 2, "--out", "made/")
    assert "with 2024-02-01" in ran.out
    assert cli("show", "made/", "--with", "gin", "--limit", 1).out.split("\n")[1].split()[:4] == [
        "2024-01-01",
        "gin",
        "tonic",
        "stronger",
    ]
    assert "has no value '2023'" in cli("compare", source, "--by", "month", "--baseline", "2023").err
    assert "needs two values or more" in cli("compare", source, "--by", "year").err

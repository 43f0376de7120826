"""Every path that large inputs take equals brute force. A `Tuning` forces each, and the SQL log shows that it ran."""

import random
import re
from dataclasses import replace
from math import inf

import duckdb
import pytest

import sqlrules
from sqlrules.patterns.tuning import Tuning
from tests.patterns import oracle
from tests.patterns import test_against_oracle as exact
from tests.patterns import test_apply as applied
from tests.patterns import test_focus_and_condense as focused

SIGNS = {
    "sorted": r"(?s)table projected_3 as[^;]* by parent;.*table projected_4 as[^;]* by parent;",
    "packed": r"summed as \(",
    "long tails": r"\.tail\), 0\) > 2;",
    "exact": r"\((anchor|last_code) - cell\)",
    "inexact": r"sifted_pairs\w* as",
    "bands": r"all_busy_cells",
}
SIFTING = Tuning(pairs_to_sift=1, most_cell_load=inf, least_pairs_per_cell=0)
EXACT = replace(SIFTING, exact_width_factor=1000)
INEXACT = replace(SIFTING, exact_width_factor=0, pairs_per_exact_cell=10**9, headroom=0, spare_width=16)
BANDS = {"band_cost_in_cache_misses": 0.001, "bands_at_once": 2}
PACKED = {"rows_to_pack": 0, "rows_to_pack_per_itemset": 0}
SORTED = {"rows_to_sort": 0, "rows_to_sort_per_itemset": 0}
PATHS = {
    "defaults": (Tuning(), set()),
    "exact sieve": (replace(EXACT, **PACKED, longest_short_tail=2), {"exact", "packed", "long tails"}),
    "exact sieve in bands": (replace(EXACT, **BANDS, **SORTED, cached_cells=5000), {"exact", "bands", "sorted"}),
    "inexact sieve": (INEXACT, {"inexact"}),
    "inexact sieve in bands": (
        replace(INEXACT, **BANDS, **PACKED, **SORTED, cached_cells=600),
        {"inexact", "bands", "packed", "sorted"},
    ),
}
FORCED = [tuning for tuning, _ in PATHS.values()][1:]
JOBS = {
    "threshold": {"min_count": 3},
    "top": {"top": 900},
    "constraints": {"min_count": 2, "consequent": list(range(0, 150, 5)), "without": [1]},
    "segments": {"min_count": 3},
    "value": {"min_count": 4, "max_consequent": 1},
}


def tables_in(log):
    return re.findall(r"(?m)^(?:create|cache) table (?:sqlrules_[^_]+_)?(\w+)", log.read_text())


def paths_in(log):
    sql = re.sub(r"sqlrules_[0-9a-f]{8}_", "", log.read_text())
    return {path for path, sign in SIGNS.items() if re.search(sign, sql)}


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("paths_taken", PATHS)
@pytest.mark.sampled(2)
def test_mining(mine, tune, paths_taken, job):
    tuning, expected = PATHS[paths_taken]
    log = tune(tuning)
    stores = {"x": exact.evenly_spread(1, 150)} | ({"y": exact.evenly_spread(2, 90)} if job == "segments" else {})
    result = focused.assert_brute_force(mine, stores, focused.PLAIN | JOBS[job], with_value=job == "value")
    assert result.run["rules"] > 100
    assert paths_in(log) == expected
    # Only masks of several words have slots for tail items.
    assert "tail_slots" in tables_in(log)
    assert ("match_tail_slots" in tables_in(log)) == (job in ("constraints", "value"))


@pytest.mark.parametrize("seed", range(12))
def test_random_options(mine, tune, seed):
    tune(FORCED[seed % len(FORCED)])
    focused.test_any_combination_equals_brute_force(mine, 100 + seed)


@pytest.mark.parametrize("items", [20, 63])
def test_packed_sums_of_one_word(mine, tune, items):
    log, rng = tune(Tuning(**PACKED, **SORTED)), random.Random(items)
    exact.assert_exact(mine, [rng.sample(range(items), 7) for _ in range(50)] * 2, min_count=4, max_size=4)
    assert paths_in(log) == {"packed", "sorted"}
    assert "tail_slots" not in tables_in(log)


@pytest.mark.parametrize(
    "check", [applied.test_score_recounts_every_rule_in_every_segment, applied.test_recommend], ids=["score", "offers"]
)
def test_matching(mine, saved, engine_options, tune, check):
    log = tune(Tuning(**SORTED, longest_short_tail=2))
    check(mine, saved, engine_options, seed=2, items=150)
    assert "long tails" in paths_in(log)
    assert re.search(r"table match_projected as[^;]* by parent;", log.read_text())


def test_offers_from_masks_of_several_words(mine, saved, tune):
    log, baskets = tune(Tuning(**SORTED)), exact.evenly_spread(4, 140)
    result = mine(baskets, min_count=4, max_size=3)
    rules = oracle.records(result.rules)
    found = sqlrules.recommend(result, saved(baskets), limit=1, no_fill=True, sql_log=log).recommendations
    assert "match_tail_slots" in tables_in(log)
    offers = {key: applied.best_offers(rules, basket, 1) for key, basket in enumerate(baskets)}
    expected = [(key, *best[0]) for key, best in offers.items() if best]
    assert sorted(found.select("basket_id, item, confidence, lift").fetchall()) == expected != []


@pytest.mark.parametrize(("name", "is_enum"), [("it's", True), ("a\0b", False)])
def test_names_written_as_an_enum(mine, tune, tmp_path, name, is_enum):
    log = tune(Tuning(itemsets_for_enum=0, enum_cost=0))
    baskets = [[name if item == "i1" else item for item in basket] for basket in oracle.random_baskets(1)]
    result = mine(baskets, min_count=2, out=f"{tmp_path}/rules/")
    assert ("as enum(" in log.read_text()) == is_enum
    assert oracle.rules_in(result.rules) == oracle.rules(oracle.frequent(baskets, 2), 0.1)
    assert str(result.itemsets.select("items").types[0]) == "VARCHAR[]"


SAMPLING = Tuning(sample_lines=600, least_sample_every=2, least_sample_count=3)


def assert_exact_top(mine, baskets, top):
    least = exact.count_for_top(baskets, top)
    result = mine(baskets, top=top, no_rules=True)
    assert (result.run["min_count"], oracle.itemsets_in(result.itemsets)) == (least, oracle.frequent(baskets, least))


@pytest.mark.parametrize(("seed", "top", "items"), [(1, 5, 9), (2, 40, 12), (3, 20, 90)])
def test_top_from_an_estimate(mine, tune, seed, top, items):
    log = tune(SAMPLING)
    assert_exact_top(mine, oracle.random_baskets(seed, items, count=500, longest=8), top)
    assert [name for name in tables_in(log) if "all_baskets" in name] == ["sample_all_baskets", "all_baskets"]
    assert not [name for name in tables_in(log) if name.startswith("first_")]


def test_top_after_a_sample_that_misleads(mine, tune):
    log = tune(SAMPLING)
    is_drawn = duckdb.sql("select (hash(range) >> 1) % 4 = 0 from range(1000)").fetchall()
    assert_exact_top(mine, [["a", "b"] if drawn else ["ab"[n % 2]] * 3 for n, (drawn,) in enumerate(is_drawn)], top=1)
    assert {"sample_all_baskets", "all_baskets", "all_baskets_v2"} <= set(tables_in(log))


def test_a_probe_refuses_only_what_is_too_many(mine, tune):
    log, rng = tune(Tuning(pairs_to_probe=0, probed_per_count=10, most_probed_share=1)), random.Random(1)
    baskets = [rng.sample(range(20), size) for size in [10, 2] * 20]
    expected = oracle.frequent(baskets, 2)
    result = mine(baskets, min_count=2, no_rules=True, max_itemsets=len(expected))
    assert oracle.itemsets_in(result.itemsets) == expected
    assert {"probe_level_3", "level_3"} <= set(tables_in(log))
    with pytest.raises(sqlrules.LimitError, match="itemsets are frequent"):
        mine(baskets, min_count=2, no_rules=True, max_itemsets=len(expected) // 2)
    assert {"probe_level_3", "level_3"} & set(tables_in(log)) == {"probe_level_3"}

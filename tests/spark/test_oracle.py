"""The brute-force tests, on Spark. A run takes seconds there, so each takes a few of its cases."""

import pytest

from tests.patterns import test_against_oracle as exact
from tests.patterns import test_apply as applied
from tests.patterns import test_backtest as tested
from tests.patterns import test_compare as compared
from tests.patterns import test_focus_and_condense as focused
from tests.patterns import test_names as named
from tests.patterns import test_no_threshold as automatic
from tests.patterns import test_offers as offered
from tests.patterns import test_paths as paths
from tests.patterns import test_sequences as ordered
from tests.patterns import test_substitutes as rivals


@pytest.mark.sampled(0)
def test_itemsets_and_rules(mine):
    exact.test_random_baskets_and_thresholds(mine, seed=0)


@pytest.mark.parametrize("paths_taken", ["inexact sieve in bands", "exact sieve"])
@pytest.mark.sampled(2)
def test_the_paths_of_large_inputs(mine, tune, paths_taken):
    paths.test_mining(mine, tune, paths_taken, job="threshold")


@pytest.mark.parametrize("seed", [14, 7, 9])
@pytest.mark.sampled(3)
def test_options_in_combination(mine, seed):
    focused.test_any_combination_equals_brute_force(mine, seed)


@pytest.mark.sampled(0)
def test_names_in_options(mine):
    named.test_text(mine, " CAFE\u0301\u00a0*", {"café au lait"})


@pytest.mark.sampled(0)
def test_no_threshold_by_segment(mine):
    automatic.test_one_crowded_segment_keeps_its_useful_rules(mine)


@pytest.mark.sampled(0)
def test_parents(mine):
    focused.test_no_itemset_holds_an_item_with_its_own_parent(mine)


@pytest.mark.sampled(0)
def test_fisher(engine_options):
    focused.test_fisher_agrees_with_scipy_up_to_millions(engine_options)


def test_score(mine, saved, engine_options):
    applied.test_score_recounts_every_rule_in_every_segment(mine, saved, engine_options, seed=2, items=150)


@pytest.mark.sampled(0)
def test_recommend(mine, saved, engine_options):
    applied.test_recommend(mine, saved, engine_options, seed=1, items=120)


@pytest.mark.sampled(0)
def test_top_from_an_estimate(mine, tune):
    paths.test_top_from_an_estimate(mine, tune, seed=1, top=5, items=9)


def test_offers(saved, engine_options, tune):
    offered.test_every_path_gives_the_brute_force_lists(saved, engine_options, tune, "inexact sieve")


@pytest.mark.sampled(0)
def test_offers_tested_on_the_latest_baskets(saved, engine_options):
    tested.test_a_holdout_is_the_test_of_offers_from_the_earlier_baskets(saved, engine_options, "10d")


@pytest.mark.sampled(0)
def test_one_basket(mine, engine_options):
    applied.test_an_item_is_offered_once_and_never_when_held(mine, engine_options)


@pytest.mark.sampled(0)
def test_sequences(saved, engine_options, tune):
    ordered.test_tail_items_batches_and_blocks(saved, engine_options, tune, ordered.AS_IF_LARGE, {"top": 300})


def test_sequences_with_every_bound(saved, engine_options):
    ordered.test_every_combination_of_options(saved, engine_options, number=15, is_focused=True)


def test_compare(saved, engine_options):
    compared.test_every_figure_equals_a_recount(saved, engine_options)


def test_substitutes(saved, engine_options, tune):
    rivals.test_planted_rivals_are_found_once(saved, engine_options, tune, "defaults")

"""`sequences` equals brute force for every combination of options, on every path that large inputs take."""

import random
from itertools import product

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from sqlrules.patterns.sequences.limits import forecast
from sqlrules.patterns.tuning import Tuning
from tests.patterns import sequences_oracle as oracle
from tests.patterns.test_paths import tables_in

BOUNDS = [
    {
        name: value
        for name, value in zip(("max_step_size", "max_gap", "within", "max_steps"), values, strict=True)
        if value
    }
    for values in product((None, 3), (None, 2), (None, 5), (None, 2))
]
CHOICES = [
    {"min_count": 2},
    {"top": 25, "without": ["i1"]},
    {"min_count": 2, "with_": ["i3", "i4"]},
    {"top": 9, "with_": ["i2"]},
]
AS_IF_LARGE = Tuning(batch_lines=200, most_batches=2, block_steps=2, candidates_to_merge=0)


@pytest.mark.parametrize("number", range(len(BOUNDS)), ids=lambda number: ",".join(BOUNDS[number]))
@pytest.mark.parametrize("is_focused", [False, True])
def test_every_combination_of_options(saved, engine_options, number, is_focused):
    sequences = oracle.random_sequences(number, items=6, count=40)
    options = BOUNDS[number] | CHOICES[2 * is_focused + (number + number // 2 + number // 4) % 2]
    options["min_confidence"] = [0, 0.25, 0.5][number % 3]
    result = sqlrules.sequences(saved(oracle.lines(sequences)), **options, **engine_options)
    patterns, rules = oracle.expected(sequences, **options)
    assert oracle.found(result) == (patterns, rules)
    assert len(patterns) > 3


@pytest.mark.parametrize("tuning", [Tuning(candidates_to_merge=99), AS_IF_LARGE], ids=["merged", "as if large"])
@pytest.mark.parametrize(
    "options",
    [
        {"min_count": 2},
        {"top": 300},
        {"min_count": 2, "with_": [f"i{item}" for item in range(40)]},
        {"min_count": 3, "max_gap": 2},
    ],
    ids=["threshold", "top", "with", "gap"],
)
def test_tail_items_batches_and_blocks(saved, engine_options, tune, tuning, options):
    log, sequences = tune(tuning), oracle.paths(1, items=130)
    result = sqlrules.sequences(saved(oracle.lines(sequences)), **options, **engine_options)
    patterns, rules = oracle.expected(sequences, **options)
    assert oracle.found(result) == (patterns, rules)
    assert max(map(len, rules)) > 3
    if "max_gap" not in options:
        assert "tail_counts_4" in tables_in(log)
        assert ("lookups" in tables_in(log)) == ("merged as (" not in log.read_text()) == (tuning is AS_IF_LARGE)


@pytest.mark.parametrize("options", [{"min_count": 2}, {"top": 30, "max_step_size": 2}])
def test_each_segment_is_mined_apart(saved, engine_options, options):
    stores = {"x": oracle.paths(2, items=90), "y": oracle.random_sequences(3, items=5, count=30)}
    table = pa.concat_tables(oracle.lines(sequences, store=name) for name, sequences in stores.items())
    result = sqlrules.sequences(saved(table), by="store", **options, **engine_options)
    for name, sequences in stores.items():
        assert oracle.found(result, f"segment = '{name}'") == oracle.expected(sequences, **options)


@pytest.mark.parametrize("kind", ["double", "decimal(9, 2)"])
@pytest.mark.parametrize("bounds", [{}, {"max_gap": 3, "within": 7}])
def test_times_with_fractions(kind, bounds):
    sequences = oracle.random_sequences(5, items=5, count=30)
    source = duckdb.from_arrow(oracle.lines(sequences)).select(f"visit, item, cast(time / 10 as {kind}) as time")
    result = sqlrules.sequences(source, min_count=2, **{name: span / 10 for name, span in bounds.items()})
    (patterns, rules), (found_patterns, found_rules) = oracle.expected(sequences, 2, **bounds), oracle.found(result)
    assert found_patterns == patterns
    assert {key: rule[-2] * 10 for key, rule in found_rules.items()} == pytest.approx(
        {key: rule[-2] for key, rule in rules.items()}
    )


def test_a_later_occurrence_may_meet_the_gap_and_a_middle_step_may_be_needed():
    visit = [(0, "a"), (10, "a"), (11, "b"), (12, "c")]
    patterns, _ = oracle.found(sqlrules.sequences(oracle.lines([visit] * 2), max_gap=1))
    assert {"".join(step for (step,) in pattern) for pattern in patterns} == {"a", "b", "c", "ab", "bc", "abc"}


def test_the_example_of_the_prefixspan_paper():
    """Pei and others (2001) list 53 patterns with a count of 2."""
    sequences = [
        [list(step) for step in text.split()]
        for text in ("a abc ac d cf", "ad c bc ae", "ef ab df c b", "e g af c b c")
    ]
    assert sqlrules.sequences(sequences, min_count=2, max_step_size=9).run["sequences"] == 53


def test_kosarak_has_the_patterns_that_cspade_finds(public_data):
    result = sqlrules.sequences(public_data / "sequences" / "kosarak.txt.gz", min_count=200, no_rules=True)
    assert result.sequences.aggregate("count(*), sum(count)").fetchall() == [(5648, 2302546)]


def test_a_crawler_counts_once():
    rng, sequences = random.Random(0), oracle.random_sequences(6, items=4, count=30, longest=4)
    crawler = [(time, f"i{rng.randrange(4)}") for time in range(3000)]
    patterns, _ = oracle.found(sqlrules.sequences(oracle.lines([*sequences, crawler]), min_count=3))
    counts = {pattern: count + 1 for pattern, (_, count, _) in oracle.expected(sequences, min_count=2)[0].items()}
    assert {pattern: count for pattern, (_, count, _) in patterns.items()} == counts


TWINS = [list(range(40))] * 5


def test_an_explosion_is_refused_early_with_options_that_fit():
    with pytest.raises(sqlrules.LimitError, match=r"102,090 patterns are frequent so far.* Add max_steps=4 or"):
        sqlrules.sequences(TWINS[:2], min_count=2)
    with pytest.raises(sqlrules.LimitError, match=r"More than 1,000 patterns.* Add max_steps=2 or"):
        sqlrules.sequences(TWINS, min_count=2, max_itemsets=1000)
    assert sqlrules.sequences(TWINS, min_count=2, max_steps=2, max_itemsets=820).run["sequences"] == 820


def test_levels_that_slow_down_foretell_no_explosion():
    assert forecast([417, 3626, 10103, 14998], last_level=99) < 100_000
    assert forecast([40, 780, 9880, 91390], last_level=5) < 10**6 < 10**8 < forecast([40, 780, 9880, 91390], 99)


def test_a_run_with_no_threshold_stops_before_ties_explode():
    result = sqlrules.sequences(TWINS, no_rules=True)
    chosen = {name: result.run["settings"][name] for name in ("top", "min_count", "max_steps")}
    assert chosen == {"top": 10_000, "min_count": 2, "max_steps": 3}
    assert result.run["sequences"] == sqlrules.sequences(TWINS, no_rules=True, **chosen).run["sequences"] == 10_700


def test_a_callers_connection_is_left_with_the_result_alone():
    sequences, connection = oracle.paths(4, items=80), duckdb.connect(config={"integer_division": True})
    with sqlrules.sequences(
        connection.from_arrow(oracle.lines(sequences)), min_count=2, connection=connection
    ) as result:
        assert oracle.found(result) == oracle.expected(sequences, min_count=2)
    assert connection.sql("select count(*) from duckdb_tables()").fetchall() == [(0,)]

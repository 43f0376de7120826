"""The numbers that steer the learner. A test can pass others, to send a small table down the paths of a large one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Cutting columns into bins and categories.
    bins_per_root_of_rows: float = 3
    """A number gets this many bins, times the square root of the table's rows."""
    most_bins: int = 250
    few_values: int = 10
    """A number with no more values keeps a bin for each. If they are integers, a rule can also test `= 2`."""
    many_values: int = 1_000
    """A number with more values has its cuts placed on a sample. One with fewer is cheap to count in full."""
    rows_to_place_cuts: int = 25_000
    """The size of that sample."""
    most_categories: int = 255
    """A column's rarer values share one code, which no condition can name."""
    few_categories: int = 32
    """A column with no more values keeps them all, however rare."""
    least_rows_per_category: int = 3
    """In a column with more values, a rule on a rarer one would only memorise rows."""

    # How the size of the table changes the effort.
    tiny_rows: int = 100
    """A table with fewer rows cannot repay the full cost of its rules, so it pays a part, in proportion to its size."""
    least_cost_scale: float = 0.01
    """The part that it pays on a second try, if the first gave no rule."""
    small_rows: int = 5_000
    small_cells: int = 150_000
    """A table within both limits is quick to search more widely, and chance matters most there."""
    small_width: int = 3
    """How many rules the wider search follows at once."""
    few_classes: int = 5
    """With no more classes, the wider search also covers them in the opposite order."""
    rows_to_draft: int = 30_000
    """A table with twice as many rows has its rules drafted on a sample of about this size."""

    # Searching for one rule.
    patience: int = 3
    """A top-down search stops after adding this many tests without meeting a better rule."""
    bits_per_added_test: float = 2
    """What a step must gain for each test that it adds, so that it takes no long set of values for a small gain."""
    prior_rows_per_category: float = 2
    """Categories are ranked by purity as if each had this many more rows, of average purity."""
    star_width: int = 5
    """How many rules `star` follows at once."""
    clues_per_seed: int = 8
    """A seed is the positive row that best meets this many of the most telling tests."""
    most_splits: int = 64
    """The size of the tree that `tree` grows."""
    least_bits_per_split: float = 3

    # Covering a class with rules.
    most_rejections: int = 3
    """Covering stops once this many proposed rules have failed to pay."""
    smoothing_rows: float = 8
    smoothing_share: float = 0.01
    """A rule's precision is drawn toward the average by those rows, plus this share of the positives that are left."""
    length_penalty: float = 0.05
    """The positives that a rule forfeits for each bit that it takes to write down."""
    least_surplus: float = 0.1
    """By how many rows a rule's positives must outnumber its negatives, for each such bit."""
    least_bits_repaid: float = 0.5
    """The part of those bits that a rule must save to be drafted. Pruning asks for more later."""

    # Pruning a list.
    rule_cost_factor: float = 1.25
    """Raise it for a shorter list, and lower it for a closer fit."""
    least_scale_for_classes: float = 0.5
    """To pay in full, a table needs `tiny_rows` for each class but one. It pays at least this part."""
    naming_share: float = 0.3
    """An error must also name its true class. Mistakes favour a few classes, so it takes only this part of the bits."""
    least_errors_per_test: float = 1.01
    """However clean the table, a test that puts only one row right is no pattern."""
    least_share_of_errors: float = 0.001
    """A test must also save this share of all errors, or a large table would get ever smaller rules."""
    steps_per_rule: int = 3
    """How many of a rule's tests one pass may change."""
    most_merges: int = 3
    """How often the list is tried without its weakest rule."""
    rounds_to_shorten: int = 3
    """A list that is too long loses one in this many of its surplus rules, and is refitted before it loses more."""

    # Risk tiers and scorecards.
    rows_to_search: int = 100_000
    """Of twice as many rows, the conditions are found on a sample of about this size, half of it for each class."""
    contrast_width: int = 4
    """How many rules the search follows at once."""
    last_width: int = 100
    """A scorecard tries this width before it stops, to find pairs of tests that tell nothing alone."""
    nats_of_margin: float = 2.5
    """What a test must gain beyond the logarithm of the number of tests that it was picked from."""
    nats_of_margin_for_tiers: float = 3.5
    """Each tier is searched by itself, which gives luck more chances."""
    distinct_cuts: int = 20
    """Neighbouring cuts part the rows almost alike, so a number counts as no more than this many tests."""
    least_share_gained: float = 0.0005
    """A rule must also explain this share of the target, or a large table would get ever smaller rules."""
    most_tiers: int = 15
    conditions_per_tier: int = 4
    prior_rows_per_tier: float = 10
    """A tier's probability is its share of the class, as if it had this many more rows of the overall share."""
    most_rules_for_classes: int = 20
    most_rules_for_amounts: int = 25
    conditions_per_scorecard_rule: int = 3
    ridge: float = 1
    """How hard points are drawn toward 0. With 1, a rule is expected to be worth about 1 in log-odds or deviations."""
    nats_to_stay: float = 3
    """A scorecard's rule is dropped if the others can make up for all but this much of its gain."""

    # Findings.
    finding_width: int = 6
    """How many groups the search follows at once."""
    share_per_test: float = 0.03
    """In a clear finding, each test must add this share of the gain, which is half as much of √size × difference."""
    values_per_test: int = 5
    """A finding is a sentence, so its lists are short."""
    most_overlap: float = 0.5
    """Two findings are one if they have this share of their rows in common."""
    least_share_of_sibling: float = 0.1
    """A finding on an earlier one's columns only mends its bounds, unless it has this share of that one's gain."""

    # Exact rules.
    most_exact_codes: int = 20_000
    most_exact_rules: int = 2_000
    recent_rules: int = 10
    """The length of the whole list is foretold from the sizes of this many of the latest rules."""

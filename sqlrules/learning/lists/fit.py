"""Finds the rules of a list that predicts every class."""

import math
from dataclasses import replace

from sqlrules.learning.histogram.examples import Examples
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.covering import Learner
from sqlrules.learning.lists.exact import exact_rules
from sqlrules.learning.lists.pruning import drafted
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.searches.registry import SEARCHES


def list_rules(examples: Examples, method: Method, limits: Limits) -> tuple[list[Rule], int]:
    """The rules, and the rows that an exact fit outvoted. `limits` are in rows of evidence."""
    tuning, rows = method.tuning, examples.target.rows
    learner = Learner(
        examples,
        SEARCHES[method.search],
        method.max_conditions or math.inf,
        method.seed,
        cost_scale=min(1, rows / tuning.tiny_rows),
        limits=limits,
    )
    if method.exact:
        with examples.without_contradictions() as contradictions:
            return exact_rules(learner, method.positive) if examples.columns else [], contradictions
    if not examples.columns:
        return [], 0
    rules = _pruned_rules(learner, method)
    # On a tiny table, any pattern says more than the default rule alone.
    if not rules and rows < tuning.tiny_rows:
        rules = _pruned_rules(replace(learner, cost_scale=tuning.least_cost_scale), method)
    return rules, 0


def _pruned_rules(learner: Learner, method: Method) -> list[Rule]:
    examples, tuning = learner.examples, method.tuning
    is_small = examples.target.rows <= min(tuning.small_rows, tuning.small_cells / len(examples.columns))
    is_wide = is_small and not method.quick
    learner = replace(learner, width=tuning.small_width if is_wide else 1)
    orders = [list(reversed(range(examples.labels)))]
    if is_wide and examples.labels <= tuning.few_classes:
        orders.append(orders[0][::-1])
    best = min((drafted(learner, order, method.max_rules) for order in orders), key=lambda draft: draft.length)
    return best.rules if best.beats_chance else []

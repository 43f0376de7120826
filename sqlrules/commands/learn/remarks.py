"""What `learn` records and tells about a model that it has made."""

from collections.abc import Sequence
from typing import Any

from sqlrules.commands.learn.options import LearnOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.features import Feature
from sqlrules.engine.quoting import Table
from sqlrules.learning.drift import Census
from sqlrules.learning.histogram.amounts import Target
from sqlrules.learning.leaks import likely_leak
from sqlrules.learning.matching import own_columns
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.model import Model
from sqlrules.learning.outcomes import outcomes_of
from sqlrules.learning.rule_list import RuleList
from sqlrules.learning.scorecard import Scorecard
from sqlrules.text import counted


def training_facts(
    run: Run, table: Table, target: Target, features: Sequence[Feature], model: Model, method: Method
) -> dict[str, Any]:
    """How well the model fits, and what `predict` needs to notice drift."""
    engine = run.engine
    facts: dict[str, Any] = {"census": Census.of(engine, model, table, own_columns(engine, model.rules))._asdict()}
    if isinstance(model, RuleList):
        scores, facts["accuracy"] = model.scores(), model.accuracy
    else:
        scores = facts["training"] = outcomes_of(engine, model, table, target.column, target.weights).scores(model)
    if len(features) > 1 and (leak := likely_leak(engine, table, target, model, method, scores)):
        facts["likely_leak"] = leak
        run.notice(
            f"{leak} alone gives {target.column} away, so it is a likely leak. "
            "If it is not known at the time of predicting, leave it out with --ignore."
        )
    return facts


def report_shortfall(run: Run, model: Model, features: Sequence[Feature], method: Method) -> None:
    if isinstance(model, RuleList) and model.contradictions:
        run.notice(
            f"Contradictory rows: {model.contradictions:,} cannot be told from rows of another class, "
            "and the rules give them the commonest class among their equals."
        )
    if not features:
        run.notice("There is no column to learn from: all but the target are left out, or never vary.")
    elif len(model.rules) == 1:
        hint = " To rank rows by the chance of a rare class, name it in --positive."
        if method.limits != Limits():
            hint = " A lower --min-rows or --min-precision may let some through."
        elif isinstance(model, Scorecard) or method.positive is not None:
            hint = ""
        run.notice(f"No rule does clearly better than the default.{hint}")


def report_on_given(run: Run, options: LearnOptions, model: Model) -> None:
    if idle := [rule.text() for rule in model.rules[:-1] if not rule.covered]:
        run.notice(f"{counted(len(idle), 'rule')} got no rows, such as: {idle[0]}")
    if options.folds or options.holdout:
        run.notice("Only the numbers are tested. If the conditions were chosen on these rows, give --test instead.")

"""Estimates how well the rules will do on rows that they were not learnt from."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.lists.fit import Method, learn_rules
from sqlrules.learning.outcomes import count_outcomes
from sqlrules.learning.scores import Confusion, scores_of
from sqlrules.shares import Share, exact
from sqlrules.text import counted


class Split(NamedTuple):
    """Into so many folds, or else with this share held out."""

    folds: int | None
    holdout: Share | None
    seed: int


def on_own_rows(
    engine: Engine, split: Split, table: Table, classes: Classes, features: Sequence[Feature], method: Method
) -> dict[str, Any]:
    """Learn without each fold in turn, or without the holdout, and count the outcomes on it."""
    folds, holdout = split.folds, exact(split.holdout or 0)
    if folds and folds > classes.rows:
        raise InputError(f"--folds {folds} is more than the table's {counted(classes.rows, 'row')}.")
    if not folds and not 1 <= classes.rows * holdout <= classes.rows - 1:
        raise InputError(f"--holdout {split.holdout} of {counted(classes.rows, 'row')} leaves one side with none.")
    columns = [classes.column, *(feature.name for feature in features)]
    shuffled = engine.create("shuffled", "learning/shuffled", table=table, columns=columns, seed=split.seed)
    confusion: Confusion = Counter()
    for fold in range(folds or 1):
        engine.stage(f"Testing on fold {fold + 1} of {folds}" if folds else "Testing on the holdout")
        values = {"shuffled": shuffled, "columns": columns, "folds": folds, "fold": fold, "share": holdout}
        training = engine.view("training", "learning/split", held_out=False, **values)
        held_out = engine.view("held_out", "learning/split", held_out=True, **values)
        rule_list = learn_rules(engine, training, classes.recounted(engine, training), features, method)
        confusion += rule_list.confusion(count_outcomes(engine, rule_list, held_out, classes.column))
        engine.drop(training, held_out)
    engine.drop(shuffled)
    described = f"{folds}-fold cross-validation" if folds else f"a holdout of {float(holdout) * 100:g}%"
    return {"method": described} | scores_of(confusion, classes.values[0])

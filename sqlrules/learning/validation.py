"""Estimates how well the rules will do on rows that they were not learnt from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.learning.histogram.amounts import Target
from sqlrules.learning.model import Model
from sqlrules.learning.outcomes import Outcomes, outcomes_of
from sqlrules.shares import Share, exact
from sqlrules.text import counted


class Split(NamedTuple):
    """Into so many folds, or else with this share held out."""

    folds: int | None
    holdout: Share | None
    seed: int


def on_own_rows(
    engine: Engine,
    split: Split,
    table: Table,
    target: Target,
    features: Sequence[Feature],
    model: Model,
    learn: Callable[[Table, Target], Model],
) -> dict[str, Any]:
    """Learn without each fold in turn, or without the holdout, and count the outcomes on it.

    `model` was learnt from all rows, and `learn` makes another like it from a part of them.
    """
    folds, holdout = split.folds, exact(split.holdout or 0)
    if folds and folds > table.rows:
        raise InputError(f"--folds {folds} is more than the table's {counted(table.rows, 'row')}.")
    if not folds and not 1 <= table.rows * holdout <= table.rows - 1:
        raise InputError(f"--holdout {split.holdout} of {counted(table.rows, 'row')} leaves one side with none.")
    columns = list(
        dict.fromkeys([target.column, *(feature.name for feature in features), *filter(None, [target.weights.column])])
    )
    shuffled = engine.create("shuffled", "learning/shuffled", table=table, columns=columns, seed=split.seed)
    outcomes = Outcomes()
    for fold in range(folds or 1):
        engine.stage(f"Testing on fold {fold + 1} of {folds}" if folds else "Testing on the holdout")
        values = {"shuffled": shuffled, "columns": columns, "folds": folds, "fold": fold, "share": holdout}
        training = engine.view("training", "learning/split", held_out=False, **values)
        held_out = engine.view("held_out", "learning/split", held_out=True, **values)
        learnt = learn(training, target.recounted(engine, training))
        outcomes += outcomes_of(engine, learnt, held_out, target.column, target.weights)
        engine.drop(training, held_out)
    engine.drop(shuffled)
    described = f"{folds}-fold cross-validation" if folds else f"a holdout of {float(holdout) * 100:g}%"
    return {"method": described} | outcomes.scores(model)

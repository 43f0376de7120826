"""Estimates how well the rules will do on rows that they were not learnt from."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from sqlrules.classification.classes import Classes
from sqlrules.classification.evaluate import count_outcomes, outcomes_on_source
from sqlrules.classification.fit import Method, learn_rules
from sqlrules.classification.matching import read_as_in_training
from sqlrules.classification.options import LearnOptions
from sqlrules.classification.rule_list import RuleList
from sqlrules.classification.scores import Confusion, scores_of
from sqlrules.data.features import Feature
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.options import exact
from sqlrules.results.run import Run
from sqlrules.sources.options import SourceOptions
from sqlrules.text import counted

_READING_OPTIONS = ("table", "sheet", "encoding", "separator", "skip")


def on_test_source(run: Run, options: LearnOptions, rule_list: RuleList, recipe: TableRecipe) -> dict[str, Any]:
    """A file of the training source's kind is read with the same options, but never filtered."""
    suffixes = [
        Path(each).suffixes[-1:] if isinstance(each, str | PathLike) else None
        for each in (options.source, options.test)
    ]
    shared = {name: getattr(options, name) for name in _READING_OPTIONS if suffixes[0] and suffixes[0] == suffixes[1]}
    records = read_as_in_training(run, SourceOptions(options.test, **shared), rule_list, recipe, recipe.target)
    outcomes = outcomes_on_source(run, records, rule_list, recipe)
    return {"method": "the test source"} | rule_list.scores(outcomes)


def on_own_rows(
    run: Run, options: LearnOptions, table: Table, classes: Classes, features: Sequence[Feature], method: Method
) -> dict[str, Any]:
    """Learn without each fold in turn, or without the holdout, and count the outcomes on it."""
    engine = run.engine
    folds, holdout = options.folds, exact(options.holdout or 0)
    if folds and folds > classes.rows:
        raise InputError(f"--folds {folds} is more than the table's {counted(classes.rows, 'row')}.")
    if not folds and not 1 <= classes.rows * holdout <= classes.rows - 1:
        raise InputError(f"--holdout {options.holdout} of {counted(classes.rows, 'row')} leaves one side with none.")
    columns = [classes.column, *(feature.name for feature in features)]
    shuffled = engine.create("shuffled", "classification/shuffled", table=table, columns=columns, seed=options.seed)
    confusion: Confusion = Counter()
    for fold in range(folds or 1):
        run.stage(f"Testing on fold {fold + 1} of {folds}" if folds else "Testing on the holdout")
        split = {"shuffled": shuffled, "columns": columns, "folds": folds, "fold": fold, "share": holdout}
        training = engine.view("training", "classification/split", held_out=False, **split)
        held_out = engine.view("held_out", "classification/split", held_out=True, **split)
        rule_list = learn_rules(run, training, classes.recounted(engine, training), features, method)
        confusion += rule_list.confusion(count_outcomes(engine, rule_list, held_out, classes.column))
        engine.drop(training, held_out)
    engine.drop(shuffled)
    described = f"{folds}-fold cross-validation" if folds else f"a holdout of {float(holdout) * 100:g}%"
    return {"method": described} | scores_of(confusion, classes.values[0])

"""Tiers and scorecards beside LightGBM and FIGS, in quality and in speed: python -m benchmarks.ranking"""

import argparse
import logging
import os
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import pyarrow.parquet as pq
from imodels import FIGSClassifier
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.metrics import r2_score, roc_auc_score

import sqlrules
from benchmarks.learn_speed import invented
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, timed

_FIGS_SPLITS = 12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the table that is timed")
    parser.add_argument("--only", choices=["quality", "speed"])
    arguments = parser.parse_args()
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    if arguments.only != "speed" and "SQLRULES_DATA" in os.environ:
        print_head("Table", "Measure", "`--positive`", "Scorecard", "LightGBM")
        for path in sorted(Path(os.environ["SQLRULES_DATA"], "risk").glob("*.csv*")):
            quality(path.name.partition(".")[0], pd.read_csv(path))
    if arguments.only != "quality":
        speed(arguments.rows)


def quality(name: str, table: pd.DataFrame) -> None:
    target = table.columns[-1]
    truth, is_amount = table[target], table[target].nunique() > 2
    rare = truth.value_counts().index[-1]
    folds = (table.index.to_series() if is_amount else table.groupby(target).cumcount()) % 5
    held_out = [folds == fold for fold in range(5)]
    wanted, measure = (truth, r2_score) if is_amount else (truth == rare, roc_auc_score)

    def ours(**options: Any) -> str:
        scores, rules = [], []
        for held in held_out:
            model = sqlrules.learn(table[~held], target=target, **options)
            scores.append(sqlrules.evaluate(model, table[held])["r2" if is_amount else "auc"])
            rules.append(model.run["rules"] - 1)
        return f"{fmean(scores):.3f} / {fmean(rules):.0f}"

    def boosted(held: pd.Series) -> float:
        features = _as_categories(table.drop(columns=target))
        model = (LGBMRegressor if is_amount else LGBMClassifier)(verbose=-1).fit(features[~held], wanted[~held])
        scored = model.predict(features[held]) if is_amount else model.predict_proba(features[held])[:, 1]
        return float(measure(wanted[held], scored))

    cells = ["", ours()] if is_amount else [ours(positive=str(rare)), ours(positive=str(rare), scorecard=True)]
    print_row(name, "R²" if is_amount else "AUC", *cells, f"{fmean(map(boosted, held_out)):.3f}")


def speed(rows: int) -> None:
    training, test = invented(rows)
    frame = pd.concat(
        [training.to_pandas(date_as_object=False), test.to_pandas(date_as_object=False)], ignore_index=True
    )
    is_churned = (frame.pop("churned") == "yes").to_numpy()
    frame = _as_categories(frame.assign(**frame.select_dtypes("datetime").astype("int64")))
    print_head("Learner", "Fit", "AUC", "Command")
    for name, flags in (("scorecard", ["--scorecard"]), ("tiers", [])):
        started = time.perf_counter()
        model = sqlrules.learn(training, target="churned", positive="yes", scorecard=bool(flags))
        seconds = time.perf_counter() - started
        with tempfile.TemporaryDirectory() as folder:
            pq.write_table(training, source := Path(folder, "training.parquet"))
            arguments = [source, "--target", "churned", "--positive", "yes", *flags, "--out", f"{folder}/model/"]
            command = timed([*SQLRULES, "learn", *arguments]).checked()
        print_row(name, f"{seconds:.1f} s", f"{sqlrules.evaluate(model, test).auc:.3f}", command)
    one_hot = pd.get_dummies(frame).astype("float32").fillna(-1).to_numpy()
    peers = {"LightGBM": (LGBMClassifier(verbose=-1), frame), "FIGS": (FIGSClassifier(max_rules=_FIGS_SPLITS), one_hot)}
    for name, (peer, features) in peers.items():
        started = time.perf_counter()
        peer.fit(features[:rows], is_churned[:rows])
        seconds = time.perf_counter() - started
        auc = roc_auc_score(is_churned[rows:], peer.predict_proba(features[rows:])[:, 1])
        print_row(name, f"{seconds:.1f} s", f"{auc:.3f}", "")


def _as_categories(frame: pd.DataFrame) -> pd.DataFrame:
    """With plain names for the columns, since LightGBM refuses some signs."""
    texts = frame.select_dtypes(exclude=["number", "bool"]).columns
    return frame.astype(dict.fromkeys(texts, "category")).rename(columns=lambda name: f"x{frame.columns.get_loc(name)}")


if __name__ == "__main__":
    main()

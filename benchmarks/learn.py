"""Five-fold accuracy and size of each search, JRip and scikit-learn's tree: python -m benchmarks.learn"""

import argparse
import json
import logging
import os
from pathlib import Path
from statistics import fmean, geometric_mean

from benchmarks.learn_peers import LEARNERS, public_table, split
from benchmarks.markdown import print_head, print_row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", help="default: every CSV file in $SQLRULES_DATA/tables")
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    parser.add_argument("--keep", type=Path, help="a JSON file of finished trials, to resume from and add to")
    parser.add_argument("--threads", type=int, help="for sqlrules")
    arguments = parser.parse_args()
    if "SQLRULES_DATA" not in os.environ:
        parser.error("set SQLRULES_DATA to the folder that holds tables/")
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    tables = arguments.tables or sorted(path.stem for path in Path(os.environ["SQLRULES_DATA"], "tables").glob("*.csv"))
    learners, keep = arguments.learners, arguments.keep
    results = json.loads(keep.read_text()) if keep and keep.exists() else {}

    print_head("accuracy (%) / conditions", *learners)
    for table in tables:
        row = results.setdefault(table, {})
        for learner in learners:
            if learner not in row:
                row[learner] = cross_validate(table, learner, arguments.threads)
                if keep:
                    keep.write_text(json.dumps(results))
        print_row(table, *[f"{row[each]['accuracy']:.1f} / {row[each]['conditions']:,.1f}" for each in learners])
    print_totals([results[table] for table in tables], learners)


def cross_validate(name: str, learner: str, threads: int | None) -> dict[str, float]:
    table = public_table(name)
    trials = [LEARNERS[learner](*split(table, fold), threads=threads) for fold in range(5)]
    return {
        "accuracy": 100 * sum(trial.correct for trial in trials) / len(table),
        "conditions": fmean(trial.conditions for trial in trials),
    }


def print_totals(rows: list[dict[str, dict[str, float]]], learners: list[str]) -> None:
    print_row("**mean accuracy**", *[f"{fmean(row[each]['accuracy'] for row in rows):.2f}" for each in learners])
    if "JRip" in learners:
        sizes = [
            geometric_mean(max(1, row[each]["conditions"]) / max(1, row["JRip"]["conditions"]) for row in rows)
            for each in learners
        ]
        gaps = [max(row["JRip"]["accuracy"] - row[each]["accuracy"] for row in rows) for each in learners]
        print_row("**conditions against JRip's, geometric mean**", *[f"{size:.2f}" for size in sizes])
        print_row("**most points behind JRip**", *[f"{gap:.1f}" for gap in gaps])


if __name__ == "__main__":
    main()

"""sqlrules cluster beside ten starts of scikit-learn's KMeans: python -m benchmarks.cluster inertia|speed|choice"""

import argparse
import logging
import os
import tempfile
import timeit
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy
import pandas
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

import sqlrules
from benchmarks.markdown import against, print_head, print_row
from benchmarks.timing import SQLRULES, timed

TABLES = (
    *("adult", "bank-marketing", "breast-cancer", "car", "credit-g", "diabetes", "iris", "letter", "mushroom"),
    *("segment", "soybean", "spambase", "vote", "wine"),
)
KS = (3, 8, 20)
COLUMNS = 10
# How many groups there are, and how far their centres spread, in standard deviations of one group.
MIXTURES = {"separate": (5, 5.0), "overlapping": (8, 1.0), "many": (20, 2.0), "shapeless": (8, 0.0)}

Points = NDArray[numpy.float64]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["inertia", "speed", "choice"])
    parser.add_argument("names", nargs="*", help="tables in $SQLRULES_DATA/tables, mixtures, or for choice CSV files")
    parser.add_argument("--rows", type=int, default=1_000_000, help="of each mixture")
    parser.add_argument("--runs", type=int, default=3, help="of each timing")
    arguments = parser.parse_args()
    logging.getLogger("sqlrules").setLevel(logging.ERROR)
    if arguments.measure == "speed":
        compare_speed(arguments.names or list(MIXTURES), arguments.rows, arguments.runs)
    elif arguments.measure == "choice":
        compare_choice(arguments.names)
    elif "SQLRULES_DATA" in os.environ:
        compare_inertia(arguments.names or list(TABLES), Path(os.environ["SQLRULES_DATA"], "tables"))
    else:
        parser.error("set SQLRULES_DATA to the folder that holds tables/")


def compare_inertia(names: list[str], folder: Path) -> None:
    print_head("table", "rows", *(f"k = {k}" for k in KS))
    for name in names:
        frame = pandas.read_csv(folder / f"{name}.csv", keep_default_na=False, na_values=[""]).iloc[:, :-1]
        points, numbers = scaled(frame), list(frame.select_dtypes("number"))
        gaps = []
        for k in KS:
            with sqlrules.cluster(frame, k=k, linear=numbers) as result:
                labels = result.cluster_members.df()["cluster"].to_numpy()
            gaps.append(f"{inertia(points, labels) / ten_starts(points, k).inertia_ - 1:+.2%}")
        print_row(name, f"{len(frame):,}", *gaps)


def compare_choice(paths: list[str]) -> None:
    """On CSV files whose last column is a class, or else on made-up tables."""
    tables = {Path(path).stem: pandas.read_csv(path) for path in paths}
    print_head("table", "groups", "sqlrules", "silhouette")
    for name, table in tables.items() or made_up_tables():
        frame = table.iloc[:, :-1]
        with sqlrules.cluster(frame) as result:
            ours = result.run["clusters"]
        points = scaled(frame.sample(min(len(frame), 1_500), random_state=0))
        scores = {
            k: silhouette_score(points, KMeans(k, n_init=2, random_state=0).fit_predict(points)) for k in range(2, 21)
        }
        print_row(name, table.iloc[:, -1].nunique(), ours, max(scores, key=scores.__getitem__))


def made_up_tables() -> Iterator[tuple[str, pandas.DataFrame]]:
    chance = numpy.random.default_rng(2)
    for shape in ((100, 2), (500, 10), (5_000, 4)):
        shapeless = {
            "uniform": chance.uniform(size=shape),
            "correlated": chance.normal(size=shape) @ chance.normal(size=(shape[1], shape[1])),
            "amounts": chance.gamma(0.7, 30, shape),
            "flags": chance.binomial(1, chance.uniform(0.2, 0.8, shape[1]), shape),
            "categories": chance.choice(list("abcde"), shape),
        }
        for name, values in shapeless.items():
            yield f"{name}, {shape[0]} × {shape[1]}", pandas.DataFrame(values).add_prefix("x").assign(group=0)
    for k in (2, 4, 7, 12, 16, 20):
        groups = chance.choice(k, 100 * k)
        values = chance.normal(0, 5, (k, 6))[groups] + chance.normal(size=(len(groups), 6))
        yield f"{k} normal groups", pandas.DataFrame(values).add_prefix("x").assign(group=groups)


def compare_speed(names: list[str], rows: int, runs: int) -> None:
    print_head("groups", "k", "sqlrules", "KMeans", "ratio", "inertia")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            print_row(name, *race(*MIXTURES[name], rows, runs, Path(folder)))


def race(k: int, spread: float, rows: int, runs: int, folder: Path) -> list[object]:
    """sqlrules is timed as a process, from file to file. KMeans is timed on scaled data that is already in memory."""
    chance = numpy.random.default_rng(k)
    groups = chance.choice(k, rows, p=chance.dirichlet([5] * k))
    values = chance.normal(0, spread, (k, COLUMNS))[groups] + chance.normal(size=(rows, COLUMNS))
    frame = pandas.DataFrame(values).add_prefix("x")
    frame.to_parquet(folder / "source.parquet", row_group_size=100_000)
    command = [*SQLRULES, "cluster", folder / "source.parquet", "--k", k, "--out", folder / "out"]
    ours = timed(command, runs).checked()
    points, fits = scaled(frame), []
    theirs = median(timeit.repeat(lambda: fits.append(ten_starts(points, k)), number=1, repeat=runs))
    labels = pandas.read_parquet(folder / "out" / "cluster_members.parquet")["cluster"].to_numpy()
    gap = inertia(points, labels) / fits[0].inertia_ - 1
    return [k, ours, f"{theirs:.2f} s", against(ours.seconds / theirs, 1), f"{gap:+.2%}"]


def scaled(frame: pandas.DataFrame) -> Points:
    """As sqlrules places the rows when no column is on a log scale."""
    numbers = frame.select_dtypes("number")
    standardised = ((numbers - numbers.mean()) / numbers.std(ddof=0)).fillna(0)
    indicators = [pandas.get_dummies(frame[name], dummy_na=True) for name in frame if name not in numbers]
    return numpy.ascontiguousarray(pandas.concat([standardised, *indicators], axis=1), dtype=float)


def ten_starts(points: Points, k: int) -> KMeans:
    return KMeans(k, n_init=10, random_state=0).fit(points)


def inertia(points: Points, labels: NDArray[numpy.int_]) -> float:
    clusters = (points[labels == label] for label in numpy.unique(labels))
    return float(sum(((members - members.mean(axis=0)) ** 2).sum() for members in clusters))


if __name__ == "__main__":
    main()

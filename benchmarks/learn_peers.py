"""The learners that the benchmarks compare. Each takes two Arrow tables whose last column is the class."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import sqlrules

WEKA_JAR = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")


@dataclass
class Trial:
    correct: int
    rows: int
    conditions: int
    """Each bound and each value of a set counts as one."""
    seconds: float
    """To fit, with the data already in memory."""

    @property
    def accuracy(self) -> float:
        return 100 * self.correct / self.rows


def public_table(name: str) -> pa.Table:
    path = Path(os.environ["SQLRULES_DATA"], "tables", f"{name}.csv")
    return duckdb.read_csv(
        str(path), header=True, sample_size=-1, auto_type_candidates=["bigint", "double", "varchar"]
    ).to_arrow_table()


def split(table: pa.Table, fold: int) -> tuple[pa.Table, pa.Table]:
    """The j-th row of each class, in file order, is in fold j mod 5."""
    classes = table.column(-1).to_numpy()
    folds = np.zeros(len(classes), dtype=int)
    for each in np.unique(classes):
        folds[classes == each] = np.arange((classes == each).sum()) % 5
    return table.filter(folds != fold), table.filter(folds == fold)


def plain_columns(train: pa.Table, test: pa.Table) -> list[pa.Array]:
    """Both tables' rows, with dates as days and booleans as 0 and 1, since the peers take only numbers and text."""
    columns = [column.combine_chunks() for column in pa.concat_tables([train, test]).columns]
    return [column.cast(pa.int32()) if column.type in (pa.date32(), pa.bool_()) else column for column in columns]


def our_rules(train: pa.Table, test: pa.Table, search: str, threads: int | None = None) -> Trial:
    started = time.perf_counter()
    with sqlrules.learn(train, target=train.column_names[-1], search=search, threads=threads) as model:
        seconds = time.perf_counter() - started
        scores = sqlrules.evaluate(model, test, threads=threads)
        rules = model.decision_rules.select("conditions").fetchall()
    conditions = sum(max(1, len(condition["values"])) for (rule,) in rules for condition in rule)
    return Trial(round(scores.accuracy * len(test)), len(test), conditions, seconds)


def jrip(train: pa.Table, test: pa.Table, threads: int | None = None) -> Trial:
    """Weka's RIPPER with its defaults. The time is Weka's own figure, which leaves out Java's start and loading."""
    types, columns = [], []
    for place, column in enumerate(plain_columns(train, test)):
        if pa.types.is_string(column.type) or place == train.num_columns - 1:
            coded = column.dictionary_encode()
            types.append("{" + ",".join(map(str, range(len(coded.dictionary) or 1))) + "}")
            column = coded.indices
        else:
            types.append("numeric")
        columns.append(column.cast(pa.string()).fill_null("?"))
    header = ["@relation table", *(f"@attribute a{place} {kind}" for place, kind in enumerate(types)), "@data"]
    lines = pc.binary_join_element_wise(*columns, ",").to_pylist()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "train.arff").write_text("\n".join(header + lines[: len(train)]))
        Path(folder, "test.arff").write_text("\n".join(header + lines[len(train) :]))
        command = ["java", "-cp", WEKA_JAR, "weka.classifiers.rules.JRip", "-t", "train.arff", "-T", "test.arff"]
        report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return Trial(
        correct=int(re.findall(r"Correctly Classified Instances\s+(\d+)", report)[-1]),
        rows=len(test),
        conditions=len(re.findall(r"\(a\d+ [<>]?= ", report)),
        seconds=float(re.findall(r"Time taken to build model: ([\d.]+)", report)[0]),
    )


def sklearn_tree(train: pa.Table, test: pa.Table, leaves: int | None = None, threads: int | None = None) -> Trial:
    """Categories are one-hot coded, off the clock. A leaf has as many conditions as it is deep."""
    from sklearn.tree import DecisionTreeClassifier

    *columns, classes = plain_columns(train, test)
    features = []
    for column in columns:
        if pa.types.is_string(column.type):
            codes = column.dictionary_encode(null_encoding="encode").indices.to_numpy()
            features += [codes == code for code in range(codes.max() + 1)]
        else:
            features.append(column.to_numpy(zero_copy_only=False))
    x, y = np.array(features, dtype=np.float32).T, classes.dictionary_encode().indices.to_numpy()
    x_train = np.asfortranarray(x[: len(train)])
    started = time.perf_counter()
    model = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(x_train, y[: len(train)])
    seconds = time.perf_counter() - started
    depths = model.tree_.compute_node_depths()[model.tree_.children_left < 0] - 1
    return Trial(int((model.predict(x[len(train) :]) == y[len(train) :]).sum()), len(test), int(depths.sum()), seconds)


LEARNERS: dict[str, Callable[..., Trial]] = {
    **{search: partial(our_rules, search=search) for search in ("specialize", "star", "generalize", "tree")},
    "JRip": jrip,
    "sklearn": sklearn_tree,
}

"""Small tables with known answers, and an interpreter of stored rules that shares no code with the product."""

import csv
import math
import operator
import random
from contextlib import closing, contextmanager
from decimal import Decimal

import pyarrow as pa
import pytest

import sqlrules
from sqlrules.context import Context
from sqlrules.data.features import choose_features
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.learning.fit import learn_model
from sqlrules.learning.histogram.amounts import Amounts
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.method import Method
from sqlrules.learning.tuning import Tuning

SEARCHES = ["specialize", "star", "generalize", "tree"]
AS_IF_LARGE = Tuning(
    rows_to_place_cuts=400, many_values=50, rows_to_draft=400, small_rows=0, most_splits=2, rows_to_search=500
)
"""Sends a table of a thousand rows down every path that only large ones take."""
TUNINGS = pytest.mark.parametrize("tuning", [Tuning(), AS_IF_LARGE], ids=["default", "as if large"])


def table_of(header, rows):
    return pa.Table.from_pylist([dict(zip(header.split(), row, strict=True)) for row in rows])


def parsed(header, text):
    rows = [[int(word) if word.isdigit() else word for word in row.split()] for row in text.split(",")]
    return table_of(header, rows)


LOANS = parsed(
    "income city sex loan",
    "high Praha M repays, high Plzeň M repays, low Praha M defaults, high Praha F repays, medium Brno M repays",
)
BOOK_BUYERS = parsed(
    "sex country age buys",
    "M France 25 yes, M England 21 yes, F France 23 yes, F England 34 yes, F France 30 no,"
    "M Germany 21 no, M Germany 20 no, F Germany 18 no, F France 34 no, M France 55 no",
)
FLU = parsed(
    "temperature muscle_pain illness",
    "fever yes flu, fever no cold, raised yes cold, raised no cold, normal yes hypochondriac, normal no hypochondriac",
)


def noisy_table(rows, seed=0, noise=0.1):
    """Two planted rules with four conditions, two columns that mean nothing, and some classes flipped."""
    rng = random.Random(seed)
    made = []
    for _ in range(rows):
        size, weight, colour, shape = rng.randrange(100), rng.random(), rng.choice("rgb"), rng.choice("wxyz")
        truth = (size > 60 and colour == "r") or (size <= 30 and weight <= 0.5)
        made.append((size, weight, colour, shape, rng.random(), "yes" if truth != (rng.random() < noise) else "no"))
    return table_of("size weight colour shape luck y", made)


def planted(rows, seed=0, amount=False):
    """Two effects that add up, to log-odds or to an amount, and two columns that mean nothing."""
    rng = random.Random(seed)
    made = []
    for _ in range(rows):
        age, plan, late = rng.randrange(20, 80), rng.choice(["basic", "plus", "pro"]), rng.random() < 0.3
        effect = 2 * (age <= 45 and plan == "basic") + 1.2 * late
        is_yes = rng.random() < 1 / (1 + math.exp(1.8 - effect))
        y = round(rng.gauss(100 + 10 * effect, 3), 2) if amount else "yes" if is_yes else "no"
        made.append((age, plan, late, rng.random(), rng.choice("vwxyz"), y))
    return table_of("age plan late luck shape y", made)


def write_csv(path, rows, separator=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


def rows_of(table):
    return [table.column_names, *(row.values() for row in table.to_pylist())]


def learn(table, **options):
    """The last column is the target."""
    return sqlrules.learn(table, target=table.column_names[-1], **options)


@contextmanager
def on_engine(table):
    """An engine, the table on it, and its features. The last column is the target."""
    with closing(DuckDBEngine()) as engine:
        engine.prepare()
        rows = engine.create("rows_given", "engine/rows", table=engine.register("given", table))
        yield engine, rows, choose_features(Context(engine, "learn"), rows, reserved=table.column_names[-1:])


def learn_directly(table, **method):
    """The rows of the model's table, from the learner alone. A target of doubles is an amount."""
    with on_engine(table) as (engine, rows, features):
        kind = Amounts if table.schema[-1].type == pa.float64() else Classes
        learnt = learn_model(engine, rows, kind.of(engine, rows, table.column_names[-1]), features, Method(**method))
        return engine.relation(learnt.store(engine)).order("position").to_arrow_table().to_pylist()


def rules_of(model):
    table = model.scorecard if "scorecard" in model.tables else model.decision_rules
    return table.order("position").to_arrow_table().to_pylist()


def spelled(model):
    return [(rule["predicate"].replace('"', ""), rule["prediction"]) for rule in rules_of(model)]


def predictions(model, source, column="prediction", **options):
    return sqlrules.predict(model, source, **options).predictions.to_arrow_table()[column].to_pylist()


def passes(condition, row):
    value, test = row[condition["column"]], condition["operator"]
    if value is None or test.endswith("null"):
        return test == ("is null" if value is None else "is not null")
    read = {"text": str, "number": Decimal, "double": float, "boolean": lambda text: text == "true"}[condition["type"]]
    values = [float(each) if isinstance(value, float) else read(each) for each in condition["values"]]
    if test.endswith("in"):
        return (value in values) == (test == "in")
    return {"<=": operator.le, ">": operator.gt}[test](value, values[0])


def fires(conditions, row):
    return all(passes(condition, row) for condition in conditions)


def deciding_rule(rules, row):
    return next(rule for rule in rules if fires(rule["conditions"], row))

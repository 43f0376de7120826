"""Whatever goes into a template comes back from DuckDB as it was."""

import datetime
import math
import re

import duckdb
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sqlrules.engine.quoting import DIALECTS, Sql, Table
from sqlrules.engine.templates import TEMPLATE_FOLDERS, render

DUCKDB = DIALECTS["duckdb"]
CONNECTION = duckdb.connect()
seeded = settings(derandomize=True, max_examples=150, deadline=None)

awkward = st.lists(st.sampled_from([*"'\"`\\;\n\0$?%&<", "--", "/*", "{{", "{%", "${", "é", "a"])).map("".join)
texts = awkward | st.text()
values = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**100), 2**100),
    st.floats(allow_nan=False),
    st.decimals(-(10**20), 10**20, places=6),
    texts,
    st.binary(),
    st.dates(),
    st.times(),
    st.datetimes(),
    st.lists(texts),
)


@seeded
@given(values)
@example(0.1)
@example(datetime.datetime(2024, 3, 1, 12, tzinfo=datetime.UTC))
def test_a_value_comes_back_as_it_was(value):
    [(returned,)] = CONNECTION.execute(f"select {DUCKDB.literal(value)}").fetchall()
    assert (returned, type(returned)) == (value, type(value))


def test_nan_is_a_double():
    [(returned,)] = CONNECTION.execute(f"select {DUCKDB.literal(math.nan)}").fetchall()
    assert math.isnan(returned)


@seeded
@given(texts.filter(lambda name: name and "\0" not in name))
def test_a_column_name_stays_a_name_in_a_template(name):
    CONNECTION.execute(f"create or replace table source as select 7 as {DUCKDB.identifier(name)}, 8 as other")
    types = dict.fromkeys([name, "other"], Sql("integer"))
    found = CONNECTION.execute(render(DUCKDB, "engine/retyped", table=Table("source"), types=types))
    assert (found.description[0][0], found.fetchall()) == (name, [(7, 8)])


@seeded
@given(texts)
def test_text_stays_text_in_a_template(text):
    select = render(DUCKDB, "store/runs", rows=[{"source": text, "baskets": 1}], json_columns=[])
    assert CONNECTION.execute(select).fetchall() == [(text, 1)]


def test_a_value_without_a_spelling_is_refused():
    with pytest.raises(TypeError):
        DUCKDB.literal(object())


def test_every_step_says_what_it_does():
    steps = [file for folder in TEMPLATE_FOLDERS for file in folder.rglob("*.sql")]
    assert steps
    described = re.compile(r"(\{%.*%\}\n)*(-- |\{#|\{% macro)")
    assert [file.name for file in steps if not described.match(file.read_text(encoding="utf-8"))] == []

"""Threads share a result, and readers share a folder with a writer."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sqlrules
from tests.results.shop import LAYOUT, contents, shop
from tests.results.toy import stored, toy


def at_once(task, times=8):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(task, range(times)))


@pytest.fixture
def lines():
    with shop() as connection:
        return connection.table("lines").to_arrow_table()


@pytest.mark.parametrize("kind", ["fresh", "saved", "loaded folder", "result.duckdb", "result/"])
def test_threads_use_one_result(lines, kind):
    def result():
        out = {"fresh": None, "saved": "result.duckdb", "loaded folder": "result/"}.get(kind, kind)
        mined = sqlrules.mine(lines, **LAYOUT, min_count=2, out=out)
        return mined if kind in ("fresh", "saved") else sqlrules.load(out) if kind == "loaded folder" else out

    def use(rules):
        offers = contents(sqlrules.recommend(rules, items="jam"))
        whole = contents(sqlrules.load(rules) if isinstance(rules, str) else rules)
        return offers, whole, sqlrules.show(rules, sort="jaccard")

    expected, shared = use(result()), result()
    assert at_once(lambda _: use(shared), 4) == [expected] * 4


def test_threads_read_long_tables_of_one_result():
    with toy(300_000) as result:
        assert at_once(lambda _: len(result.rules.fetchall())) == [300_000] * 8
        assert len(result.rules.join(result.items, "n")) == 300_000


@pytest.mark.parametrize(
    "setup", ["set integer_division = true", "set default_order = 'desc'; set lock_configuration = true"]
)
def test_threads_use_one_result_on_a_callers_connection(setup):
    with shop() as connection:
        connection.execute(setup)
        rules = sqlrules.mine(table="lines", **LAYOUT, min_count=2, connection=connection)

        def use(turn):
            return repr(sqlrules.recommend(rules, items="jam", connection=connection if turn % 2 else None)), repr(
                rules
            )

        assert at_once(use, 4) == [use(0)] * 4


@pytest.fixture
def loads_toys(monkeypatch):
    monkeypatch.setattr("sqlrules.commands.load.result_class", lambda _: sqlrules.Result)


def test_a_folder_is_read_whole_during_writes(loads_toys):
    toy(1, out="result/")
    done = threading.Event()

    def write():
        rows = 1
        while not done.is_set():
            toy(rows := rows + 1, out="result/").close()

    def read(turn):
        if turn % 2:
            run, sizes = stored("result/")
            return {run["mine_rows"], *sizes.values()}
        with sqlrules.load("result/") as result:
            return {result.run["mine_rows"], len(result.items), len(result.rules)}

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        try:
            seen = at_once(read, 30)
        finally:
            done.set()
        writer.result()
    assert {len(sizes) for sizes in seen} == {1}


def test_a_write_in_the_middle_of_a_load_gives_the_new_result(loads_toys, monkeypatch):
    toy(3, out="result/")
    copy = shutil.copyfile

    def write_and_copy(*files):
        monkeypatch.setattr("shutil.copyfile", copy)
        copy(*files)
        toy(5, out="result/")

    monkeypatch.setattr("shutil.copyfile", write_and_copy)
    with sqlrules.load("result/") as result:
        assert (result.run["mine_rows"], len(result.items), len(result.rules)) == (5, 5, 5)

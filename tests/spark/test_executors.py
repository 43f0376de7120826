"""With executors in processes of their own."""

import psutil
import pytest

import sqlrules
from sqlrules.engine import spark as engine
from tests.patterns.test_against_oracle import evenly_spread
from tests.spark.tables import on_both

MASTER = "local-cluster[2,1,2048]"


def is_executor(process):
    try:
        return any("CoarseGrainedExecutorBackend" in word for word in process.cmdline())
    except psutil.NoSuchProcess:  # It has ended since it was listed, and may not be reaped yet.
        return False


def executors():
    return [child for child in psutil.Process().children(recursive=True) if is_executor(child)]


@pytest.mark.sampled(0)
def test_the_tables_are_duckdbs(spark, saved, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "_SMALL_TABLE", 0)
    on_spark, on_duckdb = on_both(sqlrules.mine, spark, tmp_path, saved(evenly_spread(1, 90)), min_count=3, max_size=4)
    assert on_spark == on_duckdb
    assert len(on_spark["rules"][1]) > 1000
    sockets = [socket for process in executors() for socket in process.net_connections() if socket.status == "LISTEN"]
    assert len(executors()) == 2
    assert {socket.laddr.ip.removeprefix("::ffff:") for socket in sockets} == {"127.0.0.1"}


def test_the_tables_outlive_a_killed_executor(spark, saved, tmp_path, monkeypatch):
    create, killed = engine.SparkEngine.create, []

    def create_and_kill(self, name, *arguments, **values):
        table = create(self, name, *arguments, **values)
        if name.startswith("projected") and not killed:
            killed.append(executors()[0])
            killed[0].kill()
        return table

    monkeypatch.setattr(engine.SparkEngine, "create", create_and_kill)
    on_spark, on_duckdb = on_both(sqlrules.mine, spark, tmp_path, saved(evenly_spread(2, 90)), min_count=3, max_size=3)
    assert killed[0] not in executors()
    assert on_spark == on_duckdb

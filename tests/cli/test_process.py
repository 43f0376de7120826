"""The command line as a real process: signals, pipes and terminals."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

import sqlrules

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and terminals")

# All in one task of DuckDB's, which it would not leave to look for a signal.
ENDLESS = [
    "--query",
    """with once as (select range(1000000) as numbers), twice as (select unnest(numbers) as a, numbers from once)
    select * from (select a as basket_id, unnest(numbers) as item from twice)
    where md5((basket_id + item)::text) = ''""",
]


def test_the_overview_imports_no_library(start):
    _, imports = start("--help", python=["-X", "importtime"]).communicate()
    assert [name for name in (b"duckdb", b"jinja2", b"typer") if name in imports] == []


def test_a_run_imports_no_heavy_library_and_leaves_no_spill_folder(start, baskets):
    process = start("mine", baskets, python=["-X", "importtime"])
    imports = {line.rpartition(b"|")[2].strip() for line in process.communicate()[1].splitlines()}
    assert process.returncode == 0
    assert imports & {b"duckdb", b"pyarrow", b"numpy", b"pandas", b"rich.console"} == {b"duckdb"}
    assert list(Path("spill").glob("sqlrules*")) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_shows_progress_until_then_and_loses_nothing(start, baskets, stop):
    earlier = sqlrules.mine(baskets, out="rules.duckdb").run
    screen, terminal = os.openpty()
    process = start("mine", *ENDLESS, "--out", "rules.duckdb", "--threads", "1", stderr=terminal, env={"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    while b" s  " not in shown:
        shown += os.read(screen, 4096)
    process.send_signal(stop)
    while not shown.endswith(b"Interrupted.\r\n"):
        shown += os.read(screen, 4096)
    os.close(screen)
    assert process.wait() == 130
    assert shown.endswith(b"\x1b[2KInterrupted.\r\n"), "The bar is erased first."
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l"), "The cursor shows."
    assert sqlrules.load("rules.duckdb").run == earlier
    assert list(Path("spill").glob("sqlrules*")) == []


def test_a_closed_pipe_is_no_error(start, baskets):
    process = start("mine", baskets)
    process.stdout.close()
    assert (process.wait(), b"Error" in process.stderr.read()) == (0, False)
    assert len(sqlrules.load("sales_rules.duckdb").rules) > 0


def test_a_terminal_without_utf_8_gets_escapes(start, baskets):
    process = start("mine", baskets, env={"PYTHONIOENCODING": "ascii"})
    assert "caf\\xe9" in process.communicate()[0].decode("ascii")
    assert process.returncode == 0


def test_the_time_zone_and_calendar_of_the_process_change_nothing(start):
    query = """select range // 2 as basket, range % 2 as item,
        timestamptz '2024-03-09 22:00:00+00' + to_hours(range // 2) as ts from range(8)"""
    options = ["--where", "ts >= timestamp '2024-03-09 23:00:00'", "--by", "date_trunc('day', ts)", "--min-count", "1"]
    # Without a path, Python finds no zone but those of the package tzdata.
    env = {"TZ": "America/New_York", "LC_ALL": "th_TH.UTF-8", "PYTHONTZPATH": ""}
    summary, _ = start("mine", "--query", query, *options, env=env).communicate()
    listed, _ = start("show", "query_rules.duckdb", "--sort", "count", "--format", "json", env=env).communicate()
    assert b" 00:00:00+00:00" in summary
    segments = {(rule["segment"], rule["count"]) for rule in json.loads(listed)}
    assert segments == {("2024-03-09 00:00:00+00:00", 1), ("2024-03-10 00:00:00+00:00", 2)}

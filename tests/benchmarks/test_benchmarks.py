"""The benchmarks' own tools. No figure is judged here."""

import shlex
import sys

import duckdb
import pytest

import sqlrules
from benchmarks import data
from benchmarks.command_lines import COMMAND_LINES
from benchmarks.timing import timed
from sqlrules.cli.flags import Flags
from sqlrules.cli.main import COMMANDS

NOT_TIMED = {"json", "quiet", "spark"}


def test_every_command_and_option_is_timed():
    flags = {command: Flags(getattr(sqlrules, command)) for command in COMMANDS}
    lines = [shlex.split(line) for line in COMMAND_LINES]
    used = {keyword for command, *words in lines for keyword in flags[command].parse(words)}
    assert {command for command, *_ in lines} == set(COMMANDS)
    assert {keyword for own in flags.values() for keyword in own.specs} - used <= NOT_TIMED


@pytest.mark.parametrize(
    ("code", "caps", "failure"),
    [
        ("pass", {}, ""),
        ("exit(3)", {}, "exit 3"),
        ("import time; time.sleep(60)", {"seconds": 0}, "over 0 s"),
        ("import time; held = b'x' * 10**8; time.sleep(60)", {"megabytes": 50}, "over 50 MB"),
    ],
)
def test_a_process_ends_or_is_stopped_at_a_cap(code, caps, failure):
    assert timed([sys.executable, "-c", code], **caps).failure == failure


def test_peak_memory_is_the_childs_own():
    held = b"x" * 200_000_000
    assert timed([sys.executable, "-c", "pass"]).megabytes < len(held) / 2e6


@pytest.mark.parametrize("make", [data.shop, data.clickstream, data.shuffled, data.long_baskets, data.orders])
def test_invented_baskets_are_the_same_each_time(tmp_path, monkeypatch, make):
    made = []
    for folder in ("first", "second"):
        monkeypatch.setattr(data, "CACHE", tmp_path / folder)
        made.append(duckdb.read_parquet(str(make(50))).fetchall())
    assert made[0] == made[1]
    assert len({basket for basket, *_ in made[0]}) == 50

"""Fixtures for every test."""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from sqlrules.cli.main import run


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, caplog, monkeypatch, tmp_path):
    """Runs a command line in this process, with `tmp_path` as the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SQLRULES_TRACEBACK", "1")

    def invoke(*arguments):
        caplog.clear()
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Outcome(code, out, "".join(f"{notice}\n" for notice in caplog.messages) + err)

    return invoke


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets that SQLRULES_DATA names."""
    folder = os.environ.get("SQLRULES_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SQLRULES_DATA does not name a folder of public data")
    return Path(folder)

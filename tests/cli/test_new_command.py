"""A new command is one module, and one line in the registry."""

import sys
from dataclasses import dataclass

import pytest

import sqlrules
from sqlrules import options
from sqlrules.commands import COMMANDS
from sqlrules.commands.shared.options import RunOptions
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.data.tables import read_table
from sqlrules.display import Summary
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result


@dataclass(kw_only=True)
class CopyOptions(RunOptions, SourceOptions):
    default_suffix, main_table = "copy", "copied"

    least_rows: int = options.integer("Refuse a source with fewer rows.", "Copying", default=1)


class CopyResult(Result):
    def summary(self):
        return Summary(f"Copied {self.run['rows']} rows.")


@options.command(CopyOptions)
def copy(options: CopyOptions) -> CopyResult:
    """Copy a table.

    Example:
        sqlrules copy sales.parquet

    In Python:
        >>> sqlrules.copy("sales.parquet")
    """
    with Run("copy", options) as run:
        table = read_table(run, options).table
        if run.engine.count(table) < options.least_rows:
            raise sqlrules.InputError("There are too few rows. Lower --least-rows.")
        return run.finish(CopyResult, {"copied": table}, rows=RowsOf("copied"))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(sys.modules, "sqlrules.commands.copy", sys.modules[__name__])
    monkeypatch.setitem(COMMANDS, "copy", "Copy a table.")
    yield
    vars(sqlrules).pop("copy", None)


def test_the_command_line_explains_runs_and_saves_it(cli, baskets):
    assert "Copy a table." in cli("--help").out
    assert "--least-rows N" in cli("copy", "--help").out
    assert "Lower --least-rows." in cli("copy", baskets, "--least-rows", 99).err
    assert cli("copy", baskets).out == "Copied 19 rows.\n"
    loaded = sqlrules.load("sales_copy.duckdb")
    assert (type(loaded), len(loaded.copied)) == (CopyResult, 19)
    assert cli("report", "sales_copy.duckdb").code == 0


def test_python_explains_and_runs_it(baskets):
    assert "least_rows: Refuse a source with fewer rows. Default: 1." in sqlrules.copy.__doc__
    assert len(sqlrules.copy(baskets).copied) == 19
    with pytest.raises(sqlrules.InputError, match="Lower least_rows"):
        sqlrules.copy(baskets, least_rows=99)

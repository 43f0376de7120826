"""A small command that saves numbers, so that storage is tested apart from mining."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from sqlrules.commands.shared.options import RunOptions
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.engine.quoting import Table
from sqlrules.errors import EmptyResultError
from sqlrules.store.result import Derived, Result

ROOT = Path(__file__).parents[2]
BOTH_FORMS = ["result.duckdb", "result/"]


@dataclass(kw_only=True)
class ToyOptions(RunOptions):
    table: str | None = None


class ToyResult(Result):
    @classmethod
    def derived(cls, run):
        view = Derived("engine/rows", {"table": Table("(select 1 as one) as constant")}, run["facts"]["details"])
        return {"details": view} if "rules" in run["tables"] else {}


def toy(rows=3, command="mine", names=("items", "rules"), details=False, select=None, reads=(), **options):
    given = ToyOptions(**options)
    given.main_table = {"mine": "items", "learn": "decision_rules"}.get(command)
    facts = {"details": details} | ({} if given.main_table else {"rules_run_id": "0"})
    with Run(command, given) as run:
        run.reads(*map(Path, reads))
        source = Table(f"({select or f'select range as n from range({rows})'}) as source")
        work = run.engine.create("work_rows", "engine/rows", table=source)
        tables = {name: run.engine.view(name, "engine/rows", table=work) for name in names}
        kind = ToyResult if command == "mine" else Result
        empty = {names[0]: EmptyResultError("Nothing.")}
        return run.finish(kind, tables, facts, empty, **{f"{command}_rows": RowsOf(names[0])})


def stored(results, schema="main", table=()):
    """The run, and the number of rows in each table, as sqlrules reads them."""
    with Run("look", ToyOptions()) as run:
        opened = open_stored(run, results, schema, table)
        return opened.run, {name: len(run.engine.relation(each)) for name, each in opened.tables.items()}


def sizes(results, **options):
    return stored(results, **options)[1]


def start(code, **options):
    """Runs Python in another process, with `toy` at hand."""
    preamble = f"import os, signal, sys; sys.path.insert(0, {str(ROOT)!r})\nfrom tests.results.toy import toy\n"
    return subprocess.Popen(
        [sys.executable, "-c", preamble + code], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )

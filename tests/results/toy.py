"""A small command that saves numbers, so that storage is tested apart from mining."""

from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.errors import EmptyResultError
from sqlrules.results.options import RunOptions
from sqlrules.results.result import Derived, Result
from sqlrules.results.run import RowsOf, Run
from sqlrules.results.stored import open_stored


@dataclass(kw_only=True)
class ToyOptions(RunOptions):
    default_suffix = "toy"


class ToyResult(Result):
    @classmethod
    def derived(cls, run):
        return {"details": Derived("engine/rows", {"table": Table("(select 1 as one)")}, run["facts"]["details"])}


def toy(rows=3, command="mine", names=("items", "rules"), details=False, select=None, **options):
    with Run(command, ToyOptions(**options)) as run:
        run.engine.run(f"create temp view {(numbers := run.engine.unique_name('numbers'))} as from range({rows})")
        run.engine._made[numbers] = "view"
        source = Table(f"({select or f'select range as n from {numbers}'})")
        tables = {name: run.engine.view(name, "engine/rows", table=source) for name in names}
        kind = ToyResult if command == "mine" else Result
        empty = {names[0]: EmptyResultError("Nothing.")}
        return run.finish(kind, tables, {"details": details}, empty, found=RowsOf(names[0]), asked=rows)


def stored(results, schema="main", table=None):
    """The run, and the number of rows in each table, as sqlrules reads them."""
    with Run("look", ToyOptions()) as run:
        opened = open_stored(run, results, schema, table)
        return opened.run, {name: len(run.engine.relation(each)) for name, each in opened.tables.items()}

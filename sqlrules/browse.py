"""Opens and lists a result that was saved earlier."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from os import PathLike

from sqlrules.errors import InputError
from sqlrules.options import command
from sqlrules.results.display import Printed
from sqlrules.results.options import EngineOptions, ShowOptions, StoredOptions
from sqlrules.results.record import RUNS, Record
from sqlrules.results.result import Result
from sqlrules.results.run import Run
from sqlrules.results.stored import open_stored, store_at, whole

_RESULT_CLASSES = {
    "mine": ("association", "AssociationResult"),
    "score": ("association", "ScoreResult"),
    "recommend": ("association", "RecommendResult"),
    "learn": ("classification", "RuleListResult"),
    "predict": ("classification", "PredictionResult"),
    "cluster": ("clustering", "ClusterResult"),
}


def load(path: str | PathLike[str], schema: str = "main") -> Result:
    """Open a saved result, with the tables that score, recommend or predict wrote beside it.

    The result is a copy: it locks no file, and a later run does not change it.
    """
    with Run("load", EngineOptions()) as run:
        store = store_at(run, path, schema)

        def copy() -> Result:
            main, *beside = store.read_runs()
            records = [whole(store, main), *(record for record in beside if not store.missing_from(record))]
            tables = store.copies([*(name for record in records for name in record["tables"]), RUNS])
            return _result_class(main)(run.engine, tables, main)

        return run.hand_over(store.steadily(copy))


@command(ShowOptions)
def show(options: ShowOptions) -> Printed:
    """List the rules of a saved result.

    Without options, it lists the ten association rules most worth reading, or the whole list of decision rules.
    As CSV or JSON, it lists every rule.

    Example:
        sqlrules show baskets_rules.duckdb --with coffee --sort lift --limit 20
        sqlrules show baskets_rules.duckdb --format csv > rules.csv
    """
    with opened(options) as result:
        return result.listing(options).printed(options.format)


@contextmanager
def opened(options: StoredOptions, in_duckdb: bool = False) -> Iterator[Result]:
    """The result that RESULTS names. A saved one is read in place, for the length of the block.

    With `in_duckdb`, a result on another engine has its tables copied, each when it is first used.
    """
    given = options.results
    if isinstance(given, Result) and (not in_duckdb or given.engine is given.engine.local):
        yield given
        return
    with Run("open", EngineOptions()) as run:
        stored = open_stored(run, given, options.schema)
        yield _result_class(stored.run)(run.engine, stored.tables, stored.run)
        for check in run.last_checks:
            check()


def _result_class(record: Record) -> type[Result]:
    if record["command"] not in _RESULT_CLASSES:
        raise InputError(f"This result comes from {record['command']}, which this release lacks: upgrade sqlrules.")
    package, name = _RESULT_CLASSES[record["command"]]
    kind: type[Result] = getattr(import_module(f"sqlrules.{package}.result"), name)
    return kind

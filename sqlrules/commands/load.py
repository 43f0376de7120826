"""`sqlrules.load`, which only Python has."""

from os import PathLike

from sqlrules.commands.shared.options import EngineOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import result_class, store_at, whole
from sqlrules.store.record import RUNS
from sqlrules.store.result import Result


def load(path: str | PathLike[str], schema: str = "main") -> Result:
    """Open a saved result, with the tables that score, recommend or predict wrote beside it.

    The result is a copy: it locks no file, and a later run does not change it.

    Example:
        >>> sqlrules.mine("baskets.parquet").save("shop.duckdb")
        >>> strong = sqlrules.load("shop.duckdb").rules.filter("lift > 2").fetchall()

    Arguments:
        path: A .duckdb file or a folder that sqlrules wrote.
        schema: The schema in a .duckdb file. Default: 'main'.
    """
    with Run("load", EngineOptions()) as run:
        store = store_at(run, path, schema)

        def copy() -> Result:
            main, *beside = store.read_runs()
            records = [whole(store, main), *(record for record in beside if not store.missing_from(record))]
            tables = store.copies([*(name for record in records for name in record["tables"]), RUNS])
            return result_class(main)(run.engine, tables, main)

        return run.hand_over(store.steadily(copy))

"""Reads saved results back, to compare the two engines."""

import sqlrules


def saved_tables(folder):
    """Each table's column names and sorted rows, but for `runs`."""
    with sqlrules.load(folder) as result:
        relations = {name: getattr(result, name) for name in result.tables if name != "runs"}
        return {name: (rows.columns, rows.order("all").fetchall()) for name, rows in relations.items()}


def on_both(command, spark, folder, *arguments, **options):
    """The tables that Spark and DuckDB save, in `spark/` and `duckdb/` under the folder."""
    for name, engine in (("spark", {"spark": spark}), ("duckdb", {})):
        command(*arguments, out=f"{folder / name}/", **options, **engine).close()
    return saved_tables(folder / "spark"), saved_tables(folder / "duckdb")

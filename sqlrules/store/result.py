"""What a command returns: its tables, and the record of the run that made them."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from duckdb import DuckDBPyRelation

from sqlrules.display import Grid, Summary
from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import AnyEngine
from sqlrules.errors import OptionError
from sqlrules.keywords import errors_in_keywords
from sqlrules.store.destination import Destination
from sqlrules.store.record import RUNS, Record
from sqlrules.store.store import runs_view
from sqlrules.store.tables import Derived, LazyTables
from sqlrules.text import listed

__all__ = ["Derived", "Result"]


class Result:
    """Each table is an attribute: a DuckDB relation, or on Spark a DataFrame. Closing the result frees them."""

    # A loaded result may be of any kind, so type checkers are told of every table here.
    items: DuckDBPyRelation
    itemsets: DuckDBPyRelation
    rules: DuckDBPyRelation
    rule_details: DuckDBPyRelation
    segments: DuckDBPyRelation
    item_parents: DuckDBPyRelation
    offers: DuckDBPyRelation
    sequences: DuckDBPyRelation
    sequence_rules: DuckDBPyRelation
    sequence_labels: DuckDBPyRelation
    item_changes: DuckDBPyRelation
    rule_changes: DuckDBPyRelation
    substitutes: DuckDBPyRelation
    findings: DuckDBPyRelation
    rule_scores: DuckDBPyRelation
    score_labels: DuckDBPyRelation
    recommendations: DuckDBPyRelation
    recommendation_labels: DuckDBPyRelation
    decision_rules: DuckDBPyRelation
    scorecard: DuckDBPyRelation
    predictions: DuckDBPyRelation
    cluster_members: DuckDBPyRelation
    clusters: DuckDBPyRelation
    cluster_profiles: DuckDBPyRelation
    cluster_axes: DuckDBPyRelation
    runs: DuckDBPyRelation

    def __init__(self, engine: AnyEngine, tables: Mapping[str, Table], run: Record) -> None:
        self.engine = engine
        self.run = run
        """This result's row of `runs`, with `settings` and `facts` as dicts."""
        derived = self.derived(run)

        def make(name: str) -> Table:
            if name in tables:
                return tables[name]
            if name == RUNS:
                return runs_view(engine, [run])
            own = {table: tables[table] for table in run["tables"]}
            return engine.view(f"result_{name}", derived[name].template, **own, **derived[name].values)

        self.tables: Mapping[str, Table] = LazyTables(list(dict.fromkeys([*tables, *derived, RUNS])), make)

    @classmethod
    def derived(cls, run: Record) -> Mapping[str, Derived]:
        """The views that are computed from this kind of result's tables."""
        return {}

    if not TYPE_CHECKING:
        # A type checker that saw this method would accept any misspelt name.
        def __getattr__(self, name: str) -> Any:
            tables = vars(self).get("tables", {})
            if name not in tables:
                raise AttributeError(f"This result has no table {name!r}. It has {listed(tables)}.")
            with errors_in_keywords():
                return self.engine.hand_out(tables[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def summary(self) -> Summary:
        """What the command line prints after the run."""
        return Summary(f"A result of {self.run['command']}, with the tables {listed(self.tables)}.")

    def listing(self, options: Any) -> Grid:
        """The rows that `show` prints, given its options."""
        raise OptionError(f"show lists rules, and a result of {self.run['command']} has none.")

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.run

    def save(self, out: str | PathLike[str], schema: str = "main") -> None:
        """Write the tables to a `.duckdb` file or a folder of Parquet files, all or nothing.

        `schema` is the schema in a `.duckdb` file.
        """
        with errors_in_keywords(out=out, schema=schema):
            tables = {name: self.tables[name] for name in self.run["tables"]}
            with self.engine.tidied(), self.engine.tuned(preserve_insertion_order=True):
                Destination(self.engine, out, schema).write(self.run, tables, self.derived)

    def close(self) -> None:
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<closed {type(self).__name__}>" if self.engine.closed else repr(self.summary())

    def _repr_html_(self) -> str | None:
        return None if self.engine.closed else self.summary()._repr_html_()

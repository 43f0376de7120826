"""What a command returns: its tables, and the record of the run that made them."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.results.display import Grid, Summary
from sqlrules.results.options import ShowOptions
from sqlrules.text import listed


class Result:
    """Each table is an attribute that gives a DuckDB relation. Closing the result frees them."""

    def __init__(self, engine: Engine, tables: Mapping[str, Table], run: dict[str, Any]) -> None:
        self.engine = engine
        self.tables = dict(tables)
        self.run = run
        """This result's row of `runs`, with `settings` as a dict."""

    def __getattr__(self, name: str) -> Any:
        tables = vars(self).get("tables", {})
        if name not in tables:
            raise AttributeError(f"This result has no table {name!r}. It has {listed(tables)}.")
        return self.engine.relation(tables[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def summary(self) -> Summary:
        """What the command line prints after the run."""
        raise NotImplementedError

    def listing(self, options: ShowOptions) -> Grid:
        """The rows that `show` prints."""
        raise OptionError(f"show lists rules, and a result of {self.run['command']} has none.")

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.run

    def save(self, out: str | PathLike[str], schema: str = "main") -> None:
        """Write the tables to a `.duckdb` file or a folder of Parquet files, all or nothing."""
        raise NotImplementedError

    def close(self) -> None:
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

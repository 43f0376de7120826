"""An engine on a cursor of another, which starts far faster than a database and works beside other threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table


class LentEngine(DuckDBEngine):
    """It reads the lender's tables in place. Its own are temporary, and outlast the lender."""

    def __init__(self, lender: DuckDBEngine) -> None:
        super().__init__(lender.lend_cursor())

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Giving up the order of rows saves its few rows less than the statements would cost."""
        with super().tuned(**{name: value for name, value in settings.items() if name != "preserve_insertion_order"}):
            yield

    def hand_out(self, table: Table) -> Any:
        return self.relation(table)

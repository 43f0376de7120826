"""An engine on a cursor of another, which starts far faster than a database and works beside other threads."""

from typing import Any

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table


class LentEngine(DuckDBEngine):
    """It reads the lender's tables in place. Its own are temporary, and outlast the lender."""

    def __init__(self, lender: DuckDBEngine) -> None:
        super().__init__(lender.lend_cursor())

    def hand_out(self, table: Table) -> Any:
        return self.relation(table)

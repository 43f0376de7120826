"""An engine on a cursor of another, which starts far faster than a database and works beside other threads."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.guest import GuestEngine


class LentEngine(GuestEngine):
    """It reads the lender's tables in place. Its own are temporary, and outlast the lender."""

    def __init__(self, lender: DuckDBEngine) -> None:
        super().__init__(lender.lend_cursor())

    @contextmanager
    def working(self) -> Iterator[None]:
        """The lender's settings are ours, so they need no look."""
        with self.turn:
            yield

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Giving up the order of rows saves its few rows less than the statements would cost."""
        with super().tuned(**{name: value for name, value in settings.items() if name != "preserve_insertion_order"}):
            yield

"""What every engine does: run rendered templates, log them, and keep track of the tables they make."""

import threading
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any
from weakref import WeakValueDictionary

from sqlrules.engine.column_types import Columns
from sqlrules.engine.log import SqlLog
from sqlrules.engine.progress import Progress
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.engine.templates import render
from sqlrules.errors import EngineError, Error
from sqlrules.redaction import redacted

Row = tuple[Any, ...]
_SMALL_TABLE = 20_000
_turns: WeakValueDictionary[int, Any] = WeakValueDictionary()
_turns_lock = threading.Lock()


class Engine(ABC):
    """Templates are named by their path in `sql/`, without the suffix; keywords are their values."""

    dialect: Dialect
    connection: Any
    owned: bool
    """Whether sqlrules opened the connection. A caller's connection is left as it was found."""
    has_row_order = True
    """Whether a source's rows have an order, by which they can be numbered."""

    def __init__(self, prefix: str) -> None:
        self.closed = False
        with _turns_lock:
            self.turn = _turns.setdefault(id(self.connection), threading.RLock())
            """Held while the connection is in use, so that threads which share one take turns."""
        self.log: SqlLog | None = None
        self.progress = Progress(self._percent_done)
        self._prefix = prefix
        self._jobs: list[str] = []
        self._name_uses: Counter[str] = Counter()
        self._made: dict[str, Sql | None] = {}
        """The tables and views that exist, in the order of their making. Each view has its SELECT."""

    def stage(self, description: str) -> None:
        """Name the part of the work that starts now, for the progress bar and as a heading in the log."""
        self.progress.stage = description
        if self.log:
            self.log.heading = f"{description} ({', '.join(self._jobs)})" if self._jobs else description

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        """Put a name before those of a block's tables, where the same steps also run for other purposes."""
        with self.turn:
            self._jobs.append(name)
            try:
                yield
            finally:
                self._jobs.pop()

    def render(self, template: str, /, **values: object) -> Sql:
        return render(self.dialect, template, **values)

    @contextmanager
    def step(self, template: str, /, **values: object) -> Iterator[Sql]:
        """Render a template for the block to run. If the database refuses it, the error says what it was."""
        sql = self.render(template, **values)
        try:
            with self.working():
                yield sql
        except EngineError as problem:
            problem.step, problem.sql = template, redacted(sql)
            problem.add_note(f"In sql/{template}.sql:\n{problem.sql}")
            raise

    @contextmanager
    def working(self) -> Iterator[None]:
        """Have the connection to oneself, and ready for our SQL, for the length of a block."""
        with self.turn:
            yield

    def run(self, statement: str, logged: str | None = None) -> list[Row]:
        """Every statement goes through here. `logged` stands for it in the log, where it names a passing file."""
        with self.working(), self._logged(logged or statement):
            return self._execute(statement)

    def fetch(self, template: str, /, **values: object) -> list[Row]:
        with self.step(template, **values) as statement:
            return self.run(statement)

    def fetch_one(self, template: str, /, **values: object) -> Row:
        return self.fetch(template, **values)[0]

    def create(self, name: str, template: str, /, **values: object) -> Table:
        """Store a SELECT's rows in a work table. The name is numbered if it has been used before."""
        with self.step(template, **values) as select:
            name = self.unique_name(name)
            rows = self._create_table(name, select)
            self._made[name] = None
            if self.log:
                self.log.add_row_count(name, rows)
        return Table(name, rows)

    def view(self, name: str, template: str, /, **values: object) -> Table:
        """Name a SELECT without running it."""
        with self.step(template, **values) as select:
            name = self.unique_name(name)
            self.run(f"create temporary view {name} as\n{select}")
            self._made[name] = select
        return Table(name)

    def count(self, table: Table) -> int:
        return int(self.fetch_one("engine/count", table=table)[0])

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._drop(table.name, "view" if self._made.pop(table.name) else "table")

    def release(self, *tables: Table) -> None:
        """Drop the tables that hold enough memory to be worth a statement. The others go with the run."""
        self.drop(*(table for table in tables if table.rows > _SMALL_TABLE and table.name in self._made))

    def drop_all_but(self, *kept: Table) -> None:
        names = {table.name for table in kept}
        self.drop(*(Table(name) for name in reversed(self._made) if name not in names))

    def unique_name(self, name: str) -> str:
        with self.turn:
            name = "_".join([*self._jobs, name])
            self._name_uses[name] += 1
            uses = self._name_uses[name]
        return self._prefix + (name if uses == 1 else f"{name}_v{uses}")

    @contextmanager
    def tidied(self) -> Iterator[None]:
        """Drop what a block made, once it ends."""
        with self.working():
            made = [Table(name) for name in self._made]
            try:
                yield
            finally:
                with suppress(Error):
                    self.drop_all_but(*made)

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Run a block under DuckDB session settings. They change speed alone, so other engines ignore them."""
        yield

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        """Run a block in which each join hashes its right side, whatever the planner estimates."""
        yield

    def _logged(self, statement: str) -> AbstractContextManager[None]:
        return self.log.running(statement) if self.log else nullcontext()

    def _check_open(self) -> None:
        if self.closed:
            raise EngineError("This result has been closed.")

    def _percent_done(self) -> float:
        return 0

    @abstractmethod
    def prepare(self) -> None:
        """Get ready to make tables. The log is open by now, so a script made of it does the same."""

    @abstractmethod
    def columns(self, table: Table) -> Columns:
        """Each column's name and type, in order."""

    @abstractmethod
    def register(self, name: str, frame: Any) -> Table:
        """Make a frame or an Arrow stream readable from SQL."""

    @abstractmethod
    def relation(self, table: Table) -> Any:
        """The table as the engine's own lazy frame."""

    def hand_out(self, table: Table) -> Any:
        """A result's table as a lazy frame that is the user's to keep, and to read while this engine works."""
        return self.relation(table)

    @abstractmethod
    def stream(self, table: Table) -> Any:
        """The table as an Arrow stream, to be read before this engine runs anything else."""

    @abstractmethod
    def close(self) -> None:
        """Remove all that this engine made."""

    @abstractmethod
    def _execute(self, statement: str) -> list[Row]:
        """Run one statement, raising only `sqlrules.Error`."""

    @abstractmethod
    def _create_table(self, name: str, select: Sql) -> int:
        """Store the rows, and count them."""

    @abstractmethod
    def _drop(self, name: str, kind: str) -> None: ...

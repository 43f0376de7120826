"""The engine on a caller's connection, which gives the same tables whatever that connection's settings.

While it works, it sets those that matter for the session, and then puts them back. If it may not, it moves to a private
connection: the caller's rows are copied there, and a result's tables are copied back when they are asked for.
Either way, the caller's own query, view or relation is read under the caller's settings.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.engine.settings import session_settings, standard, unusual
from sqlrules.engine.transfer import copied, streamed

_CALLERS_SQL = ("sources/query", "sources/named_table")
"""The templates that read what the caller wrote for their connection."""
# A private connection may use and reach no more than the caller's. DuckDB needs them in this order.
_LIMITS = (
    "threads",
    "memory_limit",
    "max_execution_time",
    "autoload_known_extensions",
    "allowed_directories",
    "allowed_paths",
    "enable_external_access",
)


class GuestEngine(DuckDBEngine):
    def __init__(self, connection: Any, may_move: bool = True) -> None:
        super().__init__(connection)
        self._may_move = may_move
        self._is_working = False
        self._is_locked = False
        self._reorders = False
        """Whether the connection may give rows in any order, and cannot be told not to."""
        self._reads_a_file = False
        self._overridden: dict[str, str] = {}
        """The caller's values of the settings that have ours for now."""
        self._host: GuestEngine | None = None
        """The engine on the caller's connection, once this one has moved to a private one."""
        self._handed_out: dict[str, Table] = {}

    @contextmanager
    def working(self) -> Iterator[None]:
        with self.turn:
            if self._is_working or self._host:
                yield
                return
            self._is_working = True
            try:
                # The caller may have changed any setting since the last time.
                self._look_at_settings()
                with session_settings(self, standard(self._overridden)):
                    yield
            finally:
                self._is_working = False

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        # A search path can be set under a lock. We set one only to run a query inside a file that we attached.
        allowed = {name: value for name, value in settings.items() if name == "search_path"}
        with self.working(), session_settings(self, allowed if self._is_locked else settings):
            before, self._reads_a_file = self._reads_a_file, self._reads_a_file or bool(allowed)
            try:
                yield
            finally:
                self._reads_a_file = before

    def create(self, name: str, template: str, /, **values: object) -> Table:
        if self._is_callers(template):
            return self._callers_rows(name, self._callers_view(name, template, **values), must_store=True)
        return super().create(name, template, **values)

    def view(self, name: str, template: str, /, **values: object) -> Table:
        if self._is_callers(template):
            return self._callers_rows(name, self._callers_view(name, template, **values))
        return super().view(name, template, **values)

    def register(self, name: str, frame: object) -> Table:
        if not isinstance(frame, duckdb.DuckDBPyRelation):
            return super().register(name, frame)
        home = self._host or self
        with self._as_caller():
            view = home._register(name, frame)
            if home.log:
                home.note(f"create temporary view {view.name} as\n{frame.sql_query()}")
        return self._callers_rows(name, view)

    def hand_out(self, table: Table) -> Any:
        """On the caller's connection. A view would be read under their settings, so its rows may have to be stored."""
        with self.working():
            home = self._host or self
            if table.name not in self._handed_out:
                if self._host:
                    self._handed_out[table.name] = copied("result", table, self, self._host)
                    self._tidy_host()
                elif self._overridden and table.rows < 0:
                    self._handed_out[table.name] = self.create("result", "engine/rows", table=table)
        return home.relation(self._handed_out.get(table.name, table))

    def stream(self, table: Table) -> Any:
        return super().stream(self.view("in_order", "engine/in_order", table=table) if self._reorders else table)

    def holder_of(self, file: Path) -> DuckDBEngine:
        return self._host if self._host and self._host.databases.callers_catalog(file) else self

    def beside(self, file: Path) -> DuckDBEngine:
        """An engine that can write to the file without touching the caller's transaction."""
        home = self._host or self
        is_callers = home.databases.callers_catalog(file)
        engine = GuestEngine(home.connection.cursor(), may_move=False) if is_callers else DuckDBEngine()
        engine.progress.stop()
        if self.log:
            engine.log = self.log
            self.log.scratch_folders.append(engine.scratch)
        return engine

    def drop_all_but(self, *kept: Table) -> None:
        super().drop_all_but(*kept)
        self._tidy_host()

    def close(self) -> None:
        with self.turn:
            # Dropping tables needs no settings.
            self._is_working = True
            super().close()
            if self._host:
                self._host.close()
                self.connection.close()

    def _look_at_settings(self) -> None:
        settings: dict[str, str] = dict(self._execute(self.render("engine/settings")))
        # DuckDB warns of a deprecated setting when it is set.
        self._is_locked = "true" in (settings["lock_configuration"], settings["warnings_as_errors"])
        self._overridden = {} if self._is_locked else unusual(settings)
        self._reorders = self._is_locked and settings["preserve_insertion_order"] != "true"
        if self._is_locked and self._may_move and (unusual(settings) or self._reorders):
            self._move_to_private_connection()

    def _move_to_private_connection(self) -> None:
        host = GuestEngine(self.connection, may_move=False)
        host.progress.stop()
        self.connection, self._host = self._connect(self._callers_limits()), host
        self._is_locked = self._reorders = False
        # There are tables if the caller locked the connection after the run.
        host._made = dict(self._made)
        for name, select in list(self._made.items()):
            if select:
                self.run(f"create temporary view {name} as\n{select}")
            else:
                with host.working():
                    self._create_table(name, self.render("engine/rows", table=streamed(Table(name), host, self)))
                self._handed_out.setdefault(name, Table(name))

    def _callers_limits(self) -> dict[str, object]:
        limits = {name: self._execute(f"select current_setting('{name}')")[0][0] for name in _LIMITS}
        # DuckDB does not tell which file systems are disabled. A try on a cursor leaves the transaction alone.
        try:
            with self.connection.cursor() as cursor:
                cursor.execute("from glob(?)", [str(self.scratch)]).fetchall()
        except duckdb.PermissionException as refusal:
            if "LocalFileSystem" in str(refusal):
                limits["disabled_filesystems"] = "LocalFileSystem"
        # What is allowed already cannot be allowed again.
        return {name: value for name, value in limits.items() if value is not True}

    def _tidy_host(self) -> None:
        if self._host:
            self._host.drop_all_but(*map(Table, self._made), *self._handed_out.values())

    def _is_callers(self, template: str) -> bool:
        return template in _CALLERS_SQL and not self._reads_a_file and bool(self._overridden or self._host)

    @contextmanager
    def _as_caller(self) -> Iterator[None]:
        with session_settings(self, self._overridden):
            yield

    def _callers_view(self, name: str, template: str, /, **values: object) -> Table:
        with self._as_caller():
            return DuckDBEngine.view(self._host or self, f"{name}_as_given", template, **values)

    def _callers_rows(self, name: str, view: Table, must_store: bool = False) -> Table:
        """The rows that a view on the caller's connection has under the caller's settings."""
        if self._host:
            return copied(name, view, self._host, self)
        if not self._overridden:
            return view
        needs_no_copy = not must_store and self._only_reads_columns(view)
        with self._as_caller(), self.tuned(preserve_insertion_order=True):
            return (
                view
                if needs_no_copy and self._only_reads_columns(view)
                else self.create(name, "engine/rows", table=view)
            )

    def _only_reads_columns(self, view: Table) -> bool:
        """Whether it only reads a table's columns, which no setting changes. Such a source needs no copy."""
        [plan] = json.loads(self._execute(f"explain (format json) from {view.name}")[-1][1])
        return bool(plan["name"] == "SEQ_SCAN" and "Filters" not in plan["extra_info"])

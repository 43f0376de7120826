"""New in-memory databases. Starting one takes 25 ms, which the command line spends on its other imports."""

import threading

import duckdb

_starting: list[threading.Thread] = []
_started: list[duckdb.DuckDBPyConnection] = []


def connect_ahead() -> None:
    """Start the next connection on another thread."""
    _starting.append(threading.Thread(target=lambda: _started.append(duckdb.connect())))
    _starting[-1].start()


def connect() -> duckdb.DuckDBPyConnection:
    while _starting:
        _starting.pop().join()
    return _started.pop() if _started else duckdb.connect()

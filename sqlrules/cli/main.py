"""The process: its streams, signals and exit code, and the choice of a command."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn
lazy import atexit
lazy from difflib import get_close_matches

from sqlrules.commands import COMMANDS
from sqlrules.errors import Error, OptionError
from sqlrules.redaction import redacted
from sqlrules.text import printable_lines
from sqlrules.version import __version__
lazy from sqlrules.cli.invoke import invoke
lazy from sqlrules.engine.connections import connect_ahead

_OVERVIEW = """\
Usage: sqlrules COMMAND [OPTIONS]

Association rules, decision rules and clusters, mined in SQL.

Commands:
{commands}

Options:
  --version  Print the version.
  --help     Print this. After a command, print that command's options.

Example:
  sqlrules mine baskets.parquet --min-support 1%
  sqlrules show baskets_rules.duckdb --with coffee"""


def main() -> NoReturn:
    # The data lives in DuckDB, so there is little for Python's collector to find.
    gc.disable()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _interrupt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file must be whole, whatever the locale can spell.
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")
    _exit_at_once(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit code."""
    try:
        _dispatch(*arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except Error as problem:
        return _fail(f"Error: {problem}")
    except OSError as problem:
        return _fail(f"Error: {problem.strerror or problem}" + (f": {problem.filename}." if problem.filename else "."))
    except MemoryError:
        return _fail("Error: Out of memory. Lower --memory-limit, or ask for less.")
    except Exception as problem:
        if os.environ.get("SQLRULES_TRACEBACK"):
            raise
        return _fail(f"Error: sqlrules has a fault ({problem!r}). SQLRULES_TRACEBACK=1 shows where.")
    return 0


def _dispatch(name: str = "--help", *arguments: str) -> None:
    if name == "--version":
        print(f"sqlrules {__version__}")
    elif name == "help" and arguments:
        _dispatch(arguments[0], "--help")
    elif name in ("--help", "-h", "help"):
        print(_OVERVIEW.format(commands="\n".join(f"  {each:13}{line}" for each, line in COMMANDS.items())))
    elif name in COMMANDS:
        connect_ahead()
        invoke(name, arguments)
    else:
        close = get_close_matches(name.lower(), COMMANDS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Start with one of: {', '.join(COMMANDS)}."
        raise OptionError(f"{name} is not a command. {hint}")


def _interrupt(stop: int, _frame: object) -> NoReturn:
    # A second signal ends the process at once, which the stored results survive.
    signal.signal(stop, signal.SIG_DFL)
    raise KeyboardInterrupt


def _fail(message: str, code: int = 2) -> int:
    with suppress(OSError):
        print(printable_lines(redacted(message)), file=sys.stderr, flush=True)
    return code


def _exit_at_once(code: int) -> NoReturn:
    """Files are closed by now, and the system frees gigabytes of work tables faster than DuckDB does."""
    atexit._run_exitfuncs()
    os._exit(code)

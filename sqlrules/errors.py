"""The errors that sqlrules raises. Each message names the cause and, where there is one, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlrules.redaction import redacted


class Error(Exception):
    """The base of every error that sqlrules raises."""

    def __init__(self, message: str = "") -> None:
        super().__init__(redacted(message))


class OptionError(Error):
    """An option has a bad value, or does not combine with another."""


class InputError(Error):
    """The source or a stored result cannot be read as asked."""


class EmptyFileError(InputError):
    """A text file holds nothing."""


class OutputError(Error):
    """The results cannot be written where asked."""


class LimitError(Error):
    """The job would pass a limit on its size or memory."""


class EmptyResultError(Error):
    """Nothing was found, and `fail_if_empty` was set."""


class MissingExtraError(Error):
    """A feature needs an optional package that is not installed."""

    def __init__(self, extra: str, purpose: str) -> None:
        super().__init__(
            f"{purpose} needs the extra sqlrules[{extra}]. In a clone of sqlrules, run: pip install '.[{extra}]'"
        )


class EngineError(Error):
    """The database refused a statement."""

    step: str | None = None
    """The template that the statement came from, by its path in `sql/`."""
    sql: str | None = None


class DataError(EngineError):
    """A value does not suit an expression, such as a cast in the user's own SQL."""


class FileError(EngineError):
    """The database could not read or write a file."""


@contextmanager
def writing(place: object) -> Iterator[None]:
    """Explain what the system refuses inside the block as a failure to write to this place."""
    try:
        yield
    except OSError as problem:
        raise OutputError(f"Cannot write {place}: {problem.strerror or problem}.") from problem

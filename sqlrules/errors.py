"""The errors that sqlrules raises. Each message names the cause and, where there is one, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of every error that sqlrules raises."""


class OptionError(Error):
    """An option has a bad value, or does not combine with another."""


class InputError(Error):
    """The source or a stored result cannot be read as asked."""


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


@contextmanager
def writing(place: object) -> Iterator[None]:
    """Explain what the system refuses inside the block as a failure to write to this place."""
    try:
        yield
    except OSError as problem:
        raise OutputError(f"Cannot write {place}: {problem.strerror or problem}.") from problem

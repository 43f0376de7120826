"""Options are declared once, as dataclass fields; the API's keywords and the CLI's flags both come from them."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ParamSpec, TypeVar

from sqlrules.errors import OptionError
from sqlrules.shares import Share, exact
from sqlrules.text import flag_of


@dataclass(frozen=True)
class Spec:
    """How one option appears on the command line, and what values it takes."""

    help: str
    group: str = ""
    metavar: str | None = None
    cli_type: Any = str
    clean: Callable[[str, Any], Any] = lambda _flag, value: value
    positional: bool = False
    required: bool = False


def _declare(default: Any, spec: Spec) -> Any:
    return field(default=default, metadata={"spec": spec})


def argument(help: str, metavar: str, required: bool = False) -> Any:
    return _declare(None, Spec(help, metavar=metavar, positional=True, required=required))


def text(help: str, group: str, metavar: str, default: str | None = None, required: bool = False) -> Any:
    return _declare(default, Spec(help, group, metavar, required=required))


def flag(help: str, group: str) -> Any:
    return _declare(False, Spec(help, group, cli_type=bool))


def repeated(help: str, group: str, metavar: str) -> Any:
    """An option that may be given several times. In Python it takes one value or a list."""

    def clean(_flag: str, value: Any) -> tuple[Any, ...]:
        return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else (value,)

    return _declare((), Spec(f"{help} Repeatable.", group, metavar, list[str], clean))


def choice(help: str, group: str, choices: Sequence[str], default: str | None = None) -> Any:
    def clean(flag: str, value: Any) -> str:
        if str(value).lower() not in choices:
            raise OptionError(f"{flag} must be one of {', '.join(choices)}, not {value!r}.")
        return str(value).lower()

    return _declare(default, Spec(f"{help} One of: {', '.join(choices)}.", group, "NAME", clean=clean))


def integer(help: str, group: str, default: int | None = None, least: int = 1, most: int = 2**62) -> Any:
    def clean(flag: str, value: Any) -> int:
        try:
            whole = int(value) if isinstance(value, str) else operator.index(value)
        except (TypeError, ValueError):
            whole = None
        if whole is None or whole < least:
            raise OptionError(f"{flag} must be a whole number of {least} or more, not {value!r}.")
        if whole > most:
            raise OptionError(f"{flag} can be {most:,} at most, not {whole:,}.")
        return whole

    return _declare(default, Spec(help, group, "N", clean=clean))


def number(help: str, group: str, default: Share | None = None, metavar: str = "X") -> Any:
    """A number of zero or more, kept as given so that `exact` can read it. Its class checks any narrower range."""

    def clean(flag: str, value: Any) -> Any:
        try:
            valid = exact(value) >= 0
        except (ValueError, ZeroDivisionError, OverflowError):
            valid = False
        if not valid:
            raise OptionError(f"{flag} must be a number of zero or more, such as 0.05 or 5%, not {value!r}.")
        return value

    return _declare(default, Spec(help, group, metavar, clean=clean))


@dataclass
class Options:
    """The base of every command's options. A field declared without a `Spec` exists in Python only."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            spec, value = declared.metadata.get("spec"), getattr(self, declared.name)
            if spec is None:
                continue
            if value is None and spec.required:
                name = spec.metavar if spec.positional else flag_of(declared.name)
                raise OptionError(f"{name} is required. {spec.help}")
            cleaned = declared.default if value is None else spec.clean(flag_of(declared.name), value)
            setattr(self, declared.name, cleaned)
        self.check()

    def check(self) -> None:
        """Refuse values that do not combine. An override calls `super().check()` first."""

    def settings(self) -> dict[str, Any]:
        """The options that have a value, defaults included, as `runs` stores them."""
        values = {
            declared.name: getattr(self, declared.name)
            for declared in fields(self)
            if "spec" in declared.metadata and not declared.metadata["spec"].positional
        }
        return {
            name: value
            for name, value in values.items()
            if value is not None and value is not False and not (isinstance(value, tuple) and not value)
        }


Keywords = ParamSpec("Keywords")
Declared = TypeVar("Declared", bound=Options)
Returned = TypeVar("Returned")


def command(
    options: Callable[Keywords, Declared],
) -> Callable[[Callable[[Declared], Returned]], Callable[Keywords, Returned]]:
    """Turn a function of one options object into a public function whose keywords are that object's fields."""

    def publish(function: Callable[[Declared], Returned]) -> Callable[Keywords, Returned]:
        signature = inspect.signature(options)

        @functools.wraps(function)
        def public(*args: Keywords.args, **kwargs: Keywords.kwargs) -> Returned:
            try:
                signature.bind(*args, **kwargs)
            except TypeError as problem:
                raise OptionError(f"{function.__name__}(): {problem}.") from None
            return function(options(*args, **kwargs))

        returns = inspect.signature(function).return_annotation
        vars(public).update(
            options=options, returns=returns, __signature__=signature.replace(return_annotation=returns)
        )
        return public

    return publish

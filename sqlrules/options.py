"""Options are declared once, as dataclass fields; the API's keywords and the CLI's flags both come from them."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterable
from dataclasses import Field, dataclass, field, fields
from typing import Any, get_args

from sqlrules.errors import OptionError
from sqlrules.shares import Share, exact
from sqlrules.text import flag_of

ARGUMENTS = "Arguments"
Items = Any
"""One item or a list of them. An item is text, a number, or any other value that a column holds."""


@dataclass(frozen=True)
class Spec:
    """How one option is explained, and what values it takes."""

    help: str
    """It names other options by their flags. It is empty for an option that the command line lacks."""
    group: str
    metavar: str | None = None
    default: Any = None
    clean: Callable[[str, Any], Any] = lambda _flag, value: value
    required: bool = False
    python_help: str = ""
    """What `help()` says instead, where Python differs by more than the spelling of options."""
    choices: tuple[str, ...] = ()

    @property
    def positional(self) -> bool:
        return self.group == ARGUMENTS

    @property
    def is_switch(self) -> bool:
        return self.default is False

    @property
    def is_repeated(self) -> bool:
        return isinstance(self.default, tuple)

    @property
    def has_default(self) -> bool:
        """Whether it has a default value that is worth telling."""
        return not (self.default is None or self.is_switch or self.is_repeated)


DECLARED: dict[str, Spec] = {}
"""Every option that has been imported, by its keyword."""


def _declare(spec: Spec) -> Any:
    return field(default=spec.default, metadata={"spec": spec})


def argument(help: str, metavar: str, required: bool = False, python_help: str = "") -> Any:
    return _declare(Spec(help, ARGUMENTS, metavar, required=required, python_help=python_help))


def text(
    help: str, group: str, metavar: str, default: str | None = None, required: bool = False, python_help: str = ""
) -> Any:
    return _declare(Spec(help, group, metavar, default, required=required, python_help=python_help))


def python_only(help: str, group: str) -> Any:
    return _declare(Spec("", group, python_help=help))


def flag(help: str, group: str, python_help: str = "") -> Any:
    return _declare(Spec(help, group, default=False, python_help=python_help))


def repeated(help: str, group: str, metavar: str) -> Any:
    """An option that may be given several times. In Python it takes one value or a list."""

    def clean(_flag: str, value: Any) -> tuple[Any, ...]:
        return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else (value,)

    return _declare(Spec(help, group, metavar, (), clean))


def choice(help: str, group: str, literal: object, default: str | None = None) -> Any:
    """`literal` is the Literal type that the field is annotated with, so that type checkers know the same choices."""
    choices = get_args(literal)

    def clean(flag: str, value: Any) -> str:
        if str(value).lower() not in choices:
            raise OptionError(f"{flag} must be one of {', '.join(choices)}, not {value!r}.")
        return str(value).lower()

    return _declare(Spec(help, group, "NAME", default, clean, choices=choices))


def integer(help: str, group: str, default: int | None = None, least: int = 1, most: int = 2**62) -> Any:
    def clean(flag: str, value: Any) -> int:
        try:
            whole = int(value) if isinstance(value, str) else operator.index(value)
        except TypeError, ValueError:
            whole = None
        if whole is None or whole < least:
            raise OptionError(f"{flag} must be a whole number of {least} or more, not {value!r}.")
        if whole > most:
            raise OptionError(f"{flag} can be {most:,} at most, not {whole:,}.")
        return whole

    return _declare(Spec(help, group, "N", default, clean))


def number(help: str, group: str, default: Share | None = None, metavar: str = "X") -> Any:
    """A number of zero or more, kept as given so that `exact` can read it. Its class checks any narrower range."""

    def clean(flag: str, value: Any) -> Any:
        try:
            valid = exact(value) >= 0
        except ValueError, ZeroDivisionError, OverflowError:
            valid = False
        if not valid:
            raise OptionError(f"{flag} must be a number of zero or more, such as 0.05 or 5%, not {value!r}.")
        return value

    return _declare(Spec(help, group, metavar, default, clean))


@dataclass
class Options:
    """The base of every command's options."""

    def __init_subclass__(cls) -> None:
        declared = {name: value for name, value in vars(cls).items() if isinstance(value, Field)}
        DECLARED.update({name: each.metadata["spec"] for name, each in declared.items() if "spec" in each.metadata})

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        return {each.name: each.metadata["spec"] for each in fields(cls) if "spec" in each.metadata}

    @classmethod
    def offers(cls, keyword: str) -> bool:
        """Whether help lists an option. One that is taken only to be refused with a reason is left out."""
        return True

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            value = getattr(self, name)
            if value is None and spec.required:
                raise OptionError(f"{spec.metavar if spec.positional else flag_of(name)} is required. {spec.help}")
            setattr(self, name, spec.default if value is None else spec.clean(flag_of(name), value))
        self.check()

    def check(self) -> None:
        """Refuse values that do not combine. An override calls `super().check()` first."""

    def settings(self) -> dict[str, Any]:
        """The options that have a value, defaults included, as `runs` stores them."""
        values = {name: getattr(self, name) for name, spec in self.specs().items() if spec.help and not spec.positional}
        return {
            name: value
            for name, value in values.items()
            if value is not None and value is not False and not (isinstance(value, tuple) and not value)
        }


def command[**Keywords, Declared: Options, Returned](
    options: Callable[Keywords, Declared],
) -> Callable[[Callable[[Declared], Returned]], Callable[Keywords, Returned]]:
    """Turn a function of one options object into a command, whose keywords are that object's fields."""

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

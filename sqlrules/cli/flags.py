"""Builds a command's flags and its help from its options class and its docstring."""

from collections.abc import Mapping, Sequence
from inspect import Parameter, Signature
from typing import Any

from typer import Argument, Context, Option, Typer, TyperException
from typer.core import TyperCommand
from typer.main import get_command

from sqlrules.commands.shared.options import OUTPUT
from sqlrules.display import Printed
from sqlrules.errors import OptionError
from sqlrules.options import Spec
from sqlrules.text import flag_of
lazy from sqlrules.commands.shared.help import Help

_PRINTING = {
    "json": Spec("Print one JSON object in place of the summary.", OUTPUT, default=False),
    "quiet": Spec("Print no summary.", OUTPUT, default=False),
}
_WIDEST_HELP = 110


class Flags:
    def __init__(self, function: Any) -> None:
        self._function = function
        self._name: str = function.__name__
        self.specs: dict[str, Spec] = {name: spec for name, spec in function.options.specs().items() if spec.help}
        if function.returns is not Printed:
            self.specs |= _PRINTING

    def parse(self, arguments: Sequence[str]) -> dict[str, Any] | None:
        """The keywords that were given, or None if help was asked for."""
        parser = _command(self.specs)
        try:
            # Typer only splits the words. Its checks would import pydantic, and the options class has its own.
            given, extra, _ = parser.make_parser(Context(parser)).parse_args(list(arguments))
        except TyperException as problem:
            message = problem.format_message().rstrip(".")
            raise OptionError(f"{message}. See sqlrules {self._name} --help.") from None
        if given.get("help"):
            return None
        if extra:
            raise OptionError(f"{extra[0]} is one argument too many. Put quotes around a glob, or a value with spaces.")
        return {name: value for name, value in given.items() if value is not None}

    def help(self) -> str:
        parts = Help.of(self._function, self.specs)
        page = Context(TyperCommand(self._name), max_content_width=_WIDEST_HELP).make_formatter()
        needed = [_term(name, spec) for name, spec in self.specs.items() if spec.positional or spec.required]
        page.write_usage(f"sqlrules {self._name}", " ".join([*needed, "[OPTIONS]"]))
        for paragraph in parts.paragraphs:
            page.write_paragraph()
            page.write_text(paragraph)
        for group, specs in parts.groups.items():
            with page.section(group):
                page.write_dl([(_term(name, spec), _explanation(spec)) for name, spec in specs.items()])
        with page.section("Example"):
            # Typer leaves the lines of a paragraph that starts with \b as they are.
            page.write_text(f"\b\n{parts.shell_example}")
        return page.getvalue().rstrip()


def _term(name: str, spec: Spec) -> str:
    return (spec.metavar or "") if spec.positional else f"{flag_of(name)} {spec.metavar or ''}".rstrip()


def _explanation(spec: Spec) -> str:
    sentences = [spec.help]
    if spec.choices:
        sentences.append(f"One of: {', '.join(spec.choices)}.")
    if spec.is_repeated:
        sentences.append("Repeatable.")
    if spec.has_default:
        sentences.append(f"Default: {spec.default:{',' if isinstance(spec.default, int) else ''}}.")
    return " ".join(sentences)


def _command(specs: Mapping[str, Spec]) -> Any:
    """Typer reads a command's flags from the signature of a function."""

    def function() -> None: ...

    parameters = [_parameter(name, spec) for name, spec in specs.items()]
    parameters.append(Parameter("help", Parameter.KEYWORD_ONLY, default=Option(False, "--help", "-h"), annotation=bool))
    vars(function)["__signature__"] = Signature(parameters)
    app = Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(function)
    return get_command(app)


def _parameter(name: str, spec: Spec) -> Parameter:
    default = Argument(None) if spec.positional else Option(None, flag_of(name))
    kind = bool if spec.is_switch else list[str] if spec.is_repeated else str
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)

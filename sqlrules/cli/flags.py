"""Builds a command's flags and its help from its options class and its docstring."""

from collections.abc import Sequence
from typing import Any

from typer import Context, TyperException
from typer.core import TyperArgument, TyperCommand, TyperOption

from sqlrules.commands.shared.options import OUTPUT
from sqlrules.display import Printed
from sqlrules.errors import OptionError
from sqlrules.options import Spec
from sqlrules.text import flag_of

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
        parameters = [_parameter(name, spec) for name, spec in self.specs.items()]
        parameters.append(TyperOption(param_decls=["help", "--help", "-h"], is_flag=True, default=False))
        parser = TyperCommand(self._name, params=list(parameters), add_help_option=False)
        parser.allow_extra_args = True
        try:
            context = parser.make_context(f"sqlrules {self._name}", list(arguments))
        except TyperException as problem:
            message = problem.format_message().rstrip(".")
            raise OptionError(f"{message}. See sqlrules {self._name} --help.") from None
        if context.params.pop("help"):
            return None
        if context.args:
            raise OptionError(
                f"{context.args[0]} is one argument too many. Put quotes around a glob, or a value with spaces."
            )
        return {name: value for name, value in context.params.items() if value not in (None, False, (), [])}

    def help(self) -> str:
        from sqlrules.commands.shared.help import Help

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


def _parameter(name: str, spec: Spec) -> TyperArgument | TyperOption:
    """Every value is passed on as text: the options class checks it, as it does for Python."""
    if spec.positional:
        return TyperArgument(param_decls=[name])
    if spec.is_switch:
        return TyperOption(param_decls=[name, flag_of(name)], is_flag=True, default=False)
    return TyperOption(param_decls=[name, flag_of(name)], multiple=spec.is_repeated)

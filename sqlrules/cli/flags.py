"""Builds a command's flags and its help from its options class and its docstring."""

import inspect
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from typer import TyperException
from typer.core import TyperArgument, TyperCommand, TyperOption

from sqlrules.commands.shared.options import ENGINE, OUTPUT
from sqlrules.display import Printed
from sqlrules.errors import OptionError
from sqlrules.options import Spec
from sqlrules.text import flag_of

_PRINTING = {
    "json": Spec("Print one JSON object in place of the summary.", OUTPUT, cli_type=bool),
    "quiet": Spec("Print no summary.", OUTPUT, cli_type=bool),
}


class Flags:
    def __init__(self, function: Any) -> None:
        self._function = function
        self._name: str = function.__name__
        declared = [field for field in fields(function.options) if "spec" in field.metadata]
        self._defaults = {field.name: field.default for field in declared}
        self.specs: dict[str, Spec] = {field.name: field.metadata["spec"] for field in declared}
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
        import shutil
        import textwrap

        width = min(max(shutil.get_terminal_size().columns, 60), 110) - 1
        about, _, example = (inspect.getdoc(self._function) or "").partition("Example:")
        groups: dict[str, list[str]] = {"Arguments": []}
        for name, spec in self.specs.items():
            if name == "spark" and not self._function.options.runs_on_spark:
                continue
            default = self._defaults.get(name)
            shown = f"{default:,}" if type(default) is int else default
            text = spec.help + (f" Default: {shown}." if default not in (None, False, ()) else "")
            term = spec.metavar if spec.positional else f"{flag_of(name)} {spec.metavar or ''}"
            line = textwrap.fill(
                text, width, initial_indent=f"  {term:22} ", subsequent_indent=" " * 25, break_on_hyphens=False
            )
            groups.setdefault(spec.group or "Arguments", []).append(line)
        order = sorted(groups, key=lambda group: (group == ENGINE, group == OUTPUT))
        return "\n\n".join(
            [
                f"Usage: sqlrules {self._name} {self._usage()} [OPTIONS]",
                *(textwrap.fill(part, width, break_on_hyphens=False) for part in about.strip().split("\n\n")),
                *("\n".join([f"{group}:", *groups[group]]) for group in order),
                "Example:\n" + textwrap.indent(textwrap.dedent(example).strip(), "  "),
            ]
        )

    def _usage(self) -> str:
        words = [spec.metavar or "" for spec in self.specs.values() if spec.positional]
        required = {name: spec for name, spec in self.specs.items() if spec.required and not spec.positional}
        return " ".join(words + [f"{flag_of(name)} {spec.metavar}" for name, spec in required.items()])


def _parameter(name: str, spec: Spec) -> TyperArgument | TyperOption:
    """Every value is passed on as text: the options class checks it, as it does for Python."""
    if spec.positional:
        return TyperArgument(param_decls=[name])
    if spec.cli_type is bool:
        return TyperOption(param_decls=[name, flag_of(name)], is_flag=True, default=False)
    return TyperOption(param_decls=[name, flag_of(name)], multiple=spec.cli_type is not str)

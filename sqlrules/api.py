"""Makes a command into the function that Python users call, with help and errors in Python's terms.

The command line calls the commands themselves, so it pays for none of this.
"""

import functools
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any

from sqlrules.commands.shared.help import Help
from sqlrules.keywords import errors_in_keywords, in_keywords
from sqlrules.options import Spec

_WIDTH = 100


def for_python(command: Any) -> Callable[..., Any]:
    @functools.wraps(command)
    def function(*arguments: Any, **keywords: Any) -> Any:
        with errors_in_keywords(*arguments, **keywords):
            return command(*arguments, **keywords)

    function.__module__ = "sqlrules"
    if hasattr(command, "options"):
        function.__doc__ = _docstring(Help.of(command, command.options.specs()))
        vars(function)["__signature__"] = _signature(command)
    return function


def _signature(command: Any) -> inspect.Signature:
    """Sixty annotations on one line would hide the names, so the docstring says what each keyword takes."""
    signature, specs = inspect.signature(command), command.options.specs()
    return signature.replace(
        parameters=[
            each.replace(annotation=each.empty, default=each.empty if specs[name].required else each.default)
            for name, each in signature.parameters.items()
        ]
    )


def _docstring(help: Help) -> str:
    paragraphs = [textwrap.fill(in_keywords(paragraph), _WIDTH) for paragraph in help.paragraphs]
    groups = [
        "\n".join([f"{group}:", *(_entry(name, spec) for name, spec in specs.items())])
        for group, specs in help.groups.items()
    ]
    return "\n\n".join([*paragraphs, "Example:\n" + textwrap.indent(help.python_example, "    "), *groups])


def _entry(name: str, spec: Spec) -> str:
    # Python takes values such as 1% and 2GB as text.
    sentences = [f"{name}:", re.sub(r"\b\d+(%|GB)", r"'\g<0>'", in_keywords(spec.python_help or spec.help))]
    if spec.choices:
        sentences.append(f"One of: {', '.join(map(repr, spec.choices))}.")
    if spec.is_repeated:
        sentences.append("One value, or a list.")
    if spec.has_default:
        sentences.append(f"Default: {spec.default!r}.")
    return textwrap.fill(" ".join(sentences), _WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8)

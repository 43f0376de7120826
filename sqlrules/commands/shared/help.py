"""The parts of a command's help, which the command line and Python each lay out in their own terms."""

import inspect
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from sqlrules.commands.shared.options import ENGINE, OUTPUT
from sqlrules.options import ARGUMENTS, Spec


@dataclass(frozen=True)
class Help:
    paragraphs: list[str]
    shell_example: str
    python_example: str
    groups: dict[str, dict[str, Spec]]
    """The options under each heading, in the order to show them."""

    @classmethod
    def of(cls, command: Any, specs: Mapping[str, Spec]) -> Self:
        """A command's docstring has its paragraphs, then a block under `Example:`, then one under `In Python:`."""
        about, _, examples = (inspect.getdoc(command) or "").partition("Example:")
        shell, _, python = examples.partition("In Python:")
        groups: dict[str, dict[str, Spec]] = {}
        for name, spec in specs.items():
            if command.options.offers(name):
                groups.setdefault(spec.group, {})[name] = spec
        order = sorted(groups, key=lambda group: (group != ARGUMENTS, group == ENGINE, group == OUTPUT))
        return cls(
            [" ".join(paragraph.split()) for paragraph in about.strip().split("\n\n")],
            textwrap.dedent(shell).strip(),
            textwrap.dedent(python).strip(),
            {group: groups[group] for group in order},
        )

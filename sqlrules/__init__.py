"""Association rules, decision rules and clusters, mined in SQL."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlrules.commands import COMMANDS, find_command
from sqlrules.errors import (
    EmptyResultError,
    EngineError,
    Error,
    InputError,
    LimitError,
    MissingExtraError,
    OptionError,
    OutputError,
)
from sqlrules.version import __version__

if TYPE_CHECKING:
    from sqlrules.commands.cluster import cluster
    from sqlrules.commands.evaluate import evaluate
    from sqlrules.commands.export import export
    from sqlrules.commands.learn import learn
    from sqlrules.commands.load import load
    from sqlrules.commands.mine import mine
    from sqlrules.commands.predict import predict
    from sqlrules.commands.recommend import recommend
    from sqlrules.commands.report import report
    from sqlrules.commands.score import score
    from sqlrules.commands.show import show
    from sqlrules.store.result import Result

__all__ = [
    "EmptyResultError",
    "EngineError",
    "Error",
    "InputError",
    "LimitError",
    "MissingExtraError",
    "OptionError",
    "OutputError",
    "Result",
    "__version__",
    "cluster",
    "evaluate",
    "export",
    "learn",
    "load",
    "mine",
    "predict",
    "recommend",
    "report",
    "score",
    "show",
]

_OTHERS = {"load": "commands.load", "Result": "store.result"}


def __getattr__(name: str) -> Any:
    """Each function is imported on first use, so that a command pays for its own modules alone."""
    if name in COMMANDS:
        return find_command(name)
    if name not in _OTHERS:
        raise AttributeError(f"module 'sqlrules' has no attribute {name!r}")
    return getattr(import_module(f"sqlrules.{_OTHERS[name]}"), name)


def __dir__() -> list[str]:
    return __all__

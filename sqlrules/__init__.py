"""Association rules, decision rules and clusters, mined in SQL."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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

# Each name is imported on first use, so that a command pays for its own modules alone.
_HOMES = {
    "mine": "association.mine",
    "score": "association.score",
    "recommend": "association.recommend",
    "AssociationResult": "association.result",
    "learn": "classification.learn",
    "predict": "classification.predict",
    "evaluate": "classification.evaluate",
    "export": "classification.export",
    "cluster": "clustering.cluster",
    "report": "reporting.report",
    "load": "browse",
    "show": "browse",
    "Result": "results.result",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sqlrules' has no attribute {name!r}")
    return getattr(import_module(f"sqlrules.{_HOMES[name]}"), name)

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

if TYPE_CHECKING:
    from sqlrules.association.mine import mine
    from sqlrules.association.recommend import recommend
    from sqlrules.association.score import score
    from sqlrules.browse import load, show
    from sqlrules.classification.evaluate import evaluate
    from sqlrules.classification.export import export
    from sqlrules.classification.learn import learn
    from sqlrules.classification.predict import predict
    from sqlrules.clustering.cluster import cluster
    from sqlrules.reporting.report import report
    from sqlrules.results.result import Result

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

# Each name is imported on first use, so that a command pays for its own modules alone.
_HOMES = {
    "mine": "association.mine",
    "score": "association.score",
    "recommend": "association.recommend",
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


def __dir__() -> list[str]:
    return __all__

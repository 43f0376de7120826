"""Association rules, decision rules and clusters, mined in SQL."""

from importlib import import_module
from typing import TYPE_CHECKING

from sqlrules.commands import COMMANDS, find_command
from sqlrules.errors import EmptyResultError as EmptyResultError
from sqlrules.errors import EngineError as EngineError
from sqlrules.errors import Error as Error
from sqlrules.errors import InputError as InputError
from sqlrules.errors import LimitError as LimitError
from sqlrules.errors import MissingExtraError as MissingExtraError
from sqlrules.errors import OptionError as OptionError
from sqlrules.errors import OutputError as OutputError
from sqlrules.version import __version__ as __version__

if TYPE_CHECKING:
    # Type checkers see these imports alone, so they reject any other name.
    from sqlrules.commands.cluster import cluster as cluster
    from sqlrules.commands.compare import compare as compare
    from sqlrules.commands.evaluate import evaluate as evaluate
    from sqlrules.commands.explain import explain as explain
    from sqlrules.commands.export import export as export
    from sqlrules.commands.learn import learn as learn
    from sqlrules.commands.load import load as load
    from sqlrules.commands.mine import mine as mine
    from sqlrules.commands.offers import offers as offers
    from sqlrules.commands.predict import predict as predict
    from sqlrules.commands.recommend import recommend as recommend
    from sqlrules.commands.report import report as report
    from sqlrules.commands.score import score as score
    from sqlrules.commands.sequences import sequences as sequences
    from sqlrules.commands.show import show as show
    from sqlrules.commands.substitutes import substitutes as substitutes
    from sqlrules.store.result import Result as Result
else:
    __all__ = [*COMMANDS, "load", "Result", "__version__", *(name for name in dir() if name.endswith("Error"))]

    def __getattr__(name: str) -> object:
        """Each function is imported on first use, so that a command pays for its own modules alone."""
        if name == "Result":
            return import_module("sqlrules.store.result").Result
        if name not in (*COMMANDS, "load"):
            raise AttributeError(f"module 'sqlrules' has no attribute {name!r}")
        return globals().setdefault(name, import_module("sqlrules.api").for_python(find_command(name)))

    def __dir__() -> list[str]:
        return __all__

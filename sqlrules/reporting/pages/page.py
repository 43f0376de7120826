"""Turns a page's values into HTML that holds all that it needs."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sqlrules.display import COUNT, PERCENT
from sqlrules.errors import MissingExtraError
from sqlrules.learning.scores import class_name
from sqlrules.store.record import Record, without_secrets
from sqlrules.store.result import Result
from sqlrules.text import as_flags, counted, printable

_ASSETS = Path(__file__).parent / "assets"
_PLOTLY = "plotly.js"
# A page is sent to others. These options tell of the sender's machine.
_PRIVATE_OPTIONS = ("query", "catalog", "test", "out", "schema", "sql_log", "threads", "memory_limit")


@dataclass(frozen=True)
class Selection:
    """Which rules go on a page."""

    limit: int
    with_: Sequence[Any] = ()


@dataclass(frozen=True)
class Page:
    template: str
    values: Mapping[str, Any]
    scripts: Sequence[str] = ()
    """Files in `assets`, in the order in which they run."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """What the scripts know as `data`."""


def with_plotly(*scripts: str) -> list[str]:
    return [_PLOTLY, "charts.js", *scripts]


def summary_page(result: Result, _selection: Selection) -> Page:
    """For a result that has no rules to draw."""
    return Page("summary.html", {"summary": Markup(result.summary()._repr_html_())})


def render(page: Page, run: Record, title: str | None) -> str:
    # An earlier release stored passwords as they were given.
    run = without_secrets(run)
    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(value),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(commas=COUNT, percent=_percent, rounded=_rounded, counted=counted, named=class_name)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    scripts = [_script(name) for name in ("common.js", *page.scripts)] if page.scripts else []
    return environment.get_template(page.template).render(
        **page.values,
        run=run,
        title=title,
        source=_source_name(run),
        flags=[as_flags({name: value}) for name, value in run["settings"].items() if name not in _PRIVATE_OPTIONS],
        data=page.data,
        scripts=[Markup(script) for script in scripts],
        script_hashes=[base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts],
    )


def _script(name: str) -> str:
    if name != _PLOTLY:
        return (_ASSETS / name).read_text(encoding="utf-8")
    try:
        from plotly.offline import get_plotlyjs
    except ImportError:
        raise MissingExtraError("report", "Drawing a report") from None
    return str(get_plotlyjs())


def _source_name(run: Record) -> str:
    """The name of the file or folder, without the path that leads to it."""
    if "query" in run["settings"]:
        return "a query"
    if run["source"].startswith("<"):
        return "a table in Python"
    return next((part for part in reversed(PurePath(run["source"]).parts) if "*" not in part), "")


def _percent(share: float | None) -> str:
    if share is None:
        return ""
    return f"{100 * share:.2g}%" if 0 < share < 0.001 else PERCENT(share)


def _rounded(value: object) -> str:
    """A float to three digits, or to a whole number if it has more; a time to the second."""
    if not isinstance(value, float):
        return "missing" if value is None else re.sub(r"(?<=\d\d:\d\d:\d\d)\.\d+", "", class_name(value))
    if not 100 <= abs(value) < 1e15:
        return f"{value:.3g}"
    # A year takes no comma.
    return f"{value:.0f}" if abs(value) < 10_000 else f"{value:,.0f}"

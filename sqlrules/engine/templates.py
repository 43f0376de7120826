"""Renders the Jinja templates in `sql/`.

`{{ value }}` is always quoted, unless the value is `Sql`, a `Table` or the output of a macro.
`{{ column | name }}` quotes an identifier, and `{{ values | commas }}` makes a list of either.
`{{ words | each("mask_{} > 0", " or ") }}` repeats a piece of SQL for each value.
`dialect` holds the macros of `sql/dialects/` for the engine in use.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sqlrules.engine.quoting import Dialect, Sql

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the templates inside the package; a checkout has them beside it.
TEMPLATE_FOLDERS = (_PACKAGE / "sql", _PACKAGE.parent / "sql")


def render(dialect: Dialect, template: str, /, **values: object) -> Sql:
    return Sql(_environment(dialect).get_template(f"{template}.sql").render(values).strip())


@cache
def _environment(dialect: Dialect) -> Environment:
    # Autoescaping marks a macro's output as Markup, which is how `quote` tells it from users' text.
    def quote(value: object) -> Markup:
        return value if isinstance(value, Markup) else Markup(dialect.literal(value))

    def commas(values: Iterable[object]) -> Sql:
        return Sql(", ".join(map(quote, values)))

    def each(values: Iterable[object], pattern: str, separator: str = ", ") -> Sql:
        return Sql(separator.join(pattern.replace("{}", quote(value)) for value in values))

    environment = Environment(
        loader=FileSystemLoader(TEMPLATE_FOLDERS),
        # Compiling a run's templates takes longer than mining a small file.
        bytecode_cache=FileSystemBytecodeCache(pattern="sqlrules-%s.cache"),
        autoescape=True,
        finalize=quote,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(name=dialect.identifier, commas=commas, each=each)
    environment.globals["dialect"] = environment.select_template(
        [f"dialects/{dialect.name}.sql", "dialects/duckdb.sql"]
    ).module
    return environment

"""Lists a table of association rules, for `mine` and `score`."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid
from sqlrules.engine.base import Row
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.reporting.association import highlights
from sqlrules.reporting.association.highlights import Rule
from sqlrules.reporting.association.listing import PagedGrid
from sqlrules.store.result import Result
from sqlrules.text import listed

SHOWN = 10
MEASURES = {"count": COUNT, "support": "{:.2%}".format, "confidence": PERCENT, "lift": RATIO}
_NOT_MEASURES = ("segment", "antecedent", "consequent", "rule_id", "rule")
_VALUES = ("antecedent_value", "consequent_value")


def row_limit(options: ShowOptions) -> int | None:
    """CSV and JSON are for programs, which get every row."""
    return options.limit or (SHOWN if options.format == "table" else None)


def _after(first: list[Rule], pages: Iterable[list[Rule]], limit: int) -> Iterator[list[Rule]]:
    """The first rules, and then the others of the pages, up to the limit."""
    yield first
    room, counts = limit - len(first), {rule["count"] for rule in first}
    for page in pages:
        others = [rule for rule in page if rule["count"] not in counts or rule not in first][:room]
        room -= len(others)
        yield others


class RulesResult(Result):
    """Lists a table with the columns of `rules`."""

    def _list_rules(self, table: Table, options: ShowOptions) -> Grid:
        wanted, limit = highlights.items_named(self, options.with_), row_limit(options)
        measure = self._measure(table, options.sort)
        is_sorted = bool(measure) or options.ascending
        first = highlights.worth_reading(self, table, min(limit, 100), wanted) if limit and not is_sorted else []
        pages: Iterable[list[Rule]] = [first]
        if is_sorted or limit == options.limit:
            following = highlights.rule_pages(self, table, limit, wanted, measure=measure, ascending=options.ascending)
            pages = _after(first, following, limit) if limit else following
        if options.format == "table":
            return self._grid([rule for page in pages for rule in page], measure=measure)
        names = list(self.engine.columns(table))
        needs_text = self.run["facts"].get("is_labelled") and "rule" not in names

        def cells(rules: list[Rule]) -> list[Row]:
            rows = list(map(itemgetter(*names), rules))
            return (
                [(*row, text) for row, text in zip(rows, highlights.worded(self, rules), strict=True)]
                if needs_text
                else rows
            )

        return PagedGrid([Column(name) for name in names + ["rule"] * bool(needs_text)], [], pages=map(cells, pages))

    def _measure(self, table: Table, sort: str | None) -> str | None:
        if sort is None:
            return None
        measure = sort.lower().replace("-", "_")
        known = [name for name in self.engine.columns(table) if name not in _NOT_MEASURES]
        if measure not in known:
            raise OptionError(f"--sort must be one of {listed(known, most=30)}, not {sort!r}.")
        return measure

    def _grid(self, rules: Sequence[Rule], title: str = "", measure: str | None = None) -> Grid:
        present = rules[0] if rules else {}
        formats = MEASURES | {name: RATIO for name in _VALUES if name in present}
        if measure:
            formats.setdefault(measure, "{:,.4g}".format)
        leading = ["segment"] if "segment" in present else []
        marks = ["could be chance" if doubtful else "" for doubtful in highlights.could_be_chance(self, rules)]
        columns = [*map(Column, [*leading, "rule"]), *(Column(*column) for column in formats.items()), Column("")]
        rows = [
            [*(rule[name] for name in leading), text, *(rule[name] for name in formats), mark]
            for rule, text, mark in zip(rules, highlights.worded(self, rules), marks, strict=True)
        ]
        return Grid(columns, rows, title)

    def _highlights(self, table: Table) -> Grid | str:
        rules = highlights.worth_reading(self, table, SHOWN)
        return self._grid(rules, "Rules worth reading") if rules else ""

"""The results of `mine`, `score` and `recommend`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

from sqlrules.association import highlights, summary
from sqlrules.association.highlights import Rule
from sqlrules.association.listing import PagedGrid, pages_of
from sqlrules.engine.base import Row
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.results.display import COUNT, PERCENT, RATIO, Column, Grid, Summary
from sqlrules.results.options import ShowOptions
from sqlrules.results.record import Record
from sqlrules.results.result import Derived, Result
from sqlrules.text import counted, listed

_SHOWN = 10
_MEASURES = {"count": COUNT, "support": "{:.2%}".format, "confidence": PERCENT, "lift": RATIO}
_NOT_MEASURES = ("segment", "antecedent", "consequent", "rule_id", "rule")
_VALUES = ("antecedent_value", "consequent_value")


def _limit(options: ShowOptions) -> int | None:
    """CSV and JSON are for programs, which get every row."""
    return options.limit or (_SHOWN if options.format == "table" else None)


def _after(first: list[Rule], pages: Iterable[list[Rule]], limit: int) -> Iterator[list[Rule]]:
    """The first rules, and then the others of the pages, up to the limit."""
    yield first
    room, counts = limit - len(first), {rule["count"] for rule in first}
    for page in pages:
        others = [rule for rule in page if rule["count"] not in counts or rule not in first][:room]
        room -= len(others)
        yield others


class _RulesResult(Result):
    """Lists a table with the columns of `rules`."""

    def _list_rules(self, table: Table, options: ShowOptions) -> Grid:
        wanted, limit = highlights.items_named(self, options.with_), _limit(options)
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
        formats = _MEASURES | {name: RATIO for name in _VALUES if name in present}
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
        rules = highlights.worth_reading(self, table, _SHOWN)
        return self._grid(rules, "Rules worth reading") if rules else ""


class AssociationResult(_RulesResult):
    """`items`, `itemsets`, `rules`, `rule_details` and `runs`, with `segments` for `by`."""

    @classmethod
    def derived(cls, run: Record) -> Mapping[str, Derived]:
        if "rules" not in run["tables"]:
            return {}
        values = {"baskets": run["baskets"], "is_labelled": run["facts"]["is_labelled"]}
        return {"rule_details": Derived("association/tables/rule_details", values, "details" in run["settings"])}

    def summary(self) -> Summary:
        if "rules" in self.tables:
            shown = self._highlights(self.tables["rules"])
        else:
            shown = self._itemsets_grid(_SHOWN, title="Commonest itemsets") if self.run["itemsets"] else ""
        return Summary(
            summary.what_was_found(self),
            shown,
            summary.why_empty(self),
            *summary.about_items(self),
            *summary.cautions(self),
        )

    def listing(self, options: ShowOptions) -> Grid:
        if "rules" not in self.tables:
            if options.sort not in (None, "count", "support"):
                raise OptionError("This result has itemsets but no rules, so --sort can only be count or support.")
            chosen = _limit(options), highlights.items_named(self, options.with_), options.ascending
            if options.format == "table":
                return self._itemsets_grid(*chosen)
            columns = [Column(name) for name in self.engine.columns(self.tables["itemsets"])]
            return PagedGrid(columns, [], pages=([row[:-1] for row in page] for page in self._itemset_pages(*chosen)))
        rules = self.tables["rules"]
        is_detail = options.sort is not None and options.sort.lower() not in self.engine.columns(rules)
        return self._list_rules(self.tables["rule_details"] if is_detail else rules, options)

    def _itemset_pages(self, limit: int | None, wanted: Sequence[str], ascending: bool) -> Iterator[list[Row]]:
        """Each row ends with its items as text."""
        values = {"itemsets": self.tables["itemsets"], "segmented": "segments" in self.tables}
        return pages_of(
            self.engine, "association/summary/itemsets", limit, wanted=wanted, ascending=ascending, **values
        )

    def _itemsets_grid(
        self, limit: int | None, wanted: Sequence[str] = (), ascending: bool = False, title: str = ""
    ) -> Grid:
        table = self.tables["itemsets"]
        rows = [row for page in self._itemset_pages(limit, wanted, ascending) for row in page]
        formats = {"size": COUNT} | _MEASURES
        columns = [Column(name, formats.get(name)) for name in self.engine.columns(table)]
        labels = highlights.labels_of(self, [name for row in rows for name in row[-1]])
        cells = [
            [*segment, " + ".join(labels.get(name, name) for name in names), size, count, share]
            for *segment, _, size, count, share, names in rows
        ]
        return Grid(columns, cells, title)


class ScoreResult(_RulesResult):
    """`rule_scores` and `runs`."""

    def summary(self) -> Summary:
        counted_on = f"Counted {counted(self.run['rules'], 'rule')} on {counted(self.run['baskets'], 'basket')}."
        return Summary(counted_on, self._highlights(self.tables["rule_scores"]))

    def listing(self, options: ShowOptions) -> Grid:
        return self._list_rules(self.tables["rule_scores"], options)


class RecommendResult(Result):
    """`recommendations` and `runs`."""

    def summary(self) -> Summary:
        total, baskets = self.run["recommendations"], self.run["baskets"]
        made = f"Made {counted(total, 'recommendation')} for {counted(baskets, 'basket')}."
        return Summary(made, self._grid(total if baskets == 1 else _SHOWN) if total else "")

    def listing(self, options: ShowOptions) -> Grid:
        if options.sort or options.ascending or options.with_:
            raise OptionError("--sort, --ascending and --with are for rules. Query the table recommendations instead.")
        if options.format == "table":
            return self._grid(_limit(options))
        columns = [Column(name) for name in self.engine.columns(self.tables["recommendations"])]
        return PagedGrid(columns, [], pages=self._pages(options.limit))

    def _pages(self, limit: int | None) -> Iterator[list[Row]]:
        table = self.tables["recommendations"]
        columns = list(self.engine.columns(table))
        return pages_of(
            self.engine, "association/summary/recommendations", limit, recommendations=table, columns=columns
        )

    def _grid(self, limit: int | None) -> Grid:
        table = self.tables["recommendations"]
        rows = [row for page in self._pages(limit) for row in page]
        formats = {"rank": COUNT, "confidence": PERCENT, "lift": RATIO}
        columns = [Column(name, formats.get(name)) for name in self.engine.columns(table)]
        labels = highlights.labels_of(self, [str(item) for row in rows for item in (row[-4], *row[-1])])

        def worded(*items: object) -> str:
            return " + ".join(labels.get(str(item), str(item)) for item in items)

        cells = [[*keys, worded(item), confidence, lift, worded(*held)] for *keys, item, confidence, lift, held in rows]
        return Grid(columns, cells)

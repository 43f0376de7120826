"""The results of `mine`, `score` and `recommend`."""

from collections.abc import Mapping, Sequence

from sqlrules.association import highlights, summary
from sqlrules.association.highlights import Rule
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


class _RulesResult(Result):
    """Lists a table with the columns of `rules`."""

    def _list_rules(self, table: Table, options: ShowOptions) -> Grid:
        wanted = highlights.items_named(self, [str(item).strip() for item in options.with_])
        limit, measure = options.limit or _SHOWN, self._measure(table, options.sort)
        rules = [] if measure else highlights.worth_reading(self, table, min(limit, 100), wanted)
        if measure or options.limit:
            following = highlights.first_rules(self, table, limit, measure, wanted)
            rules = [*rules, *(rule for rule in following if rule not in rules)][:limit]
        if options.format == "table":
            return self._grid(rules, measure=measure)
        names = list(self.engine.columns(table))
        if self.run["facts"].get("is_labelled") and "rule" not in names:
            names.append("rule")
            rules = [rule | {"rule": text} for rule, text in zip(rules, highlights.worded(self, rules), strict=True)]
        return Grid([Column(name) for name in names], [[rule[name] for name in names] for rule in rules])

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
            shown = self._list_itemsets(_SHOWN, title="Commonest itemsets") if self.run["itemsets"] else ""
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
            wanted = highlights.items_named(self, [str(item).strip() for item in options.with_])
            return self._list_itemsets(options.limit or _SHOWN, wanted, options.format == "table")
        rules = self.tables["rules"]
        is_detail = options.sort is not None and options.sort.lower() not in self.engine.columns(rules)
        return self._list_rules(self.tables["rule_details"] if is_detail else rules, options)

    def _list_itemsets(self, limit: int, wanted: Sequence[str] = (), is_worded: bool = True, title: str = "") -> Grid:
        table = self.tables["itemsets"]
        rows = self.engine.fetch("association/summary/itemsets", itemsets=table, wanted=wanted, limit=limit)
        formats = {"size": COUNT} | _MEASURES
        columns = [Column(name, formats.get(name)) for name in self.engine.columns(table)]
        labels = highlights.labels_of(self, [name for row in rows for name in row[-1]])
        cells = [
            [*segment, " + ".join(labels.get(name, name) for name in names) if is_worded else items, size, count, share]
            for *segment, items, size, count, share, names in rows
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
        return Summary(made, self._grid(total if baskets == 1 else _SHOWN, is_worded=True) if total else "")

    def listing(self, options: ShowOptions) -> Grid:
        if options.sort or options.with_:
            raise OptionError("--sort and --with are for rules. Query the table recommendations instead.")
        return self._grid(options.limit or _SHOWN, is_worded=options.format == "table")

    def _grid(self, limit: int, is_worded: bool) -> Grid:
        table = self.tables["recommendations"]
        rows = self.engine.fetch("association/summary/recommendations", recommendations=table, limit=limit)
        formats = {"rank": COUNT, "confidence": PERCENT, "lift": RATIO}
        columns = [Column(name, formats.get(name)) for name in self.engine.columns(table)]
        if not is_worded:
            return Grid(columns, rows)
        labels = highlights.labels_of(self, [str(item) for row in rows for item in (row[-4], *row[-1])])

        def worded(*items: object) -> str:
            return " + ".join(labels.get(str(item), str(item)) for item in items)

        cells = [[*keys, worded(item), confidence, lift, worded(*held)] for *keys, item, confidence, lift, held in rows]
        return Grid(columns, cells)

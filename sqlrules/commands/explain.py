"""The command `explain`, which finds the groups of rows whose target is unusual, or that account for its change."""

from dataclasses import dataclass, replace
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.options import COLUMNS, WHICH, RunOptions, ShowOptions
from sqlrules.commands.shared.plain_listing import list_table
from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.commands.shared.significance import alpha_of, baseline_among, significant_option
from sqlrules.commands.shared.training import TargetOptions, read_training, recipe_for
from sqlrules.data.expressions import with_column
from sqlrules.data.features import choose_features
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import Grid, Summary
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import LimitError, OptionError
from sqlrules.learning.findings.findings import Explainer, Finding
from sqlrules.learning.findings.groups import Quest
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.scores import class_name
from sqlrules.learning.weights import Weights
from sqlrules.options import command
from sqlrules.reporting.findings import Wording
from sqlrules.shares import Share
from sqlrules.sources.columns import mentioned
from sqlrules.sources.opened import Source
from sqlrules.store.result import Result
from sqlrules.text import counted, listed

_STEPS = "learning/findings"
_MOST_SEGMENTS = 24
_POSITIVE_WORDS = ("true", "yes", "y", "1")


@dataclass(kw_only=True)
class ExplainOptions(RunOptions, TargetOptions):
    default_suffix, main_table = "findings", "findings"

    target: str = options.text(
        "The amount or the class to explain, or an expression.", COLUMNS, "COL|EXPR", required=True
    )
    positive: Any = options.text(
        "Explain the share of this class. Default: yes, or the rarer of two.", COLUMNS, "CLASS"
    )
    by: str | None = options.text("Explain the change between the values of this, such as years.", COLUMNS, "COL|EXPR")
    baseline: Any = options.text(
        "The value of --by that the others are compared with. Default: the first.", COLUMNS, "VALUE"
    )
    limit: int = options.integer("The most findings.", WHICH, default=Quest.limit, most=50)
    max_conditions: int = options.integer("The most conditions in one finding.", WHICH, default=Quest.max_conditions)
    min_rows: int | None = options.integer("The fewest rows in a finding.", WHICH)
    significant: Share = significant_option()

    def check(self) -> None:
        super().check()
        alpha_of(self.significant)
        if self.baseline is not None and self.by is None:
            raise OptionError("--baseline goes with --by.")


class ExplainResult(Result):
    """Has the tables `findings` and `runs`."""

    def summary(self) -> Summary:
        rows = self.engine.fetch(
            f"{_STEPS}/descriptions", findings=self.tables["findings"], has_segments="by" in self.run["settings"]
        )
        blocks = []
        for segment, overall in self.run["facts"]["overall"]:
            sentences = [f"{rank}. {sentence}" for name, rank, sentence in rows if name == segment]
            none = (
                "No group stands out beyond chance."
                if segment is None
                else "No group changed unlike the others, beyond chance."
            )
            blocks += [overall, *(sentences or [none])]
        return Summary(*blocks)

    def listing(self, options: ShowOptions) -> Grid:
        return list_table(
            self,
            "findings",
            options,
            ["segment", "rank"],
            shown=["segment", "rank", "description"],
            hidden=["conditions"],
        )


@command(ExplainOptions)
def explain(options: ExplainOptions) -> ExplainResult:
    """Find the groups of rows whose churn, revenue or other target is unusual, or that account for its change.

    Writes the table findings, and prints each as a sentence. It finds the ranges of numbers and dates by itself, and
    reports nothing that chance could explain. With --by, each finding's part in the change from the baseline is split
    into its own rate and its share of the mix.

    Example:
        sqlrules explain customers.csv --target churned
        sqlrules explain orders.parquet --target revenue --by "year(order_date)"

    In Python:
        >>> result = sqlrules.explain("customers.csv", target="churned", limit=3)
        >>> sentences = result.findings.select("description").fetchall()
    """
    with Run("explain", options) as run:
        engine = run.engine
        records, table, weight, numerals = read_training(run, options, also_used=options.by)
        weights = Weights.of(engine, table, weight)
        classes, positive = _positive(run, options, table, records.target, weights)
        reserved = [
            records.target,
            *records.target_inputs,
            *filter(None, [weight]),
            *mentioned(engine.columns(table), options.by),
        ]
        features = choose_features(run, table, options.ignore, options.categorical, reserved, records.recipe.cleanings)
        recipe = recipe_for(run, options, records, table, features, numerals)
        rows, by, baseline, segments = _segments(run, options, table)
        # A date would mostly tell which period a row is in.
        features = [feature for feature in features if not (by and feature.type.is_date)]
        run.announce_guesses()

        run.stage("Searching for groups")
        quest = Quest(
            options.limit, options.max_conditions, options.min_rows or 0, alpha_of(options.significant) / len(segments)
        )
        wording = Wording(records.target, None if positive is None else class_name(positive))
        found, overall = [], []
        for segment in segments:
            sides = {"by": by, "baseline": baseline, "segment": segment}
            target = {"target": records.target, "positive": positive, "class_type": Sql(classes.type.lower())}
            explained = engine.view("explained", f"{_STEPS}/rows", table=rows, **sides, **target)
            explainer = Explainer(engine, explained, weights, features, quest, is_binary=positive is not None)
            whole = explainer.whole()
            overall.append(
                (segment, wording.overall_change(whole, baseline, segment or "") if by else wording.overall(whole))
            )
            for rank, finding in enumerate(explainer.changes() if by else explainer.unusual(), 1):
                finding = replace(finding, p_value=finding.p_value * len(segments))
                description = wording.change(finding) if by else wording.unusual(finding)
                found.append(
                    _row(run, finding, recipe) | {"segment": segment, "rank": rank, "description": description}
                )
        findings = engine.view(
            "findings_table",
            f"{_STEPS}/findings",
            rows=found,
            by_type=by and Sql(engine.columns(rows)[by].lower() if not engine.columns(rows)[by].is_text else "varchar"),
            count_type=Sql("bigint" if weights.are_counts else "double"),
        )
        facts = {"target": records.target, "positive": positive, "overall": overall} | recipe.as_facts()
        return run.finish(
            ExplainResult, {"findings": findings}, facts, {}, rows=table.rows, findings=RowsOf("findings")
        )


def _positive(run: Run, options: ExplainOptions, table: Table, column: str, weights: Weights) -> tuple[Classes, Any]:
    """The target's values, and the class whose share is explained. That is None for an amount."""
    is_text = run.engine.columns(table)[column].is_text
    merge_categories(run, table, [column] if is_text and not options.keep_case else [])
    classes = Classes.of(run.engine, table, column, weights)
    if options.positive is not None:
        return classes, classes.values[classes.label_of(options.positive)]
    if classes.type.is_number and not set(classes.values) <= {0, 1}:
        return classes, None
    if len(classes.values) > 2:
        raise OptionError(f"Name the class to explain in --positive. {column} has: {listed(classes.values)}.")
    named = (value for value in classes.values if str(value).lower().removesuffix(".0") in _POSITIVE_WORDS)
    positive = next(named, classes.values[-1])
    run.guess(positive=class_name(positive))
    return classes, positive


def _segments(run: Run, options: ExplainOptions, table: Table) -> tuple[Table, str | None, str, list[str | None]]:
    """The table with the column of --by, that column, and as text its baseline and its other values."""
    if options.by is None:
        return table, None, "", [None]
    source, by = with_column(run.engine, Source(table, run.engine.columns(table)), options.by, "--by")
    merge_categories(
        run, table, [by] if source.table == table and source.columns[by].is_text and not options.keep_case else []
    )
    counts: dict[str | None, int] = dict(
        run.engine.fetch(f"{_STEPS}/segments", table=source.table, by=by, most=_MOST_SEGMENTS + 2)
    )
    if unnamed := counts.pop(None, 0):
        run.notice(f"Left out {counted(unnamed, 'row')} without a value of {by}.")
    names = list(counts)
    if len(names) > _MOST_SEGMENTS:
        raise LimitError(
            f"--by has more than {_MOST_SEGMENTS} values. Group them with an expression, or pick some with --where."
        )
    baseline = names.pop(baseline_among(run, names, options.baseline))
    return source.table, by, str(baseline), names


def _row(run: Run, finding: Finding, recipe: TableRecipe) -> dict[str, Any]:
    row = {
        "finding": finding,
        "predicate": str(finding.on_source(recipe).sql(run.engine.dialect)),
        "rows": finding.own.rows,
        "mean": finding.own.mean,
        "overall_mean": finding.whole.mean,
        "impact": finding.impact,
        "p_value": finding.p_value,
    }
    if not finding.whole_baseline.rows:
        return row
    before = finding.own_baseline
    return row | {"baseline_rows": before.rows, "baseline_mean": before.mean, "rate": finding.rate, "mix": finding.mix}

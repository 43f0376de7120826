"""What `score` and `recommend` share: each makes one table from stored rules, and keeps their labels beside it."""

from sqlrules.association.highlights import LABEL_TABLES
from sqlrules.engine.quoting import Table
from sqlrules.results.run import RowsOf, Run, SomeResult
from sqlrules.results.stored import Stored


def finish(run: Run, kind: type[SomeResult], stored: Stored, name: str, table: Table, **counts: int) -> SomeResult:
    tables = {name: table}
    is_labelled = stored.run["facts"]["is_labelled"]
    if is_labelled:
        labels = run.engine.view("rule_labels", "association/tables/labels", items=stored.tables["items"])
        tables[LABEL_TABLES[run.command]] = labels
    facts = {"rules_run_id": stored.run["run_id"], "is_labelled": is_labelled}
    return run.finish(kind, tables, facts, {}, **counts, **{name: RowsOf(name)})

"""The last step of `score` and `recommend`, which each make one table from stored rules."""

from sqlrules.commands.shared.run import RowsOf, Run, SomeResult
from sqlrules.commands.shared.stored import Stored
from sqlrules.engine.quoting import Table


def finish(
    run: Run, kind: type[SomeResult], stored: Stored, name: str, table: Table, labels_name: str, **counts: int
) -> SomeResult:
    tables = {name: table}
    is_labelled = stored.run["facts"]["is_labelled"]
    if is_labelled:
        labels = run.engine.view("rule_labels", "patterns/tables/labels", items=stored.tables["items"])
        tables[labels_name] = labels
    facts = {"rules_run_id": stored.run["run_id"], "is_labelled": is_labelled}
    return run.finish(kind, tables, facts, {}, **counts, **{name: RowsOf(name)})

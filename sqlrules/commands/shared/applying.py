"""The last step of `score` and `recommend`, which each make one table from stored rules."""

from sqlrules.commands.shared.run import RowsOf, Run, SomeResult
from sqlrules.engine.quoting import Table
from sqlrules.store.record import Record


def finish(
    run: Run,
    kind: type[SomeResult],
    mined: Record,
    tables: dict[str, Table],
    labels_name: str,
    items: Table,
    **counts: int,
) -> SomeResult:
    """The labels of `items` are kept beside the one table, so that its summary needs no other result."""
    [name] = tables
    is_labelled = mined["facts"]["is_labelled"]
    if is_labelled:
        tables = tables | {labels_name: run.engine.view("rule_labels", "patterns/tables/labels", items=items)}
    facts = {"rules_run_id": mined["run_id"], "is_labelled": is_labelled}
    return run.finish(kind, tables, facts, {}, **counts, **{name: RowsOf(name)})

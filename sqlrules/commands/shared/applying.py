"""The last step of `score` and `recommend`, which each make one table from stored rules."""

from sqlrules.commands.shared.run import RowsOf, Run
from sqlrules.engine.quoting import Table
from sqlrules.store.record import Record
from sqlrules.store.result import Result

_ALL_LABELS = "patterns/tables/labels"


def finish[SomeResult: Result](
    run: Run, kind: type[SomeResult], mined: Record, tables: dict[str, Table], **counts: int
) -> SomeResult:
    """The first of `tables` is the main one."""
    name = next(iter(tables))
    facts = {"rules_run_id": mined["run_id"], "is_labelled": mined["facts"]["is_labelled"]}
    return run.finish(kind, tables, facts, {}, **counts, **{name: RowsOf(name)})


def labels(
    run: Run, mined: Record, name: str, items: Table, template: str = _ALL_LABELS, **values: object
) -> dict[str, Table]:
    """If the rules have labels, a copy of them, so that the new result can be worded without the old one."""
    return {name: run.engine.create(name, template, items=items, **values)} if mined["facts"]["is_labelled"] else {}

"""Reads the table that a model is to be learnt from."""

from sqlrules.commands.shared.run import Run
from sqlrules.data.features import in_narrowest_types
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.text import counted


def labelled_rows(run: Run, source: Table, target: str, weight: str | None, is_filtered: bool) -> Table:
    """The rows that have a target and a weight, copied, since learning reads them several times."""
    engine, types = run.engine, run.engine.columns(source)
    if len(types) == 1:
        raise InputError(f"There is no column to learn {target} from: the source has no other.")
    table = engine.create("labelled", "engine/rows", table=in_narrowest_types(engine, source, but=target))
    if not table.rows:
        raise InputError("The source has no rows to learn from" + (" that meet --where." if is_filtered else "."))
    [(unlabelled,)] = engine.fetch("learning/drop_unlabelled", table=table, target=target, family=types[target].family)
    if unlabelled == table.rows:
        raise InputError(f"--target: {target} is empty in every row, so there is nothing to learn.")
    if unlabelled:
        run.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    unweighted = 0
    if weight and types[weight].is_number:
        [(unweighted,)] = engine.fetch("learning/drop_unweighted", table=table, column=weight)
    if unweighted:
        run.notice(f"Left out {counted(unweighted, 'row')} where {weight} is 0 or empty.")
    return Table(table.name, table.rows - unlabelled - unweighted)

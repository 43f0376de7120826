"""Keeps the source's columns apart from those that a result table adds."""

from collections.abc import Collection

from sqlrules.commands.shared.run import Run


def names_beside(run: Run, columns: Collection[str], added: Collection[str], table: str) -> dict[str, str]:
    """Each source column's name in the table. One that is named like an added column gets a prefix."""
    taken = {name.lower() for name in (*columns, *added)}
    names = {}
    for column in columns:
        name = column
        if column.lower() in added:
            while name.lower() in taken:
                name = f"source_{name}"
            run.notice(f"The source's column {column} is named {name} in {table}.")
        names[column] = name
    return names

"""Runs several steps as one statement."""

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table


class Chain:
    """Takes steps as an engine takes views. They must hold no text of users, since their lines get indented."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._steps: dict[str, Sql] = {}

    def view(self, name: str, template: str, /, **values: object) -> Table:
        self._steps[f"chained_{name}"] = self._engine.render(template, **values)
        return Table(f"chained_{name}")

    def create(self, name: str) -> Table:
        """Store the rows of the last step."""
        return self._engine.create(name, "engine/chain", steps=self._steps)

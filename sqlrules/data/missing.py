"""The words that stand for "no value"."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sqlrules.context import Context
from sqlrules.engine.column_types import TEXT
from sqlrules.sources.opened import Source
from sqlrules.text import counted, listed

IN_VALUES = ("na", "n/a", "null", "nan", "\\n", "#n/a", "<na>")
"""The default for a class or a record's value, which may well be `None`. All these lists are in lower case."""
IN_NAMES = (*IN_VALUES, "none")
"""The default for keys and items."""
AMONG_NUMBERS = (
    *IN_NAMES,
    "n.a.",
    "nat",
    "?",
    "-",
    "--",
    ".",
    "#div/0!",
    "#value!",
    "#ref!",
    "#name?",
    "#num!",
    "#null!",
)
"""These are never a number, a date or a flag, whatever --missing says."""


def given_words(missing: Iterable[object]) -> list[str]:
    return [word for given in missing if (word := str(given).strip().lower())]


class MissingWords:
    """The words in force for one source, and how often each was met."""

    def __init__(
        self, context: Context, source: Source, given: Sequence[str], default: Sequence[str], stored: list[str] | None
    ) -> None:
        """Other sources have a NULL of their own, so the default is for text files alone."""
        self._context, self._is_guess = context, not given
        self.to_store = given_words(given) if given else list(default) if stored is None and source.is_text else stored
        """None leaves it to the next source's own default."""
        self.words = self.to_store or []
        self._met: Counter[str] = Counter()

    def removed_from(self, source: Source, names: Iterable[str], but: Collection[str] = ()) -> Source:
        """The source with NULL for each of the words in these columns."""
        engine, columns = self._context.engine, [name for name in names if source.columns[name].is_text]
        words = [word for word in self.words if word not in but]
        if not words or not columns:
            return source
        found = engine.fetch("data/missing_words", source=source.table, columns=columns, words=words)
        self.add((word, count) for _, word, count in found)
        if not found:
            return source
        changed = {columns[place]: TEXT for place, _, _ in found}
        table = engine.view(
            "known_values",
            "data/without_words",
            source=source.table,
            columns=source.columns,
            changed=changed,
            words=words,
        )
        return replace(source, table=table, columns=source.columns | changed)

    def removed_for_sql(self, source: Source, names: Iterable[str], sql: str) -> Source:
        """For columns that filter or part rows. There `NA` may be a region, and a word that the SQL names is meant."""
        return self.removed_from(
            source, names, ["na", "none", *(word for word in self.words if f"'{word}'" in sql.lower())]
        )

    def add(self, counts: Iterable[tuple[str, int]]) -> None:
        for word, count in counts:
            self._met[word] += count

    @property
    def guesses(self) -> dict[str, list[str]]:
        return {"missing": sorted(self._met)} if self._met and self._is_guess else {}

    def report(self) -> None:
        if self._met:
            values, way_out = counted(self._met.total(), "missing value"), " If they are names, give --missing ''."
            self._context.notice(
                f"Left out {values}, written as {listed(sorted(self._met))}.{way_out * self._is_guess}"
            )

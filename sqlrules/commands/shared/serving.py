"""Finds a caller's items and segments among the stored ones, to recommend for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self
from weakref import WeakKeyDictionary

from sqlrules.commands.shared.options import RunOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.counterparts import counterparts
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError
from sqlrules.patterns.matching.one_basket import ItemNames, OneBasket
from sqlrules.patterns.matching.recommender import Recommender
from sqlrules.store.result import Result
from sqlrules.text import listed

_STEPS = "patterns/matching/one_basket"
_OWN_ENGINE_OPTIONS = ("connection", "spark", "threads", "memory_limit", "sql_log", "out")


def lender_of(results: object, options: RunOptions) -> DuckDBEngine | None:
    """The engine of a result that is open already, if the run can work on a cursor of it."""
    if not isinstance(results, Result) or any(getattr(options, name) is not None for name in _OWN_ENGINE_OPTIONS):
        return None
    return results.engine if isinstance(results.engine, DuckDBEngine) and results.engine.owned else None


def mined_segments(run: Run, recommender: Recommender, recipe: BasketRecipe, segments: Table) -> Table | None:
    """For rules by segment, the counterparts of the stored segments."""
    if not recommender.lists:
        return None
    mined = counterparts(run.engine, recommender.lists, segments, "segment", any_case=not recipe.keep_segment_case)
    if unknown := run.engine.fetch("patterns/matching/recommend/unknown_segments", segments=segments, mined=mined):
        names = listed(name for (name,) in unknown)
        run.notice(f"No rules were mined for these segments, so only best sellers can serve them: {names}.")
    return mined


@dataclass(frozen=True)
class Desk:
    """All that it takes to serve one basket after another."""

    recommender: Recommender
    names: ItemNames
    seller_lists: dict[str | None, int]
    """By the text of each stored segment."""
    recipe: BasketRecipe

    @classmethod
    def of(cls, engine: Engine, tables: Mapping[str, Table], recipe: BasketRecipe) -> Self:
        recommender = Recommender.of(engine, tables)
        names = ItemNames.of(engine, recommender, tables.get("item_parents"), any_case=not recipe.keep_case)
        lists = recommender.lists
        rows = engine.fetch(f"{_STEPS}/segment_lists", lists=lists, pairs=None) if lists else []
        return cls(recommender, names, dict(rows), recipe)

    @classmethod
    def kept_on(cls, result: Result, recipe: BasketRecipe) -> Desk:
        """Made once, in the result's own engine."""
        with result.engine.working():
            if result not in _desks:
                _desks[result] = cls.of(result.engine, result.tables, recipe)
            return _desks[result]

    def basket(self, run: Run, items: Sequence[object], segment: object) -> OneBasket:
        seller_list = self._seller_list(run.engine, None if segment is None else str(segment))
        given = sorted(set(map(str, items)))
        found = self.names.numbers(run.engine, given)
        if unknown := [name for name in given if name not in found]:
            run.notice(f"In no rule, since not a frequent item: {listed(unknown)}.")
        return OneBasket(set().union(*found.values()), len(unknown), seller_list)

    def _seller_list(self, engine: Engine, segment: str | None) -> int:
        lists = self.recommender.lists
        if not lists:
            if segment is not None:
                raise OptionError("These rules were not mined with --by, so leave out --segment.")
            return 0
        if segment in self.seller_lists:
            return self.seller_lists[segment]
        given = engine.view("given_segment", f"{_STEPS}/given_segment", segment=segment)
        pairs = counterparts(engine, lists, given, "segment", any_case=not self.recipe.keep_segment_case)
        for _, number in engine.fetch(f"{_STEPS}/segment_lists", lists=lists, pairs=pairs):
            return int(number)
        raise OptionError(f"These rules were mined by segment. Give --segment as one of: {listed(self.seller_lists)}.")


_desks: WeakKeyDictionary[Result, Desk] = WeakKeyDictionary()

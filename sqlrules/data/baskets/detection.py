"""Settles on one reading of a source, looking at its values where the names are not enough."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from sqlrules.context import Context
from sqlrules.data.baskets import flags, long_columns, wide
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.baskets.preparing import Prepared, prepare
from sqlrules.data.baskets.shapes import Reading, free_columns, given_keys, key_choices, readings_by_name, unsure
from sqlrules.data.baskets.totals import without_totals
from sqlrules.data.cell_types import Convertible
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.column_types import ColumnType
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column
from sqlrules.sources.opened import Source

_SAMPLE_ROWS = 1000
_ITEM_NAMES = (vocabulary.ITEM, vocabulary.ITEM_NAME, vocabulary.ITEMS)


@dataclass
class Settled:
    reading: Reading
    prepared: Prepared
    flag_columns: list[flags.Values] = field(default_factory=list)


class Detector:
    def __init__(self, context: Context, source: Source, options: BasketOptions, earlier: BasketRecipe | None) -> None:
        """`earlier` is how a stored run read its source. Its columns keep their types and their part."""
        self.context, self.source, self.options, self.earlier = context, source, options, earlier
        self.evidence = Evidence(context.engine, source)
        self.earlier_types = {name: ColumnType(kind) for name, kind in earlier.columns.items()} if earlier else {}
        self.free = free_columns(source.columns, options)
        self._scalars = [name for name, kind in self.free.items() if not kind.is_nested]
        self.keys = given_keys(source.columns, options)
        self.item = None if options.item is None else find_column(source.columns, options.item, "--item")

    def settle(self) -> Settled:
        options = self.options
        if self.source.is_lines:
            return Settled(Reading("lines", item="items"), self._prepare())
        if options.shape == "flags" or options.true:
            self._check_engine_reads("flags")
            found = self._as_flags()
            flags.check_words(found.flag_columns, options.true)
            return found
        empty = self._empty_columns()
        columns = {name: kind for name, kind in self.source.columns.items() if name not in empty}
        candidates = [name for name in self._scalars if name not in empty]
        readings = self._narrowed(readings_by_name(columns, options))
        almost_flags = None
        if self._may_be_flags(readings):
            found = self._as_flags()
            if flags.look_like_flags(found.flag_columns):
                if not readings or all(values.is_binary for values in found.flag_columns):
                    return found
                readings.append(found.reading)
            elif words := flags.two_words(found.flag_columns):
                raise self._unsure([replace(found.reading, true=[word]) for word in words])
            elif strays := flags.strays(found.flag_columns):
                almost_flags = replace(found.reading, ignore=found.reading.ignore + strays)
        if not readings:
            self._refuse_empty(
                vocabulary.named(empty, *_ITEM_NAMES) if not vocabulary.named(candidates, *_ITEM_NAMES) else []
            )
            readings = self._by_cells(candidates, almost_flags)
        if len(readings) > 1:
            raise self._unsure(readings)
        return self._as_long(readings[0]) if readings[0].shape == "long" else self._as_rows(readings[0])

    def _empty_columns(self) -> list[str]:
        """The empty ones among the columns that might be guessed."""
        names = [name for name in self._scalars if name != self.item]
        keys = (
            []
            if self.keys
            else vocabulary.baskets_among(names) + vocabulary.named(names, vocabulary.SHOPPER, vocabulary.ROW_ID)
        )
        items = [] if self.item else vocabulary.named(names, *_ITEM_NAMES)
        return self.evidence.empty([*keys, *items])

    def _refuse_empty(self, names: Sequence[str]) -> None:
        for name in names:
            raise InputError(f"The column {name!r} is empty, so there are no items. Name their column with --item.")

    def _narrowed(self, readings: list[Reading]) -> list[Reading]:
        """Without the long readings that the cells rule out."""
        long = [reading for reading in readings if reading.shape == "long"]
        if not long:
            return readings
        keys = self._best_keys([list(key) for key in dict.fromkeys(tuple(reading.basket) for reading in long)])
        names, others = list(dict.fromkeys(reading.item or "" for reading in long)), [] if self.item else self._scalars
        items = long_columns.best_items(self.evidence, keys[0], names, others)
        has_label = self.options.label is not None
        narrowed = [Reading("long", key, item, None if has_label else label) for key in keys for item, label in items]
        return [reading for reading in readings if reading.shape != "long"] + self._with_lists(narrowed)

    def _best_keys(self, choices: list[list[str]]) -> list[list[str]]:
        if self.keys:
            return [self.keys]
        return long_columns.own_keys(self.evidence, long_columns.best_keys(self.evidence, choices), self._scalars)

    def _with_lists(self, readings: list[Reading]) -> list[Reading]:
        """One long reading may turn out to be of lists that are written as text."""
        is_open = (
            self.options.shape is None and not (self.earlier and self.earlier.item) and not self.context.is_on_spark
        )
        if is_open and len(readings) == 1 and self.source.columns[readings[0].item or ""].is_text:
            return long_columns.as_long_or_list(self.evidence, readings[0])
        return readings

    def _by_cells(self, candidates: list[str], almost_flags: Reading | None) -> list[Reading]:
        """Where the names do not give both the basket and the item: the reading that the cells leave, or a question."""
        evidence = self.evidence
        items = [self.item] if self.item else vocabulary.named(candidates, *_ITEM_NAMES)
        others = [name for name in candidates if name not in items]
        keys = self._best_keys(key_choices(others))
        if len(keys) == 1 and not items and (item := long_columns.unnamed_item(evidence, keys[0], others)):
            items = [item]
        if keys and items:
            return self._with_lists([Reading("long", key, item) for key in keys for item in items])
        if almost_flags:
            raise self._unsure([almost_flags], is_blind=True)
        offers = long_columns.likeliest(evidence, keys, items, candidates)
        texts = [name for name in items or candidates[: len(candidates) == 1] if self.source.columns[name].is_text]
        plural = vocabulary.named(texts, vocabulary.ITEMS) if offers else texts
        lists = [Reading("list", self.keys, name) for name in plural if self.options.shape is None]
        if len(lists) == 1 and not keys and (self.item or evidence.traits(plural)[plural[0]].lists):
            return lists
        # Of two columns, one known name is enough, unless the other is an amount or a date.
        known = [name for name in candidates if name not in {*items, *(name for key in keys for name in key)}]
        if len(known) == len(offers) == 1 and not lists and (items or long_columns.without_measures(known)):
            return offers
        raise self._unsure(lists + offers, is_blind=True)

    def _may_be_flags(self, readings: list[Reading]) -> bool:
        """An item may be called `book` or `item1`, so the first rows are checked even where the names fit a shape."""
        if self.options.shape or self.item or "no_header" in self.source.guesses or self.context.is_on_spark:
            return False
        if not readings:
            return True
        if readings[0].shape == "list" or (readings[0].shape == "long" and len(self.source.columns) < 3):
            return False
        names = [readings[0].item] if readings[0].item else list(wide.item_columns(self.free).values())
        sample = flags.examine(self.context.engine, self.source, names, _SAMPLE_ROWS)
        has_zeros = readings[0].shape == "wide" and any(values.least == 0 for values in sample)
        return has_zeros or all(values.is_binary for values in sample)

    def _prepare(
        self, convertible: Convertible = Convertible(), names: Collection[str] = (), long_key: list[str] | None = None
    ) -> Prepared:
        expected = [name for name, kind in self.earlier_types.items() if not kind.is_text]
        convertible, evidence = replace(convertible, expected=expected), self.evidence if long_key else None
        return prepare(
            self.context, self.source, self.options, self.earlier, convertible, long_key or self.keys, names, evidence
        )

    def _as_long(self, reading: Reading) -> Settled:
        item = reading.item or ""
        if not self.earlier and not self.source.columns[item].is_nested:
            self._refuse_empty(self.evidence.empty([item]))
        codes = [*reading.basket, item]
        quantities = vocabulary.quantities_among(name for name in self._unignored() if name not in codes)
        quantity = self._given_quantity() or next(iter(quantities), None)
        reading = replace(reading, quantity=None if self.options.keep_returns else quantity)
        # Only a quantity's sign matters, so `1.000` need not be settled for its sake.
        amounts = [reading.quantity] if reading.quantity else []
        if (
            source := without_totals(self.context, self.source, self.evidence, reading.basket, item)
        ) is not self.source:
            self.source, self.evidence = source, Evidence(self.context.engine, source)
        return Settled(reading, self._prepare(Convertible(amounts, codes=codes, unused=amounts), codes, reading.basket))

    def _given_quantity(self) -> str | None:
        given = self.options.quantity
        return None if given is None else find_column(self.source.columns, given, "--quantity")

    def _unignored(self) -> list[str]:
        """A column that --value or --by names may be the quantity too."""
        ignored = {find_column(self.source.columns, name, "--ignore") for name in self.options.ignore}
        return [
            name
            for name, kind in self.source.columns.items()
            if name not in ignored and (kind.is_number or kind.is_text)
        ]

    def _check_engine_reads(self, shape: str) -> None:
        if self.context.is_on_spark and shape != "list":
            raise OptionError(f"--shape {shape} does not run on Spark, which reads the shapes long and list.")

    def _as_rows(self, reading: Reading) -> Settled:
        self._check_engine_reads(reading.shape)
        if self.context.is_on_spark and not self.source.columns[reading.item or ""].is_list:
            raise OptionError(f"On Spark, --shape list needs an array, and {reading.item!r} is none.")
        is_record, is_wide = reading.shape == "table", reading.shape == "wide"
        numbered = wide.item_columns(self.free, reading.item) if is_wide else {}
        ids = [name for name in self._ids() if name != reading.item and name not in numbered.values()]
        keys = reading.basket or self._row_key(ids, may_repeat=not is_record)
        nets = numbered and not self.options.keep_returns
        quantities = list(wide.quantity_columns(self._unignored(), self._given_quantity()).values()) if nets else []
        kept_as_text = {name for name, kind in self.earlier_types.items() if kind.is_text}
        values = [name for name in self.free if is_record and name not in kept_as_text]
        convertible = Convertible([*values, *quantities], values, keys + list(filter(vocabulary.is_id, ids)))
        prepared = self._prepare(convertible, dict.fromkeys([*keys, *(self.free if is_record else ())]))
        # Where every other column holds items, ids must be taken out.
        ignored = [name for name in ids if is_wide and not numbered and name not in keys]
        return Settled(replace(reading, basket=keys, ignore=ignored, quantity=next(iter(quantities), None)), prepared)

    def _row_key(self, ids: list[str], may_repeat: bool) -> list[str]:
        """An order's id that most rows have, or else the first id that differs in every row."""
        counts = dict(zip(ids, self.evidence.counts([name] for name in ids), strict=True))
        for name in sorted(ids, key=lambda name: -counts[name].filled):
            is_order = may_repeat and vocabulary.is_basket_id(name) and 2 * counts[name].filled >= counts[name].rows
            if is_order or self._is_row_id(name):
                return [name]
        return []

    def _as_flags(self) -> Settled:
        """Ids are no items. One may have any name if it comes first, and has another value in every row."""
        keys, ids = self.keys, self._ids()
        first = [name for name in list(self.free)[:1] if not keys and name not in self.earlier_types]
        candidates = list(dict.fromkeys([*ids, *first]))
        prepared = self._prepare(Convertible(codes=keys + candidates), keys + list(filter(vocabulary.is_id, ids)))
        columns = {values.column: values for values in flags.examine(self.context.engine, prepared.source, self.free)}
        true = {str(word).strip().lower() for word in self.options.true}
        ignored = []
        for values in [columns[name] for name in candidates if name in columns]:
            name = values.column
            is_flag = values.is_binary or true.intersection(values.words) or (values.has_absence and name not in ids)
            is_order = vocabulary.is_basket_id(name) and not self.evidence.empty([name])
            is_key = is_order or ((vocabulary.is_id(name) or not is_flag) and self._is_row_id(name))
            if is_key and not keys:
                keys = [name]
            elif is_key or vocabulary.is_id(name):
                ignored.append(name)
        items = [values for name, values in columns.items() if name not in keys + ignored]
        return Settled(Reading("flags", keys, ignore=ignored), prepared, items)

    def _ids(self) -> list[str]:
        """The columns that are named like the key of a row, the likeliest first.

        A column that held items in a stored run still does, even if it differs in each of a few new rows.
        """
        names = [name for name in self._scalars if name not in self.earlier_types]
        meanings = (vocabulary.BASKET, vocabulary.ROW_ID, vocabulary.SHOPPER)
        known = [name for meaning in meanings for name in vocabulary.named(names, meaning)]
        # The first column is a saved index only if it alone has no name.
        unnamed = {"column1"} if "column2" in names else set()
        return [name for name in dict.fromkeys([*known, *filter(vocabulary.is_id, names)]) if name not in unnamed]

    def _is_row_id(self, name: str) -> bool:
        return self.evidence.count(name).is_row_id and self.evidence.count(name, in_full=True).is_row_id

    def _unsure(self, readings: list[Reading], is_blind: bool = False) -> InputError:
        hints = []
        if is_blind and self.options.shape is None:
            hints.append("If each row is a basket, give --shape flags or wide; if it is a record, --shape table.")
            if self.source.separator:
                hints.append("If the file has no header and each line is a basket, give --shape lines.")
            if "no_header" in self.source.guesses:
                hints.append("If the first line is a header after all, give --skip 0.")
        self.context.guess(**self.source.guesses)
        self.context.announce_guesses()
        return unsure(self.context.command, self.source.columns, self.options, readings, hints)

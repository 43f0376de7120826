"""Settles on one reading of a source, looking at its values where the names are not enough."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from sqlrules.context import Context
from sqlrules.data import flags
from sqlrules.data.options import BasketOptions
from sqlrules.data.returns import notice_returns
from sqlrules.data.shapes import Reading, free_columns, given_keys, possible_readings, readings_by_name, unsure
from sqlrules.data.spellings import Convertible, typed
from sqlrules.data.tables import filtered
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import is_list, is_nested, is_text, mentioned
from sqlrules.sources.opened import Source

_SAMPLE_ROWS = 1000
_MOST_BLIND_OFFERS = 6


@dataclass
class Settled:
    reading: Reading
    source: Source
    """Typed as far as the reading needs, and filtered."""
    flag_columns: list[flags.Values] = field(default_factory=list)


class Detector:
    def __init__(
        self, context: Context, source: Source, options: BasketOptions, earlier_types: Mapping[str, str]
    ) -> None:
        """`earlier_types` are those of a stored run's columns, which these should keep."""
        self.context, self.source, self.options, self.earlier_types = context, source, options, earlier_types
        self.text = {name for name, kind in earlier_types.items() if is_text(kind)}
        self.free = free_columns(source.columns, options)
        self.possible_keys = [name for name in self.free if name not in earlier_types]
        """A column that held items in a stored run still does, even if it differs in each of a few new rows."""

    def settle(self) -> Settled:
        options = self.options
        if self.source.is_lines:
            return Settled(Reading("lines", item="items"), self._ready())
        if options.shape == "flags" or options.true:
            self._check_engine_reads("flags")
            found = self._as_flags()
            flags.check_words(found.flag_columns, options.true)
            return found
        readings = readings_by_name(self.source.columns, options)
        if self._may_be_flags(readings):
            found = self._as_flags()
            if not flags.look_like_flags(found.flag_columns):
                if words := flags.two_words(found.flag_columns):
                    raise self._unsure([replace(found.reading, true=[word]) for word in words])
                if not readings and (strays := flags.strays(found.flag_columns)):
                    raise self._unsure([replace(found.reading, ignore=found.reading.ignore + strays)], is_blind=True)
            elif not readings or all(values.is_binary for values in found.flag_columns):
                return found
            else:
                readings.append(found.reading)
        is_blind = not readings
        readings = readings or possible_readings(self.source.columns, options)
        first = readings[0] if readings else Reading("")
        is_odd = first.shape != "long" or vocabulary.named(
            [first.item or ""], vocabulary.MEASURE, vocabulary.QUANTITY, vocabulary.DATE
        )
        if len(readings) == 1 and not (is_blind and is_odd and options.item is None):
            return self._as_long(first) if first.shape == "long" else self._as_rows(first)
        if not is_blind and all((reading.shape, reading.basket) == ("long", first.basket) for reading in readings):
            # The baskets are known, so a notice about them can come before the user chooses.
            self._as_long(first)
        raise self._unsure([] if is_blind and len(readings) > _MOST_BLIND_OFFERS else readings, is_blind)

    def _may_be_flags(self, readings: list[Reading]) -> bool:
        """An item may be called `book` or `item1`, so the first rows are checked even where the names fit a shape."""
        if self.options.shape or self.options.item is not None or "no_header" in self.source.guesses:
            return False
        if self.context.is_on_spark:
            return False
        if not readings:
            return True
        if readings[0].shape == "list" or (readings[0].shape == "long" and len(self.source.columns) < 3):
            return False
        names = [readings[0].item] if readings[0].item else vocabulary.named(self.free, vocabulary.NUMBERED_ITEM)
        sample = flags.examine(self.context.engine, self.source, names, _SAMPLE_ROWS)
        has_zeros = readings[0].shape == "wide" and any(values.least == 0 for values in sample)
        return has_zeros or all(values.is_binary for values in sample)

    def _ready(self, numbers: Collection[str] = (), dates: Collection[str] = (), codes: Collection[str] = ()) -> Source:
        """Only the columns in use are typed: that is quicker, and an unused one cannot stop the run."""
        options = self.options
        in_sql = mentioned(self.source.columns, options.where, options.by, options.value)
        convertible = Convertible(
            {*numbers, *in_sql}, {*dates, *in_sql}, codes, expected=self.earlier_types.keys() - self.text
        )
        source = typed(self.context, self.source, options, convertible)
        return filtered(self.context, source, options.where)

    def _as_long(self, reading: Reading) -> Settled:
        codes = [*reading.basket, reading.item or ""]
        quantity = [name for name in vocabulary.named(self.source.columns, vocabulary.QUANTITY) if name not in codes][
            :1
        ]
        source = self._ready(numbers=quantity, codes=codes)
        if quantity and not mentioned(quantity, self.options.where, *self.options.ignore):
            notice_returns(self.context, source, self.options, reading, quantity[0])
        return Settled(reading, source)

    def _check_engine_reads(self, shape: str) -> None:
        if self.context.is_on_spark and shape != "list":
            raise OptionError(f"--shape {shape} does not run on Spark, which reads the shapes long and list.")

    def _as_rows(self, reading: Reading) -> Settled:
        self._check_engine_reads(reading.shape)
        if self.context.is_on_spark and not is_list(self.source.columns[reading.item or ""]):
            raise OptionError(f"On Spark, --shape list needs an array, and {reading.item!r} is none.")
        ids = [name for name in self._ids() if name != reading.item]
        values = [name for name in self.free if name not in self.text] if reading.shape == "table" else []
        source = self._ready(
            values, values, reading.basket + [name for name in ids if vocabulary.is_id(name) or not values]
        )
        is_record = reading.shape == "table"
        found = (
            name for name in ids if (vocabulary.is_basket_id(name) and not is_record) or self._is_unique(source, name)
        )
        keys = reading.basket or [name for name in [next(found, None)] if name]
        # Where every other column holds items, ids must be taken out.
        unnumbered = reading.shape == "wide" and len(vocabulary.named(self.free, vocabulary.NUMBERED_ITEM)) < 2
        ignored = [name for name in ids if unnumbered and name not in keys]
        return Settled(replace(reading, basket=keys, ignore=ignored), source)

    def _as_flags(self) -> Settled:
        """Ids are no items. One may have any name if it comes first, and has another value in every row."""
        keys = given_keys(self.source.columns, self.options)
        ids = self._ids()
        first = [name for name in list(self.free)[:1] if not keys and name in self.possible_keys]
        candidates = list(dict.fromkeys([*ids, *first]))
        source = self._ready(codes=keys + candidates)
        columns = {values.column: values for values in flags.examine(self.context.engine, source, self.free)}
        true = {str(word).strip().lower() for word in self.options.true}
        ignored = []
        for values in [columns[name] for name in candidates if name in columns]:
            name = values.column
            is_flag = values.is_binary or true.intersection(values.words) or (values.has_absence and name not in ids)
            is_key = vocabulary.is_basket_id(name) or (
                (vocabulary.is_id(name) or not is_flag) and self._is_unique(source, name)
            )
            if is_key and not keys:
                keys = [name]
            elif is_key or vocabulary.is_id(name):
                ignored.append(name)
        items = [values for name, values in columns.items() if name not in keys + ignored]
        return Settled(Reading("flags", keys, ignore=ignored), source, items)

    def _ids(self) -> list[str]:
        """The columns that are named like the key of a row, the likeliest first."""
        names = [name for name in self.possible_keys if not is_nested(self.free[name])]
        known = [
            name
            for role in (vocabulary.BASKET, vocabulary.ROW_ID, vocabulary.SHOPPER)
            for name in vocabulary.named(names, role)
        ]
        # The first column is a saved index only if it alone has no name.
        unnamed = {"column1"} if "column2" in names else set()
        return [name for name in dict.fromkeys([*known, *filter(vocabulary.is_id, names)]) if name not in unnamed]

    def _is_unique(self, source: Source, name: str) -> bool:
        kind = source.columns[name]
        return bool(self.context.engine.fetch_one("data/is_unique", source=source.table, column=name, kind=kind)[0])

    def _unsure(self, readings: list[Reading], is_blind: bool = False) -> InputError:
        if self.source.table.rows == 0:
            return InputError(f"{self.context.source} has column names, but no rows.")
        hints = []
        if is_blind and self.options.shape is None:
            hints.append("If each row is a basket, give --shape flags or wide; if it is a record, --shape table.")
            if self.source.separator:
                hints.append("If the file has no header and each line is a basket, give --shape lines.")
            if "no_header" in self.source.guesses:
                hints.append("If the first line is a header after all, give --skip 0.")
        self.context.guess(**self.source.guesses)
        self.context.announce_guesses()
        return unsure(self.options.command, self.source.columns, self.options, readings, hints)

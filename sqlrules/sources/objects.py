"""Turns frames, NumPy arrays and collections of baskets into Arrow tables, by looking at every value."""

import datetime
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import accumulate, chain
from numbers import Number
from typing import Any

import pyarrow

from sqlrules.sources.opened import ITEMS, Request


def as_arrow(given: Any, request: Request) -> Any:
    """What DuckDB reads rightly as it is, such as Arrow data, is given back."""
    if hasattr(given, "to_frame"):
        given = given.to_frame(given.name or ITEMS)
    if hasattr(given, "reset_index") and hasattr(given, "columns"):
        return _from_pandas(given)
    if hasattr(given, "get_columns"):
        return _from_polars(given)
    if hasattr(given, "__array_interface__") and hasattr(given, "dtype"):
        return _from_numpy(given, request)
    if _is_collection(given) and not hasattr(given, "__arrow_c_stream__"):
        return _from_baskets(given)
    return given


def _from_pandas(frame: Any) -> Any:
    """A named index becomes columns, since a pivot leaves the basket ids there."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    return pyarrow.table([_from_column(column) for _, column in frame.items()], names=list(map(str, frame.columns)))


def _from_polars(frame: Any) -> Any:
    def converted(column: Any) -> Any:
        is_unknown_to_arrow = str(column.dtype) in ("Object", "Int128", "UInt128")
        return _from_values(column.to_list()) if is_unknown_to_arrow else column.to_arrow()

    return pyarrow.table({column.name: converted(column) for column in frame.get_columns()})


def _from_column(column: Any) -> Any:
    """A pandas series, or a NumPy array of one dimension."""
    if column.dtype.name.startswith("Sparse"):
        column = column.sparse.to_dense()
    if column.dtype.name == "category":
        codes = column.cat.codes.to_numpy()
        return _from_column(column.cat.categories.to_series()).take(pyarrow.array(codes, mask=codes < 0))
    if column.dtype.name not in ("object", "float16"):
        with suppress(pyarrow.ArrowException):
            converted = pyarrow.array(column, from_pandas=True)
            # Periods and intervals would come as their inner numbers.
            if not isinstance(converted.type, pyarrow.BaseExtensionType):
                return converted
    return _from_values(column.tolist())


def _from_numpy(array: Any, request: Request) -> Any:
    """A matrix has a basket in each row, unless it holds flags or the command wants columns."""
    if array.dtype.names:
        return pyarrow.table({name: _from_column(array[name]) for name in array.dtype.names})
    if array.ndim == 2:
        is_flags = array.dtype.kind in "biuf" and ((array == 0) | (array == 1)).all()
        if is_flags or not (request.takes_lists or request.as_lines == "likely"):
            return pyarrow.table({str(place): _from_column(array[:, place]) for place in range(array.shape[1])})
    return _from_baskets(array.tolist())


def _from_baskets(given: Iterable[Any]) -> Any:
    baskets = list(given)
    if not all(_is_collection(basket) or _is_missing(basket) for basket in baskets):
        raise TypeError("Each basket must be a list, tuple or set of items.")
    return pyarrow.table({ITEMS: _from_lists(baskets)})


def _from_lists(values: list[Any]) -> Any:
    lists = [() if _is_missing(value) else list(value) for value in values]
    items = _from_values(list(chain.from_iterable(lists)))
    if pyarrow.types.is_floating(items.type):
        # Padding with NaN turns whole numbers into floats.
        with suppress(pyarrow.ArrowInvalid):
            items = items.cast(pyarrow.int64())
    return pyarrow.LargeListArray.from_arrays(list(accumulate(map(len, lists), initial=0)), items)


def _from_values(values: list[Any]) -> Any:
    """Values of one kind keep their type. Those that are mixed, or of a kind that SQL lacks, become text."""
    examples = dict(zip(map(type, values), values, strict=True))
    for kind, example in examples.items():
        if isinstance(example, Number) and _is_missing(example):
            examples[kind] = next((value for value in values if type(value) is kind and value == value), None)
    kinds = {_kind_of(example) for example in examples.values() if not _is_missing(example)}
    if kinds == {Iterable}:
        return _from_lists(values)
    if len(kinds) == 1 and kinds != {object}:
        with suppress(pyarrow.ArrowException, OverflowError):
            return pyarrow.array(values, from_pandas=True)
    return pyarrow.array(map(_as_text, values), pyarrow.large_string())


def _kind_of(value: Any) -> type:
    if _is_collection(value):
        return Iterable
    if type(value).__name__ in ("bool", "bool_"):
        return bool  # NumPy has one of its own.
    kinds = (str, bytes, Number, datetime.datetime, datetime.date, datetime.time, datetime.timedelta)
    return next((kind for kind in kinds if isinstance(value, kind)), object)


def _as_text(value: Any) -> str | None:
    if _is_missing(value):
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _is_missing(value: Any) -> bool:
    """None, NaN, or the NA and NaT of pandas."""
    return type(value).__name__ in ("NoneType", "NAType", "NaTType") or (isinstance(value, Number) and value != value)

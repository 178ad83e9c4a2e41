"""Python's values as the JSON that the library reads, which decides what each of them means.

Only containers whose order is known are taken. Some others iterate by columns, or in no order, and
would give another puzzle. NumPy and pandas are not imported: whoever has their values has done so.
"""

import json
import math
import sys
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

# Above this, a float is no longer the whole number that was typed for it.
_LARGEST_WHOLE = 2**53


def encoded(data: Mapping[str, Any]) -> bytes:
    return json.dumps(_plain(data)).encode()


def setting(value: object) -> str:
    """The value as `--set` takes it."""
    plain = _plain(value)
    if not isinstance(plain, str | int):
        raise TypeError(f"a param is a number, a word or a bool, not {value!r}")
    return plain if isinstance(plain, str) else json.dumps(plain)


def _plain(value: Any) -> Any:
    """A number that is not whole becomes its text, so that 0.1 is read as exactly a tenth."""
    match value:
        case None | str() | bool():
            return value
        case int():
            return value if value.bit_length() < 64 else str(value)
        case float() if value.is_integer() and abs(value) <= _LARGEST_WHOLE:
            return int(value)
        case float():
            return None if math.isnan(value) else float.__repr__(value)
        case Decimal() if not value.is_finite():
            return _plain(float(value))
        case Fraction() | Decimal():
            return _plain(int(value)) if value == int(value) else str(value)
        case tuple() if hasattr(value, "_asdict"):
            return _plain(value._asdict())
        case list() | tuple() | range():
            return [_plain(member) for member in value]
        case Mapping() if all(isinstance(key, str) for key in value):
            return {key: _plain(member) for key, member in value.items()}
    return _foreign(value)


def _foreign(value: Any) -> Any:
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.ndarray | numpy.generic):
        return _array(value)
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    if pandas and isinstance(value, pandas.Index):
        return _plain(value.tolist())
    if pandas and isinstance(value, pandas.Series):
        return [_plain(member) for member in value.array]
    if pandas and isinstance(value, pandas.DataFrame):
        columns = [_plain(column) for _, column in value.items()]
        labels = {"columns": value.columns, "index": value.index, "index_name": value.index.name}
        return _plain(labels) | {"data": list(zip(*columns, strict=True))}
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(
        f"gridwright cannot read this {type(value).__name__}: give lists, dicts with str keys, "
        "NumPy arrays or pandas DataFrames, of numbers, strings and None"
    )


def _array(array: Any) -> Any:
    if (names := array.dtype.names) and array.ndim == 0:
        return {name: _plain(array[name]) for name in names}
    if names:
        return [_plain(row) for row in array]
    if array.dtype.kind == "f" and array.dtype.itemsize != 8:
        # Widening a float32 directly would turn 0.1 into 0.10000000149.
        array = array.astype(str).astype(float)
    return _plain(array.tolist())

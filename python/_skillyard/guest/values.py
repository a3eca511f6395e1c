"""JSON as it reaches a skill, and a skill's values as JSON."""

import dataclasses
import datetime
import decimal
import enum
import fractions
import ipaddress
import json
import math
import os
import types
import uuid
from collections.abc import Callable, Iterable, Mapping
from typing import Any

_AS_TEXT = (uuid.UUID, os.PathLike, BaseException, ipaddress.IPv4Address, ipaddress.IPv6Address)
# Those of pandas and of pydantic, which are not imported here.
_KINDS_AS_TEXT = {"Period", "Interval", "Url", "AnyUrl"}


class LongFraction(float):
    """Computes like any float, and keeps its digits until then."""

    digits: str


class Record(dict[str, Any]):
    """An object of an answer. Its fields read by key or by attribute."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in self:
            raise AttributeError(f'This answer has no field "{name}".')
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class _Fields:
    def __init__(self, record: Record) -> None:
        self._record = record

    def __getattr__(self, name: str) -> Any:
        return self._record[name] if name in self._record else getattr(self._record, name)


def fields_first(value: Any) -> Any:
    """Stands around `order` in `order.items`, which is the field, while `order.items()` is still the method."""
    return _Fields(value) if type(value) is Record else value


def _read_fraction(digits: str) -> float:
    value = float(digits)
    if len(digits) < 16 and "e" not in digits.lower() or decimal.Decimal(repr(value)) == decimal.Decimal(digits):
        return value
    long = LongFraction(value)
    long.digits = digits
    return long


def read_json(text: str | bytes, objects: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    return json.loads(text, parse_float=_read_fraction, object_hook=objects)


class JsonWriter:
    """`mark` starts the text that stands for a number with more digits than a float has."""

    def __init__(self, mark: str) -> None:
        self._mark = mark

    def write(self, value: object) -> bytes:
        text = json.dumps(self._plain(value), ensure_ascii=False, separators=(",", ":"))
        # Half a surrogate pair comes out as its JSON escape.
        return text.encode(errors="backslashreplace")

    def _plain(self, value: Any) -> Any:
        if value is None or type(value) in (str, int, bool):
            return value
        if isinstance(value, enum.Enum):
            return self._plain(value.value)
        if isinstance(value, LongFraction):
            return self._mark + value.digits
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if isinstance(value, str | int):
            return value
        if isinstance(value, Mapping):
            return {self._key(key): self._plain(value[key]) for key in value}
        if isinstance(value, list | tuple):
            return [self._plain(item) for item in value]
        if isinstance(value, decimal.Decimal):
            return self._mark + str(value) if value.is_finite() else None
        return self._plain(_simpler(value))

    def _key(self, key: object) -> str:
        plain = self._plain(key)
        return plain.removeprefix(self._mark) if isinstance(plain, str) else json.dumps(plain)


def fields_of(value: Any) -> Mapping[Any, Any]:
    """Those that it will have as a JSON object, if it is one."""
    is_model = dataclasses.is_dataclass(value) or hasattr(type(value), "model_dump")
    fields = _simpler(value) if is_model or isinstance(value, types.SimpleNamespace) else value
    return fields if isinstance(fields, Mapping) else {}


def _simpler(value: Any) -> Any:
    kind = type(value).__name__
    if kind in ("NaTType", "NAType"):
        return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, _AS_TEXT) or any(each.__name__ in _KINDS_AS_TEXT for each in type(value).__mro__):
        return str(value)
    if isinstance(value, fractions.Fraction):
        return float(value)
    if isinstance(value, types.SimpleNamespace):
        return vars(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda item: (0, item) if isinstance(item, int | float) else (1, str(item)))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if kind == "DataFrame" and hasattr(value, "reset_index"):
        return value.reset_index(drop=value.index.names == [None] and value.index.dtype.kind == "i").to_dict("records")
    if kind == "Series" and hasattr(value, "index"):
        if type(value.index).__name__ == "RangeIndex":
            return value.tolist()
        # As an object, it would keep only the last value of each label.
        return value.to_dict() if value.index.is_unique else value.to_frame(value.name or "value")
    # NumPy's own `tolist` gives a time as a count of nanoseconds.
    if kind == "ndarray" and value.dtype.kind in "Mm":
        return list(value) if value.ndim else value[()]
    if kind == "timedelta64":
        return value.astype("timedelta64[us]").item()
    if kind in ("float16", "float32"):
        return float(str(value))
    if kind == "datetime64":
        return None if str(value) == "NaT" else str(value)
    if isinstance(value, bytes | bytearray):
        raise TypeError("Bytes cannot be written as JSON. Decode them, or keep them with context.artifact.")
    # Those of pydantic, of NumPy, and of many other classes.
    for method in ("model_dump", "tolist", "to_dict"):
        if hasattr(value, method) and not isinstance(value, type):
            return getattr(value, method)()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"A value of type {kind} cannot be written as JSON. Use a dict, a list, text or a number.")

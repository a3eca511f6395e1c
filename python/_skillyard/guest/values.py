"""JSON as it reaches a skill, and a skill's values as JSON."""

import dataclasses
import datetime
import decimal
import enum
import json
import math
import os
import uuid
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any


class LongFraction(float):
    """Computes like any float, and keeps its digits until then."""

    digits: str


class Record(dict[str, Any]):
    """An object of an answer. Its fields read by key or by attribute."""

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__") or name not in self:
            return super().__getattribute__(name)
        value = self[name]
        if not hasattr(dict, name):
            return value
        # `order.items` is the field, and `order.items()` still the method.
        method = super().__getattribute__(name)
        if type(value) in (list, Record, str, int, float):
            return type(name, (type(value),), {"__call__": lambda _, *args: method(*args)})(value)
        return method

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def _read_fraction(digits: str) -> float:
    value = float(digits)
    if len(digits) < 16 and "e" not in digits.lower() or decimal.Decimal(repr(value)) == decimal.Decimal(digits):
        return value
    long = LongFraction(value)
    long.digits = digits
    return long


def read_json(text: str | bytes, objects: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    return json.loads(text, parse_float=_read_fraction, object_hook=objects)


def _ready(self: object) -> Generator[None, None, object]:
    return self
    yield


_AWAITABLE = {
    kind: type(kind.__name__, (kind,), {"__await__": _ready, "__hash__": kind.__hash__ or object.__hash__})
    for kind in (Record, list, str)
}


def awaitable_too(value: Any) -> Any:
    """For an answer that async code did not await at once, and may yet."""
    return _AWAITABLE[type(value)](value) if type(value) in _AWAITABLE else value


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


def _simpler(value: Any) -> Any:
    kind = type(value).__name__
    if kind in ("NaTType", "NAType"):
        return None
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, uuid.UUID | os.PathLike):
        return str(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda item: (0, item) if isinstance(item, int | float) else (1, str(item)))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if kind == "DataFrame" and hasattr(value, "reset_index"):
        return value.reset_index(drop=value.index.names == [None] and value.index.dtype.kind == "i").to_dict("records")
    if kind == "Series" and hasattr(value, "index"):
        return value.tolist() if type(value.index).__name__ == "RangeIndex" else value.to_dict()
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

"""Turns JSON arguments into what a function's type hints ask for."""

import contextlib
import dataclasses
import datetime
import decimal
import enum
import inspect
import pathlib
import types
import typing
import uuid
from collections.abc import Callable
from typing import Any

_FROM_TEXT: dict[object, Callable[[str], object]] = {
    datetime.datetime: lambda text: datetime.datetime.fromisoformat(text.replace("Z", "+00:00")),
    datetime.time: lambda text: datetime.time.fromisoformat(text.replace("Z", "+00:00")),
    datetime.date: datetime.date.fromisoformat,
    uuid.UUID: uuid.UUID,
    pathlib.Path: pathlib.Path,
}


def hints_of(target: Any) -> dict[str, Any]:
    """One hint that names what was only imported for a type checker does not cost the others."""
    hints, target = {}, inspect.unwrap(target)
    scope = getattr(target, "__globals__", None) or vars(inspect.getmodule(target))
    for name, parameter in inspect.signature(target).parameters.items():
        with contextlib.suppress(Exception):
            holder = types.SimpleNamespace(__annotations__={name: parameter.annotation})
            hints.update(typing.get_type_hints(holder, scope))
    return hints


def convert(value: Any, hint: Any) -> Any:
    origin, inner = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return _convert_to_any(value, inner)
    if value is None or not isinstance(origin, type):
        return value
    if issubclass(origin, enum.Enum):
        return origin(value)
    if origin in _FROM_TEXT and isinstance(value, str):
        return _FROM_TEXT[origin](value)
    if origin is decimal.Decimal:
        return decimal.Decimal(getattr(value, "digits", str(value)))
    if origin is float and type(value) is int:
        return float(value)
    if isinstance(value, list):
        is_fixed = origin is tuple and len(inner) == len(value) and ... not in inner
        items = [convert(item, inner[index if is_fixed else 0] if inner else Any) for index, item in enumerate(value)]
        return origin(items) if origin in (tuple, set, frozenset) else items
    if not isinstance(value, dict):
        return value
    if hasattr(origin, "model_validate"):
        return origin.model_validate(value)
    if dataclasses.is_dataclass(origin):
        hints = hints_of(origin)
        known = inspect.signature(origin).parameters
        return origin(**{name: convert(item, hints.get(name)) for name, item in value.items() if name in known})
    if typing.is_typeddict(origin):
        return {name: convert(item, typing.get_type_hints(origin).get(name)) for name, item in value.items()}
    return {name: convert(item, inner[1]) for name, item in value.items()} if len(inner) == 2 else value


def _convert_to_any(value: Any, hints: tuple[Any, ...]) -> Any:
    options = [hint for hint in hints if hint is not type(None)]
    if len(options) == 1:
        return convert(value, options[0])
    for hint in [] if type(value) in options else options:
        with contextlib.suppress(ValueError, TypeError, ArithmeticError):
            if (converted := convert(value, hint)) is not value:
                return converted
    return value

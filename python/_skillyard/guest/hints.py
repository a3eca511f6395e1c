"""Turns JSON arguments into what a function's type hints ask for."""

import contextlib
import dataclasses
import datetime
import decimal
import enum
import inspect
import pathlib
import re
import sys
import types
import typing
import uuid
from collections.abc import Callable
from typing import Any


def _for_fromisoformat(text: str) -> str:
    """Python 3.10 takes no Z, and only three or six digits of a second."""
    return re.sub(r"\.(\d+)", lambda found: f".{found[1]:0<6.6}", text.upper().replace("Z", "+00:00"))


_FROM_TEXT: dict[object, Callable[[str], object]] = {
    datetime.datetime: lambda text: datetime.datetime.fromisoformat(_for_fromisoformat(text)),
    datetime.time: lambda text: datetime.time.fromisoformat(_for_fromisoformat(text)),
    datetime.date: datetime.date.fromisoformat,
    uuid.UUID: uuid.UUID,
    pathlib.Path: pathlib.Path,
}


def signature_of(target: Any) -> inspect.Signature:
    """From Python 3.14, a hint that names what is not there raises only when it is looked at."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(target, annotation_format=Format.FORWARDREF)
    else:
        return inspect.signature(target)


def hints_of(target: Any) -> dict[str, Any]:
    """One hint that names what was only imported for a type checker does not cost the others."""
    hints, target = {}, inspect.unwrap(target)
    scope = getattr(target, "__globals__", None) or vars(inspect.getmodule(target))
    for name, parameter in signature_of(target).parameters.items():
        with contextlib.suppress(Exception):
            holder = types.SimpleNamespace(__annotations__={name: parameter.annotation})
            hints.update(typing.get_type_hints(holder, scope))
    return hints


def convert(value: Any, hint: Any) -> Any:
    origin, inner = typing.get_origin(hint) or hint, typing.get_args(hint)
    if isinstance(hint, typing.NewType):
        return convert(value, getattr(hint, "__supertype__"))  # noqa: B009
    if type(hint).__name__ == "TypeAliasType":
        return convert(value, hint.__value__)
    if origin is typing.Annotated:
        return convert(value, inner[0])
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
    if issubclass(origin, tuple) and hasattr(origin, "_fields") and isinstance(value, list | dict):
        hints = typing.get_type_hints(origin)
        given = value if isinstance(value, dict) else dict(zip(origin._fields, value, strict=False))
        return origin(**{name: convert(given[name], hints.get(name)) for name in origin._fields if name in given})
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
        known = signature_of(origin).parameters
        return origin(**{name: convert(item, hints.get(name)) for name, item in value.items() if name in known})
    if typing.is_typeddict(origin):
        return {name: convert(item, typing.get_type_hints(origin).get(name)) for name, item in value.items()}
    if len(inner) != 2:
        return value
    return {_convert_key(name, inner[0]): convert(item, inner[1]) for name, item in value.items()}


def _convert_key(key: str, hint: Any) -> Any:
    """In JSON it is text, whatever it stands for."""
    if isinstance(hint, type) and issubclass(hint, int) and hint is not bool:
        return hint(int(key))
    return float(key) if hint is float else convert(key, hint)


def _fields_lost(value: Any, hint: Any) -> int:
    if not isinstance(value, dict):
        return 0
    known = getattr(hint, "__dataclass_fields__", None) or getattr(hint, "model_fields", value)
    return len(value.keys() - known.keys())


def _convert_to_any(value: Any, hints: tuple[Any, ...]) -> Any:
    options = [hint for hint in hints if hint is not type(None)]
    if len(options) == 1:
        return convert(value, options[0])
    for hint in [] if type(value) in options else sorted(options, key=lambda hint: _fields_lost(value, hint)):
        with contextlib.suppress(ValueError, TypeError, ArithmeticError):
            if (converted := convert(value, hint)) is not value:
                return converted
    return value

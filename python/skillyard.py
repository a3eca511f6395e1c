"""What a skill in Python can import."""

from collections.abc import Callable
from typing import Any

from _skillyard.guest.channel import ActionError
from _skillyard.guest.context import Context

__all__ = ["ActionError", "Context", "skill"]


def skill(function: Any = None, /, *more: Any, name: str | None = None, **fields: Any) -> Any:
    """Makes a skill of a function. Its other fields are read when the file is imported into the library."""

    def mark(marked: Callable[..., Any]) -> Callable[..., Any]:
        marked.__dict__["skill_name"] = name or (function if isinstance(function, str) else marked.__name__)
        return marked

    return mark(function) if callable(function) else mark

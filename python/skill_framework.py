"""For skills that are a class in executor.py."""

from collections.abc import Callable
from typing import Any

from _skillyard.guest.context import Context
from _skillyard.guest.sandbox import Sandbox
from _skillyard.guest.tools import Tools

__all__ = ["BaseSkill", "skill_method"]


class BaseSkill:
    """Give it the skill's `name`, and a method `execute` that takes the input by name."""

    name: str = ""
    ctx: Context
    sandbox: Sandbox
    tools: Tools

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """The three above are set before any `__init__` runs."""


def skill_method(method: Any = None, /, **notes: Any) -> Any:
    """Marks the method that does the work, which may then have another name than `execute`."""

    def mark(marked: Callable[..., Any]) -> Callable[..., Any]:
        marked.__dict__["is_skill_method"] = True
        return marked

    return mark(method) if callable(method) else mark

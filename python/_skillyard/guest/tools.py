"""`self.tools`: the skills that a skill may call, as methods."""

from collections.abc import Callable
from typing import Any

from .awaiting import either_way
from .context import Context


class Tools:
    def __init__(self, context: Context, fields: dict[str, list[str]]) -> None:
        self._context = context
        self._fields = fields

    def __getattr__(self, asked: str) -> Callable[..., Any]:
        if asked.startswith("__"):
            raise AttributeError(asked)
        alike = (name for name in self._fields if name.replace("-", "_") == asked)
        name = asked if asked in self._fields else next(alike, asked)

        @either_way
        def call(*args: Any, **named: Any) -> Any:
            # The server refuses a skill that is not declared, whatever it is given.
            fields = self._fields.get(name)
            if fields is not None and len(args) > len(fields):
                raise TypeError(f"{name} was given {len(args)} arguments, and takes: {', '.join(fields) or 'none'}.")
            given = dict(zip(fields or [], args, strict=False))
            for twice in given.keys() & named.keys():
                raise TypeError(f"{name} was given {twice} twice.")
            return self._context._call("skill", {"name": name, "input": {**given, **named}})

        return call

    __getitem__ = __getattr__

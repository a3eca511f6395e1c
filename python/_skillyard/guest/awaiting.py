"""Lets one method serve code that awaits it and code that does not, since people's skills do both."""

import ast
import asyncio
import contextvars
import functools
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from .values import awaitable_too

Method = TypeVar("Method", bound=Callable[..., Any])

HOOK = "__skillyard_awaited__"
_TAKE_AWAITABLES = {"gather", "wait", "wait_for", "create_task", "ensure_future", "as_completed", "shield"}

_is_awaited = contextvars.ContextVar("is_awaited", default=False)


class Later:
    """An answer that is on its way, and what to make of it."""

    def __init__(self, answer: Future[Any], finish: Callable[[Any], Any] = lambda value: value) -> None:
        self.answer = answer
        self.finish = finish


async def _when_ready(result: Any) -> Any:
    return result.finish(await asyncio.wrap_future(result.answer)) if isinstance(result, Later) else result


def either_way(method: Method) -> Method:
    """The method starts its work at once, and may give a `Later`. Only an awaited call returns before the answer."""

    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        is_awaited = _is_awaited.get()
        _is_awaited.set(False)
        result = method(*args, **kwargs)
        if is_awaited:
            return _when_ready(result)
        value = result.finish(result.answer.result()) if isinstance(result, Later) else result
        return value if asyncio._get_running_loop() is None else awaitable_too(value)

    vars(call)["works_either_way"] = True
    return call  # type: ignore[return-value]


def awaited(function: Any) -> Any:
    """What `mark_awaited` puts around a function whose result is awaited."""
    if getattr(function, "works_either_way", None) is not True:
        return function

    def call(*args: Any, **kwargs: Any) -> Coroutine[Any, Any, Any]:
        _is_awaited.set(True)
        return function(*args, **kwargs)  # type: ignore[no-any-return]

    return call


def _mark(node: ast.AST) -> None:
    if isinstance(node, ast.Call):
        hook = ast.copy_location(ast.Name(HOOK, ast.Load()), node.func)
        node.func = ast.copy_location(ast.Call(hook, [node.func], []), node.func)
    elif isinstance(node, ast.Starred):
        _mark(node.value)
    elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
        _mark(node.elt)
    elif isinstance(node, ast.List | ast.Tuple | ast.Set):
        for item in node.elts:
            _mark(item)


def mark_awaited(module: ast.Module) -> ast.Module:
    awaitables: list[ast.AST] = []
    for node in ast.walk(module):
        if isinstance(node, ast.Await):
            awaitables.append(node.value)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name in _TAKE_AWAITABLES:
                awaitables += node.args if name == "gather" else node.args[:1]
    for node in awaitables:
        _mark(node)
    return module

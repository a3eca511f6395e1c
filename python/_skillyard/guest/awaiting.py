"""Lets one method serve code that awaits it and code that does not, since people's skills do both."""

import asyncio
import contextvars
import functools
import inspect
import weakref
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from .channel import ActionError

Method = TypeVar("Method", bound=Callable[..., Any])

# The names of the functions that take awaitables, and the modules in which they mean that.
TAKERS = {"gather", "wait", "wait_for", "create_task", "ensure_future", "as_completed", "shield"}
TAKERS |= {"run", "run_until_complete"}
_TAKING_MODULES = {"asyncio.tasks", "asyncio.runners", "asyncio.taskgroups", "nest_asyncio", "tqdm.asyncio"}
# Turns of the event loop in which a task that was left behind may come to its next call.
_TURNS = 20

_is_awaited = contextvars.ContextVar("is_awaited", default=False)
_results: weakref.WeakKeyDictionary[Coroutine[Any, Any, Any], Any] = weakref.WeakKeyDictionary()
_awaited_answers: set[Future[Any]] = set()
_asking_tasks: dict[asyncio.Task[Any] | None, None] = {}


class Later:
    """An answer that is on its way, and what to make of it."""

    def __init__(self, answer: Future[Any], finish: Callable[[Any], Any] = lambda value: value) -> None:
        self.answer = answer
        self.finish = finish


def _wait_for(result: Any) -> Any:
    return result.finish(result.answer.result()) if isinstance(result, Later) else result


async def _when_ready(result: Any) -> Any:
    if not isinstance(result, Later):
        return result
    _awaited_answers.add(result.answer)
    _asking_tasks[asyncio.current_task()] = None
    try:
        return result.finish(await asyncio.wrap_future(result.answer))
    finally:
        if result.answer.done():
            _awaited_answers.discard(result.answer)


def either_way(method: Method) -> Method:
    """The method starts its work at once, and may give a `Later`. Only an awaited call returns before the answer."""

    @functools.wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        is_awaited = _is_awaited.get()
        _is_awaited.set(False)
        result = method(*args, **kwargs)
        if not is_awaited:
            return _wait_for(result)
        coroutine = _when_ready(result)
        _results[coroutine] = result
        return coroutine

    # It names itself, since `functools.wraps` copies it to a decorator that expects plain answers.
    vars(call)["works_either_way"] = call
    return call  # type: ignore[return-value]


def awaited(function: Any) -> Any:
    """Stands around a function whose result is awaited."""
    plain = function.__func__ if inspect.ismethod(function) else function
    if not inspect.isfunction(plain) or vars(plain).get("works_either_way") is not plain:
        return function

    def call(*args: Any, **kwargs: Any) -> Any:
        _is_awaited.set(True)
        return function(*args, **kwargs)

    return call


def awaitable(value: Any) -> Any:
    """Stands around what is awaited, which may be an answer that has come already."""
    return value if inspect.isawaitable(value) else _when_ready(value)


def _answer_of(value: Any) -> Any:
    """Undoes `awaited`."""
    if inspect.iscoroutine(value) and value in _results:
        value.close()
        return _wait_for(_results.pop(value))
    if type(value) in (list, tuple, set) and any(map(inspect.iscoroutine, value)):
        return type(value)(map(_answer_of, value))
    return value


def taking(name: str, function: Any) -> Any:
    """Stands around a function with a name in TAKERS. It may be another of that name, as in `crm.create_task`."""
    is_of_loop = isinstance(getattr(function, "__self__", None), asyncio.AbstractEventLoop)
    takes_awaitables = is_of_loop or getattr(function, "__module__", None) in _TAKING_MODULES

    def call(*args: Any, **kwargs: Any) -> Any:
        if not takes_awaitables:
            is_awaited = _is_awaited.get()
            _is_awaited.set(False)
            return (awaited(function) if is_awaited else function)(*map(_answer_of, args), **kwargs)
        _is_awaited.set(False)
        if name == "gather" or not args:
            return function(*map(awaitable, args), **kwargs)
        first = list(map(awaitable, args[0])) if name in ("wait", "as_completed") else awaitable(args[0])
        return function(first, *args[1:], **kwargs)

    vars(call)["works_either_way"] = call
    return call


async def result_of(work: Any) -> Any:
    """As in TypeScript, calls in tasks that nobody awaits are finished first, and their failure is not lost."""
    result = await work
    while True:
        for _ in range(_TURNS if len(asyncio.all_tasks()) > 1 else 0):
            await asyncio.sleep(0)
        if not _awaited_answers:
            break
        answers = [_awaited_answers.pop() for _ in range(len(_awaited_answers))]
        await asyncio.gather(*map(asyncio.wrap_future, answers), return_exceptions=True)
    # asyncio clears this flag when someone looks at a task's exception.
    for task in (task for task in _asking_tasks if task and getattr(task, "_log_traceback", False)):
        if isinstance(error := task.exception(), ActionError):
            raise error
    return result

"""Finds what to call in a skill's file, and calls it as its shape asks."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

from skill_framework import BaseSkill

from .context import Context
from .hints import convert, hints_of, signature_of
from .job import Job
from .sandbox import Sandbox
from .tools import Tools

_PLAIN_TYPES = (str, int, float, bool, list)


class Missing(Exception):
    """The file has nothing to call."""


def _is_skill_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseSkill) and value is not BaseSkill


def _find_target(module: ModuleType, job: Job) -> Any:
    names = vars(module)
    wanted = job["target"] if job["action"] == "run" else job["action"]
    if wanted:
        return names.get(wanted)
    classes = [value for value in names.values() if _is_skill_class(value)]
    functions = [value for value in names.values() if inspect.isfunction(value) and hasattr(value, "skill_name")]
    skill = job["skill"].replace("-", "_").lower()
    for value in [*functions, *classes]:
        if str(getattr(value, "name" if value in classes else "skill_name")).replace("-", "_").lower() == skill:
            return value
    candidates = [value for value in [*classes, *functions] if value.__module__ == module.__name__] or classes
    return names.get("run") or (candidates[0] if len(candidates) == 1 else None)


def _call_by_name(function: Callable[..., Any], given: dict[str, Any], context: Context) -> Any:
    """Fields that it has no parameter for are left out, unless it takes `**kwargs`."""
    parameters, hints = signature_of(function).parameters, hints_of(function)
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    named = {name: convert(value, hints.get(name)) for name, value in given.items() if takes_any or name in parameters}
    for name, parameter in parameters.items():
        is_named_so = name in ("context", "ctx") and name not in given and hints.get(name) not in _PLAIN_TYPES
        if hints.get(name) is Context or (is_named_so and name not in context._job["fields"]):
            named[name] = context
        elif name not in named and hasattr(parameter.default, "get_default"):
            # pydantic's `Field(...)` only stands for the default.
            named[name] = parameter.default.get_default(call_default_factory=True)
    first = [
        named.pop(name) for name, each in parameters.items() if each.kind is each.POSITIONAL_ONLY and name in named
    ]
    return function(*first, **named)


def _execute_of(kind: type[BaseSkill], context: Context, sandbox: Sandbox, job: Job) -> Callable[..., Any]:
    BaseSkill.ctx, BaseSkill.sandbox, BaseSkill.tools = context, sandbox, Tools(context, job["tools"])
    offered = {"ctx": context, "context": context, "sandbox": sandbox, "tools": BaseSkill.tools}
    skill = kind(**{name: offered[name] for name in signature_of(kind).parameters if name in offered})
    marked = [name for name in dir(kind) if hasattr(getattr(kind, name, None), "is_skill_method")]
    execute: Callable[..., Any] | None = getattr(skill, marked[0] if len(marked) == 1 else "execute", None)
    execute = getattr(skill, "execute", execute)
    if execute is None:
        raise Missing(f"{kind.__name__}.execute")
    return execute


def call_target(module: ModuleType, job: Job, context: Context, sandbox: Sandbox) -> Any:
    target, argument = _find_target(module, job), job["argument"]
    if not callable(target):
        raise Missing(job["target"] or "run" if job["action"] == "run" else job["action"])
    if _is_skill_class(target):
        return _call_by_name(_execute_of(target, context, sandbox, job), argument, context)
    if hasattr(target, "skill_name"):
        return _call_by_name(target, argument, context)
    signature = signature_of(target)
    for count in (2, 1, 0):
        try:
            signature.bind(*[argument, context][:count])
        except TypeError:
            continue
        return target(*[argument, context][:count])
    return target(argument, context)

"""Tells the runtime how a skill's code uses an answer, which Python itself does not: awaited or not, called or read."""

import ast
import builtins
from collections.abc import Callable
from typing import Any

from .awaiting import TAKERS, awaitable, awaited, taking
from .values import fields_first

_DICT_METHODS = {name for name in dir(dict) if not name.startswith("_")}


def _name_of(hook: Callable[..., Any]) -> str:
    return f"__skillyard_{hook.__name__}__"


def install_hooks() -> None:
    for hook in (awaitable, awaited, taking, fields_first):
        setattr(builtins, _name_of(hook), hook)


def _around(hook: Callable[..., Any], node: ast.expr, *constants: str) -> ast.expr:
    parts: list[ast.expr] = [ast.Name(_name_of(hook), ast.Load()), *map(ast.Constant, constants)]
    name, *first = (ast.copy_location(part, node) for part in parts)
    return ast.copy_location(ast.Call(name, [*first, node], []), node)


def _calls_in(node: ast.AST) -> list[ast.Call]:
    """Those whose results make up an argument."""
    if isinstance(node, ast.Starred):
        return _calls_in(node.value.elt if isinstance(node.value, ast.GeneratorExp) else node.value)
    if isinstance(node, ast.ListComp):
        return _calls_in(node.elt)
    if isinstance(node, ast.List | ast.Tuple):
        return [call for item in node.elts for call in _calls_in(item)]
    return [node] if isinstance(node, ast.Call) else []


def rewrite(module: ast.Module) -> ast.Module:
    nodes = list(ast.walk(module))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    in_patterns = {part for node in nodes if isinstance(node, ast.match_case) for part in ast.walk(node.pattern)}
    awaited_calls: list[ast.Call] = []
    for node in nodes:
        if isinstance(node, ast.Await):
            awaited_calls += [node.value] if isinstance(node.value, ast.Call) else []
            node.value = _around(awaitable, node.value)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            if name in TAKERS and node.args:
                for argument in node.args if name == "gather" else node.args[:1]:
                    awaited_calls += _calls_in(argument)
                node.func = _around(taking, node.func, name)
        elif isinstance(node, ast.Attribute) and node.attr in _DICT_METHODS:
            is_read = isinstance(node.ctx, ast.Load) and node not in called and node not in in_patterns
            node.value = _around(fields_first, node.value) if is_read else node.value
    for call in awaited_calls:
        call.func = _around(awaited, call.func)
    return module

"""Types for a skill that is a class in executor.py."""

import email.message
import os
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import IO, Any, TypeVar, overload, type_check_only

from skillyard import Context

__all__ = ["BaseSkill", "skill_method"]

_Method = TypeVar("_Method", bound=Callable[..., Any])

@type_check_only
class _Response(Mapping[str, Any]):
    """Reads like a response of `requests`, and like the { status, headers, body } of an `http` step."""

    url: str
    status: int
    status_code: int
    ok: bool
    headers: email.message.Message
    content: bytes
    @property
    def text(self) -> str: ...
    @property
    def body(self) -> Any: ...
    def json(self) -> Any: ...
    def raise_for_status(self) -> None: ...
    def __getitem__(self, key: str) -> Any: ...
    def __iter__(self) -> Iterator[str]: ...
    def __len__(self) -> int: ...
    def __await__(self) -> Generator[Any, None, _Response]: ...

@type_check_only
class _Sandbox:
    """Both methods raise `PermissionError` outside the skill's capabilities."""

    def http_request(
        self,
        url: str,
        method: str = "GET",
        *,
        params: Any = None,
        headers: Mapping[str, str] | None = None,
        json: Any = None,
        data: Any = None,
        body: Any = None,
        timeout: float | None = None,
    ) -> _Response: ...
    def open_file(
        self, path: str | os.PathLike[str], mode: str = "r", encoding: str = "utf-8", newline: str | None = None
    ) -> IO[Any]:
        """A file of the skill's `files` connection. With none, what it writes becomes an artifact."""

@type_check_only
class _Tools:
    """The skills under `dependencies`, as methods. Positional arguments follow the order of their input schema."""

    def __getattr__(self, name: str) -> Callable[..., Any]: ...
    def __getitem__(self, name: str) -> Callable[..., Any]: ...

class BaseSkill:
    """Give it the skill's `name`, and a method `execute` that takes the input by name."""

    name: str
    ctx: Context
    sandbox: _Sandbox
    tools: _Tools
    def __init__(self, *args: Any, **kwargs: Any) -> None: ...

@overload
def skill_method(method: _Method, /) -> _Method: ...
@overload
def skill_method(method: str | None = None, /, **notes: Any) -> Callable[[_Method], _Method]:
    """Marks the method that does the work, which may then have another name than `execute`."""

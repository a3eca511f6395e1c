"""Says how a call ended, in the server's terms."""

import errno
import os
import traceback
from collections.abc import Iterator
from typing import Any

from .channel import ActionError
from .context import Refused
from .job import Job
from .shapes import Missing
from .values import fields_of

_OWN_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_CONNECTION_FAULTS = ("ConnectionError", "ConnectError", "URLError", "ProtocolError", "TransportError", "ClientError")


def refusal_in(output: Any) -> dict[str, Any] | None:
    fields = fields_of(output)
    success = fields.get("success", True)
    # NumPy has a False of its own.
    if type(success).__name__ not in ("bool", "bool_") or success:
        return None
    said = fields.get("error") or fields.get("message")
    return {"type": "refused", "said": said.get("message") or said if isinstance(said, dict) else said}


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(20):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _without_own_frames(shown: traceback.TracebackException | None) -> None:
    while shown:
        ours = (f"{_OWN_FOLDER}/", "<frozen importlib")
        frames = [frame for frame in shown.stack if not frame.filename.startswith(ours)]
        # What came before the skill's first frame is the event loop that we started.
        while frames and f"{os.sep}asyncio{os.sep}" in frames[0].filename:
            frames.pop(0)
        shown.stack[:] = frames
        shown = shown.__cause__ or shown.__context__


def _traceback(error: BaseException, job: Job) -> str:
    shown = traceback.TracebackException.from_exception(error)
    _without_own_frames(shown)
    return "".join(shown.format()).replace(f"{job['folder']}/{job['skill']}/", "").replace(f"{job['folder']}/", "")


def _has_status(error: BaseException) -> bool:
    """urllib and aiohttp count a service's error status among the faults of a connection."""
    return any(isinstance(getattr(each, "status", None), int) for each in _chain(error))


def explain(error: BaseException, job: Job) -> dict[str, Any]:
    # A group of tasks fails with a group of exceptions.
    while type(error).__name__.endswith("ExceptionGroup"):
        error = getattr(error, "exceptions")[0]  # noqa: B009
    if isinstance(error, ActionError) and hasattr(error, "request_id"):
        return {"type": "call_failed", "id": error.request_id}
    if isinstance(error, Refused):
        return {"type": "refused", "said": str(error)}
    if isinstance(error, Missing):
        return {"type": "missing", "name": str(error)}
    if isinstance(error, MemoryError):
        return {"type": "limit", "limit": "memory"}
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return {"type": "limit", "limit": "disk"}
    kinds = [kind.__name__ for each in _chain(error) for kind in type(each).__mro__]
    message = str(error).replace(f"{job['folder']}/{job['skill']}/", "")
    return {
        "type": "threw",
        "text": f"{type(error).__name__}: {message}" if message else type(error).__name__,
        "traceback": _traceback(error, job),
        "lost_connection": any(kind in _CONNECTION_FAULTS for kind in kinds) and not _has_status(error),
    }

"""A call's line to the server. lib/runtime/python/protocol.ts has its messages."""

import _thread
import itertools
import os
import socket
import threading
from concurrent.futures import Future
from typing import Any

from .values import JsonWriter, Record, read_json


class ActionError(Exception):
    """An action failed. Left uncaught, it fails the call with its own kind and message."""

    kind: str
    code: str
    message: str
    fields: list[Any] | None
    request_id: int


class DeniedError(ActionError, PermissionError):
    """An action lay outside the skill's capabilities, or its effect."""


def action_error(request_id: int, error: dict[str, Any]) -> ActionError:
    raised = (DeniedError if error["kind"] == "denied" else ActionError)(error["message"])
    vars(raised).update(fields=None, request_id=request_id)
    vars(raised).update(error)
    return raised


class Channel:
    def __init__(self, descriptor: int, mark: str) -> None:
        self._socket = socket.socket(fileno=descriptor)
        self._socket.setblocking(True)
        self._lines = self._socket.makefile("rb")
        self._writer = JsonWriter(mark)
        self._lock = threading.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, Future[Any]] = {}
        self._may_start_reader = threading.Lock()
        self._is_in_fork = False
        # The threads that are reading or writing the line.
        self._at_work: set[int] = set()
        os.register_at_fork(after_in_child=self._leave)

    @property
    def can_ask(self) -> bool:
        """False in a fork, and in a signal handler or a finalizer that has interrupted the work of this line."""
        return not self._is_in_fork and threading.get_ident() not in self._at_work

    def next_job(self) -> Any:
        self.send({"type": "ready"})
        return read_json(self._next_line())

    def send(self, message: object) -> None:
        self.send_written(self.write(message))

    def write(self, message: object) -> bytes:
        return self._writer.write(message) + b"\n"

    def send_written(self, line: bytes) -> None:
        self._at_work.add(threading.get_ident())
        try:
            with self._lock:
                self._socket.sendall(line)
        finally:
            self._at_work.discard(threading.get_ident())

    def ask(self, message: dict[str, Any]) -> tuple[int, Future[Any]]:
        """Any thread may ask, and several at once."""
        if not self.can_ask:
            raise RuntimeError("The context cannot be used here. Use it in the call's own process, or in a thread.")
        request_id, answer = next(self._ids), Future[Any]()
        line = self.write({**message, "id": request_id})
        answer.set_running_or_notify_cancel()
        self._waiting[request_id] = answer
        if self._may_start_reader.acquire(blocking=False):
            # `threading` does not list it, so code that waits for all its threads does not wait for this one.
            _thread.start_new_thread(self._read_answers, ())
        self.send_written(line)
        return request_id, answer

    def _leave(self) -> None:
        """A fork that held the line open would hide the death of the call's own process."""
        if not self._is_in_fork:
            self._is_in_fork = True
            os.close(self._socket.detach())

    def _next_line(self) -> bytes:
        return self._lines.readline() or os._exit(1)

    def _read_answers(self) -> None:
        self._at_work.add(threading.get_ident())
        while True:
            answer = read_json(self._next_line(), Record)
            waiting = self._waiting.pop(answer["id"])
            if "error" in answer:
                waiting.set_exception(action_error(answer["id"], answer["error"]))
            else:
                waiting.set_result(answer["value"])

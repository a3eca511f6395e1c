"""A call's line to the server. lib/runtime/python/protocol.ts has its messages."""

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
        self._reader: threading.Thread | None = None

    def next_job(self) -> Any:
        self.send({"type": "ready"})
        return read_json(self._next_line())

    def send(self, message: object) -> None:
        self.send_written(self.write(message))

    def write(self, message: object) -> bytes:
        return self._writer.write(message) + b"\n"

    def send_written(self, line: bytes) -> None:
        with self._lock:
            self._socket.sendall(line)

    def ask(self, message: dict[str, Any]) -> tuple[int, Future[Any]]:
        """Any thread may ask, and several at once."""
        request_id, answer = next(self._ids), Future[Any]()
        line = self.write({**message, "id": request_id})
        answer.set_running_or_notify_cancel()
        self._waiting[request_id] = answer
        with self._lock:
            if self._reader is None:
                self._reader = threading.Thread(target=self._read_answers, daemon=True)
                self._reader.start()
        self.send_written(line)
        return request_id, answer

    def _next_line(self) -> bytes:
        return self._lines.readline() or os._exit(1)

    def _read_answers(self) -> None:
        while True:
            answer = read_json(self._next_line(), Record)
            waiting = self._waiting.pop(answer["id"])
            if "error" in answer:
                waiting.set_exception(action_error(answer["id"], answer["error"]))
            else:
                waiting.set_result(answer["value"])

"""`self.sandbox`: requests and files, within the skill's capabilities."""

import io
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import IO, Any

from .awaiting import Later, either_way
from .channel import ActionError
from .context import Context
from .http_request import send_request
from .job import Job


class _KeptFile(io.BytesIO):
    """It is stored when it is closed, or when the call ends."""

    def __init__(self, content: bytes, keep: Callable[[bytes], None]) -> None:
        super().__init__(content)
        self._keep = keep

    def close(self) -> None:
        if not self.closed:
            content = self.getvalue()
            super().close()
            self._keep(content)


class Sandbox:
    def __init__(self, context: Context, job: Job) -> None:
        self._context = context
        self._job = job
        self._written: dict[str, bytes] = {}
        self._open: list[IO[Any]] = []

    @either_way
    def http_request(self, url: str, method: str = "GET", **options: Any) -> Any:
        """Takes `params`, `headers`, `json`, `data` and `timeout`, as `requests` does. Gives a `Response`."""
        answer = Future[Any]()
        answer.set_running_or_notify_cancel()

        def send() -> None:
            try:
                answer.set_result(send_request(self._context._channel, url, method, **options))
            except BaseException as error:
                answer.set_exception(error)

        threading.Thread(target=send).start()
        return Later(answer)

    @either_way
    def open_file(
        self, path: str | os.PathLike[str], mode: str = "r", encoding: str = "utf-8", newline: str | None = None
    ) -> IO[Any]:
        """A file of the skill's `files` connection. With none, what it writes becomes an artifact."""
        path, writes = os.fspath(path), any(letter in mode for letter in "wax+")
        needed = "write" if writes else "read"
        own = None if writes else self._context._find_file(path)
        if own is None and self._job["may_files"] not in ("write", needed):
            raise PermissionError(f'This skill may not {needed} files. Set capabilities.files to "{needed}".')
        if own is None and (os.path.isabs(path) or os.path.normpath(path).split(os.sep)[0] == ".."):
            raise PermissionError(f'"{path}" is outside the folder that this skill may use. Give a relative path.')
        path = os.path.normpath(path)
        # Plain text is read in whatever encoding it was saved in.
        is_exact = writes or "b" in mode or encoding != "utf-8"
        content = None if "w" in mode else self._read(path, own, is_exact)
        if content is None and "r" in mode:
            raise FileNotFoundError(f'There is no file "{path}".')
        if content is not None and "x" in mode:
            raise FileExistsError(f'"{path}" is already there.')
        start = content or b""
        file = _KeptFile(start, lambda written: self._write(path, written)) if writes else io.BytesIO(start)
        file.seek(0, os.SEEK_END if "a" in mode else os.SEEK_SET)
        self._open.append(file if "b" in mode else io.TextIOWrapper(file, encoding, newline=newline))
        return self._open[-1]

    def _read(self, path: str, own: str | None, is_exact: bool) -> bytes | None:
        if path in self._written:
            return self._written[path]
        if self._job["has_files_connection"] and self._job["may_files"] and not os.path.isabs(path):
            try:
                return self._stored(path, is_exact)
            except ActionError as error:
                if error.code != "files.not_found" and not (own and error.kind == "denied"):
                    raise
        own = own or self._context._find_file(path)
        if own is None:
            return None
        with open(own, "rb") as file:
            return file.read()

    def _stored(self, path: str, is_exact: bool) -> bytes:
        content = self._ask("files", {"op": "read", "path": path, "as_file": is_exact})["content"]
        if isinstance(content, str):
            return content.encode()
        return bytes.fromhex(self._context._channel.ask({"type": "bytes", "artifact": content["artifact"]})[1].result())

    def _write(self, path: str, content: bytes) -> None:
        self._written[path] = content
        kept: Any = None
        if self._job["has_files_connection"] and b"\0" not in content:
            kept = content.decode(errors="replace")
        if kept is None or kept.encode() != content:
            kept = {"artifact": self._context.artifact(name=os.path.basename(path), content=content)["id"]}
        if self._job["has_files_connection"]:
            self._ask("files", {"op": "write", "path": path, "content": kept, "overwrite": True})

    def _ask(self, action: str, params: dict[str, Any]) -> Any:
        return self._context._call(action, params).answer.result()

    def _close_files(self) -> None:
        for file in self._open:
            file.close()

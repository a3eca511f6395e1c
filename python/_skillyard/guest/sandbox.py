"""`self.sandbox`: requests and files, within the skill's capabilities."""

import os
import threading
from concurrent.futures import Future
from typing import IO, Any

from .awaiting import Later, either_way
from .context import Context
from .http_request import send_request
from .job import Job
from .kept_files import KeptFiles


class Sandbox:
    def __init__(self, context: Context, job: Job) -> None:
        self._context = context
        self._job = job
        self._files = KeptFiles(context, job)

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
        return self._files.open(os.path.normpath(path), own, mode, encoding, newline)

    def _close_files(self) -> None:
        self._files.close()

"""The files of `open_file`. Each is a real file in the call's folder, which is stored when it is closed."""

import io
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any

from .channel import ActionError
from .context import Context
from .job import Job


class _Writer(io.FileIO):
    after_close: Callable[[], None]

    def close(self) -> None:
        if not self.closed:
            super().close()
            self.after_close()


@dataclass
class _Copy:
    """This call's copy of one file."""

    place: str
    # What the connection is known to hold.
    stored: bytes | None = None
    # The modes that it has been written in since then.
    modes: set[str] = field(default_factory=set)
    writers: list[IO[Any]] = field(default_factory=list)

    def read(self) -> bytes:
        for writer in self.writers:
            if not writer.closed:
                writer.flush()
        with open(self.place, "rb") as file:
            return file.read()


class KeptFiles:
    def __init__(self, context: Context, job: Job) -> None:
        self._context = context
        self._job = job
        self._folder = os.getcwd()
        self._copies: dict[str, _Copy] = {}

    def open(self, path: str, own: str | None, mode: str, encoding: str, newline: str | None) -> IO[Any]:
        """`own` is where the skill's own file of that path is."""
        raw_mode = mode.replace("b", "").replace("t", "")
        file: IO[bytes]
        if raw_mode == "r":
            # Plain text is read in whatever encoding it was saved in.
            content = self._read(path, own, is_exact="b" in mode or encoding != "utf-8")
            if content is None:
                raise FileNotFoundError(f'There is no file "{path}".')
            file = io.BytesIO(content)
            return file if "b" in mode else io.TextIOWrapper(file, encoding, newline=newline)
        copy = self._copy_for(path, raw_mode)
        raw = _Writer(copy.place, raw_mode.replace("x", "w"))
        raw.after_close = lambda: self._store(path, copy)
        file = io.BufferedRandom(raw) if "+" in mode else io.BufferedWriter(raw)
        copy.modes.add(raw_mode.strip("+"))
        copy.writers.append(file if "b" in mode else io.TextIOWrapper(file, encoding, newline=newline))
        return copy.writers[-1]

    def close(self) -> None:
        """One file that cannot be stored does not cost the others."""
        faults = []
        for path, copy in self._copies.items():
            try:
                for writer in copy.writers:
                    writer.close()
                if not self._job["has_files_connection"]:
                    self._artifact(path, copy.read())
            except Exception as error:
                faults.append(error)
        self._copies.clear()
        if faults:
            raise faults[0]

    def _copy_for(self, path: str, mode: str) -> _Copy:
        content = None if "w" in mode and path not in self._copies else self._read(path, None, is_exact=True)
        if content is None and "r" in mode:
            raise FileNotFoundError(f'There is no file "{path}".')
        if content is not None and "x" in mode:
            raise FileExistsError(f'"{path}" is already there.')
        if path in self._copies:
            return self._copies[path]
        descriptor, place = tempfile.mkstemp(prefix=".kept-", dir=self._folder)
        with open(descriptor, "wb") as file:
            file.write(content or b"")
        # What came with the skill is not in the connection yet.
        self._copies[path] = _Copy(place, None if self._context._find_file(path) else content)
        return self._copies[path]

    def _read(self, path: str, own: str | None, is_exact: bool) -> bytes | None:
        if path in self._copies:
            return self._copies[path].read()
        if self._job["has_files_connection"] and self._job["may_files"] and not os.path.isabs(path):
            try:
                return self._fetch(path, is_exact)
            except ActionError as error:
                if error.code != "files.not_found" and not (own and error.kind == "denied"):
                    raise
        own = own or self._context._find_file(path)
        if own is None:
            return None
        with open(own, "rb") as file:
            return file.read()

    def _fetch(self, path: str, is_exact: bool) -> bytes:
        content = self._ask({"op": "read", "path": path, "as_file": is_exact})["content"]
        if isinstance(content, str):
            return content.encode()
        return bytes.fromhex(self._context._channel.ask({"type": "bytes", "artifact": content["artifact"]})[1].result())

    def _store(self, path: str, copy: _Copy) -> None:
        if not self._job["has_files_connection"]:
            return
        content, modes = copy.read(), copy.modes
        if all(writer.closed for writer in copy.writers):
            copy.modes, copy.writers = set(), []
        if content == copy.stored:
            return
        # Other calls may have added to it, or made it, since it was read.
        adds = modes == {"a"} and not self._context._find_file(path)
        sent = content[len(copy.stored or b"") :] if adds else content
        how = {"append": True} if adds else {"overwrite": modes != {"x"} or copy.stored is not None}
        text = sent.decode(errors="replace")
        is_text = "\0" not in text and text.encode() == sent
        try:
            kept = text if is_text else {"artifact": self._artifact(path, sent)}
            self._ask({"op": "write", "path": path, "content": kept, **how})
        except ActionError:
            # It must not read as if it had been stored, or go out with a later write.
            if not copy.writers:
                self._copies = {name: each for name, each in self._copies.items() if each is not copy}
            raise
        copy.stored = content

    def _artifact(self, path: str, content: bytes) -> Any:
        return self._context.artifact(name=os.path.basename(path), content=content)["id"]

    def _ask(self, params: dict[str, Any]) -> Any:
        return self._context._call("files", params).answer.result()

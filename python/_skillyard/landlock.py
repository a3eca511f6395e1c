"""Limits this process, and all that it starts, to some files. A later call can only narrow them."""

import os
import stat
import struct
from collections.abc import Iterable

from . import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_DEVICE = 1 << 6 | 1 << 11
_TRUNCATE = 1 << 14
_READ = _EXECUTE | _READ_FILE | _READ_DIR
_ON_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCOPED_SOCKETS_AND_SIGNALS = 3


def version() -> int:
    """0 where there is no Landlock."""
    try:
        return libc.call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except (FileNotFoundError, PermissionError):
        return
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _ON_FILES
        libc.call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)


class Rules:
    def __init__(self) -> None:
        abi = version()
        # What the first versions cannot refuse, seccomp does.
        self._all = (1 << {1: 13, 2: 14}.get(abi, 15)) - 1
        attributes = struct.pack("=QQQ", self._all, 0, _SCOPED_SOCKETS_AND_SIGNALS if abi >= 6 else 0)
        self._ruleset = libc.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
        self.allow(write=[os.devnull])

    def allow(self, read: Iterable[str] = (), write: Iterable[str] = ()) -> None:
        for path in read:
            _allow(self._ruleset, path, _READ)
        for path in write:
            _allow(self._ruleset, path, self._all & ~_MAKE_DEVICE)

    def enforce(self) -> None:
        libc.call("syscall", _RESTRICT_SELF, self._ruleset, 0)
        os.close(self._ruleset)

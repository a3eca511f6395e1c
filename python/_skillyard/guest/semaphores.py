"""`multiprocessing` keeps its locks in /dev/shm, which all calls would share. These are in a call's own memory."""

import ctypes
import importlib
import mmap
from typing import Any

from .. import libc

_SEMAPHORE_BYTES = 64


def allow_multiprocessing() -> None:
    try:
        native: Any = importlib.import_module("_multiprocessing")
        real = native.SemLock
    except (ImportError, AttributeError):
        return
    # The real class would close each as if it had a name, so none is let go.
    kept: list[object] = []

    def make(kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> object:
        if not unlink:
            raise PermissionError('In the sandbox, multiprocessing has only the start method "fork".')
        memory = mmap.mmap(-1, _SEMAPHORE_BYTES)
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        libc.call("sem_init", address, 1, value)
        lock = real._rebuild(address, kind, maxvalue, None)
        kept.append((memory, lock))
        return lock

    vars(make)["SEM_VALUE_MAX"] = real.SEM_VALUE_MAX
    native.SemLock = make
    context: Any = importlib.import_module("multiprocessing.context")
    context._default_context._default_context = context._default_context.get_context("fork")
    importlib.import_module("multiprocessing.heap").Arena._dir_candidates = []

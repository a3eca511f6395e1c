"""The clock, random numbers and ids of a sampled call, and of the shadow runs that must get the same."""

import ctypes
import datetime
import functools
import gc
import hashlib
import itertools
import os
import random
import sys
import time
import uuid
from collections.abc import Callable
from typing import Any

from .channel import Channel
from .generators import reseed

# Each is a round trip to the server. Those beyond are made here.
_ASKED_READINGS = 200
_ASKED_IDS = 1_000


class _Builtin:
    """Passes for a function written in C: a class does not make a method of it, and it is copied by name."""

    def __init__(self, real: Callable[..., Any], work: Callable[..., Any]) -> None:
        functools.update_wrapper(self, real)
        self._work, self._name = work, real.__name__

    def __call__(self, *args: Any) -> Any:
        return self._work(*args)

    def __reduce__(self) -> str:
        return self._name


def _replace(module: object, name: str, work: Callable[..., Any]) -> None:
    setattr(module, name, _Builtin(getattr(module, name), work))


def _replace_class_method(kind: type, name: str, method: Callable[..., Any]) -> None:
    """A subclass in the place of `datetime` would break `isinstance`, and compiled packages."""
    gc.get_referents(vars(kind))[0][name] = classmethod(method)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


class Chance:
    def __init__(self, channel: Channel, is_replay: bool) -> None:
        self._channel = channel
        self._is_replay = is_replay
        self._real_ns, self._real_sleep, self._real_bytes = time.time_ns, time.sleep, os.urandom
        self._readings, self._ids, self._blocks = itertools.count(1), itertools.count(1), itertools.count()
        self._clock_ns = self._waited_ns = self._fraction_ns = self._last_ns = 0
        self._key = b""

    def install(self, seed: float) -> None:
        reseed(seed)
        # The server deals whole milliseconds, and code counts on finer times that two calls seldom share.
        self._fraction_ns = 1_000 * (1 + int(seed * 999))
        now, strftime = self._seconds, time.strftime
        _replace(time, "time", now)
        _replace(time, "time_ns", self._nanoseconds)
        _replace(time, "sleep", self._sleep)
        for name in ("localtime", "gmtime", "ctime"):
            _replace(time, name, self._by_default_now(getattr(time, name)))
        _replace(time, "strftime", lambda form, at=None: strftime(form, at or time.localtime()))
        _replace_class_method(datetime.date, "today", lambda kind: kind.fromtimestamp(now()))
        _replace_class_method(datetime.datetime, "now", lambda kind, tz=None: kind.fromtimestamp(now(), tz))
        _replace_class_method(
            datetime.datetime, "utcnow", lambda kind: kind.now(datetime.timezone.utc).replace(tzinfo=None)
        )
        vars(uuid)["uuid4"] = functools.wraps(uuid.uuid4)(lambda: self._uuid())
        _replace(os, "urandom", self._bytes)
        vars(random)["_urandom"] = vars(sys.modules[os.name])["urandom"] = os.urandom

    def _by_default_now(self, convert: Callable[[float], object]) -> Callable[..., object]:
        return lambda at=None: convert(self._seconds() if at is None else at)

    def _ask(self, kind: str) -> Any:
        return self._channel.ask({"type": "draw", "kind": kind})[1].result()

    def _nanoseconds(self) -> int:
        reading = self._read_clock() if self._channel.can_ask else self._real_ns()
        if self._is_replay:
            return reading
        # Dealt and real readings differ within a millisecond, and the real clock neither stands nor goes back.
        self._last_ns = max(reading, self._last_ns + 1_000)
        return self._last_ns

    def _read_clock(self) -> int:
        if next(self._readings) <= _ASKED_READINGS:
            milliseconds, is_noted = self._ask("clock")
            self._clock_ns = int(milliseconds) * 1_000_000 + self._fraction_ns
            if is_noted:
                self._waited_ns = 0
                return self._clock_ns
        else:
            # Code that reads it this often is waiting for it to move.
            self._waited_ns += 1_000_000
        return self._clock_ns + self._waited_ns if self._is_replay else self._real_ns()

    def _seconds(self) -> float:
        return self._nanoseconds() / 1e9

    def _sleep(self, seconds: float) -> None:
        self._real_sleep(seconds)
        self._waited_ns += int(seconds * 1e9)

    def _uuid(self) -> uuid.UUID:
        if self._channel.can_ask and next(self._ids) <= _ASKED_IDS:
            return uuid.UUID(self._ask("uuid"))
        return uuid.UUID(bytes=self._bytes(16), version=4)

    def _bytes(self, length: int) -> bytes:
        """From a key of five draws, which hold 240 random bits."""
        if not self._channel.can_ask:
            return self._real_bytes(length)
        if length < 0:
            raise ValueError("negative argument not allowed")
        self._key = self._key or self._ask("key").encode()
        return hashlib.shake_256(self._key + b" %d" % next(self._blocks)).digest(length)

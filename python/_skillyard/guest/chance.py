"""The clock, random numbers and ids of a sampled call, and of the shadow runs that must get the same."""

import ctypes
import datetime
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

# Each is a round trip to the server. Those beyond are made here.
_ASKED_READINGS = 200
_ASKED_IDS = 1_000


def reseed(seed: float | None = None) -> None:
    """NumPy's state would else be that of the warm process, in every call."""
    if seed is not None:
        random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(random.getrandbits(32) if seed is None else int(seed * 2**32))


def _replace_class_method(kind: type, name: str, method: Callable[..., Any]) -> None:
    """A subclass in the place of `datetime` would break `isinstance`, and compiled packages."""
    gc.get_referents(vars(kind))[0][name] = classmethod(method)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


class Chance:
    def __init__(self, channel: Channel, is_replay: bool) -> None:
        self._channel = channel
        self._is_replay = is_replay
        self._real_ns, self._real_sleep = time.time_ns, time.sleep
        self._readings, self._ids, self._blocks = itertools.count(1), itertools.count(1), itertools.count()
        self._clock_ns = self._waited_ns = 0
        self._key = b""

    def install(self, seed: float) -> None:
        reseed(seed)
        now = self._seconds
        vars(time).update(time=now, time_ns=self._nanoseconds, sleep=self._sleep)
        for name in ("localtime", "gmtime", "ctime"):
            setattr(time, name, self._by_default_now(getattr(time, name)))
        strftime = time.strftime
        vars(time)["strftime"] = lambda form, at=None: strftime(form, at or time.localtime())
        _replace_class_method(datetime.date, "today", lambda kind: kind.fromtimestamp(now()))
        _replace_class_method(datetime.datetime, "now", lambda kind, tz=None: kind.fromtimestamp(now(), tz))
        _replace_class_method(
            datetime.datetime, "utcnow", lambda kind: kind.now(datetime.timezone.utc).replace(tzinfo=None)
        )
        vars(uuid)["uuid4"] = self._uuid
        vars(os)["urandom"] = vars(random)["_urandom"] = self._bytes

    def _by_default_now(self, convert: Callable[[float], object]) -> Callable[..., object]:
        return lambda at=None: convert(self._seconds() if at is None else at)

    def _ask(self, kind: str) -> Any:
        return self._channel.ask({"type": "draw", "kind": kind})[1].result()

    def _nanoseconds(self) -> int:
        if next(self._readings) <= _ASKED_READINGS:
            milliseconds, is_noted = self._ask("clock")
            self._clock_ns = int(milliseconds) * 1_000_000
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
        if next(self._ids) <= _ASKED_IDS:
            return uuid.UUID(self._ask("uuid"))
        return uuid.UUID(bytes=self._bytes(16), version=4)

    def _bytes(self, length: int) -> bytes:
        """From a key of five draws, which hold more than 256 random bits."""
        self._key = self._key or self._ask("key").encode()
        return hashlib.shake_256(self._key + b" %d" % next(self._blocks)).digest(length)

"""Starts the confined program, and carries its input and output."""

import contextlib
import os
import resource
import signal
import socket
import threading
from collections.abc import Callable
from typing import NoReturn

from .plan import MEGABYTE, Plan
from .system import System

_CALLS_DESCRIPTOR = 3
_OPEN_FILES = 4096
_NICENESS = 3


def _become_program(plan: Plan, system: System, descriptors: list[int], to_warden: socket.socket) -> NoReturn:
    try:
        os.setpgid(0, 0)
        os.close(_CALLS_DESCRIPTOR)
        for target, descriptor in enumerate(descriptors):
            os.dup2(descriptor, target)
        os.chdir(plan["cwd"])
        os.nice(_NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        for kind, most in [
            (resource.RLIMIT_CORE, 0),
            # One byte more, so that a file which was cut off shows as too large.
            (resource.RLIMIT_FSIZE, plan["limits"]["disk"] * MEGABYTE + 1),
            (resource.RLIMIT_NOFILE, _OPEN_FILES),
        ]:
            with contextlib.suppress(ValueError):
                resource.setrlimit(kind, (most, most))
        command = system.confine(plan, to_warden)
        os.execvpe(command[0], command, plan["env"])
    except BaseException as error:
        to_warden.sendall(b"\0" + (getattr(error, "strerror", None) or repr(error)).encode())
    finally:
        os._exit(127)


class Launched:
    """The program has real pipes, since the server's are sockets, which /dev/stdout cannot open."""

    def __init__(self, plan: Plan, system: System) -> None:
        (stdin, self._stdin), (self._stdout, stdout), (self._stderr, stderr) = os.pipe(), os.pipe(), os.pipe()
        self.calls, calls = socket.socketpair()
        own_end, to_warden = socket.socketpair()
        self.pid = os.fork()
        if self.pid == 0:
            _become_program(
                plan, system, [stdin, stdout, stderr, *([calls.fileno()] if plan.get("calls") else [])], to_warden
            )
        for descriptor in (stdin, stdout, stderr, calls.detach(), to_warden.detach()):
            os.close(descriptor)
        with own_end:
            listeners = socket.recv_fds(own_end, 1, 1)[1]
            # The socket closes when the command takes the child's place.
            self.why_not_started = own_end.recv(4096).strip(b"\0").decode(errors="replace")
        self.listener = listeners[0] if listeners else None
        self.printed = 0
        self._carriers: list[threading.Thread] = []

    def carry(self) -> None:
        def count(size: int) -> None:
            self.printed += size

        for route in [(0, self._stdin, lambda _: None), (self._stdout, 1, count), (self._stderr, 2, count)]:
            self._carriers.append(threading.Thread(target=_copy, args=route, daemon=True))
            self._carriers[-1].start()

    def finish_output(self) -> None:
        for carrier in self._carriers[1:]:
            carrier.join(1)


def _copy(source: int, target: int, count: Callable[[int], None]) -> None:
    with contextlib.suppress(OSError), open(target, "wb") as output:
        while chunk := os.read(source, 1 << 16):
            count(len(chunk))
            output.write(chunk)
            output.flush()

"""The warden: it holds one program to its limits, and leaves nothing of it behind when the server goes."""

import contextlib
import json
import math
import os
import select
import signal
import socket
import time

from . import scratch
from .launch import Launched
from .plan import MEGABYTE, Group, Groups, Plan
from .system import System, find_system

_CONTROL = 3
_MAIN = 0
_KILLED = 128 + signal.SIGKILL


def _signal_group(group: Group, number: int) -> bool:
    """False once nothing is left of it."""
    try:
        os.killpg(group.pid, number)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def _share_priority(group: Group, among: int) -> None:
    """However many calls compute, together they weigh no more than one process. A step of niceness is a fifth."""
    niceness = min(19, round(math.log(among, 1.25)))
    with contextlib.suppress(OSError):
        if niceness > os.getpriority(os.PRIO_PGRP, group.pid):
            os.setpriority(os.PRIO_PGRP, group.pid, niceness)


class Warden:
    def __init__(self, server: socket.socket, plan: Plan, system: System) -> None:
        self._server = server
        self._plan = plan
        self._system = system
        self._program = Launched(plan, system)
        main = Group(_MAIN, self._program.pid, os.path.join(plan["folder"], "scratch"), plan["write"])
        self._groups = Groups(main)
        self._report(type="grouped", id=_MAIN, pid=main.pid)
        self._code = _KILLED
        self._next_look = 0.0

    def serve(self, unread: bytes) -> None:
        """Until the server closes its end."""
        woken, wake = socket.socketpair()
        wake.setblocking(False)
        signal.set_wakeup_fd(wake.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._program.carry()
        listener = self._program.listener
        sources = [_CONTROL, woken.fileno(), *([] if listener is None else [listener])]
        while True:
            *orders, unread = unread.split(b"\n")
            for order in orders:
                self._obey(json.loads(order))
            self._tend()
            patience = self._system.look_every if self._groups.by_pid else None
            ready = select.select(sources if self._groups.by_pid else [_CONTROL], [], [], patience)[0]
            if woken.fileno() in ready:
                woken.recv(4096)
            if listener is not None and listener in ready:
                self._system.answer(listener, self._plan, self._groups)
            if _CONTROL in ready:
                more = self._server.recv(1 << 16)
                if not more:
                    return
                unread += more

    def end_all(self) -> None:
        self._kill(self._groups.main)
        deadline = time.monotonic() + 5
        while self._groups.by_pid and time.monotonic() < deadline:
            self._tend()
            time.sleep(0.002)

    def _obey(self, order: dict[str, int]) -> None:
        if "fork" in order:
            self._ask_for_call(order["fork"])
        for group in [*self._groups.by_pid.values(), *self._groups.awaited]:
            if group.id == order.get("stop"):
                self._kill(group)

    def _ask_for_call(self, id: int) -> None:
        """The call gets two channels to the server, for its messages and for what it prints."""
        folder = os.path.join(self._plan["folder"], "calls", str(id))
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            channels = [stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(2)]
            for index, channel in enumerate(channels):
                channel.connect(self._plan["calls"] or "")
                channel.sendall(b"%015d" % id + b"%d" % index)
            os.mkdir(folder)
            socket.send_fds(self._program.calls, [b"%015d" % id], [each.fileno() for each in channels])
            self._groups.awaited.append(Group(id, 0, folder, [folder]))

    def _kill(self, group: Group, limit: str | None = None) -> None:
        for each in [group, *(self._groups.by_pid.values() if group.id == _MAIN else [])]:
            each.is_killed = True
        group.limit = group.limit or limit

    def _tend(self) -> None:
        while self._groups.fresh:
            group = self._groups.fresh.pop()
            self._report(type="grouped", id=group.id, pid=group.pid)
        self._reap()
        if time.monotonic() >= self._next_look:
            began = time.monotonic()
            self._look()
            # A folder of many files must not keep the warden from its other work.
            self._next_look = began + max(self._system.look_every * 0.9, 4 * (time.monotonic() - began))
        for group in list(self._groups.by_pid.values()):
            if group.is_killed and not _signal_group(group, signal.SIGKILL):
                self._conclude(group)

    def _reap(self) -> None:
        with contextlib.suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == self._program.pid:
                    code = os.waitstatus_to_exitcode(ended[1])
                    self._code = code if code >= 0 else 128 - code
                    self._kill(self._groups.main)

    def _look(self) -> None:
        limits = self._plan["limits"]
        living = [group for group in self._groups.by_pid.values() if not group.is_killed]
        active = self._system.measure(living)
        for group, use in active.items():
            if group.id != _MAIN:
                _share_priority(group, len(active))
            passed = [name for name in ("processes", "threads", "memory") if use.get(name, 0) > limits[name]]
            limit = passed[0] if passed else scratch.limit_passed(group.scratch, limits, use.get("disk", 0))
            if limit:
                self._kill(group, limit)
        if self._printed_too_much():
            self._kill(self._groups.main, "output")

    def _printed_too_much(self) -> bool:
        most = self._plan["limits"]["output"]
        return most is not None and self._program.printed > most * MEGABYTE

    def _conclude(self, group: Group) -> None:
        del self._groups.by_pid[group.pid]
        limit = group.limit or scratch.limit_passed(group.scratch, self._plan["limits"])
        if group.id != _MAIN:
            scratch.remove(group.scratch)
            self._report(type="ended", id=group.id, code=_KILLED, limit=limit)
            return
        self._reap()
        self._program.finish_output()
        limit = limit or ("output" if self._printed_too_much() else None)
        self._report(type="ended", id=_MAIN, code=self._code, limit=limit, text=self._program.why_not_started)

    def _report(self, **report: object) -> None:
        with contextlib.suppress(OSError):
            self._server.sendall(json.dumps(report).encode() + b"\n")


def watch() -> None:
    # Ctrl-C, or a kill of the server's group, must leave the warden to clear up.
    os.setpgid(0, 0)
    server = socket.socket(fileno=_CONTROL)
    server.setblocking(True)
    received = b""
    while b"\n" not in received and (more := server.recv(1 << 16)):
        received += more
    line, is_whole, unread = received.partition(b"\n")
    system = find_system()
    if not (is_whole and system):
        return
    plan: Plan = json.loads(line)
    system.adopt_orphans()
    warden = Warden(server, plan, system)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        with contextlib.suppress(ConnectionError, KeyboardInterrupt):
            warden.serve(unread)
    finally:
        warden.end_all()
        scratch.remove(plan["folder"])
    os._exit(0)

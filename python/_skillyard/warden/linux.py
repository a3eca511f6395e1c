"""Landlock for files, and seccomp for everything else. Neither needs root or a user namespace."""

import os
import resource
import signal
import socket
import struct

from .. import landlock, libc
from . import answers, proc, seccomp
from .plan import MEGABYTE, Group, Groups, Plan

_SET_PDEATHSIG, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 1, 36, 38
_CAPABILITIES_V3 = 0x20080522
_STACK = 8 * MEGABYTE


def _shed_privileges() -> None:
    """Root stays root by name, and can do no more than any owner of its files."""
    libc.call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    libc.call("capset", struct.pack("=Ii", _CAPABILITIES_V3, 0), bytes(24))


class Linux:
    look_every = 0.025

    def lacks(self) -> str | None:
        if landlock.version() == 0:
            return "landlock"
        try:
            rules = seccomp.Filter("none")
        except (OSError, AttributeError):
            return "libseccomp"
        child = os.fork()
        if child == 0:
            try:
                _shed_privileges()
                rules.enforce()
                os._exit(0)
            finally:
                os._exit(1)
        return "seccomp" if os.waitpid(child, 0)[1] else None

    def adopt_orphans(self) -> None:
        libc.call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def confine(self, plan: Plan, to_warden: socket.socket) -> list[str]:
        limits = plan["limits"]
        # Memory is watched as it is used. This only stops one process from outrunning the watch.
        reserved = 4 * limits["memory"] * MEGABYTE + limits["threads"] * _STACK
        resource.setrlimit(resource.RLIMIT_DATA, (reserved, reserved))
        proc.prefer_as_oom_victim()
        libc.call("prctl", _SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        syscalls = seccomp.Filter(plan["network"])
        files = landlock.Rules()
        # A program that forks calls would show them its own entry.
        files.allow([*plan["read"], *([] if plan.get("calls") else ["/proc/self"])], plan["write"])
        _shed_privileges()
        files.enforce()
        listener = syscalls.enforce()
        socket.send_fds(to_warden, [b"\0"], [listener])
        os.close(listener)
        return plan["command"]

    def answer(self, listener: int, plan: Plan, groups: Groups) -> None:
        answers.answer_next(listener, plan, groups)

    def measure(self, groups: list[Group]) -> dict[Group, dict[str, float]]:
        return proc.measure(groups)

"""Decides the system calls that no fixed rule can. One goes on to the kernel only if its registers say it all."""

import contextlib
import errno
import functools
import os
import socket
import struct
from collections.abc import Callable, Iterator

from .. import libc
from .notice import Notice
from .plan import MEGABYTE, Group, Groups, Plan
from .seccomp import number_of
from .syscalls import ASKED

_CWD = -100
_NO_FOLLOW = 0x100
_MAX_SOCKETS = 4000


def _refusal(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class Answers:
    """Each method is named after its system call, and gives that call's result, or None to let it go on."""

    def __init__(self, notice: Notice, plan: Plan, groups: Groups) -> None:
        self._notice = notice
        self._plan = plan
        self._groups = groups
        self._group: Group = groups.by_pid[os.getpgid(notice.pid)]

    def socket(self) -> int:
        """Every socket is born connected to the relay, and can be connected to nothing else."""
        family, kind = self._notice.int_at(0), self._notice.int_at(1)
        if family != socket.AF_INET or kind & 0xF != socket.SOCK_STREAM:
            raise _refusal(errno.EACCES)
        self._group.sockets += 1
        if self._group.sockets > _MAX_SOCKETS:
            raise _refusal(errno.EMFILE)
        with socket.socket() as relayed:
            relayed.settimeout(2)
            relayed.connect(("127.0.0.1", self._plan["network"]))
            relayed.setblocking(not kind & socket.SOCK_NONBLOCK)
            return self._notice.give(relayed.fileno(), kind & socket.SOCK_CLOEXEC)

    def connect(self) -> int:
        """It never reaches the kernel. The address only decides what the caller is told."""
        relay = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B", self._plan["network"], 127, 0, 0, 1)
        with contextlib.suppress(PermissionError):
            if self._notice.bytes_at(1, len(relay)) == relay:
                return 0
            raise _refusal(errno.ENETUNREACH)
        return 0

    def kill(self) -> int | None:
        target = self._notice.int_at(0)
        if target in (0, -self._group.pid):
            return None
        if os.getpgid(abs(target)) != self._group.pid:
            raise _refusal(errno.EPERM)
        if target > 0:
            return None
        # It takes that process for the leader of a group of its own.
        os.kill(-target, self._notice.int_at(1))
        return 0

    def tkill(self) -> None:
        if os.getpgid(self._notice.int_at(0)) != self._group.pid:
            raise _refusal(errno.EPERM)

    tgkill = tkill

    def setpgid(self) -> int | None:
        """Only a call that the server has asked for gets a group. Other processes are told that they did."""
        groups, child = self._groups, self._notice.int_at(0)
        is_call = self._notice.pid == groups.main.pid != child and self._notice.int_at(1) == child > 0
        if not (is_call and groups.awaited and os.getpgid(child) == groups.main.pid):
            return 0
        call = groups.awaited.pop(0)
        call.pid, call.members = child, [child]
        groups.by_pid[child] = call
        groups.fresh.append(call)
        return None

    def mmap(self) -> None:
        """Shared memory stays in use though no process shows it, so all that is asked for counts."""
        size = self._notice.args[1]
        if self._group.shared_bytes + size > self._plan["limits"]["memory"] * MEGABYTE:
            raise _refusal(errno.ENOMEM)
        self._group.shared_bytes += size

    def chmod(self) -> int:
        return self._set_mode(_CWD, self._notice.path_at(0), self._notice.int_at(1))

    def fchmod(self) -> int:
        return self._set_mode(self._notice.int_at(0), None, self._notice.int_at(1))

    def fchmodat(self) -> int:
        return self._set_mode(self._notice.int_at(0), self._notice.path_at(1), self._notice.int_at(2))

    def truncate(self) -> int:
        length = self._notice.args[1]
        if length > self._plan["limits"]["disk"] * MEGABYTE:
            raise _refusal(errno.EFBIG)
        with self._writable(_CWD, self._notice.path_at(0)) as path:
            os.truncate(path, length)
        return 0

    def utimensat(self) -> int:
        notice = self._notice
        times = notice.bytes_at(2, 32).ljust(32) if notice.args[2] else None
        flags = os.O_NOFOLLOW if notice.args[3] & _NO_FOLLOW else 0
        with self._writable(notice.int_at(0), notice.path_at(1) if notice.args[1] else None, flags) as path:
            return libc.call("utimensat", _CWD, path.encode(), times, 0)

    def _set_mode(self, folder: int, path: str | None, mode: int) -> int:
        with self._writable(folder, path) as opened:
            # A folder stays open to the warden, who measures and removes it.
            os.chmod(opened, mode & 0o777 | (0o700 if os.path.isdir(opened) else 0))
        return 0

    @contextlib.contextmanager
    def _writable(self, folder: int, path: str | None, flags: int = 0) -> Iterator[str]:
        """Holds the file open while it is checked and changed, so that no link can be swapped in between."""
        start = f"/proc/{self._notice.pid}/{'cwd' if folder == _CWD else f'fd/{folder}'}"
        if path and path.startswith("/proc/self/"):
            path = path.replace("self", str(self._notice.pid), 1)
        held = os.open(os.path.join(start, path), os.O_PATH | flags) if path else os.open(start, os.O_PATH)
        try:
            self._notice.check_waiting()
            real = os.readlink(f"/proc/self/fd/{held}")
            if not any(f"{real}/".startswith(f"{root}/") for root in self._group.write):
                raise _refusal(errno.EPERM)
            yield f"/proc/self/fd/{held}"
        finally:
            os.close(held)


@functools.cache
def _methods() -> dict[int, Callable[[Answers], int | None]]:
    return {number_of(name): getattr(Answers, name) for name in [*ASKED, "socket", "connect", "mmap"]}


def answer_next(listener: int, plan: Plan, groups: Groups) -> None:
    # The caller may be interrupted or killed at any point.
    with contextlib.suppress(OSError):
        notice = Notice(listener)
        try:
            result = _methods()[notice.number](Answers(notice, plan, groups))
        except (OSError, KeyError, OverflowError) as error:
            notice.reply(0, getattr(error, "errno", None) or errno.EPERM)
        else:
            notice.reply(result)

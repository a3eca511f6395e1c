"""Builds the filter of system calls with libseccomp, which knows their numbers on every processor."""

import ctypes
import errno
import functools
import socket
import struct

from .syscalls import ALLOWED, ALLOWED_WITH, ANSWERED, ASKED, INT, SHARED_ANONYMOUS

_ALLOW, _NOTIFY, _ERRNO = 0x7FFF0000, 0x7FC00000, 0x00050000
_MASKED_EQUAL = 7


@functools.cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    return library


def number_of(name: str) -> int:
    """Negative for a call that this processor does not have."""
    return int(_library().seccomp_syscall_resolve_name(name.encode()))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, "libseccomp refused the filter")
    return result


class Filter:
    def __init__(self, network: str | int) -> None:
        self._listener_of = _library().seccomp_notify_fd
        self._context = ctypes.c_void_p(_library().seccomp_init(ctypes.c_uint32(_ERRNO | errno.ENOSYS)))
        self._add(_ALLOW, ALLOWED)
        self._add(_NOTIFY, ASKED)
        self._add(_NOTIFY, ["mmap"], (3, SHARED_ANONYMOUS, SHARED_ANONYMOUS))
        for number, names in ANSWERED.items():
            self._add(_ERRNO | number, names)
        for name, (argument, mask, values) in ALLOWED_WITH.items():
            for value in values:
                self._add(_ALLOW, [name], (argument, mask, value))
        if network == "direct":
            self._add(_ALLOW, ["connect", "bind"])
            for family in (socket.AF_INET, socket.AF_INET6):
                self._add(_ALLOW, ["socket"], (0, INT, family))
        else:
            self._add(_ERRNO | errno.EACCES, ["bind"])
            self._add(_ERRNO | errno.EACCES if network == "none" else _NOTIFY, ["socket", "connect"])

    def enforce(self) -> int:
        """Gives the descriptor on which the calls that are asked about arrive."""
        _checked(_library().seccomp_load(self._context))
        return _checked(self._listener_of(self._context))

    def _add(self, action: int, names: list[str], condition: tuple[int, int, int] | None = None) -> None:
        compared = condition and struct.pack("=IIQQ", condition[0], _MASKED_EQUAL, *condition[1:])
        for number in map(number_of, names):
            if number >= 0:
                _checked(
                    _library().seccomp_rule_add_array(
                        self._context, ctypes.c_uint32(action), number, int(bool(compared)), compared
                    )
                )

"""One system call that waits for the warden's answer."""

import ctypes
import fcntl
import os
import struct

_RECEIVE, _SEND, _IS_VALID, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x80082102, 0x40182103
_CONTINUE = 1
_MAX_PATH = 4096


class Notice:
    def __init__(self, listener: int) -> None:
        self._listener = listener
        received = bytearray(80)
        fcntl.ioctl(listener, _RECEIVE, received)
        fields: tuple[int, ...] = struct.unpack("=QIIiIQ6Q", received)
        self._id, self.pid, _, self.number = fields[:4]
        self.args = fields[6:]

    def int_at(self, index: int) -> int:
        return ctypes.c_int(self.args[index]).value

    def bytes_at(self, index: int, length: int) -> bytes:
        """The caller can change them at any moment, so only this copy may be acted on."""
        memory = os.open(f"/proc/{self.pid}/mem", os.O_RDONLY)
        try:
            self.check_waiting()
            return os.pread(memory, length, self.args[index] & (1 << 56) - 1)
        finally:
            os.close(memory)

    def path_at(self, index: int) -> str:
        return os.fsdecode(self.bytes_at(index, _MAX_PATH).partition(b"\0")[0])

    def check_waiting(self) -> None:
        """Raises once the caller is gone, when its id could be another's."""
        fcntl.ioctl(self._listener, _IS_VALID, struct.pack("=Q", self._id))

    def give(self, descriptor: int, flags: int) -> int:
        added = bytearray(struct.pack("=QIIII", self._id, 0, descriptor, 0, flags))
        return int(fcntl.ioctl(self._listener, _ADD_DESCRIPTOR, added))

    def reply(self, value: int | None, error: int = 0) -> None:
        """With no value, the kernel carries the call out."""
        reply = struct.pack("=QqiI", self._id, value or 0, -error, _CONTINUE if value is None else 0)
        fcntl.ioctl(self._listener, _SEND, reply)

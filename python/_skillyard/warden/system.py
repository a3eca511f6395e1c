"""What the warden needs of an operating system."""

import socket
import sys
from typing import Protocol

from .plan import Group, Groups, Plan


class System(Protocol):
    # Seconds between two looks at what the processes use.
    look_every: float

    def lacks(self) -> str | None: ...

    def adopt_orphans(self) -> None: ...

    def confine(self, plan: Plan, to_warden: socket.socket) -> list[str]:
        """Runs in the child, and gives the command to execute. It may send the warden a descriptor to listen on."""

    def answer(self, listener: int, plan: Plan, groups: Groups) -> None: ...

    def measure(self, groups: list[Group]) -> dict[Group, dict[str, float]]:
        """By the names of the limits. `disk` is only what no folder shows. Idle groups may be left out."""


def find_system() -> System | None:
    name: str = sys.platform
    if name == "linux":
        from .linux import Linux

        return Linux()
    if name == "darwin":
        from .seatbelt import Seatbelt

        return Seatbelt()
    return None

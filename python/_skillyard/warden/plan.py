"""What the server asks for, as in lib/processes/program.ts, and what the warden keeps about it."""

from typing import TypedDict

MEGABYTE = 1024 * 1024


class Limits(TypedDict):
    memory: int
    disk: int
    files: int
    processes: int
    threads: int
    output: int | None


class Plan(TypedDict):
    command: list[str]
    env: dict[str, str]
    cwd: str
    folder: str
    read: list[str]
    write: list[str]
    network: str | int
    limits: Limits
    calls: str | None


class Group:
    """The processes of the program, or of one call that it forked. None can leave its process group."""

    def __init__(self, id: int, pid: int, scratch: str, write: list[str]) -> None:
        self.id = id
        self.pid = pid
        self.scratch = scratch
        self.write = write
        self.members = [pid]
        self.activity: object = None
        self.shared_bytes = 0
        self.sockets = 0
        self.is_killed = False
        self.limit: str | None = None


class Groups:
    def __init__(self, main: Group) -> None:
        self.main = main
        self.by_pid = {main.pid: main}
        # The calls that the program has been asked to fork, in order. Each waits for its pid.
        self.awaited: list[Group] = []
        self.fresh: list[Group] = []

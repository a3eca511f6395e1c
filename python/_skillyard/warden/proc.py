"""Reads from /proc what groups of processes use."""

import contextlib
import os
import re
import stat
import time

from .plan import MEGABYTE, Group

_MEMORY = re.compile(rb"^(?:RssAnon|VmSwap|VmPTE):\s+(\d+)", re.MULTILINE)


def prefer_as_oom_victim() -> None:
    with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")


def _activity(group: Group) -> object:
    """The processor time of each member. While none has run, none can have taken anything more."""
    try:
        return [time.clock_gettime_ns(~pid << 3 | 2) for pid in group.members]
    except OSError:
        return object()


def _find_members(groups: list[Group]) -> None:
    members: dict[int, list[int]] = {group.pid: [] for group in groups}
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        with contextlib.suppress(OSError, KeyError):
            members[os.getpgid(pid)].append(pid)
    for group in groups:
        if members[group.pid] != group.members:
            group.members, group.activity = members[group.pid], None


def _unlinked_files(task: str) -> dict[int, int]:
    """The sizes of its open files that are in no folder, by inode."""
    sizes = {}
    for descriptor in os.listdir(f"{task}/fd"):
        with contextlib.suppress(OSError):
            file = os.stat(f"{task}/fd/{descriptor}")
            if stat.S_ISREG(file.st_mode) and file.st_nlink == 0:
                sizes[file.st_ino] = file.st_size
    return sizes


def _use_of(group: Group) -> dict[str, float]:
    kilobytes = threads = 0
    unlinked: dict[int, int] = {}
    for pid in group.members:
        with contextlib.suppress(OSError):
            tasks = os.listdir(f"/proc/{pid}/task")
            threads += len(tasks)
            # The first thread may have ended, and then shows nothing.
            for task in (f"/proc/{pid}/task/{each}" for each in tasks[:2]):
                with open(f"{task}/status", "rb") as status:
                    amounts = _MEMORY.findall(status.read())
                if amounts:
                    kilobytes += sum(map(int, amounts))
                    unlinked |= _unlinked_files(task)
                    break
    return {
        "processes": len(group.members),
        "threads": threads,
        "memory": (kilobytes * 1024 + group.shared_bytes) / MEGABYTE,
        "disk": sum(unlinked.values()) / MEGABYTE,
    }


def measure(groups: list[Group]) -> dict[Group, dict[str, float]]:
    active = []
    for group in groups:
        before, group.activity = group.activity, _activity(group)
        if group.activity != before:
            active.append(group)
    if active:
        _find_members(active)
    return {group: _use_of(group) for group in active}

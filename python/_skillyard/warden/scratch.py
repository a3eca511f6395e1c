"""Measures and removes the folders that confined code writes to."""

import os
import shutil

from .plan import MEGABYTE, Limits


def limit_passed(folder: str, limits: Limits, unlisted_megabytes: float = 0) -> str | None:
    """It stops at the limit, so a full folder is no more work than one that is nearly full."""
    room, files = (limits["disk"] - unlisted_megabytes) * MEGABYTE, 0
    folders = [folder]
    while folders and room >= 0:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    if files > limits["files"]:
                        return "files"
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    else:
                        room -= _size(entry)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # What is too deep to reach, or closed to its owner, could hold any amount.
            return "disk"
    return "disk" if room < 0 else None


def _size(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat(follow_symlinks=False).st_size
    except FileNotFoundError:
        return 0


def remove(folder: str) -> None:
    """Only once its processes are gone."""
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            if os.path.lexists(folder):
                os.spawnv(os.P_WAIT, f"/bin/{command[0]}", [*command, folder])

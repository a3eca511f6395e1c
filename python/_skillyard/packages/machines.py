"""Which of the machines that a replica may be need a package."""

import platform
import sys
from typing import Any, NamedTuple

from .pip import Requirement, normal_name


class Machine(NamedTuple):
    minor: int
    system: str
    processor: str


HERE = Machine(sys.version_info.minor, sys.platform, platform.machine())
# The last stands for all later ones.
_MINORS = range(10, max(16, HERE.minor + 2))
_KINDS = {("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "x86_64"), ("darwin", "arm64"), HERE[1:]}


def _variables(machine: Machine) -> dict[str, str]:
    version = f"3.{machine.minor}"
    python = {"python_version": version, "python_full_version": f"{version}.99"}
    return {
        **({} if machine.minor == HERE.minor else python),
        "sys_platform": machine.system,
        "platform_system": machine.system.title(),
        "platform_machine": machine.processor,
    }


def find_needs(roots: list[str], requires: dict[str, list[str]]) -> dict[str, dict[Machine, list[Any]]]:
    """For each package, what each machine asks of it. `requires` has the dependencies of those known so far."""
    parsed = {name: [Requirement(each) for each in listed] for name, listed in {**requires, "": roots}.items()}
    needs: dict[str, dict[Machine, list[Any]]] = {}
    for machine in (Machine(minor, *kind) for minor in _MINORS for kind in sorted(_KINDS)):
        due, seen = [("", "")], set()
        while due:
            name, extra = due.pop()
            if (name, extra) in seen:
                continue
            seen.add((name, extra))
            for each in parsed.get(name, []):
                if not each.marker or each.marker.evaluate({**_variables(machine), "extra": extra}):
                    needs.setdefault(normal_name(each.name), {}).setdefault(machine, []).append(each)
                    due += [(normal_name(each.name), wanted) for wanted in ["", *each.extras]]
    return needs


def marker_for(machines: set[Machine]) -> str:
    """Holds on each of them. Empty where that is everywhere."""
    minors = {machine.minor for machine in machines}
    kinds = {machine[1:] for machine in machines}
    parts = []
    if minors != set(_MINORS):
        is_open = _MINORS[-1] in minors
        listed = " ".join(f"3.{minor}" for minor in _MINORS if (minor in minors) != is_open)
        parts.append(f'python_version {"not in" if is_open else "in"} "{listed}"')
    if kinds != _KINDS:
        each = [f'sys_platform == "{system}" and platform_machine == "{chip}"' for system, chip in sorted(kinds)]
        parts.append(f"({' or '.join(each)})")
    return " and ".join(parts)

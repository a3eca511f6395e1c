"""Chooses a version of each package that some requirements need."""

import contextlib
import json
from pathlib import Path
from typing import Any

from . import pip
from .machines import HERE, find_needs, marker_for
from .pip import Fault, normal_name

_MAX_OTHER_TRIES = 6


class _Choice:
    def __init__(self, constraints: list[str]) -> None:
        self.items: dict[str, Any] = {}
        self._constraints = constraints
        self._hashes: dict[str, str] = {}

    def add(self, requirements: list[str], within: list[str]) -> None:
        chosen = [f"{name}=={item['metadata']['version']}" for name, item in self.items.items()]
        Path("within.txt").write_text("\n".join([*self._constraints, *within, *chosen]))
        options = ["--dry-run", "--ignore-installed", "--report=report.json", "--constraint=within.txt"]
        self._hashes |= pip.run("install", *options, "--", *requirements)
        items = json.loads(Path("report.json").read_bytes())["install"]
        if any(item["is_direct"] for item in items):
            raise Fault("direct")
        self.items |= {normal_name(item["metadata"]["name"]): item for item in items}

    def requires(self) -> dict[str, list[str]]:
        return {name: item["metadata"].get("requires_dist", []) for name, item in self.items.items()}

    def hashes_of(self, name: str) -> list[str]:
        """Of its version's wheels for every processor and Python, apart from those for Windows."""
        item = self.items[name]
        hashes = {item["download_info"]["archive_info"].get("hash", "").partition("sha256=")[2]}
        for file, digest in self._hashes.items():
            project, version, *tags = file.split("-")
            if (normal_name(project), version) == (name, item["metadata"]["version"]):
                hashes.add("" if tags[-1].startswith("win") else digest)
        return sorted(hashes - {""})


def _add_for_others(choice: _Choice, roots: list[str]) -> None:
    """What only another Python or processor needs is locked too, where it has a wheel for this one."""
    tried: set[str] = set()
    while len(tried) < _MAX_OTHER_TRIES:
        needs = find_needs(roots, choice.requires())
        name = min(needs.keys() - choice.items.keys() - tried, default=None)
        if name is None:
            return
        tried.add(name)
        asked = [each for listed in needs[name].values() for each in listed]
        wanted = {f"{name}[{','.join(sorted(each.extras))}]{each.specifier}" for each in asked if not each.url}
        with contextlib.suppress(Fault):
            choice.add(sorted(wanted), [])


def resolve(order: dict[str, Any]) -> list[dict[str, Any]]:
    """The versions in `preferred` are kept, unless the requirements rule one out."""
    roots: list[str] = order["requirements"]
    choice = _Choice(order["constraints"])
    try:
        choice.add(roots, order["preferred"])
    except Fault as fault:
        if fault.kind != "pip" or not order["preferred"]:
            raise
        choice.add(roots, [])
    needed_here = set(choice.items)
    _add_for_others(choice, roots)
    needs = find_needs(roots, choice.requires())
    return [
        {
            "name": name,
            "version": item["metadata"]["version"],
            "marker": marker_for(machines),
            "hashes": choice.hashes_of(name),
        }
        for name, item in sorted(choice.items.items())
        if (machines := {*needs.get(name, []), *([HERE] if name in needed_here else [])})
    ]

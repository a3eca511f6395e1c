"""Installs a lock into the empty virtual environment whose Python runs this. No package's code runs."""

import importlib.metadata
import sysconfig
import zipfile
from pathlib import Path
from typing import Any

from . import pip
from .pip import Fault, Requirement, normal_name


def _check_size(wheels: list[Path], limits: dict[str, int]) -> None:
    sizes = []
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            sizes += [entry.file_size for entry in archive.infolist()]
    if sum(sizes) > limits["megabytes"] << 20 or len(sizes) > limits["files"]:
        raise Fault("size")


def _check_whole() -> None:
    """A lock that was made for another machine, or by hand, may lack something that is needed here."""
    found = importlib.metadata.distributions(path=[sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    installed = {normal_name(each.name): each for each in found}
    for package in installed.values():
        for needed in map(Requirement, package.requires or []):
            if needed.marker and not needed.marker.evaluate({"extra": ""}):
                continue
            there = installed.get(normal_name(needed.name))
            if not (there and needed.specifier.contains(there.version, prereleases=True)):
                raise Fault("incomplete", f"{needed.name}{needed.specifier}")


def install(order: dict[str, Any]) -> list[dict[str, Any]]:
    Path("lock.txt").write_text(order["lock"])
    pip.run("download", "--no-deps", "--require-hashes", "--dest=wheels", "--requirement=lock.txt")
    wheels = sorted(Path("wheels").glob("*.whl"))
    _check_size(wheels, order["limits"])
    if wheels:
        pip.run("install", "--no-deps", "--no-index", "--compile", "--no-warn-script-location", *map(str, wheels))
    _check_whole()
    return []

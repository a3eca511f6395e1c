"""Runs one command of pip's, and notes what it saw of the index."""

import contextlib
import json
import logging
import os
import sys
import traceback
from importlib import import_module
from typing import Any

_OPTIONS = ["--only-binary=:all:", "--no-input", "--no-cache-dir", "--disable-pip-version-check"]
_OPTIONS += ["--progress-bar=off", "--retries=2", "--timeout=15"]
_NOTES = "notes.json"

_main = import_module("pip._internal.cli.main").main
Requirement = import_module("pip._vendor.packaging.requirements").Requirement
normal_name = import_module("pip._vendor.packaging.utils").canonicalize_name


class Fault(Exception):
    """`kind` is one of those that the server has words for."""

    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text


class _Watch:
    def __init__(self) -> None:
        self.hashes: dict[str, str] = {}
        self.fault: list[str] | None = None
        sys.addaudithook(self._refuse_builds)
        collector = logging.getLogger("pip._internal.index.collector")
        collector.setLevel(logging.DEBUG)
        collector.addFilter(self._note_outage)
        # pip reports only this machine's wheel. Should it stop working this way, the lock has only that one.
        with contextlib.suppress(ImportError, AttributeError):
            self._note_links(import_module("pip._internal.index.package_finder").LinkEvaluator)

    def _refuse_builds(self, event: str, args: tuple[Any, ...]) -> None:
        """--only-binary does not cover a dependency on an address. Only a build is handed pip's own variables."""
        if event == "subprocess.Popen" and "PIP_CONFIG_FILE" in (args[3] or {}):
            self.fault = ["direct"]
            raise PermissionError("Nothing is built.")

    def _note_outage(self, record: logging.LogRecord) -> bool:
        """To its user, pip says the same of an index that is down as of a package that does not exist."""
        text = record.getMessage()
        if text.startswith("Could not fetch URL") and "404 Client Error" not in text:
            is_refused = "401 Client Error" in text or "403 Client Error" in text
            self.fault = ["index", "login" if is_refused else "certificate" if "SSLError" in text else "away"]
        return record.levelno > logging.DEBUG

    def _note_links(self, evaluator: Any) -> None:
        evaluate = evaluator.evaluate_link

        def noting(*args: Any) -> Any:
            with contextlib.suppress(AttributeError):
                if args[1].hash_name == "sha256" and args[1].filename.endswith(".whl"):
                    self.hashes[args[1].filename] = args[1].hash
            return evaluate(*args)

        evaluator.evaluate_link = noting


def run(command: str, *args: str) -> dict[str, str]:
    """Gives the hash of each wheel that the index listed, by file name. pip can run only once in a process."""
    child = os.fork()
    if child == 0:
        code = 1
        try:
            watch = _Watch()
            result = _main([command, *_OPTIONS, *args])
            with open(_NOTES, "w") as file:
                json.dump(vars(watch), file)
            code = 2 if result else 0
        except Exception:
            traceback.print_exc()
        finally:
            sys.stdout.flush()
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code not in (0, 2):
        raise Fault("pip")
    with open(_NOTES) as file:
        notes = json.load(file)
    if code:
        raise Fault(*(notes["fault"] or ["pip"]))
    hashes: dict[str, str] = notes["hashes"]
    return hashes

"""Describes this interpreter to the server, and says what the sandbox lacks here."""

import json
import os
import sys
import sysconfig


def lacks() -> "str | None":
    try:
        import ctypes  # noqa: F401
    except ImportError:
        return "ctypes"
    sys.path.insert(0, os.path.dirname(__file__))
    from _skillyard.warden.system import find_system

    system = find_system()
    return system.lacks() if system else "system"


if sys.hexversion < 0x030A0000:
    sys.exit(1)

print(
    json.dumps(
        {
            "path": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
            "version": "{}.{}".format(*sys.version_info),
            "tag": f"{sys.implementation.cache_tag}{sys.abiflags}-{sysconfig.get_platform()}",
            "folders": [*(path for path in sys.path if path), os.path.join(sys.base_prefix, "lib")],
            "lacks": lacks(),
        }
    )
)

"""The warm process. It runs no skill's code and sees no call's data, so each fork of it starts clean."""

import contextlib
import gc
import importlib
import io
import json
import logging
import os
import signal
import socket
import sys
import threading

from .call import Setting, serve_call
from .generators import noting_generators
from .semaphores import allow_multiprocessing
from .sockets import route_through_relay

_ORDERS = 3
_ID_LENGTH = 15
_WITHOUT_PRELOADS = "--bare"

# What skills often import, and would else load in every call.
_COMMON = [
    "registry",
    "skillyard",
    "skill_framework",
    "base64",
    "collections",
    "concurrent.futures.thread",
    "csv",
    "encodings.idna",
    "encodings.utf_8_sig",
    "fractions",
    "html",
    "math",
    "pathlib",
    "re",
    "secrets",
    "statistics",
    "string",
    "subprocess",
    "textwrap",
    "zoneinfo",
]


def _warm_up(setting: Setting) -> None:
    if sys.platform == "linux":
        allow_multiprocessing()
    for name in [*_COMMON, *([] if _WITHOUT_PRELOADS in sys.argv else setting["preloads"])]:
        # A module that fails here fails again in the call that imports it, which has a trace to say so in.
        with contextlib.suppress(BaseException), noting_generators():
            importlib.import_module(name)
    if threading.active_count() > 1 and setting["forks"]:
        # A fork would have that thread's locks, and not the thread.
        os.execv(sys.executable, [*sys.orig_argv, _WITHOUT_PRELOADS])
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(line_buffering=True, errors="backslashreplace")
    # With no handler on the root, a skill's own `basicConfig` still counts.
    logging.root.setLevel(logging.INFO)
    logging.lastResort = logging.StreamHandler()
    logging.lastResort.setFormatter(logging.Formatter("%(levelname)s %(message)s"))
    gc.collect()
    gc.freeze()


def serve() -> None:
    with open(sys.argv[1]) as file:
        setting: Setting = json.load(file)
    route_through_relay()
    _warm_up(setting)
    orders = socket.socket(fileno=_ORDERS)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        order, descriptors, _, _ = socket.recv_fds(orders, _ID_LENGTH, 2)
        if not order:
            return
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        placed, say_placed = os.pipe()
        child = os.fork() if setting["forks"] else 0
        if child == 0:
            orders.close()
            os.close(say_placed)
            # It may start nothing until it has a group, and limits, of its own.
            os.read(placed, 1)
            os.close(placed)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            folder = os.path.join(setting["calls"], str(int(order))) if setting["forks"] else os.getcwd()
            serve_call(setting, folder, descriptors)
        os.setpgid(child, child)
        for descriptor in (*descriptors, placed, say_placed):
            os.close(descriptor)

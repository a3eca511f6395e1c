"""Resolves or installs packages, inside a box. It reads one order, and prints one answer."""

import json
import os
import sys

order = json.load(sys.stdin)
sys.path[:0] = [os.path.dirname(__file__), order["pip"]]
# What pip prints is progress, so only the answer may reach the real output.
answer = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

from _skillyard.packages import install, resolve
from _skillyard.packages.pip import Fault

with answer:
    try:
        json.dump({"pins": (resolve.resolve if order["job"] == "resolve" else install.install)(order)}, answer)
    except Fault as fault:
        json.dump({"fault": fault.kind, "text": fault.text}, answer)

"""Starts one confined program, as the server tells it on descriptor 3."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))

from _skillyard.warden.watch import watch

watch()

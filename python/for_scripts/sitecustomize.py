"""Python loads this ahead of a skill's script, and of each Python that the script starts."""

import os
import sys

sys.path.append(os.path.dirname(os.path.dirname(__file__)))
try:
    from _skillyard.guest.sockets import route_through_relay
finally:
    sys.path.pop()

route_through_relay()

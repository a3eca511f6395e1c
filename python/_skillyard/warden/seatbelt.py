"""macOS: Seatbelt confines the program, and `ps` measures it."""

import collections
import socket
import subprocess

from .plan import Group, Groups, Plan

_SANDBOX_EXEC = "/usr/bin/sandbox-exec"

_BASE = """
(version 1)
(deny default)
(allow process-fork process-exec)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.argmax") (sysctl-name "kern.hostname") (sysctl-name "kern.maxfilesperproc")
  (sysctl-name "kern.ngroups") (sysctl-name "kern.usrstack64") (sysctl-name "kern.version"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-metadata)
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"""

_DIRECT = """
(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
(allow system-socket)
(allow mach-lookup (global-name "com.apple.trustd.agent") (global-name "com.apple.SystemConfiguration.configd"))
"""


def seatbelt_command(command: list[str], read: list[str], write: list[str], network: str | int) -> list[str]:
    """Paths travel as parameters, so that none can be read as part of the profile."""
    rules, parameters = [_BASE], []
    for index, path in enumerate([*read, *write]):
        rights = "file-read* file-map-executable" + (" file-write*" if index >= len(read) else "")
        rules.append(f'(allow {rights} (subpath (param "P{index}")))')
        parameters += ["-D", f"P{index}={path}"]
    if network == "direct":
        rules.append(_DIRECT)
    elif network != "none":
        rules.append(f'(allow network-outbound (remote tcp "localhost:{network}"))')
    return [_SANDBOX_EXEC, "-p", "\n".join(rules), *parameters, "--", *command]


class Seatbelt:
    look_every = 0.25

    def lacks(self) -> str | None:
        try:
            command = seatbelt_command(["/usr/bin/true"], ["/usr", "/System/Library"], [], "none")
            subprocess.run(command, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            return "seatbelt"
        return None

    def adopt_orphans(self) -> None:
        """launchd does."""

    def confine(self, plan: Plan, to_warden: socket.socket) -> list[str]:
        to_warden.send(b"\0")
        return seatbelt_command(plan["command"], plan["read"], plan["write"], plan["network"])

    def answer(self, listener: int, plan: Plan, groups: Groups) -> None:
        """Seatbelt asks nothing."""

    def measure(self, groups: list[Group]) -> dict[Group, dict[str, float]]:
        listing = subprocess.check_output(["/bin/ps", "-axo", "pgid=,rss="], text=True)
        kilobytes = collections.defaultdict(list)
        for group_id, resident in map(str.split, listing.splitlines()):
            kilobytes[int(group_id)].append(int(resident))
        return {
            group: {"processes": len(kilobytes[group.pid]), "memory": sum(kilobytes[group.pid]) / 1024}
            for group in groups
        }

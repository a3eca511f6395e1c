"""Tells the server where this Python's pip is, and how this machine has set it up. It runs nothing of pip's."""

import configparser
import contextlib
import glob
import importlib.util
import json
import netrc
import os
import sys
import sysconfig

_SETTINGS = ["index-url", "extra-index-url", "cert", "client-cert", "proxy", "trusted-host"]
# The first that can say what it would install.
_OLDEST = (22, 2)


def _is_recent(named: str) -> bool:
    with contextlib.suppress(ValueError):
        return tuple(map(int, os.path.basename(named).split("-")[1].split(".")[:2])) >= _OLDEST
    return False


def find_pip() -> str | None:
    """Its package's folder, or else the wheel that venv would install it from."""
    spec = importlib.util.find_spec("pip")
    if spec and spec.origin:
        folder = os.path.dirname(spec.origin)
        if any(map(_is_recent, glob.glob(f"{glob.escape(folder)}-*-info"))):
            return folder
    folders = [sysconfig.get_config_var("WHEEL_PKG_DIR"), f"{sysconfig.get_path('stdlib')}/ensurepip/_bundled"]
    wheels = [wheel for each in folders if each for wheel in glob.glob(f"{glob.escape(each)}/pip-*.whl")]
    return next(filter(_is_recent, wheels), None)


def read_settings() -> dict[str, str]:
    shared = [*os.environ.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":"), "/Library/Application Support"]
    own = ["~/Library/Application Support", os.environ.get("XDG_CONFIG_HOME", "~/.config")]
    folders = [*(f"{each}/pip" for each in shared), "/etc", "~/.pip", *(f"{each}/pip" for each in own), sys.prefix]
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    paths = [] if chosen == os.devnull else [*(os.path.expanduser(f"{each}/pip.conf") for each in folders), chosen]
    parser = configparser.RawConfigParser()
    for path in paths:
        with contextlib.suppress(configparser.Error, UnicodeError):
            parser.read(path)
    given = [pair for name in ("global", "install") if parser.has_section(name) for pair in parser.items(name)]
    given += [(name[4:].lower(), value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {name.replace("_", "-"): value for name, value in given if name.replace("_", "-") in _SETTINGS and value}


def read_logins() -> dict[str, list[str]]:
    try:
        hosts = netrc.netrc(os.environ.get("NETRC")).hosts
    except (OSError, netrc.NetrcParseError):
        return {}
    return {host: [login, password or ""] for host, (login, _, password) in hosts.items()}


print(json.dumps({"path": find_pip(), "settings": read_settings(), "logins": read_logins()}))

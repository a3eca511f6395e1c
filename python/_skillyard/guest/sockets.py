"""Takes clients that heed no proxy variable through the relay. This is no guard: the sandbox allows nothing else."""

import base64
import errno
import os
import socket
import ssl
import urllib.parse
from collections.abc import Callable
from typing import Any

_PLAIN = socket.socket.__mro__[1]
_connect: Callable[..., None] = vars(_PLAIN)["connect"]
_send_all: Callable[..., None] = vars(_PLAIN)["sendall"]
_receive: Callable[..., bytes] = vars(_PLAIN)["recv"]


def _name_of(host: str | bytes | None) -> str:
    return (host.decode() if isinstance(host, bytes) else host) or "localhost"


def _look_up(
    host: str | bytes | None,
    port: str | bytes | int | None,
    family: int = 0,
    type: int = 0,
    proto: int = 0,
    flags: int = 0,
) -> list[tuple[Any, ...]]:
    """A name stays a name, since the server is the one to look it up and check it."""
    service = port.decode() if isinstance(port, bytes) else str(port or 0)
    number = int(service) if service.isdigit() else socket.getservbyname(service)
    return [(socket.AF_INET, type or socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (_name_of(host), number))]


def _tunnel(self: socket.socket, address: Any) -> None:
    relay = urllib.parse.urlsplit(os.environ.get("SKILLYARD_PROXY", ""))
    if self.family != socket.AF_INET or not relay.port or address == (relay.hostname, relay.port):
        return _connect(self, address)
    host = _name_of(address[0])
    target = b"%s:%d" % (f"[{host}]".encode() if ":" in host else host.encode("idna"), address[1])
    login = base64.b64encode(f"{relay.username}:{relay.password}".encode())
    timeout = self.gettimeout()
    # The relay answers at once, so even an event loop can wait for it.
    self.settimeout(None)
    try:
        _connect(self, (relay.hostname, relay.port))
        _send_all(self, b"CONNECT %s HTTP/1.1\r\nProxy-Authorization: Basic %s\r\n\r\n" % (target, login))
        answer = b""
        while not answer.endswith(b"\r\n\r\n") and (more := _receive(self, 1024)):
            answer += more
    finally:
        self.settimeout(timeout)
    if not answer.startswith(b"HTTP/1.1 200"):
        raise ConnectionRefusedError(errno.ECONNREFUSED, f"Skillyard made no connection to {host}")


def _probe(self: socket.socket, address: Any) -> int:
    """`connect_ex` is how code asks whether a port is open, and a tunnel would say that each one is."""
    return errno.ENETUNREACH


def _trusting(certificate: str, wrap: Callable[..., Any]) -> Callable[..., Any]:
    def wrap_with_trust(self: ssl.SSLContext, *args: Any, **named: Any) -> Any:
        self.load_verify_locations(certificate)
        return wrap(self, *args, **named)

    return wrap_with_trust


def route_through_relay() -> None:
    """Call it before packages are imported. Which call a connection belongs to is read when it is made."""
    vars(socket)["getaddrinfo"] = _look_up
    for name, method in [("connect", _tunnel), ("connect_ex", _probe)]:
        setattr(socket.socket, name, method)
    if certificate := os.environ.get("SSL_CERT_FILE"):
        for name in ("wrap_socket", "wrap_bio"):
            setattr(ssl.SSLContext, name, _trusting(certificate, getattr(ssl.SSLContext, name)))

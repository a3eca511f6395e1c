"""`self.sandbox.http_request`. It goes through the relay, as any other client does."""

import contextlib
import email.message
import json as json_module
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator, Mapping
from typing import Any

from .channel import Channel
from .values import Record, read_json


class HttpError(OSError):
    """`raise_for_status` raises it."""

    response: "Response"


class Response(Mapping[str, Any]):
    """Reads like a response of `requests`, and like the `{ status, headers, body }` of an `http` step."""

    def __init__(self, url: str, status: int, headers: email.message.Message, content: bytes) -> None:
        self.url = url
        self.status = self.status_code = status
        self.ok = status < 400
        self.headers = headers
        self.content = content

    @property
    def text(self) -> str:
        return self.content.decode(self.headers.get_content_charset("utf-8"), errors="replace")

    @property
    def body(self) -> Any:
        with contextlib.suppress(ValueError):
            if "json" in self.headers.get_content_type():
                return self.json()
        return self.text

    def json(self) -> Any:
        return read_json(self.text, Record)

    def raise_for_status(self) -> None:
        if not self.ok:
            error = HttpError(f"{self.url} answered {self.status}.")
            error.response = self
            raise error

    def __getitem__(self, key: str) -> Any:
        if key == "headers":
            return {name.lower(): value for name, value in self.headers.items()}
        if key not in ("status", "status_code", "ok", "text", "body"):
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(("status", "headers", "body"))

    def __len__(self) -> int:
        return 3

    def __bool__(self) -> bool:
        return self.ok


def _form(fields: Any) -> str:
    pairs = fields.items() if isinstance(fields, Mapping) else fields
    return urllib.parse.urlencode([(name, value) for name, value in pairs if value is not None], doseq=True)


def send_request(
    channel: Channel,
    url: str,
    method: str,
    *,
    params: Any = None,
    headers: Mapping[str, str] | None = None,
    json: Any = None,
    data: Any = None,
    body: Any = None,
    timeout: float | None = None,
) -> Response:
    if isinstance(body, dict | list):
        json = body
    content, kind = body if data is None else data, "text/plain; charset=utf-8"
    if json is not None:
        content, kind = json_module.dumps(json), "application/json"
    elif isinstance(content, dict | list):
        content, kind = _form(content), "application/x-www-form-urlencoded"
    elif isinstance(content, bytes):
        kind = "application/octet-stream"
    address = urllib.parse.urlsplit(url)
    if address.scheme not in ("http", "https"):
        raise PermissionError(f'"{url}" is not an http or https address.')
    query = "&".join(filter(None, [address.query, params if isinstance(params, str) else _form(params or {})]))
    path, query = (urllib.parse.quote(part, safe="!$%&'()*+,/:;=?@[]~") for part in (address.path, query))
    request = urllib.request.Request(
        address._replace(netloc=address.netloc.encode("idna").decode(), path=path, query=query).geturl(),
        content.encode() if isinstance(content, str) else content,
        {**({} if content is None else {"Content-Type": kind}), **(headers or {})},
        method=method.upper(),
    )
    try:
        answer = urllib.request.build_opener().open(request, timeout=timeout)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    except OSError:
        # The server raises what it had against the request, if anything.
        channel.ask({"type": "why_refused"})[1].result()
        raise
    with answer:
        return Response(url, answer.status, answer.headers, answer.read())

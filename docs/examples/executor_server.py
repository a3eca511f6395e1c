"""Serves Python functions to Skillyard: each call is a POST of its input, as JSON, to /NAME."""

import hmac
import json
import os
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

EXPECTED = f"Bearer {os.environ['EXECUTOR_TOKEN']}".encode()


class Refused(Exception):
    """Its message reaches the model."""


def late_fee(days):
    if days < 0:
        raise Refused("Days cannot be negative.")
    return {"cents": days * 20}


TOOLS = {"late_fee": late_fee}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status, answer = self.run()
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def run(self):
        if not hmac.compare_digest(self.headers.get("Authorization", "").encode(), EXPECTED):
            return 401, {"error": "Wrong token."}
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        tool = TOOLS.get(unquote(self.path[1:]))
        if tool is None:
            return 501, {"error": "No such tool."}
        try:
            return 200, tool(**json.loads(sent or "{}"))
        except Refused as refusal:
            return 422, {"error": str(refusal)}
        except Exception:  # noqa: BLE001
            traceback.print_exc()
            return 500, {"error": "The tool failed."}


server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", "8000"))), Handler)
print(f"Serving at http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()

"""Places on loopback for notices to arrive at."""

import json
import socket
import threading
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

from tests.support.machine import free_port


class Mailbox:
    """An SMTP server. It knows every recipient but `nobody@`."""

    def __init__(self):
        self.mails = []
        self._server = Controller(self, hostname="127.0.0.1", port=free_port(), ready_timeout=30)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *exception):
        self._server.stop()

    def url(self, to):
        return f"mailto://127.0.0.1:{self._server.port}?from=fleet@example.com&to={to}"

    def subjects(self, to):
        return [mail["Subject"] for mail in self.mails if mail["To"] == to]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return f"550 there is no {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Webhooks:
    """An HTTP server. A path that starts with `/hang` gets no answer until `release`."""

    def __init__(self):
        self.posts = []
        self.status = 200
        self.release = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Hook)
        self._server.hooks = self

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()

    def url(self, path, scheme="json"):
        return f"{scheme}://127.0.0.1:{self._server.server_port}/{path}?rto=600"

    def titles(self, path):
        return [body["title"] for at, body in self.posts if at == f"/{path}"]


class _Server(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        hooks = self.server.hooks
        status = hooks.status
        hooks.posts.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        if self.path.startswith("/hang"):
            hooks.release.wait()
        with suppress(OSError):
            self.send_response(status)
            if self.path.startswith("/garbled"):
                self.send_header("no header", "at all")
            self.end_headers()
            self.wfile.write(f"you asked for {self.path}".encode())

    def log_message(self, *arguments):
        pass

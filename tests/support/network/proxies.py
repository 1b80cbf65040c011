"""What lies between an agent and the dashboard: a TLS proxy that can be cut, and a customer's own proxy."""

import asyncio
import ssl
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Authority:
    """A private authority, and a server's certificate from it for one address."""

    def __init__(self, folder, address="127.0.0.1"):
        self._folder = folder
        self._issue("ca", "-addext", "keyUsage=keyCertSign")
        signed = ("-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
        self._issue("server", *signed, "-addext", f"subjectAltName=IP:{address}")
        self.certificate = folder / "ca.crt"
        self.server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.server.load_cert_chain(folder / "server.crt", folder / "server.key")

    def _issue(self, name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
        command = ["openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.crt", *options]
        subprocess.run(command, cwd=self._folder, check=True, capture_output=True)


class Relay:
    """Passes each connection on to one server. With `tls`, it is a TLS proxy in front of that.

    What a client sends is held for `latency` seconds.
    """

    def __init__(self, upstream, *, tls=None, address="127.0.0.1", latency=0):
        self.is_cut = False
        self._upstream = urlsplit(upstream)
        self._tls = tls
        self._address = address
        self._latency = latency
        self._writers = set()
        self._is_stalling = False
        self._stalled = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, self._address, 0, ssl=self._tls)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"{'https' if self._tls else 'http'}://{self._address}:{self.port}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        self.cut()

    def cut(self):
        self.is_cut = True
        for writer in self._writers:
            writer.transport.abort()

    def stall(self):
        """Drop all that is sent, and keep the connections open. Those that it meets never recover."""
        self._is_stalling = True
        self._stalled |= self._writers

    def restore(self):
        self.is_cut = self._is_stalling = False

    @contextmanager
    def broken(self, how):
        how(self)
        try:
            yield
        finally:
            self.restore()

    async def _admit(self, reader, writer):
        return not self.is_cut

    async def _serve(self, reader, writer):
        own = {writer}
        with suppress(OSError, asyncio.IncompleteReadError):
            if await self._admit(reader, writer):
                answers, onward = await asyncio.open_connection(self._upstream.hostname, self._upstream.port)
                own.add(onward)
                self._writers |= own
                if self._is_stalling:
                    self._stalled |= own
                if not self.is_cut:
                    requests = self._copy(reader, onward, self._latency)
                    await asyncio.gather(requests, self._copy(answers, writer))
        self._writers -= own
        for each in own:
            each.close()

    async def _copy(self, reader, writer, latency=0):
        with suppress(OSError):
            while chunk := await reader.read(65_536):
                await asyncio.sleep(latency)
                if writer not in self._stalled:
                    writer.write(chunk)
                    await writer.drain()
        if writer not in self._stalled:
            writer.close()


class ForwardProxy(Relay):
    """Tunnels `CONNECT` to its one server, for a client that gives any Basic credentials that it asks."""

    def __init__(self, upstream, credentials=None, **options):
        super().__init__(upstream, **options)
        self.heard = []
        self._credentials = credentials

    async def _admit(self, reader, writer):
        self.heard.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
        is_admitted = not self._credentials or f"Proxy-Authorization: Basic {self._credentials}\r\n" in head
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if is_admitted else b"HTTP/1.1 407 Who?\r\n\r\n")
        return is_admitted

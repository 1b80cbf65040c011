"""What stands between a client and a dashboard in production: a server that ends TLS, and a proxy."""

import asyncio
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress


def make_certificates(folder):
    """Return a private authority's file, and a server's context for 127.0.0.1."""

    def issue(name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
        command = ["openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.crt", *options]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    issue("ca", "-addext", "keyUsage=keyCertSign")
    signed = ("-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
    issue("server", *signed, "-addext", "subjectAltName=IP:127.0.0.1")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "server.crt", folder / "server.key")
    return folder / "ca.crt", context


@asynccontextmanager
async def listening(serve, tls=None):
    """Yield the port of a server on loopback. Its connections end with the block."""
    connections = set()

    async def connected(reader, writer):
        connections.add(asyncio.current_task())
        try:
            with suppress(OSError, asyncio.CancelledError):
                await serve(reader, writer)
        finally:
            writer.close()

    server = await asyncio.start_server(connected, "127.0.0.1", 0, ssl=tls)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections)


async def forward(port, reader, writer):
    async def copy(source, sink):
        try:
            while chunk := await source.read(2**16):
                sink.write(chunk)
                await sink.drain()
        finally:
            sink.close()

    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer), return_exceptions=True)

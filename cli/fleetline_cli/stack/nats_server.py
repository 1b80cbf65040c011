"""A nats-server of the stack's own: on loopback, with JetStream and a generated credential."""

import asyncio
import json
import os
import secrets
import socket
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from fleetline.client.connection import URL_FILE
from fleetline.runtime.files import write_private
from fleetline.runtime.settings import CannotStart
from fleetline_cli.stack.nats_program import find_nats_server

LOOPBACK = "127.0.0.1"
USUAL_PORT = 4222

_MAX_PAYLOAD = 8 * 1024 * 1024
"""Above the services' own limit, so that a request that is too large gets a reply and not a closed socket."""


@dataclass(frozen=True)
class NatsServer:
    url: str
    process: asyncio.subprocess.Process


@asynccontextmanager
async def own_nats_server(data_dir: Path, port: int | None) -> AsyncIterator[NatsServer]:
    """With no `port`, it takes the one that it had before, or 4222. Port 0 is any free one."""
    earlier = urlsplit(file.read_text().strip()) if (file := data_dir / URL_FILE).exists() else None
    token = (earlier and earlier.username) or secrets.token_hex(24)
    if port is None:
        port = (earlier and earlier.port) or USUAL_PORT
    port = await _claim(port)
    folder = data_dir.resolve() / "nats"
    config = {
        "listen": f"{LOOPBACK}:{port}",
        "max_payload": _MAX_PAYLOAD,
        "authorization": {"token": token},
        "jetstream": {"store_dir": str(folder)},
    }
    write_private(folder / "server.conf", json.dumps(config, indent=2, ensure_ascii=False))
    async with _supervised(await asyncio.to_thread(find_nats_server), folder) as process:
        await _until_listening(process, port, folder / "server.log")
        url = f"nats://{token}@{LOOPBACK}:{port}"
        write_private(data_dir / URL_FILE, f"{url}\n")
        yield NatsServer(url, process)


async def _claim(port: int) -> int:
    """Check that the port is free, giving the server of a stack that was just killed a moment to go."""
    for _ in range(20):
        try:
            with socket.create_server((LOOPBACK, port)) as probe:
                return int(probe.getsockname()[1])
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
        await asyncio.sleep(0.1)
    raise CannotStart(
        f"cannot listen on port {port} ({cause}): choose another with --nats-port, "
        "or use a NATS server that is already running with --nats-url"
    )


# The shell ends the server when its standard input closes, which happens however this process dies.
_TETHER = 'exec 3<&0; "$@" & server=$!; (read -r _ <&3; kill $server) & wait $server'


@asynccontextmanager
async def _supervised(program: Path, folder: Path) -> AsyncIterator[asyncio.subprocess.Process]:
    with (folder / "server.log").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *("/bin/sh", "-c", _TETHER, "sh", program, "--config", folder / "server.conf"),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,  # Ctrl-C must reach the services first, while they still have a bus.
        )
    try:
        yield process
    finally:
        assert process.stdin
        process.stdin.close()
        await process.wait()


async def _until_listening(process: asyncio.subprocess.Process, port: int, log: Path) -> None:
    while "Server is ready" not in (said := log.read_text()):
        if process.returncode is not None:
            last_words = said.strip().rpartition("\n")[2]
            raise CannotStart(f"nats-server did not start on port {port}: {last_words}")
        await asyncio.sleep(0.02)

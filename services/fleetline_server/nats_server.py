"""A nats-server of the stack's own: on loopback, with JetStream and a generated credential."""

import asyncio
import json
import logging
import os
import secrets
import shutil
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import monotonic

import nats.errors
from pydantic import AliasPath, BaseModel, Field, ValidationError

from fleetline.client.connection import DISCONNECTED
from fleetline.runtime.loops import looping
from fleetline.runtime.secrets.files import write_private
from fleetline.runtime.settings import CannotStart
from fleetline.runtime.transport.ports import LOOPBACK, listen
from fleetline_server.nats_program import find_nats_server

log = logging.getLogger(__name__)

USUAL_PORT = 4222
START_SECONDS = 600
"""After a kill, JetStream reads all of its streams before it is ready."""

_MAX_PAYLOAD = 8 * 1024 * 1024
"""Above the services' own limit, so that a request that is too large gets a reply and not a closed socket."""

_PINGS = {"ping_interval": "5s", "ping_max": 3}
"""A service's dead connection takes its share of the requests until it has missed these pings."""

_MOST_STORED = 2**50
"""By default JetStream takes a share of the disk that is free at its start, and drops larger streams."""

_THRIFT = {"GOGC": "25"}
"""nats-server indexes every subject in memory, and by default Go lets garbage double that."""

_ROOM_TO_START = 16 * 2**20
_DISK_WAS_FULL = b"no space left on device"
_LOG_TAIL_BYTES = 65_536
_TIMEOUT_SECONDS = 5.0
_CHECK_EVERY = 2.0

# The shell ends the server when its standard input closes, which happens however this process dies.
# A hung server ignores SIGTERM, so `kill 0` then ends whatever is left in the shell's process group.
_WATCHDOG_SCRIPT = """
exec 3<&0; "$@" & server=$!
(read -r _ <&3; kill $server; sleep 10; kill -9 $server) &
wait $server; kill 0
"""


class _Server:
    def __init__(self, program: Path, config: Path, url: str) -> None:
        self._url = url
        self._command = ["/bin/sh", "-c", _WATCHDOG_SCRIPT, "sh", str(program), "--config", str(config)]
        self._log = config.with_name("server.log")

    async def start(self) -> None:
        with self._log.open("w") as output:
            self._shell = await asyncio.create_subprocess_exec(
                *self._command,
                env=_THRIFT | os.environ,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C must reach the services first, while they still have a bus.
            )
        deadline = monotonic() + START_SECONDS
        while "Server is ready" not in (said := self._log.read_text(errors="replace")):
            if self._shell.returncode is not None:
                last_words = said.strip().rpartition("\n")[2]
                raise ChildProcessError(f"nats-server did not start: {last_words}")
            if monotonic() > deadline:
                os.killpg(self._shell.pid, signal.SIGKILL)
                await self._shell.wait()
                raise ChildProcessError(f"nats-server was not ready in {START_SECONDS} s: see {self._log}")
            await asyncio.sleep(0.02)

    async def revive(self) -> None:
        await self._shell.wait()
        log.warning("nats-server has ended: starting it again")
        await self.start()

    async def end_if_stuck(self) -> None:
        """After a write to a full disk, JetStream stays broken until the next start.

        An old server hangs or turns it off. A current one answers, and only its log says what it drops.
        """
        shell = self._shell
        for _ in range(2):
            await asyncio.sleep(_CHECK_EVERY)
            if not (self._has_met_a_full_disk() or await _answers_without_jetstream(self._url)):
                return
        if shell is self._shell and shutil.disk_usage(self._log.parent).free >= _ROOM_TO_START:
            log.warning("JetStream has stopped working, as it does after a full disk: ending nats-server")
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)

    def _has_met_a_full_disk(self) -> bool:
        with self._log.open("rb") as said:
            said.seek(max(self._log.stat().st_size - _LOG_TAIL_BYTES, 0))
            return _DISK_WAS_FULL in said.read()

    async def stop(self) -> None:
        assert self._shell.stdin
        self._shell.stdin.close()
        await self._shell.wait()


async def _answers_without_jetstream(url: str) -> bool:
    """This uses a new connection, because the server stops reading one that has met the hang."""

    async def ignore(error: Exception) -> None:
        pass

    try:
        bus = await nats.connect(url, allow_reconnect=False, max_reconnect_attempts=1, error_cb=ignore)
    except (nats.errors.Error, OSError):
        return False
    try:
        await bus.jetstream(timeout=_TIMEOUT_SECONDS).streams_info()
    except nats.errors.Error:
        return bus.is_connected
    finally:
        with suppress(*DISCONNECTED):
            await bus.close()
    return False


class _EarlierConfig(BaseModel):
    token: str = Field(validation_alias=AliasPath("authorization", "token"), pattern=r"^[\w-]+$")
    port: int = Field(default=USUAL_PORT, ge=1, le=65535)


def _earlier_config(file: Path) -> _EarlierConfig | None:
    try:
        return _EarlierConfig.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CannotStart(f"cannot read {file}: {error.strerror}") from None
    except ValidationError:
        log.warning("%s is damaged: writing it anew, so the NATS URL has a new token", file)
        return None


@asynccontextmanager
async def own_nats_server(folder: Path, port: int | None) -> AsyncIterator[str]:
    """Yield its URL, which stays the same from one start to the next unless the port is taken."""
    config_file = folder / "server.conf"
    earlier = _earlier_config(config_file)
    token = earlier.token if earlier else secrets.token_hex(24)
    port = await _free_port(port, usual=earlier.port if earlier else USUAL_PORT)
    config = {
        "host": LOOPBACK,
        "port": port,
        "max_payload": _MAX_PAYLOAD,
        **_PINGS,
        "pid_file": str(folder.resolve() / "server.pid"),
        "authorization": {"token": token},
        "jetstream": {"store_dir": str(folder.resolve()), "max_file_store": _MOST_STORED},
    }
    try:
        write_private(config_file, json.dumps(config, indent=2, ensure_ascii=False))
    except OSError as error:
        raise CannotStart(f"cannot write {config_file}: {error.strerror}") from None
    url = f"nats://{token}@{LOOPBACK}:{port}"
    server = _Server(await asyncio.to_thread(find_nats_server), config_file, url)
    try:
        await server.start()
    except ChildProcessError as error:
        raise CannotStart(str(error)) from None
    try:
        async with looping({"nats-server": server.revive, "JetStream": server.end_if_stuck}):
            yield url
    finally:
        await server.stop()


async def _free_port(chosen: int | None, usual: int) -> int:
    if chosen is not None:
        return await _once_free(chosen)
    try:
        return await _once_free(usual)
    except CannotStart:
        other = _probe(0)
        log.warning("port %d is taken, so NATS listens on %d", usual, other)
        return other


async def _once_free(port: int) -> int:
    """The server of a stack that was just killed needs a moment to go."""
    for _ in range(20):
        with suppress(CannotStart):
            return _probe(port)
        await asyncio.sleep(0.1)
    return _probe(port)


def _probe(port: int) -> int:
    with listen(LOOPBACK, port, "--nats-port") as probe:
        return int(probe.getsockname()[1])

"""One worker process, as the service sees it: starting it, watching its limits, and killing it."""

import asyncio
import atexit
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from socket import socketpair
from time import monotonic

import psutil

from fleetline.contracts.errors import Unavailable
from fleetline_config.domain.errors import RenderStopped
from fleetline_config.workers.protocol import LENGTH, Reply, Request, framed

log = logging.getLogger(__name__)

MAX_WALL_SECONDS = 300
"""Bounds a render that uses little CPU time of its own, because it waits for one helm after another."""

MAX_START_SECONDS = 60

_WATCH_SECONDS = 0.02
_CHUNK_BYTES = 65_536

_idle: deque[tuple[float, "Worker"]] = deque()
"""Workers, and since when each is idle. They belong to the process, as each is slow to start."""


class WorkerDied(Exception):
    """The process ended although it was within its limits: it crashed, or something else killed it."""


class Worker:
    def __init__(self) -> None:
        try:
            self._socket, theirs = socketpair()
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "fleetline_config.workers.main", str(theirs.fileno())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                )
        except OSError as error:
            raise Unavailable(f"cannot start a render worker: {error.strerror}") from None
        log.info("started the render worker %d", self._process.pid)
        self._socket.setblocking(False)  # Workers outlive event loops, so none gets a stream of one.
        self._usage = psutil.Process(self._process.pid)
        self._is_ready = False
        self._megabytes, self._measured_at = 0.0, 0.0
        self._watch: asyncio.TimerHandle | None = None
        self._killed_because: str | None = None

    async def ask(self, request: Request, max_megabytes: int) -> Reply:
        """After an exception the worker is unusable, and must be closed."""
        try:
            if not self._is_ready:
                async with asyncio.timeout(MAX_START_SECONDS):
                    await self._receive()
                self._is_ready = True
            self._check_soon(max_megabytes, monotonic() + MAX_WALL_SECONDS)
            await asyncio.get_running_loop().sock_sendall(self._socket, framed(request))
            reply = await self._receive()
        except (EOFError, OSError):  # TimeoutError is among the latter.
            if not self._is_ready:
                raise Unavailable("a render worker did not start: see the config service's log") from None
            self._kill()  # If it still ran, the wait would stop the event loop. A dead one keeps its status.
            if self._process.wait() == -signal.SIGPROF:
                raise RenderStopped("ran out of time (FLEETLINE_RENDER_CPU_SECONDS)") from None
            if not self._killed_because:
                raise WorkerDied from None
        finally:
            if self._watch:
                self._watch.cancel()
        if self._killed_because:
            raise RenderStopped(self._killed_because)
        return reply

    def megabytes(self) -> float:
        """As of a moment ago. Measuring after each of many quick calls would be a good part of their cost."""
        if monotonic() - self._measured_at > _WATCH_SECONDS / 2:
            with suppress(psutil.NoSuchProcess):
                self._megabytes, self._measured_at = self._usage.memory_info().rss / 2**20, monotonic()
        return self._megabytes

    def _kill(self) -> None:
        """Kill the worker and any helm that it runs."""
        with suppress(ProcessLookupError, PermissionError):  # macOS raises the latter for a zombie.
            os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._kill()
        with self._process:  # Closes its standard input, and waits for it.
            self._socket.close()

    async def _receive(self) -> Reply:
        loop, data = asyncio.get_running_loop(), bytearray()
        while len(data) < LENGTH.size or len(data) < LENGTH.size + LENGTH.unpack_from(data)[0]:
            if not (chunk := await loop.sock_recv(self._socket, _CHUNK_BYTES)):
                raise EOFError
            data += chunk
        reply: Reply = pickle.loads(memoryview(data)[LENGTH.size :])
        return reply

    def _check_soon(self, max_megabytes: int, deadline: float) -> None:
        self._watch = asyncio.get_running_loop().call_later(
            _WATCH_SECONDS, self._check, max_megabytes, deadline
        )

    def _check(self, max_megabytes: int, deadline: float) -> None:
        """Memory is watched from here, because macOS does not enforce `setrlimit` on it."""
        if self.megabytes() > max_megabytes:
            self._killed_because = "ran out of memory (FLEETLINE_RENDER_MEGABYTES)"
        elif monotonic() > deadline:
            self._killed_because = f"ran for more than {MAX_WALL_SECONDS} seconds"
        if self._killed_because:
            self._kill()
        else:
            self._check_soon(max_megabytes, deadline)


def take_worker() -> Worker:
    """The worker that was used last, whose cache is the warmest, or else a new one."""
    try:
        return _idle.pop()[1]
    except IndexError:
        return Worker()


def keep_one_idle() -> None:
    """Start a worker ahead of need. If that fails, the render that needs one will say why."""
    if not _idle:
        with suppress(Unavailable):
            put_back(Worker())


def put_back(worker: Worker) -> None:
    _idle.append((monotonic(), worker))


@atexit.register
def stop_idle_workers(idle_seconds: float = 0) -> None:
    while _idle and monotonic() - _idle[0][0] >= idle_seconds:
        _idle.popleft()[1].close()

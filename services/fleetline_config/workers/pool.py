"""Runs a call in a worker process, under the limits of time and memory."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter
from typing import Any

from fleetline.contracts.errors import Refusal
from fleetline.runtime.settings import Settings
from fleetline_config.domain.errors import RenderStopped
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.render.releases import Contents
from fleetline_config.workers.process import Worker, WorkerDied, keep_one_idle, put_back, take_worker
from fleetline_config.workers.protocol import Call, NeedsFiles, Raised, Refused, Reply, Request, Returned
from fleetline_config.workers.scheduler import Lane, Scheduler

log = logging.getLogger(__name__)

_WEIGHT_OF_LATEST = 1 / 8


class WorkerPool:
    def __init__(self, settings: Settings, load_files: Callable[[ReleaseRef], Awaitable[Contents]]) -> None:
        self._settings = settings
        self._load_files = load_files
        self._scheduler = Scheduler(settings.render_workers)
        self._averages: dict[Lane, float] = {}

    def seconds_per_call(self, lane: Lane) -> float:
        """A moving average of the time in a worker, without the wait for one."""
        return self._averages.get(lane, inf)

    async def run(self, lane: Lane, call: Call) -> Any:
        """Return the call's result, or raise its refusal. Cancelling this kills the worker."""
        async with self._scheduler.slot(lane):
            with self._timed(lane):
                reply = await self._ask_twice(call)
        if isinstance(reply, Refused):
            raise Refusal.from_error(reply.error)
        if isinstance(reply, Raised):
            log.error("%s failed in a render worker\n%s", call.function.__name__, reply.traceback)
        if not isinstance(reply, Returned):
            raise RuntimeError("a render worker failed")
        return reply.value

    @contextmanager
    def _timed(self, lane: Lane) -> Iterator[None]:
        began = perf_counter()
        try:
            yield
        finally:
            seconds = perf_counter() - began
            average = self._averages.get(lane, seconds)
            self._averages[lane] = average + (seconds - average) * _WEIGHT_OF_LATEST

    async def _ask_twice(self, call: Call) -> Reply:
        """One death may be the machine's doing. The input is blamed only if it kills a new worker too."""
        for get_worker in (take_worker, Worker):
            with suppress(WorkerDied):
                return await self._use(get_worker(), call)
        raise RenderStopped("crashed its worker process")

    async def _use(self, worker: Worker, call: Call) -> Reply:
        request = Request(call, self._settings.render_cpu_seconds, {})
        megabytes = self._settings.render_megabytes
        try:
            if self._scheduler.keeps_a_slot_free:
                keep_one_idle()  # Or whoever takes that slot would wait for a worker to start.
            reply = await worker.ask(request, megabytes)
            if isinstance(reply, NeedsFiles):
                files = {ref: await self._load_files(ref) for ref in reply.releases}
                reply = await worker.ask(request._replace(files=files), megabytes)
        except BaseException:
            worker.close()
            raise
        if worker.megabytes() > megabytes / 2:
            worker.close()  # What it still holds would count against the next render.
        else:
            put_back(worker)
        return reply

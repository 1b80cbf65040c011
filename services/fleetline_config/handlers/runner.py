"""Takes render jobs from the store and runs them. Every replica has one runner, with its own workers.

A lease only keeps two replicas from doing the same work. It is not needed for correctness: if both run a
job, the first to commit deletes its row, and the other then finds nothing to do.
"""

import asyncio
from collections import Counter
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
from typing import Any

from fleetline.contracts.errors import Conflict, Unavailable
from fleetline.runtime.loops import Wakeup, cancel, until_it_works
from fleetline.runtime.store.database import is_transient
from fleetline.runtime.store.schema import Schema
from fleetline.runtime.store.store import Store
from fleetline.runtime.store.transaction import Transaction, View
from fleetline.runtime.store.writer import Independent
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.handlers.jobs import preload_jobs, run_job
from fleetline_config.render.charts.loading import CHART_YAML
from fleetline_config.render.releases import NOTES, Contents, is_compiled
from fleetline_config.store import instances, jobs, releases
from fleetline_config.workers.pace import JobKind, Pace
from fleetline_config.workers.pool import WorkerPool
from fleetline_config.workers.process import stop_idle_workers
from fleetline_config.workers.protocol import Call
from fleetline_config.workers.scheduler import Lane

_MAX_WAIT_SECONDS = 30
_IDLE_WORKER_SECONDS = 300

_in_job: ContextVar[bool] = ContextVar("in_job", default=False)
"""True in a job's task. Jobs and requests share handler code, but wait in different lanes."""


class JobRunner:
    def __init__(self, service: Schema, store: Store) -> None:
        settings = store.settings
        self._service = service
        self._store = store
        self._pool = WorkerPool(settings, self._files)
        self._pace = Pace(settings.render_workers)
        self._lease = timedelta(seconds=max(settings.lock_timeout, 3 * settings.poll_interval))
        self._running: dict[jobs.Queued, asyncio.Task[None]] = {}
        self._failing: set[jobs.Queued] = set()
        """Jobs that are tried again and again, such as for an unreadable instance. They take no room."""
        self._loop = asyncio.get_running_loop()
        self._wakeup = Wakeup()
        self._has_started = False

    async def step(self) -> None:
        if not self._has_started:
            # After a kill or a restore nobody holds the leases, so do not wait for them to expire.
            await self._store.write(jobs.end_leases)
            self._has_started = True
        elif not await self._wakeup.wait(self._store.settings.poll_interval):
            stop_idle_workers(_IDLE_WORKER_SECONDS)
            if not await self._store.read(jobs.last_id):
                return
        running = [queued for queued in self._running if queued not in self._failing]
        windows = self._pace.windows(map(_kind_of, running), self._seconds_per_call)
        for queued in await self._store.write(partial(self._claim, running, windows)):
            self._start(queued)
            self._wakeup.set()  # There may be room for another step.

    def wake(self) -> None:
        """Called in the writer's thread, before the commit. The claim is a write too, so it comes after."""
        self._loop.call_soon_threadsafe(self._wakeup.set)

    async def look_for_jobs(self) -> None:
        """A runner that has jobs looks for more whenever one ends."""
        if self._running.keys() <= self._failing and await self._store.read(jobs.last_id) > 0:
            self._wakeup.set()

    async def call(self, product: str, call: Call) -> Any:
        return await self._pool.run(Lane(product, _in_job.get()), call)

    async def catch_up(self, instance: str | None) -> None:
        if not (last := await self._store.read(jobs.last_id)):
            return
        if instance is None:
            await self.finish(last, None)
        elif found := await self._store.read(partial(instances.named, name=instance)):
            await self.finish(last, found.uid)

    async def finish(self, up_to: int, uid: str | None) -> None:
        """Wait for the jobs up to an id, of one instance or of all. Run here any that is not running here."""
        try:
            async with asyncio.timeout(_MAX_WAIT_SECONDS):
                while queued := await self._store.read(partial(jobs.oldest, up_to=up_to, uid=uid)):
                    await asyncio.wait([self._start(queued)])
        except TimeoutError:
            raise Unavailable("config is still rendering: try again") from None

    async def backlog(self) -> int:
        return await self._store.read(jobs.count)

    async def close(self) -> None:
        """Unfinished jobs stay in the store, for another replica or the next start."""
        await cancel(*self._running.values())

    def _claim(
        self, running: list[jobs.Queued], windows: dict[str, int], tx: Transaction
    ) -> list[jobs.Queued]:
        """Products with the fewest jobs running here are served first."""
        jobs.renew(tx, [queued.id for queued in running], self._lease)
        held = Counter(queued.product for queued in running)
        claimed: list[jobs.Queued] = []
        for product in sorted(jobs.products(tx), key=held.__getitem__):
            if room := self._pace.room(windows.get(product, 0), held[product], len(running) + len(claimed)):
                claimed += jobs.claim(tx, product, room, self._lease)
        return claimed

    def _seconds_per_call(self, product: str) -> float:
        return self._pool.seconds_per_call(Lane(product, is_job=True))

    def _start(self, queued: jobs.Queued) -> asyncio.Task[None]:
        if queued not in self._running:
            self._running[queued] = asyncio.create_task(self._run(queued))
        return self._running[queued]

    async def _run(self, queued: jobs.Queued) -> None:
        _in_job.set(True)
        try:
            await until_it_works("config: a render job", partial(self._attempt, queued))
            self._pace.note_end(_kind_of(queued))
        finally:
            del self._running[queued]
            self._failing.discard(queued)
            self._wakeup.set()

    async def _attempt(self, queued: jobs.Queued) -> None:
        independent = Independent(queued.uid, queued, preload_jobs)
        try:
            await self._store.write(partial(run_job, self._service, queued), independent=independent)
        except Exception as error:
            if not is_transient(error):
                self._failing.add(queued)
                self._wakeup.set()
            raise

    async def _files(self, release: ReleaseRef) -> Contents:
        product, version, digest = release

        def read(view: View) -> Contents:
            published = releases.details(view, product, version)
            if published is None or published.digest != digest:
                raise Conflict(f"{product} {version} was deleted meanwhile")
            notes = {NOTES: published.notes.encode()} if published.notes else {}
            is_chart = CHART_YAML in releases.blob_names(view, product, version)
            return {**releases.contents(view, product, version, bool if is_chart else is_compiled), **notes}

        return await self._store.read(read)


def _kind_of(queued: jobs.Queued) -> JobKind:
    return JobKind(queued.product, queued.job.kind)

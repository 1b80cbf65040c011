"""Claims one service's work for one target, and runs it concurrently up to a limit."""

import asyncio
import os
import socket
from collections import Counter
from contextlib import suppress

from fleetline.contracts.errors import Unavailable
from fleetline.contracts.placement import cluster_of
from fleetline.contracts.work import Work, claim_for
from fleetline.runtime.loops import Wakeup, cancel
from fleetline_deployer.executor.adoption_check import DryRun
from fleetline_deployer.executor.attempt import LEASE_SECONDS, Attempt
from fleetline_deployer.links.protocol import Link
from fleetline_deployer.targets.protocol import HasSlots, ReachesSomeClusters, Worker

MAX_RUNNING = 1024
MAX_PER_CLUSTER = 64
"""The limit of concurrent attempts per cluster, so that a stalled cluster cannot fill the pool."""
_BATCH = 32
_GRACE = 2.0


def executor_name(program: str) -> str:
    return f"{program} {os.getpid()} on {socket.gethostname()}"[:256]


class WorkerPool:
    def __init__(
        self,
        link: Link,
        executor: str,
        owner: str,
        name: str,
        target: Worker,
        dry_run: DryRun,
        limit: int = MAX_RUNNING,
    ) -> None:
        self._owner = owner
        self._name = name
        self.claims = 0
        self._link = link
        self._executor = executor
        self._target = target
        self._dry_run = dry_run
        self._limit = limit
        self._limit_per_cluster = target.slots if isinstance(target, HasSlots) else MAX_PER_CLUSTER
        self._running: dict[asyncio.Task[None], Attempt] = {}
        self._claiming = asyncio.Lock()
        self._wakeup = Wakeup()
        self._was_full = False

    @property
    def has_room(self) -> bool:
        has_slot = not isinstance(self._target, HasSlots) or self._target.has_free_slot()
        return has_slot and len(self._running) < self._limit

    @property
    def holding(self) -> list[int]:
        """The tokens of the work that is running, or whose outcome has yet to be reported."""
        return [attempt.work.token for attempt in self._running.values() if not attempt.is_released]

    def wake(self) -> None:
        self._wakeup.set()

    def check_lease(self, token: int) -> None:
        for attempt in self._running.values():
            if attempt.work.token == token:
                attempt.check_lease()

    async def step(self, poll_interval: float) -> None:
        """Claim work, or wait for some. Polling finds expired leases, and work whose event was missed."""
        if not await self.claim():
            await self._wakeup.wait(poll_interval)

    async def catch_up(self) -> None:
        while await self.claim() or self._running:
            if self._running:
                await asyncio.wait(self._running)

    async def drain(self) -> None:
        """Let short work finish, and release the rest so that it can be claimed before its lease expires."""
        async with self._claiming:
            await self._wait_for_grace_period()
            await asyncio.gather(*(attempt.release() for attempt in self._running.values()))
            await self._wait_for_grace_period()
            await cancel(*self._running)

    async def _wait_for_grace_period(self) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=_GRACE)

    async def claim(self) -> int:
        """Shielded from cancellation, which could leave work leased with nobody running it."""
        return await asyncio.shield(self._claim_now())

    async def _claim_now(self) -> int:
        """Claim no more than can start at once, since another replica may be idle."""
        async with self._claiming:
            if not self.has_room:
                self._was_full = True
                return 0
            reachable = await self._reachable_clusters()
            held = Counter(cluster_of(attempt.work.placement) for attempt in self._running.values())
            full = [cluster for cluster, count in held.items() if count >= self._limit_per_cluster]
            self._was_full = bool(full)
            if full and reachable and set(reachable) <= set(full):
                return 0
            busiest = max((count for count in held.values() if count < self._limit_per_cluster), default=0)
            request = claim_for(self._name)(
                executor=self._executor,
                target=self._name,
                limit=min(self._limit - len(self._running), self._limit_per_cluster - busiest, _BATCH),
                lease_seconds=LEASE_SECONDS,
                skip_sites=full,
                only_sites=reachable,
            )
            items: list[Work] = []
            with suppress(Unavailable):  # An owner that is down has no work to give.
                items = (await self._link.ask(request, self._owner)).items
            for work in items:
                self._start(work)
            return len(items)

    async def _reachable_clusters(self) -> list[str] | None:
        target = self._target
        return await asyncio.to_thread(target.clusters) if isinstance(target, ReachesSomeClusters) else None

    def _start(self, work: Work) -> None:
        attempt = Attempt(self._link, self._owner, self._target, work, self._dry_run)
        task = asyncio.create_task(attempt.run())
        task.add_done_callback(self._finished)
        self._running[task] = attempt
        self.claims += 1

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        if self._was_full:
            self.wake()

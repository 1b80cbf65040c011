"""Decides which waiting render gets the next worker."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from fleetline.contracts.errors import Unavailable

MAX_REQUEST_WAIT = 20
"""Seconds that a request waits for a worker. By then its client has most likely gone."""


class Lane(NamedTuple):
    """Renders in one lane start in the order in which they arrived."""

    product: str
    is_job: bool
    """A render job, as opposed to a request that a client is waiting for."""


def next_lane(waiting: Iterable[Lane], running: Counter[Lane], workers: int) -> Lane | None:
    """The lane that may start a render and has the fewest running. Of equals, the first that is given."""
    allowed = (lane for lane in waiting if _may_start(lane, running, workers))
    return min(allowed, key=running.__getitem__, default=None)


def _may_start(lane: Lane, running: Counter[Lane], workers: int) -> bool:
    """One worker is kept from each product, and one from all jobs. A product's jobs get half at most."""
    of_product = sum(count for each, count in running.items() if each.product == lane.product)
    of_jobs = sum(count for each, count in running.items() if each.is_job)
    if running.total() >= workers or of_product >= workers - 1:
        return False
    return not lane.is_job or (of_jobs < workers - 1 and running[lane] < workers // 2)


class Scheduler:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._running: Counter[Lane] = Counter()
        self._waiting: dict[Lane, list[asyncio.Event]] = {}

    @property
    def keeps_a_slot_free(self) -> bool:
        """Whether renders wait although a slot is free, because it is kept for other lanes."""
        return bool(self._waiting) and self._running.total() < self._workers

    @asynccontextmanager
    async def slot(self, lane: Lane) -> AsyncIterator[None]:
        """Wait for the right to use one worker, and hold it for the length of the block."""
        granted = asyncio.Event()
        self._waiting.setdefault(lane, []).append(granted)
        self._grant()
        try:
            await _wait(granted, lane)
            yield
        finally:
            if granted.is_set():
                self._running -= Counter([lane])
                self._grant()
            else:
                self._stop_waiting(lane, granted)

    def _grant(self) -> None:
        while lane := next_lane(self._waiting, self._running, self._workers):
            first, *rest = self._waiting.pop(lane)
            if rest:
                self._waiting[lane] = rest  # At the back, so that lanes take turns.
            self._running[lane] += 1
            first.set()

    def _stop_waiting(self, lane: Lane, granted: asyncio.Event) -> None:
        self._waiting[lane].remove(granted)
        if not self._waiting[lane]:
            del self._waiting[lane]


async def _wait(granted: asyncio.Event, lane: Lane) -> None:
    try:
        async with asyncio.timeout(None if lane.is_job else MAX_REQUEST_WAIT):
            await granted.wait()
    except TimeoutError:
        raise Unavailable(f"the render workers that {lane.product} may use are busy: try again") from None

"""Decides how many render jobs a replica holds, by how quick they have been.

Jobs that are held together commit together, and so does all that follows from them in the other services.
That makes each much cheaper. But a job that waits here for a worker is kept from another replica, which may
be idle, and delays the jobs that commands wait for.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

RECENT_SECONDS = 3

_STEP_PER_WORKER = 2
"""More than a product can render at once, so that some of its jobs can commit while others render."""
_MOST_PER_WORKER = 32
_SECONDS_PER_WORKER = 0.25
"""Of workers' time, for one call of each job that a product has here."""


class JobKind(NamedTuple):
    """Jobs that probably take about equally long."""

    product: str
    kind: str


class Pace:
    def __init__(self, workers: int, clock: Callable[[], float] = monotonic) -> None:
        self._step, self._most = workers * _STEP_PER_WORKER, workers * _MOST_PER_WORKER
        self._seconds = workers * _SECONDS_PER_WORKER
        self._clock = clock
        self._ended: deque[tuple[float, JobKind]] = deque(maxlen=self._most)

    def note_end(self, job: JobKind) -> None:
        self._ended.append((self._clock(), job))

    def windows(self, held: Iterable[JobKind], seconds_per_call: Callable[[str], float]) -> dict[str, int]:
        """For each product with jobs here, how many it has earned: no more than have just ended."""
        since = self._clock() - RECENT_SECONDS
        ended = Counter(job for time, job in self._ended if time > since)
        windows: dict[str, int] = {}
        for job in set(held):
            affordable = int(self._seconds / seconds_per_call(job.product))
            windows[job.product] = min(ended[job], windows.get(job.product, affordable))
        return windows

    def room(self, window: int, of_product: int, in_all: int) -> int:
        """How many more of a product's jobs to take: one step at most, since they may be of a slow kind.

        Half of all the room is kept for products' first steps.
        """
        in_first_step = min(self._step - of_product, self._most - in_all)
        in_window = min(window - of_product, self._most // 2 - in_all, self._step)
        return max(in_first_step, in_window, 0)

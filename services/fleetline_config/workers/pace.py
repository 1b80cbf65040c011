"""Decides how many render jobs a replica takes, by how quickly it has been ending them.

Jobs that are held together commit together, and so does all that follows from them in the other services.
That makes each much cheaper. But a job that waits here is kept from another replica, which may be idle.
"""

from collections import Counter, deque
from collections.abc import Callable, Collection
from time import monotonic
from typing import NamedTuple

PACE_SECONDS = 3
"""A replica holds about as many of a product's jobs as it ends in this time."""

_STEP_PER_WORKER = 2
"""More than a product can render at once, so that some of its jobs can commit while others render."""
_MOST_PER_WORKER = 32


class JobKind(NamedTuple):
    """Jobs that take about equally long."""

    product: str
    kind: str


class Pace:
    def __init__(self, workers: int, clock: Callable[[], float] = monotonic) -> None:
        self._step, self._most = workers * _STEP_PER_WORKER, workers * _MOST_PER_WORKER
        self._clock = clock
        self._ended: deque[tuple[float, JobKind]] = deque(maxlen=self._most)

    def note_end(self, job: JobKind) -> None:
        self._ended.append((self._clock(), job))

    def room(self, product: str, held: Collection[JobKind]) -> int:
        """How many more of the product's jobs to take: one step at most, since the next may be slow.

        Half of the room is for first steps alone, so that quick products never crowd out another.
        """
        own = [job for job in held if job.product == product]
        since = self._clock() - PACE_SECONDS
        ended = Counter(job for time, job in self._ended.copy() if time > since)
        slowest = min((ended[job] for job in own), default=0)
        in_first_step = min(self._step - len(own), self._most - len(held))
        at_pace = min(slowest - len(own), self._most // 2 - len(held), self._step)
        return max(in_first_step, at_pace, 0)

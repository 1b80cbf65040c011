"""Acts on other services' events: each once, in its source's order, and after the events that caused it.

The cursor moves in the transaction that holds the handler's change, so replicas may all hear an event and
only one will act on it.
"""

from itertools import takewhile
from time import monotonic

from sqlalchemy import select

from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.errors import Unavailable
from fleetline.runtime import tables
from fleetline.runtime.bus import Bus
from fleetline.runtime.errands import Errand
from fleetline.runtime.feed import Feed
from fleetline.runtime.parking import Parking
from fleetline.runtime.store import Store
from fleetline.runtime.transaction import Transaction

_RUN = 200
_LONGEST_RUN = 0.01
"""Seconds after which a run of events makes way for waiting commands."""
_MOST_UNSAVED = 1_000
"""Passing events that the service ignores is worth a commit only once in so many."""


class Follower:
    def __init__(self, store: Store, parking: Parking, feeds: dict[str, Feed]) -> None:
        self._store = store
        self._parking = parking
        self._saved = {source: feed.position for source, feed in feeds.items()}
        self.feeds = feeds

    @classmethod
    async def resume(cls, bus: Bus, store: Store, parking: Parking) -> "Follower":
        cursors = await store.read(lambda view: view.db.execute(select(tables.head.c.cursors)).scalar_one())
        feeds = {
            source: Feed(bus, source, cursors.get(source, 0), store.settings.poll_interval)
            for source in store.service.sources
        }
        return cls(store, parking, feeds)

    async def catch_up(self, source: str) -> None:
        await self.feeds[source].catch_up()

    async def step(self, source: str) -> None:
        feed = self.feeds[source]
        events = await feed.next_events(_RUN)
        for cause, position in self._causes(events[0]):
            await cause.reach(position)
        run = list(takewhile(self._causes_are_met, events))
        position = run[-1].position
        if any(map(self._parking.concerns, run)) or position - self._saved[source] >= _MOST_UNSAVED:
            position = self._saved[source] = await self._store.write(lambda tx: self._apply(tx, source, run))
        await feed.advance(position)

    def _causes(self, event: CloudEvent) -> list[tuple[Feed, int]]:
        return [(self.feeds[source], at) for source, at in event.causes.items() if source in self.feeds]

    def _causes_are_met(self, event: CloudEvent) -> bool:
        return all(feed.position >= position for feed, position in self._causes(event))

    def _apply(self, tx: Transaction, source: str, run: list[CloudEvent]) -> int:
        """Act on as much of the run as can be done now, and return the cursor."""
        start = cursor = tx.group.cursors.get(source, 0)
        deadline = monotonic() + _LONGEST_RUN
        for event in run:
            if event.position <= cursor:
                continue
            tx.group.cursors[source] = event.position
            try:
                self._parking.deliver(tx, event)
            except (Errand, Unavailable):
                if cursor == start:
                    raise
                break  # Commit what is done, so that it need not wait for this event.
            cursor = event.position
            if monotonic() > deadline:
                break
        tx.group.cursors[source] = cursor
        return cursor

"""Checks that the services' stores belong together.

A log is known by the IDs of its events, which are random. So a store keeps a mark of each log that it depends
on: the position and ID of one event. A log that was emptied, swapped or set back lacks that event, however
long it has grown since. Every `ReadEvents` carries what both sides need in order to check the other.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from fleetline.client.requests import ask
from fleetline.contracts.common import LogMark, LogPage, ReadEvents
from fleetline.contracts.errors import Refusal, Unavailable
from fleetline.runtime.events import log
from fleetline.runtime.store.schema import lacking_event
from fleetline.runtime.store.store import Store
from fleetline.runtime.store.transaction import Transaction
from fleetline.runtime.transport.bus import Bus

START = LogMark(position=0, event_id="")

_TIMEOUT_SECONDS = 2.0


class LogChecks:
    """While a check fails, the store takes no change. It is lifted when the right store is back."""

    def __init__(self, bus: Bus, store: Store) -> None:
        self._bus = bus
        self._store = store
        self._verified: dict[str, LogMark] = {}
        self.fitting: set[str] = set()
        """The services whose latest check has passed."""

    async def read(self, service: str, after: LogMark, limit: int, timeout: float) -> LogPage:
        """The page after a mark, from a service whose store fits this one."""
        query = ReadEvents(after=after.position, limit=limit)
        page = await ask(self._bus.nats, query, to=service, timeout=timeout)
        if not page.holds(after):
            mismatch: str | None = lacking_event(service, after.position, known_to=self._store.name)
        else:
            mismatch = await self._own_mismatch(service, page)
        self._store.note_mismatch(service, mismatch)
        if mismatch:
            self.fitting.discard(service)
            raise Unavailable(mismatch)
        self.fitting.add(service)
        return page

    async def ask_all(self, marks: dict[str, LogMark]) -> dict[str, LogPage]:
        """Check against each of these services that is running. Return the answers of those that fit."""
        pages = {}

        async def check(service: str) -> None:
            with suppress(Refusal):
                pages[service] = await self.read(service, marks[service], 1, _TIMEOUT_SECONDS)

        await asyncio.gather(*map(check, marks))
        return pages

    async def witness(self, services: Iterable[str]) -> None:
        """Mark the first event of logs that nobody follows, since no other store would miss them."""
        marked = await self._store.read(log.marks)
        if not (unmarked := [service for service in services if service not in marked]):
            await asyncio.Event().wait()
        for service in unmarked:
            with suppress(Refusal):
                page = await ask(self._bus.nats, ReadEvents(limit=1), to=service, timeout=_TIMEOUT_SECONDS)
                for first in page.items:
                    await self._store.write(partial(_mark, service, LogMark.of(first)))
        await asyncio.sleep(self._store.settings.poll_interval)

    async def _own_mismatch(self, service: str, page: LogPage) -> str | None:
        mark = page.marks.get(self._store.name)
        if not (mark and mark.event_id) or self._verified.get(service) == mark:
            return None
        if await self._store.read(lambda view: log.id_at(view.db, mark.position)) != mark.event_id:
            return lacking_event(self._store.name, mark.position, known_to=service)
        self._verified[service] = mark
        return None


def _mark(service: str, mark: LogMark, tx: Transaction) -> None:
    tx.batch.marks[service] = mark

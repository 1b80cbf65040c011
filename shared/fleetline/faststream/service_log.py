"""Reading one service's log with `ReadEvents`, from a cursor that a restore may have made void."""

from contextlib import suppress

from nats.aio.client import Client as Nats

from fleetline.client.connection import DISCONNECTED
from fleetline.client.events import newest_event
from fleetline.client.requests import ask
from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.common import LogMark, LogPage, ReadEvents
from fleetline.contracts.errors import Conflict, Refusal
from fleetline.faststream.cursors import Cursor

_PAGE_SIZE = 500
_TIMEOUT_SECONDS = 5.0


class ServiceLog:
    def __init__(self, connection: Nats, service: str) -> None:
        self.service = service
        self._connection = connection

    async def end(self) -> Cursor | None:
        """Where the log ends. If the service is down the stream is asked, and None means neither knows."""
        with suppress(Refusal):
            page = await self._read(after=0, limit=1)
            return Cursor(page.era, page.head, page.head_id)
        with suppress(*DISCONNECTED):
            if newest := await newest_event(self._connection.jetstream(), self.service):
                return Cursor(newest.event.era, newest.event.position, newest.event.id)
        return None

    async def events_after(self, cursor: Cursor) -> list[CloudEvent]:
        """The next page. If a restore has undone the cursor's event, the page begins with `StoreRestored`."""
        page = await self._read(after=cursor.position)
        if page.era > cursor.era:
            kept = await self._last_kept(cursor.era, min(cursor.position, page.head))
            if kept < cursor.position:
                return (await self._read(after=kept)).items
        mark = LogMark(position=cursor.position, event_id=cursor.event_id)
        if page.era < cursor.era or not page.holds(mark):
            raise Conflict(
                f"the log of {self.service} lacks the event {cursor.position:,} that was read from it: the "
                "cursor belongs to another stack, or the store was replaced without `fleetline restore`. "
                "Put the right store back, or delete the cursor and what was built from its events"
            )
        return page.items

    async def _last_kept(self, era: str, highest: int) -> int:
        """The last position, up to `highest`, from `era` or before. Eras rise along a log: bisect."""
        low, high, probe = 0, highest, highest  # Usually nothing was undone, and the first probe shows it.
        while low < high:
            found = (await self._read(after=probe - 1, limit=1)).items
            if found and found[0].era <= era:
                low = probe
            else:
                high = probe - 1
            probe = (low + high + 1) // 2
        return low

    async def _read(self, after: int, limit: int = _PAGE_SIZE) -> LogPage:
        query = ReadEvents(after=after, limit=limit)
        return await ask(self._connection, query, to=self.service, timeout=_TIMEOUT_SECONDS)

"""Copies a service's log to the event stream, in order.

The relay stores no progress of its own. It asks the stream how far it has got, so a crash, another replica,
a lost tail and a wiped stream are all the same case: go on from the last event that is there.
"""

import asyncio
from dataclasses import dataclass, replace
from time import monotonic

from nats.js.api import Header, PubAck
from nats.js.errors import NotFoundError

from fleetline.client.events import newest_event
from fleetline.contracts.cloudevents import CONTENT_TYPE, EVENT_STREAM
from fleetline.runtime import log
from fleetline.runtime.bus import Bus
from fleetline.runtime.store import Store
from fleetline.runtime.streams import ensure_event_stream

_BATCH = 256
_TRUSTED_FOR = 60
"""Seconds. After a longer silence another replica may be further ahead than JetStream deduplicates."""


@dataclass(frozen=True)
class _Mark:
    """The last event known to be in the stream."""

    position: int
    event_id: str | None
    sequence: int
    epoch: int
    """The stream's first sequence. Message IDs include it, since JetStream remembers them past a purge."""
    seen_at: float


class Relay:
    def __init__(self, bus: Bus, store: Store) -> None:
        self._js = bus.js
        self._store = store
        self._mark: _Mark | None = None
        self._turn = asyncio.Lock()
        self.position = 0

    async def step(self) -> None:
        await self.flush()
        await self._store.wait_for_events("relay")

    async def flush(self) -> None:
        """Publish all that the stream lacks."""
        async with self._turn:
            while await self._publish_batch():
                pass

    async def _publish_batch(self) -> bool:
        """Return whether more is waiting."""
        mark, self._mark = self._mark, None
        if not (mark and await self._still_holds(mark)):
            mark = await self._find_mark()
        after = mark.position
        entries, head = await self._store.read(
            lambda view: (log.entries_after(view, after, _BATCH), log.head(view))
        )
        if entries:
            sequence = await self._publish(entries, mark.epoch)
            mark = replace(mark, position=entries[-1].position, event_id=entries[-1].id, sequence=sequence)
        self._mark, self.position = replace(mark, seen_at=monotonic()), mark.position
        return mark.position < head

    async def _publish(self, entries: list[log.Entry], epoch: int) -> int:
        """Send all without waiting, so that they travel together. Return the last one's stream sequence."""
        acks = await asyncio.gather(*(self._send(entry, epoch) for entry in entries), return_exceptions=True)
        # If one fell through while a later one was stored, the mark would hide the hole: fill it now.
        stored = [index for index, ack in enumerate(acks) if isinstance(ack, PubAck)]
        for index, ack in enumerate(acks):
            if isinstance(ack, BaseException):
                if not stored or index > stored[-1]:
                    raise ack
                ack = await self._send(entries[index], epoch)
            sequence = ack.seq
        return sequence

    async def _send(self, entry: log.Entry, epoch: int) -> PubAck:
        headers = {Header.MSG_ID.value: f"{entry.id}.{epoch}", "Content-Type": CONTENT_TYPE}
        return await self._js.publish(entry.subject, entry.body, headers=headers)

    async def _still_holds(self, mark: _Mark) -> bool:
        """Cheaper than searching the stream by subject, which takes time in step with the fleet's size."""
        if mark.event_id is None or monotonic() - mark.seen_at > _TRUSTED_FOR:
            return False
        try:
            message = await self._js.get_msg(EVENT_STREAM, mark.sequence)
        except NotFoundError:
            return False
        return mark.event_id.encode() in (message.data or b"")

    async def _find_mark(self) -> _Mark:
        stream = await ensure_event_stream(self._js, self._store.settings.stream_replicas)
        start = _Mark(0, None, 0, epoch=max(stream.state.first_seq, 1), seen_at=monotonic())
        if not (newest := await newest_event(self._js, self._store.service.name)):
            return start
        sequence, event = newest
        ours = await self._store.read(lambda view: log.entries_after(view, event.position - 1, 1))
        if not ours or ours[0].id != event.id:
            return start  # The stream holds the events of some earlier store.
        return replace(start, position=event.position, event_id=event.id, sequence=sequence)

"""Copies a service's log to the event stream, in order.

The relay stores no progress of its own. It asks the stream how far it has got, so a crash, another replica,
a lost tail and a wiped stream are all the same case: go on from the last event that is there.
"""

import asyncio
from base64 import b64decode
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from math import inf
from time import monotonic

import nats.errors
from nats.js.errors import NotFoundError

from fleetline.client.events import newest_event
from fleetline.contracts.cloudevents import CONTENT_TYPE, EVENT_STREAM, CloudEvent
from fleetline.contracts.errors import Unavailable
from fleetline.runtime.events import log
from fleetline.runtime.store.schema import lacking_event
from fleetline.runtime.store.store import Store
from fleetline.runtime.store.transaction import View
from fleetline.runtime.transport.bus import Bus
from fleetline.runtime.transport.pipelining import MESSAGE_ID, OutboundMessage, Pipeline
from fleetline.runtime.transport.streams import ensure_event_stream

_BATCH = 64
_GET_EVENT = f"$JS.API.STREAM.MSG.GET.{EVENT_STREAM}"
_TIMEOUT_SECONDS = 3.0
_CHECKPOINT_SECONDS = 60
"""After a longer silence, another replica may be further ahead than JetStream's deduplication reaches."""
_OUTAGE_SECONDS = 10
"""A shorter one is no fault, since a cluster needs a few seconds to elect a leader."""


@dataclass(frozen=True)
class _Checkpoint:
    """The last event known to be in the stream."""

    position: int
    event_id: str | None
    sequence: int
    epoch: int
    """The stream's first sequence when filling began.

    Message IDs include it, because JetStream drops a repeated ID even after a purge.
    """
    seen_at: float


@dataclass(frozen=True)
class _Outage:
    since: float
    cause: str


class OutboxRelay:
    def __init__(self, bus: Bus, store: Store) -> None:
        self._bus = bus
        self._js = bus.js
        self._pipeline = Pipeline(bus.nats)
        self._store = store
        self._checkpoint: _Checkpoint | None = None
        self._lock = asyncio.Lock()
        self._is_clustered = True
        self._outage: _Outage | None = None
        self.position = 0

    @property
    def fault(self) -> str | None:
        """Why the stream has been taking no events."""
        if self._outage and monotonic() - self._outage.since > _OUTAGE_SECONDS:
            return f"the event stream takes no events ({self._outage.cause})"
        return None

    async def step(self) -> None:
        await self.flush()
        await self._store.wait_for_events("relay")

    async def flush(self, most_seconds: float = inf) -> None:
        """Publish all that the stream lacks, or as much as there is time for."""
        async with self._lock:
            deadline, has_more = monotonic() + most_seconds, True
            while has_more and monotonic() < deadline:
                try:
                    has_more = await self._publish_batch()
                except nats.errors.Error as error:
                    since = self._outage.since if self._outage else monotonic()
                    self._outage = _Outage(since, str(error))
                    raise
                self._outage = None

    async def _publish_batch(self) -> bool:
        """Return whether more is waiting."""
        checkpoint, self._checkpoint = self._checkpoint, None
        if not (checkpoint and await self._is_in_stream(checkpoint)):
            checkpoint = await self._find_checkpoint()
        after = checkpoint.position
        records, head = await self._store.read(
            lambda view: (log.records_after(view, after, _BATCH), log.head(view))
        )
        if head < after:
            return False  # The store has gone back. The next search for a checkpoint says so.
        if stored := await self._publish(records, checkpoint.epoch):
            last = records[len(stored) - 1]
            checkpoint = replace(checkpoint, position=last.position, event_id=last.id, sequence=stored[-1])
        self._checkpoint, self.position = replace(checkpoint, seen_at=monotonic()), checkpoint.position
        return checkpoint.position < head

    async def _publish(self, records: list[log.LogRecord], epoch: int) -> list[int]:
        """Return the sequences of those that were stored before any failed."""
        messages = [
            OutboundMessage(
                each.subject, each.body, {MESSAGE_ID: f"{each.id}.{epoch}", "Content-Type": CONTENT_TYPE}
            )
            for each in records
        ]
        store = self._pipeline.store_in_turn if self._is_clustered else self._pipeline.store_chained
        return await store(messages, _TIMEOUT_SECONDS)

    async def _is_in_stream(self, checkpoint: _Checkpoint) -> bool:
        """Cheaper than searching the stream by subject, which takes time in step with the fleet's size."""
        if checkpoint.event_id is None or monotonic() - checkpoint.seen_at > _CHECKPOINT_SECONDS:
            return False
        try:
            (found,) = await self._pipeline.send(
                [OutboundMessage(_GET_EVENT, b'{"seq":%d}' % checkpoint.sequence, {})], _TIMEOUT_SECONDS
            )
        except NotFoundError:
            return False
        return checkpoint.event_id.encode() in b64decode(found["message"].get("data", ""))

    async def _find_checkpoint(self) -> _Checkpoint:
        stream = await ensure_event_stream(self._js, self._store.settings)
        self._is_clustered = bool(stream.cluster and stream.cluster.name)
        epoch, age = max(stream.state.first_seq, 1), stream.config.max_age
        newest = await newest_event(self._js, self._store.name)
        await self._check_store(newest and newest.event)
        position, held = await self._store.read(partial(_resume_position, newest and newest.event, age))
        if not (newest and held):
            return _Checkpoint(position, None, 0, epoch, monotonic())
        # Retention moves the first sequence, and replicas must agree on IDs, so the epoch is read back.
        began_with = newest.message_id.rpartition(".")[2]
        epoch = int(began_with) if began_with.isdecimal() else epoch
        return _Checkpoint(position, newest.event.id, newest.sequence, epoch, monotonic())

    async def _check_store(self, newest: CloudEvent | None) -> None:
        """The log has all that the stream has of it, unless a restore has undone that."""
        mismatch = None
        if newest and not await self._store.read(partial(_accounts_for, newest)):
            mismatch = lacking_event(self._store.name, newest.position, known_to="the event stream")
        self._store.note_mismatch(EVENT_STREAM, mismatch)
        if mismatch:
            raise Unavailable(mismatch)


def _accounts_for(event: CloudEvent, view: View) -> bool:
    return log.id_at(view.db, event.position) == event.id or event.era < log.era(view).name


def _resume_position(newest: CloudEvent | None, max_age: float | None, view: View) -> tuple[int, bool]:
    """The position to publish after, and whether that is the stream's newest event."""
    if newest is None:  # Events past the stream's retention are not published again.
        return log.last_before(view, view.now - timedelta(seconds=max_age)) if max_age else 0, False
    if log.id_at(view.db, newest.position) == newest.id:
        return newest.position, True
    return log.era(view).last_kept, False  # The stream goes on past the backup. `StoreRestored` is next.

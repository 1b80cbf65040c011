"""Reading the event stream, in order and once, through restarts and refills."""

import asyncio
from collections import deque
from contextlib import suppress
from datetime import datetime
from typing import Literal, Self

import nats.errors
from nats.aio.client import Client as Nats
from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy
from nats.js.errors import NotFoundError
from pydantic import ValidationError

from fleetline.client.connection import Unreachable
from fleetline.contracts.cloudevents import EVENT_STREAM, CloudEvent, event_subject
from fleetline.contracts.messages import SERVICES

Since = Literal["now", "start"]

_BATCH = 256
_PATIENCE = 2.0


async def newest_event(js: JetStreamContext, service: str) -> tuple[int, CloudEvent] | None:
    """A service's last event in the stream, and its stream sequence."""
    try:
        message = await js.get_last_msg(EVENT_STREAM, event_subject(service))
        return message.seq or 0, CloudEvent.model_validate_json(message.data or b"")
    except (NotFoundError, ValidationError):
        return None


class EventStream:
    """An async iterator of events. With `since="now"`, now is when the `async with` block is entered.

    It pulls through a consumer that keeps no state worth having. On any doubt it makes a new one from the
    time of the last message, and drops the positions that it has seen.
    """

    def __init__(self, bus: Nats, subject: str, *, since: Since, follow: bool) -> None:
        self._bus = bus
        self._js = bus.jetstream()
        self._subject = subject
        self._since = since
        self._follow = follow
        self._seen: dict[str, int] = {}
        self._ready: deque[CloudEvent] = deque()
        self._first_sequence = 1
        self._resume_at: datetime | None = None
        self._consumer: JetStreamContext.PullSubscription | None = None
        self._delivered = 0
        self._drained = False

    async def __aenter__(self) -> Self:
        try:
            if self._since == "now":
                await self._skip_the_past()
            await self._subscribe()
        except nats.errors.Error as error:
            raise Unreachable(f"the event stream cannot be read: {error}") from None
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._unsubscribe()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> CloudEvent:
        while not self._ready:
            if self._drained and not self._follow:
                raise StopAsyncIteration
            had_consumer = self._consumer is not None  # It expires under a reader who takes their time.
            try:
                await self._pull()
            except (nats.errors.Error, TimeoutError) as error:
                if self._bus.is_closed or not (self._follow or had_consumer):
                    raise Unreachable(f"the event stream cannot be read: {error}") from None
                await self._unsubscribe()
                await asyncio.sleep(0.25)
        return self._ready.popleft()

    async def _skip_the_past(self) -> None:
        for service in (*SERVICES, "*"):
            if newest := await newest_event(self._js, service):
                sequence, event = newest
                self._seen[event.service] = event.position
                self._first_sequence = max(self._first_sequence, sequence + 1)

    async def _subscribe(self) -> JetStreamContext.PullSubscription:
        config = ConsumerConfig(ack_policy=AckPolicy.NONE, inactive_threshold=30, mem_storage=True)
        config.num_replicas = 1
        if self._resume_at:
            config.deliver_policy, config.opt_start_time = DeliverPolicy.BY_START_TIME, self._resume_at
        else:
            config.deliver_policy, config.opt_start_seq = (
                DeliverPolicy.BY_START_SEQUENCE,
                self._first_sequence,
            )
        self._consumer = await self._js.pull_subscribe(self._subject, stream=EVENT_STREAM, config=config)
        info = await self._consumer.consumer_info()
        self._first_sequence, self._delivered, self._drained = 1, 0, not info.num_pending
        return self._consumer

    async def _unsubscribe(self) -> None:
        consumer, self._consumer = self._consumer, None
        if consumer:
            with suppress(nats.errors.Error):
                await consumer.unsubscribe()

    async def _pull(self) -> None:
        consumer = self._consumer or await self._subscribe()
        try:
            messages = await consumer.fetch(_BATCH, timeout=_PATIENCE)
        except TimeoutError:
            info = await consumer.consumer_info()
            if info.delivered and info.delivered.consumer_seq != self._delivered:
                await self._unsubscribe()
            self._drained = not info.num_pending and self._consumer is not None
            return
        for message in messages:
            self._delivered += 1
            if message.metadata.sequence.consumer != self._delivered:
                await self._unsubscribe()
                return
            self._resume_at, self._drained = message.metadata.timestamp, not message.metadata.num_pending
            with suppress(ValidationError):
                self._accept(CloudEvent.model_validate_json(message.data))

    def _accept(self, event: CloudEvent) -> None:
        if event.position > self._seen.get(event.service, 0):
            self._seen[event.service] = event.position
            self._ready.append(event)

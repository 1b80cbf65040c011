"""Reading the event stream, in order and once, through restarts and refills."""

import asyncio
from collections import deque
from contextlib import AsyncExitStack, suppress
from typing import Literal, NamedTuple, Self

from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import Header, RawStreamMsg
from nats.js.errors import NotFoundError
from pydantic import ValidationError

from fleetline.client.connection import DISCONNECTED, Unreachable
from fleetline.contracts.cloudevents import EVENT_STREAM, CloudEvent, event_subject
from fleetline.contracts.messages import SERVICES

Since = Literal["now", "start"]

_MAX_BATCH_SIZE = 128
_MIN_POLL_SECONDS, _MAX_POLL_SECONDS = 0.01, 2.0
_NO_SUCH_MESSAGE = 10037


class Stored(NamedTuple):
    sequence: int
    message_id: str
    event: CloudEvent


async def newest_event(js: JetStreamContext, service: str) -> Stored | None:
    """A service's last event in the stream."""
    try:
        message = await js.get_last_msg(EVENT_STREAM, event_subject(service))
        message_id = (message.headers or {}).get(Header.MSG_ID.value, "")
        return Stored(message.seq or 0, message_id, CloudEvent.model_validate_json(message.data or b""))
    except (NotFoundError, ValidationError):
        return None


class EventStream:
    """An async iterator of events. With `since="now"`, now is when the `async with` block is entered.

    It fetches messages by sequence number, without a JetStream consumer. Viewers may not create consumers,
    because a consumer can be told to deliver to any subject. If the last message that it read has gone or
    changed, the stream was refilled: it then reads from the start, and skips the events it has yielded.
    """

    def __init__(self, bus: Nats, subject: str, *, since: Since, follow: bool) -> None:
        self._bus = bus
        self._js = bus.jetstream()
        self._subject = subject
        self._since = since
        self._follow = follow
        self._seen: dict[str, CloudEvent] = {}
        self._ready: deque[CloudEvent] = deque()
        self._last: RawStreamMsg | None = None
        self._batch_size = 1
        self._poll_seconds = _MIN_POLL_SECONDS
        self._wakeup = asyncio.Event()
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> Self:
        try:
            newest = await self._get(subject=event_subject())
            if newest and self._since == "now":
                await self._start_after(newest)
            if self._follow:
                listener = await self._bus.subscribe(self._subject, cb=self._on_live_event)
                self._exits.push_async_callback(listener.unsubscribe)
        except DISCONNECTED as error:
            raise Unreachable(f"the event stream cannot be read: {error}") from None
        return self

    async def __aexit__(self, *exception: object) -> None:
        with suppress(*DISCONNECTED):
            await self._exits.aclose()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> CloudEvent:
        while not self._ready:
            try:
                if await self._read_batch():
                    continue
            except DISCONNECTED as error:
                if self._bus.is_closed or not self._follow:
                    raise Unreachable(f"the event stream cannot be read: {error}") from None
            if not self._follow:
                raise StopAsyncIteration
            await self._wait_for_event()
        return self._ready.popleft()

    async def _start_after(self, newest: RawStreamMsg) -> None:
        self._last = newest
        for service in (*SERVICES, "*"):
            if found := await newest_event(self._js, service):
                self._seen[found.event.service] = found.event

    async def _on_live_event(self, _: Msg) -> None:
        self._poll_seconds = _MIN_POLL_SECONDS  # The stream may store the event a moment later.
        self._wakeup.set()

    async def _wait_for_event(self) -> None:
        pause, self._poll_seconds = self._poll_seconds, min(self._poll_seconds * 2, _MAX_POLL_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wakeup.wait(), pause)
        self._wakeup.clear()

    async def _read_batch(self) -> bool:
        """Read the next messages, and return whether the position changed. Batches grow with the backlog."""
        at = _after(self._last)
        starts = range(at, at + self._batch_size)
        answers = await asyncio.gather(*(self._get(seq, self._subject) for seq in starts))
        if self._last and await self._get(self._last.seq) != self._last:
            self._last = None
            return True
        first_from, count = dict(zip(starts, answers, strict=True)), 0
        while message := first_from.get(at):
            self._last, at, count = message, _after(message), count + 1
            with suppress(ValidationError):
                self._accept(CloudEvent.model_validate_json(message.data or b""))
        self._batch_size = min(max(count * 2, 1), _MAX_BATCH_SIZE)
        return count > 0

    async def _get(self, seq: int | None = None, subject: str | None = None) -> RawStreamMsg | None:
        """The message at `seq`, or the last on `subject`. Given both, the next on `subject` from `seq`."""
        try:
            return await self._js.get_msg(EVENT_STREAM, seq, subject, next=bool(seq and subject))
        except NotFoundError as error:
            if error.err_code != _NO_SUCH_MESSAGE:
                raise
            return None

    def _accept(self, event: CloudEvent) -> None:
        if (last := self._seen.get(event.service)) is None or _is_news(event, last):
            self._seen[event.service] = event
            self._ready.append(event)


def _is_news(event: CloudEvent, last: CloudEvent) -> bool:
    """A first event that is younger than the last one seen begins the log of a new stack."""
    begins_new_log = event.position == 1 and event.time > last.time
    return begins_new_log or (event.era, event.position) > (last.era, last.position)


def _after(message: RawStreamMsg | None) -> int:
    return (message.seq or 0) + 1 if message else 1

"""Publishing many messages to JetStream, so that none overtakes one that is lost on the way.

nats-py's `publish_async` is for this, but its future never ends if JetStream refuses the message.
"""

import asyncio
from collections.abc import Iterable
from itertools import count, pairwise
from time import monotonic
from typing import Any, NamedTuple

import nats.errors
from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.js.api import Header
from nats.js.errors import APIError, NoStreamResponseError
from pydantic_core import from_json

MESSAGE_ID = Header.MSG_ID.value

_FOLLOWS_ID = Header.EXPECTED_LAST_MSG_ID.value
_ID_IS_IN_PROCESS = 10158
_QUORUM_SECONDS = 0.01


class OutboundMessage(NamedTuple):
    subject: str
    body: bytes
    headers: dict[str, str]


class Pipeline:
    def __init__(self, bus: Nats) -> None:
        self._bus = bus
        self._inbox: str | None = None
        self._numbers = count()
        self._awaited: dict[str, asyncio.Future[Msg]] = {}

    async def store_chained(self, messages: list[OutboundMessage], timeout: float) -> list[int]:
        """Send all at once, and return the sequences of those that were stored before any failed.

        Each names the one before it, and JetStream stores it only right after that one. Another sender's
        message breaks the chain too, which costs a retry.

        Never use this on a cluster. Its servers check the chain only once they have replicated a message,
        and a current one takes a broken chain for a write error, and stops the stream for good.
        """
        chained = [
            message._replace(headers=message.headers | {_FOLLOWS_ID: before.headers[MESSAGE_ID]})
            for before, message in pairwise(messages)
        ]
        return [ack["seq"] for ack in await self.send(messages[:1] + chained, timeout)]

    async def store_in_turn(self, messages: list[OutboundMessage], timeout: float) -> list[int]:
        """Like `store_chained`, but each is sent only when the one before it is stored."""
        sequences = []
        try:
            for message in messages:
                sequences.append(await self._store(message, timeout))
        except nats.errors.Error:
            if not sequences:
                raise
        return sequences

    async def _store(self, message: OutboundMessage, timeout: float) -> int:
        """Another replica's copy may still await its quorum, and may never get it."""
        deadline = monotonic() + timeout
        while monotonic() < deadline:
            try:
                (ack,) = await self.send([message], timeout)
                if sequence := int(ack.get("seq", 0)):  # 2.10 calls it a duplicate, of no sequence.
                    return sequence
            except APIError as error:
                if error.err_code != _ID_IS_IN_PROCESS:
                    raise
            await asyncio.sleep(_QUORUM_SECONDS)
        raise nats.errors.TimeoutError

    async def send(self, messages: Iterable[OutboundMessage], timeout: float) -> list[dict[str, Any]]:
        """Return JetStream's answers, up to the first that fails. If the very first does, raise."""
        acks = []
        try:
            async with asyncio.timeout(timeout) as deadline:
                for message in messages:
                    await self._publish(message)
                    if deadline.expired():  # nats-py swallows a cancellation while its buffer is full.
                        raise TimeoutError
                for answer in self._awaited.values():
                    acks.append(read_answer(await answer))
        except TimeoutError:
            if not acks:
                raise nats.errors.TimeoutError from None
        except nats.errors.Error:
            if not acks:
                raise
        finally:
            self._awaited.clear()
        return acks

    async def _publish(self, message: OutboundMessage) -> None:
        if not self._bus.is_connected:
            # nats-py would buffer it, and send it after a reconnect to a stream that may have changed.
            raise nats.errors.ConnectionReconnectingError
        if self._inbox is None:
            inbox = self._bus.new_inbox()
            await self._bus.subscribe(f"{inbox}.*", cb=self._on_ack)
            self._inbox = inbox
        reply = f"{self._inbox}.{next(self._numbers)}"
        self._awaited[reply] = asyncio.get_running_loop().create_future()
        await self._bus.publish(message.subject, message.body, reply=reply, headers=message.headers or None)

    async def _on_ack(self, message: Msg) -> None:
        if (answer := self._awaited.get(message.subject)) and not answer.done():
            answer.set_result(message)


def read_answer(answer: Msg) -> dict[str, Any]:
    """Raise what JetStream refused with. The server's own answer, that no stream listens, is empty."""
    if not answer.data:
        raise NoStreamResponseError
    fields: dict[str, Any] = from_json(answer.data)
    if "error" in fields:
        APIError.from_error(fields["error"])  # Raises the kind that fits.
    return fields

"""Publishing to JetStream without waiting for each answer in turn.

nats-py's `publish_async` is for this, but its future never ends if JetStream refuses the message.
"""

import asyncio
from itertools import count
from typing import Any

from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.js.errors import APIError, NoStreamResponseError
from pydantic_core import from_json


class Receipts:
    def __init__(self, bus: Nats) -> None:
        self._bus = bus
        self._inbox: str | None = None
        self._numbers = count()
        self._awaited: dict[str, asyncio.Future[Msg]] = {}

    async def publish(
        self, subject: str, body: bytes, headers: dict[str, str] | None = None
    ) -> asyncio.Future[Msg]:
        """Return the answer to come, for `read_receipt`."""
        if self._inbox is None:
            inbox = self._bus.new_inbox()
            await self._bus.subscribe(f"{inbox}.*", cb=self._hear)
            self._inbox = inbox
        reply = f"{self._inbox}.{next(self._numbers)}"
        answer = self._awaited[reply] = asyncio.get_running_loop().create_future()
        await self._bus.publish(subject, body, reply=reply, headers=headers)
        return answer

    def forget(self) -> None:
        """Wait for none of the answers that are still to come."""
        self._awaited.clear()

    async def _hear(self, message: Msg) -> None:
        if (answer := self._awaited.pop(message.subject, None)) and not answer.done():
            answer.set_result(message)


def read_receipt(answer: Msg) -> dict[str, Any]:
    """Raise if JetStream refused. The server's own answer, that no stream listens, is empty."""
    if not answer.data:
        raise NoStreamResponseError
    fields: dict[str, Any] = from_json(answer.data)
    if "error" in fields:
        APIError.from_error(fields["error"])
    return fields

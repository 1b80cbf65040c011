"""A service's connection to NATS: it waits for the server, reconnects for ever, and stops cleanly."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import nats.errors
from faststream import AckPolicy, StreamMessage
from faststream.nats import NatsBroker
from faststream.nats.security import NatsCredentials, NatsSecurity, NatsToken, NatsUserPassword
from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from fleetline.client.connection import Address
from fleetline.runtime.settings import CannotStart

log = logging.getLogger(__name__)

_GRACE = 3.0
_HEADER = re.compile(r"^([!-9;-~]+):[ \t]*([^\r\n]*)", re.MULTILINE)


class Bus:
    def __init__(self, broker: NatsBroker, connection: Nats, closed: asyncio.Event) -> None:
        self._broker = broker
        self.nats = connection
        self.js = connection.jetstream(timeout=3)
        self.closed = closed
        """Set when the server has ended the connection for good, as it does for a revoked credential."""

    @asynccontextmanager
    async def listening(
        self, subject: str, receive: Callable[[Msg], Awaitable[None]], *, queue: str = ""
    ) -> AsyncIterator[None]:
        """Pass each message to `receive`, undecoded and in order, for the length of the block."""
        subscriber: Any = self._broker.subscriber(
            subject, queue=queue, no_reply=True, decoder=_undecoded, ack_policy=AckPolicy.MANUAL
        )

        @subscriber  # type: ignore[untyped-decorator]
        async def deliver(message: Msg) -> None:
            await receive(message)

        await subscriber.start()
        async with self._subscribed(subscriber.subscription):
            yield

    @asynccontextmanager
    async def hearing(self, subject: str, hear: Callable[[Msg], Awaitable[None]]) -> AsyncIterator[None]:
        """`listening`, for events. Most are passed over, which is not worth FastStream's pipeline."""
        async with self._subscribed(await self.nats.subscribe(subject, cb=hear)):
            yield

    @asynccontextmanager
    async def _subscribed(self, subscription: Subscription) -> AsyncIterator[None]:
        await self.nats.flush()  # Only now does the server know of it.
        try:
            yield
        finally:
            # Stopping would drop the messages that have arrived and not been read. Draining reads them.
            if self.nats.is_connected:
                with suppress(nats.errors.Error, TimeoutError):
                    await asyncio.wait_for(subscription.drain(), _GRACE)  # type: ignore[no-untyped-call]


async def _undecoded(message: StreamMessage[Msg]) -> Msg:
    """FastStream would decode by content type, and give no answer where that failed."""
    return message.raw_message


@asynccontextmanager
async def connect(name: str, address: Address) -> AsyncIterator[Bus]:
    closed, last_fault = asyncio.Event(), ""

    async def on_error(error: Exception) -> None:
        nonlocal last_fault
        if repr(error) != last_fault:
            last_fault = repr(error)
            log.warning("%s: NATS at %s: %s", name, address, str(error) or type(error).__name__)

    async def on_closed() -> None:
        closed.set()

    try:
        broker = NatsBroker(
            address.servers,
            name=f"fleetline-{name}",
            security=_security(address),
            inbox_prefix=address.inbox_prefix,
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.25,  # type: ignore[arg-type]
            ping_interval=5,
            error_cb=on_error,
            closed_cb=on_closed,
            apply_types=False,
            logger=None,
        )
        connection = await broker.connect()
    except (nats.errors.Error, OSError) as error:
        raise CannotStart(f"{name} cannot use NATS at {address}: {error}") from None
    connection._parse_header_lines = _read_headers  # type: ignore[method-assign]
    try:
        yield Bus(broker, connection, closed)
    finally:
        # The broker's own `stop` raises during an outage.
        with suppress(nats.errors.Error, OSError):
            if connection.is_connected:
                await connection.flush(int(_GRACE))
        with suppress(nats.errors.Error, OSError):
            await connection.close()


def _read_headers(raw: bytes) -> dict[str, str]:
    """nats-py's own goes through each name letter by letter, which is a tenth of the cost of a rollout."""
    return dict(_HEADER.findall(raw.decode(errors="replace")))


def _security(address: Address) -> NatsSecurity:
    tls = address.tls()
    if address.creds_file:
        return NatsCredentials.from_file(address.creds_file, ssl_context=tls)
    if address.user and address.password:
        return NatsUserPassword(address.user, address.password, ssl_context=tls)
    if address.token:
        return NatsToken(address.token, ssl_context=tls)
    return NatsSecurity(ssl_context=tls)

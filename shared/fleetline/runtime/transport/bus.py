"""A service's FastStream broker: it waits for NATS, reconnects for ever, and drains before it stops."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import nats.errors
from faststream import AckPolicy, ExceptionMiddleware
from faststream.nats import NatsBroker, NatsRouter
from faststream.nats.message import NatsMessage
from nats.aio.client import Client as Nats
from nats.aio.subscription import Subscription

from fleetline.client.connection import DISCONNECTED, Address
from fleetline.client.permissions import PermissionWatch
from fleetline.contracts.cloudevents import CloudEvent
from fleetline.faststream.connection import keep_reconnecting, security_of
from fleetline.runtime.settings import CannotStart

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 3


class Bus:
    def __init__(
        self, broker: NatsBroker, connection: Nats, closed: asyncio.Event, permissions: PermissionWatch
    ) -> None:
        self._broker = broker
        self.permissions = permissions
        self.nats = connection
        """The broker's connection, for outgoing requests, the outbox relay and the command queue."""
        self.js = connection.jetstream(timeout=3)
        self.closed = closed
        """Set when the server has ended the connection for good, as it does for a revoked credential."""

    @asynccontextmanager
    async def serving(self, router: NatsRouter) -> AsyncIterator[None]:
        """Run a router's subscribers for the length of the block, and then drain them.

        FastStream's own `stop` drops the messages that have arrived and are still unread.
        """
        self._broker.include_router(router)
        async with AsyncExitStack() as stack:
            stack.callback(self._broker.routers.remove, router)
            for subscriber in router.subscribers:
                await subscriber.start()
                stack.push_async_callback(self._stop, subscriber.subscription)  # type: ignore[attr-defined]
            # Only then does the server know of the subscriptions. It takes two flushes, because nats-py
            # writes a flush's PING ahead of whatever is still in its buffer.
            await self.nats.flush()
            await self.nats.flush()
            yield

    @asynccontextmanager
    async def listening(
        self, subjects: Iterable[str], receive: Callable[[CloudEvent], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Pass each live event on these subjects to `receive`, in order, for the length of the block."""
        router = NatsRouter(decoder=_decode_event, middlewares=[_LOG_ERRORS])
        for subject in subjects:
            router.subscriber(subject, no_reply=True)(receive)
        async with self.serving(router):
            yield

    async def _stop(self, subscription: Subscription) -> None:
        """Shielded, since Starlette cancels every wait of a stream whose client has gone."""
        await asyncio.shield(self._drain(subscription))

    async def _drain(self, subscription: Subscription) -> None:
        with suppress(*DISCONNECTED):
            if self.nats.is_connected:
                await asyncio.wait_for(subscription.drain(), _DRAIN_SECONDS)  # type: ignore[no-untyped-call]
            else:
                await subscription.unsubscribe()


async def _decode_event(message: NatsMessage) -> Any:
    return CloudEvent.model_validate_json(message.body)


async def _log_error(error: Exception) -> None:
    log.warning("a live event was dropped: %s", error)


_LOG_ERRORS = ExceptionMiddleware(handlers={Exception: _log_error})


@asynccontextmanager
async def connect(name: str, address: Address) -> AsyncIterator[Bus]:
    closed, last_error = asyncio.Event(), ""
    permissions = PermissionWatch(address.user)

    async def on_error(error: Exception) -> None:
        nonlocal last_error
        if repr(error) != last_error:
            last_error = repr(error)
            log.warning("%s: NATS at %s: %s", name, address, str(error) or type(error).__name__)
        permissions.notice(error)
        keep_reconnecting(error)

    async def on_closed() -> None:
        closed.set()

    try:
        broker = NatsBroker(
            address.servers,
            security=security_of(address),
            inbox_prefix=address.inbox_prefix,
            name=f"fleetline-{name}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=0.25,  # type: ignore[arg-type]
            ping_interval=5,
            error_cb=on_error,
            closed_cb=on_closed,
            logger=None,
            ack_policy=AckPolicy.MANUAL,  # A plain subscription has nothing to acknowledge.
            apply_types=False,  # The routers' decoders have checked each message against its contract.
            serializer=None,
        )
        connection = await broker.connect()
    except (nats.errors.Error, OSError) as error:
        raise CannotStart(f"{name} cannot use NATS at {address}: {error}") from None
    try:
        yield Bus(broker, connection, closed, permissions)
    finally:
        with suppress(*DISCONNECTED):
            if connection.is_connected:
                await connection.flush(_DRAIN_SECONDS)
        with suppress(*DISCONNECTED):
            await connection.close()

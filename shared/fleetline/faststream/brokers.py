"""A `NatsBroker` that connects as the client does, and runs the `EventRouter`s that it includes."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import nats.errors
from faststream.nats import NatsBroker
from nats.aio.client import Client as Nats

from fleetline.client.connection import DISCONNECTED, Address, Unreachable
from fleetline.faststream.connection import keep_reconnecting, security_of
from fleetline.faststream.follower import Follower
from fleetline.faststream.router import EventRouter


def broker(url: str | Address | None = None, **options: Any) -> "FleetBroker":
    """A broker that is not yet started. With no `url` it finds the stack as the command line does.

    Other options are `NatsBroker`'s. If there is no stack, the error comes when the broker connects, so a
    module that calls this can still be imported and tested.
    """
    try:
        address = url if isinstance(url, Address) else Address.find(url)
    except Unreachable:
        address = None
    return FleetBroker(address, **options)


class FleetBroker(NatsBroker):
    """Fails at once if NATS is not there. Once connected, it reconnects for ever."""

    def __init__(self, address: Address | None, **options: Any) -> None:
        defaults: dict[str, Any] = {"max_reconnect_attempts": 1, "reconnect_time_wait": 0.2}
        if address:
            defaults |= {"security": security_of(address), "inbox_prefix": address.inbox_prefix}
        self._error_cb = options.pop("error_cb", None)
        super().__init__(address.servers if address else [], error_cb=self._on_error, **defaults | options)
        self._fleet_address = address
        self._reconnect_attempts = options.get("max_reconnect_attempts", -1)
        self._nats: Nats | None = None
        self._followers: list[Follower] = []

    async def _on_error(self, error: Exception) -> None:
        if self._error_cb:
            await self._error_cb(error)
        if self._nats:  # The first connection is meant to fail at once.
            keep_reconnecting(error)

    async def connect(self) -> Nats:
        try:
            self._nats = await super().connect()
        except (nats.errors.Error, OSError) as error:
            if self._fleet_address is None:
                raise Unreachable(
                    "no stack was running when broker() was called: start one with `fleetline up`, "
                    "or set FLEETLINE_NATS_URL"
                ) from None
            raise Unreachable(f"cannot reach NATS at {self._fleet_address}: {error}") from None
        if self._nats:  # FastStream's test broker makes no connection.
            self._nats.options["max_reconnect_attempts"] = self._reconnect_attempts
        return self._nats

    async def start(self) -> None:
        """When this returns, "now" is fixed: every later event will reach its handlers."""
        if self._followers:
            return
        connection = await self.connect()
        followers = [Follower(router, connection) for router in _event_routers(self.routers)]
        await asyncio.gather(*(follower.prepare() for follower in followers))
        await super().start()
        await connection.flush()
        self._followers = followers
        for follower in followers:
            follower.start()

    async def stop(self, *exception: Any, **named: Any) -> None:
        followers, self._followers = self._followers, []
        await asyncio.gather(*(follower.stop(self.config.graceful_timeout) for follower in followers))
        try:
            await super().stop(*exception, **named)
        except DISCONNECTED:  # FastStream drains the connection, which cannot be done in an outage.
            if self._nats:
                with suppress(*DISCONNECTED):
                    await self._nats.close()


def _event_routers(routers: Iterable[Any]) -> Iterator[EventRouter]:
    for router in routers:
        if isinstance(router, EventRouter):
            yield router
        yield from _event_routers(router.routers)

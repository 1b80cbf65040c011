"""What `AsyncClient` does over NATS."""

import asyncio
import logging
import shlex
from contextlib import suppress
from typing import Any

import nats.errors
from nats.aio.client import Client as Nats

from fleetline.client.connection import DISCONNECTED, Address, Unreachable, postgresql_mark
from fleetline.client.events import EventStream, Since
from fleetline.client.permissions import PermissionWatch
from fleetline.client.requests import ask, encode
from fleetline.contracts.cloudevents import event_subject
from fleetline.contracts.messages import SERVICES, Command, R, Request

log = logging.getLogger(__name__)


class BusTransport:
    def __init__(self, bus: Nats, address: Address, timeout: float) -> None:
        self._bus = bus
        self._address = address
        self._timeout = timeout
        self._first_error: Exception | None = None
        self._permissions = PermissionWatch(address.user)

    @property
    def is_closed(self) -> bool:
        return self._bus.is_closed

    async def connect(self) -> None:
        self._first_error = None
        try:
            await self._bus.connect(
                **self._address.options(),
                error_cb=self._on_nats_error,
                ping_interval=5,  # By default, a dead connection would go unnoticed for six minutes.
                max_reconnect_attempts=1,
                reconnect_time_wait=0.2,  # type: ignore[arg-type]
            )
        except (nats.errors.Error, OSError) as error:
            cause = str(self._first_error or error) or "timed out"
            if folder := self._address.found_in:
                start = f"fleetline up --data-dir {shlex.quote(str(folder))}"
                if any(postgresql_mark(folder, name).exists() for name in SERVICES):
                    start += " --database-url URL"
                cause += f". If the stack has stopped, start it with `{start}`"
            raise Unreachable(f"cannot reach NATS at {self._address}: {cause}") from None
        self._bus.options["max_reconnect_attempts"] = -1

    async def close(self) -> None:
        with suppress(*DISCONNECTED):  # During an outage, buffered messages fail to flush, or time out.
            async with asyncio.timeout(self._timeout):
                await self._bus.close()

    async def ask(self, request: Request[R], service: str) -> R:
        async with self._permissions.publishing_to(request.subject_to(service)):
            return await ask(self._bus, request, to=service, timeout=self._timeout)

    async def enqueue(self, command: Command[Any], service: str) -> None:
        subject = command.queue_subject(service)
        try:
            async with self._permissions.publishing_to(subject):
                await self._bus.jetstream().publish(subject, encode(command), timeout=self._timeout)
        except DISCONNECTED as error:
            raise Unreachable(f"the command queue did not take it: {error}") from None

    def events(self, filters: dict[str, str], *, since: Since, follow: bool) -> EventStream:
        return EventStream(self._bus, event_subject(**filters), since=since, follow=follow)

    async def _on_nats_error(self, error: Exception) -> None:
        self._first_error = self._first_error or error
        self._permissions.notice(error)
        log.debug("NATS: %s", error)

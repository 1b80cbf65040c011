"""Runs a service: the one place where the runtime's parts are wired together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any, Protocol

import nats.errors
from sqlalchemy.exc import SQLAlchemyError

from fleetline.client.connection import DISCONNECTED
from fleetline.contracts.cloudevents import event_subject
from fleetline.contracts.common import CatchUp, CaughtUp, GetStatus, LogMark, ServiceStatus
from fleetline.contracts.errors import Unavailable
from fleetline.contracts.messages import SERVICES, Record, Request, WorkRequest
from fleetline.runtime.audit import queries as audit_queries
from fleetline.runtime.audit.refusals import RefusalLog
from fleetline.runtime.backup import pause
from fleetline.runtime.clock import Clock, system_clock
from fleetline.runtime.events import log, parked_watch
from fleetline.runtime.events.dead_letters import DeadLetters
from fleetline.runtime.events.feed import Feed
from fleetline.runtime.events.follower import Follower
from fleetline.runtime.events.identity import START, LogChecks
from fleetline.runtime.events.outbox_relay import OutboxRelay
from fleetline.runtime.loops import Step, looping, until_it_works
from fleetline.runtime.scheduling import key_rotation, parked, retention
from fleetline.runtime.scheduling.clock_watch import ClockWatch
from fleetline.runtime.scheduling.timers import Timers
from fleetline.runtime.service import Handlers, Service
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.store.store import Store, open_store
from fleetline.runtime.store.transaction import Cause
from fleetline.runtime.transport.admission import Admission
from fleetline.runtime.transport.bus import Bus, connect
from fleetline.runtime.transport.dispatch import Dispatcher
from fleetline.runtime.transport.middlewares import Answer, Endpoint
from fleetline.runtime.transport.queue import Queue
from fleetline.runtime.transport.router import answering
from fleetline.runtime.transport.streams import ensure_transfer_bucket, warn_of_old_cluster

_FIRST_RELAY_SECONDS = 5.0
"""Refilling a wiped stream can take much longer, and requests need not wait for it."""
_LAST_RELAY_SECONDS = 2.0


class Running(Protocol):
    """A started service, with or without a store, as its process sees it."""

    bus: Bus

    async def catch_up(self) -> object:
        """Return once all that is waiting for it has been done."""


class Host:
    def __init__(self, service: Service, bus: Bus, store: Store, marks: dict[str, LogMark]) -> None:
        self.service = service
        self.bus = bus
        self.store = store
        store.jobs = service.jobs(service, store) if service.jobs else None
        dead_letters = DeadLetters(service)
        self._logs = LogChecks(bus, store)
        self._follower = Follower(self._logs, store, dead_letters, marks)
        self._relay = OutboxRelay(bus, store)
        handlers = Handlers.joined(
            [
                service.handlers,
                log.handlers,
                audit_queries.handlers,
                dead_letters.handlers,
                pause.handlers(service),
                key_rotation.handlers(service),
            ]
        )
        self._timers = Timers(service, store, handlers)
        self._clock_watch = ClockWatch(store, service.replan)
        handlers = Handlers.joined([handlers, parked.handlers(service.name, dead_letters, self._timers)])
        dispatcher = Dispatcher(
            store, handlers, self._follower.catch_up, serial_per_instance=service.serial_per_instance
        )
        self._queue = Queue(service, bus, store, dispatcher)
        answers = {kind: self._authorized(kind, answer) for kind, answer in dispatcher.answers.items()}
        answers |= {kind: _probe(partial(join, bus.nats)) for kind, join in service.joined_queries.items()}
        answers[CatchUp] = _probe(lambda query: self.catch_up(query.instance))
        answers[GetStatus] = _probe(lambda _: self.status())
        self._endpoint = Endpoint(
            service,
            bus.nats,
            answers,
            Admission(service.name, [contract for contract in handlers.queries if contract.bulky]),
            dispatcher.announce_rejection,
            RefusalLog(store).record,
        )
        on_parked = service.on_parked
        self._parked_watch = parked_watch.ParkedWatch(self.bus, self.store, on_parked) if on_parked else None
        self._transfers = any(contract.bulky for contract in dispatcher.answers)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Requests are the last to start and the first to stop, since they depend on all the rest."""
        name = self.store.name
        warn_of_old_cluster(self.bus.nats, self.store.settings)
        await until_it_works(f"{name}: declaring the queue", self._queue.declare)
        await until_it_works(f"{name}: relay", self._check_and_relay)
        if self._transfers:
            await until_it_works(f"{name}: declaring the bucket", self._declare_bucket)
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._relay_the_rest)
            for source, feed in self._follower.feeds.items():
                await stack.enter_async_context(self.bus.listening([event_subject(source)], feed.receive))
            await stack.enter_async_context(looping({f"{name}: {job}": step for job, step in self._steps()}))
            await stack.enter_async_context(answering(self.bus, self._endpoint))
            if watch := self._parked_watch:
                await stack.enter_async_context(self.bus.listening(parked_watch.SUBJECTS, watch.receive))
                await stack.enter_async_context(looping({f"{name}: watching what is parked": watch.step}))
            yield

    async def catch_up(self, instance: str | None = None) -> CaughtUp:
        for feed in self._follower.feeds.values():
            await feed.catch_up()
        await self._timers.fire_due()
        if self.store.jobs:
            await self.store.jobs.catch_up(instance)
        try:
            await self._relay.flush()
        except nats.errors.Error as error:
            raise Unavailable(f"the event stream is unavailable: {error}") from None
        return CaughtUp(head=self._relay.position)

    async def status(self) -> ServiceStatus:
        feeds = self._follower.feeds
        lags, write_fault = await asyncio.gather(
            asyncio.gather(*map(_lag, feeds.values())), self.store.write_fault()
        )
        try:
            head, (failed, held), paused = await self.store.read(
                lambda view: (log.head(view), parked.count_parked(view), pause.is_paused(view))
            )
        except SQLAlchemyError:
            if write_fault:  # Its tables are gone, and the writer has put that in words.
                raise Unavailable(write_fault) from None
            raise
        return ServiceStatus(
            head=head,
            relay_lag=max(head - self._relay.position, 0),
            consumer_lag=dict(zip(feeds, lags, strict=True)),
            parked=failed,
            held=held,
            paused=paused,
            unclaimed=[] if paused else await self.store.read(self.service.unclaimed_work),
            jobs=await self.store.jobs.backlog() if self.store.jobs else 0,
            unwatched=sorted(self._parked_watch.unanswered) if self._parked_watch else [],
            write_fault=self.store.mismatch or write_fault,
            publish_fault=self._relay.fault,
            wrong_store=bool(self.store.mismatch),
            clock_jump=self._clock_watch.error(),
        )

    def _authorized(self, kind: type[Request[Any]], answer: Answer) -> Answer:
        authorize = self.service.authorize
        if authorize is None or not issubclass(kind, WorkRequest):
            return answer

        async def authorize_first(request: Request[Any], cause: Cause) -> str:
            await authorize(self.bus.nats, request)
            return await answer(request, cause)

        return authorize_first

    async def _check_and_relay(self) -> None:
        """Refuse to start on a store that the running services, or the stream, know to be the wrong one.

        The services' answers also say what time it is, so the clock is checked here too.
        """
        others = dict.fromkeys({*SERVICES} - {self.store.name}, START)
        marks = others | {name: feed.mark for name, feed in self._follower.feeds.items()}
        pages = await self._logs.ask_all(marks)
        try:
            if not self.store.mismatch:
                times = {name: page.time for name, page in pages.items() if page.time}
                await self._clock_watch.check_at_start(times)
                await self._relay.flush(_FIRST_RELAY_SECONDS)
        finally:
            if self.store.mismatch:
                raise CannotStart(self.store.mismatch)

    def _steps(self) -> list[tuple[str, Step]]:
        return [
            ("relay", self._relay.step),
            ("timers", self._timers.step),
            ("clock", self._clock_watch.step),
            ("queue", self._queue.step),
            ("retention", partial(retention.step, self.store)),
            *([("jobs", self.store.jobs.step)] if self.store.jobs else []),
            ("witnessing", partial(self._logs.witness, self.service.witnesses)),
            *([("bucket", self._keep_bucket)] if self._transfers else []),
            *(
                (f"following {source}", partial(self._follower.step, source))
                for source in self._follower.feeds
            ),
            *((job, partial(step, self.store)) for job, step in self.service.handlers.loops.items()),
        ]

    async def _declare_bucket(self) -> None:
        await ensure_transfer_bucket(self.bus.js, self.store.settings.stream_replicas)

    async def _keep_bucket(self) -> None:
        """Recreate the transfer bucket if NATS has lost it: clients lack the right to."""
        await asyncio.sleep(self.store.settings.poll_interval)
        await self._declare_bucket()

    async def _relay_the_rest(self) -> None:
        """Spare subscribers a wait. Whatever this misses is relayed at the next start."""
        if self.bus.nats.is_connected:
            with suppress(*DISCONNECTED, Unavailable, SQLAlchemyError):
                await asyncio.wait_for(self._relay.flush(), _LAST_RELAY_SECONDS)


def _probe(look: Callable[[Any], Awaitable[Record]]) -> Answer:
    """Answers a query about the running service, which its store alone could not."""

    async def answer(query: object, _: object) -> str:
        return (await look(query)).model_dump_json()

    return answer


async def _lag(feed: Feed) -> int | None:
    try:
        return await feed.lag()
    except Unavailable:
        return None


@asynccontextmanager
async def serve(service: Service, settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Host]:
    """Run a service for the length of the block. It answers by the time that the block is entered."""
    async with open_store(service, settings, clock) as store, connect(service.name, settings.address) as bus:
        host = Host(service, bus, store, await store.read(log.marks))
        async with host.running():
            yield host

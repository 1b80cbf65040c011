"""Services running in the test's own process, over a real NATS server, on a clock that the test moves."""

from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path

from sqlalchemy import MetaData

from fleetline import AsyncClient
from fleetline.contracts.common import ListParked, ReadEvents
from fleetline.contracts.messages import SERVICES
from fleetline.runtime.host import Host, serve
from fleetline.runtime.scheduling.parked import count_parked
from fleetline.runtime.service import Handlers, Service
from fleetline_server import services
from tests.support.machine import eventually
from tests.support.stores import provide_store

NO_MIGRATIONS = Path(__file__).with_name("no-migrations")


class VirtualClock:
    """Stands still until it is set. It starts on a Thursday."""

    def __init__(self):
        self.now = datetime(2026, 1, 15, tzinfo=UTC)

    def __call__(self):
        return self.now


def _declared(name):
    return import_module(f"fleetline_{name}.service").service


class Fleet:
    def __init__(self, settings):
        self.settings = settings
        self.clock = VirtualClock()
        self.client = AsyncClient(settings.nats_url, actor="tester", timeout=30, retry_for=0)
        self.running = {}
        self._exits = {}

    async def __aenter__(self):
        await self.client.connect()
        return self

    async def __aexit__(self, *exception):
        await self.stop(*reversed(self.running))
        await self.client.close()

    async def start(self, *names):
        """Start the named services, or all but the dashboard."""
        for name in names or (name for name in services.NAMES if name != "dashboard"):
            if name in SERVICES:
                provide_store(_declared(name), self.settings)
            await self.enter(name, services.start(name, self.settings, self.clock))

    async def start_only(self, *names):
        """Start the named services. Those that they follow are played by the test, through `emit`."""
        sources = {source for name in names if name in SERVICES for source in _declared(name).sources}
        for name in SERVICES:
            if name in sources and name not in names:
                await self.play(name)
        await self.start(*names)

    async def play(self, name, handlers=None):
        """Stand in for a service. Its store is not what is tested, so that is SQLite with either database."""
        service = Service(name, MetaData(), NO_MIGRATIONS, handlers or Handlers())
        settings = self.settings.model_copy(update={"database_url": None})
        provide_store(service, settings)
        await self.enter(name, serve(service, settings, self.clock))

    async def serve(self, service, *, alias=None):
        return await self.enter(alias or service.name, serve(service, self.settings, self.clock))

    async def stop(self, *names):
        for name in names:
            del self.running[name]
            await self._exits.pop(name).aclose()

    async def restart(self, *names):
        await self.stop(*names)
        await self.start(*names)

    async def reconnected(self):
        """Wait until the client and every service are back, after the test's one restart of NATS."""
        connections = [self.client.bus, *(running.bus.nats for running in self.running.values())]
        await eventually(lambda: all(each.stats["reconnects"] and each.is_connected for each in connections))
        for connection in connections:
            await connection.flush()

    async def send(self, request, **options):
        return await self.client.send(request, **options)

    async def do(self, command, **options):
        """Send a command, and wait for all that follows from it."""
        result = await self.send(command, **options)
        await self.settle()
        return result

    async def items(self, query, **options):
        return [item async for item in self.client.items(query, **options)]

    async def emit(self, *events):
        """Log events as the service that owns them, and wait for all that follows."""
        for event in events:
            await self.running[event.service].store.write(lambda tx, event=event: tx.emit(event))
        await self.settle()

    async def advance(self, *, to=None, **duration):
        """Move the clock in one jump, and wait for all that follows."""
        self.clock.now = to or self.clock.now + timedelta(**duration)
        await self.settle()

    async def settle(self, *, allow_parked=False):
        """Wait until no service has anything left to do."""
        before, heads = None, []
        while heads != before:
            before, heads = heads, [await running.catch_up() for running in list(self.running.values())]
        for running in self.running.values():
            if isinstance(running, Host) and not allow_parked:
                parked, _ = await running.store.read(count_parked)
                assert not parked, await self.send(ListParked(), to=running.store.name)

    async def log(self, service):
        """A service's whole log, as CloudEvents."""
        events = []
        while items := (await self.send(ReadEvents(after=len(events), limit=1000), to=service)).items:
            events += items
        return events

    async def changes(self, service):
        """A service's log, without the refusals that it keeps for the audit trail."""
        return [event for event in await self.log(service) if event.name != "RequestRefused"]

    async def events(self, kind, *, of=None, **fields):
        """The logged events of one kind whose fields have the given values."""
        found = [event.read(kind) for event in await self.log(of or kind.service) if event.is_a(kind)]
        return [event for event in found if all(getattr(event, name) == fields[name] for name in fields)]

    async def enter(self, name, manager):
        """Run a service under a name, by which it can be stopped."""
        exit_stack = AsyncExitStack()
        self.running[name] = await exit_stack.enter_async_context(manager)
        self._exits[name] = exit_stack
        return self.running[name]

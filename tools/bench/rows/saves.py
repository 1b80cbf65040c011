"""The rows about `SaveConfig`."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from operator import attrgetter
from statistics import median
from uuid import uuid4

from fleetline.contracts.cloudevents import EVENT_STREAM, event_subject
from fleetline.contracts.common import CatchUp
from fleetline.contracts.config import ConfigSaved, SaveConfig
from tests.support.postgres import Postgres
from tools.bench import wire
from tools.bench.figures import Figure, compared, middle_of
from tools.bench.fleet import PRODUCT, Fleet, instance_name, served_apart, up
from tools.bench.load import CROWD, Call, keep_busy, side_by_side, timed
from tools.bench.peer import Peer
from tools.bench.products import Product

REVISIONS, PENDING = 5_000, 100


async def save(peer: Peer) -> AsyncIterator[Figure]:
    async with up() as fleet:
        await fleet.install(CROWD)
        figures = await beside(peer, fleet, "SaveConfig")
    for figure in figures:
        yield figure


async def history(_: Peer) -> AsyncIterator[Figure]:
    """Two stacks take turns, so that whatever else the machine does weighs on both."""
    async with up() as young, up() as old:
        await young.install(CROWD)
        await old.install(1)
        for minor in range(1, PENDING + 1):
            await old.publish(f"1.{minor}.0")
        async with _savers(old, 1) as (often_saved,):
            for _revision in range(REVISIONS):
                await often_saved()
            async with _savers(young, CROWD) as seldom_saved:  # NATS would have closed idle sockets by now.
                pairs = [(await timed(often_saved), await timed(save)) for save in seldom_saved * 9]
    late, early = map(median, zip(*pairs, strict=True))
    yield compared("SaveConfig, revision 5,000, 100 pending", late, early, at_most=1.5)


async def postgresql(peer: Peer) -> AsyncIterator[Figure]:
    with Postgres(synced=True) as postgres:
        for replicas, label in ((1, "1 replica"), (2, "2 replicas")):
            async with served_apart(postgres, *["config"] * (replicas - 1)) as fleet:
                await fleet.install(CROWD)
                figures = await beside(peer, fleet, f"PostgreSQL, {label}")
            for figure in figures:
                yield figure


async def beside(peer: Peer, fleet: Fleet, work: str) -> list[Figure]:
    """Saves from a crowd, by their rate, and from one client, by their median."""

    async def stored() -> int:
        await fleet.client.send(CatchUp(), to="config")
        return (await fleet.client.bus.jetstream().stream_info(EVENT_STREAM)).state.messages

    expected = await stored()

    async def settle(saves: int) -> None:
        nonlocal expected
        expected += saves
        if (found := await stored()) < expected:
            raise RuntimeError(f"the stream lacks {expected - found:,} events")

    async with _savers(fleet, CROWD) as savers:
        crowd = await side_by_side(partial(keep_busy, fleet.servers, savers, settle), peer.crowd)
        alone = await side_by_side(partial(keep_busy, fleet.servers, savers[:1], settle), peer.alone)
    return [
        *middle_of(f"{work}, {CROWD} clients", crowd, attrgetter("rate"), at_least=0.6),
        *middle_of(f"{work}, 1 client", alone, attrgetter("median")),
    ]


@asynccontextmanager
async def _savers(fleet: Fleet, count: int) -> AsyncIterator[list[Call]]:
    """Each has a connection and an instance of its own."""
    async with AsyncExitStack() as stack:
        savers: list[Call] = []
        for instance in map(instance_name, range(count)):
            saved = event_subject("config", ConfigSaved.__name__, PRODUCT, instance)
            client = await stack.enter_async_context(wire.nats(fleet.url, saved))
            savers.append(partial(_save, client, fleet.product, instance))
        yield savers


async def _save(client: wire.Nats, product: Product, instance: str) -> None:
    """With an `id`, as Fleetline's own clients send it. It is over when its event has been heard."""
    key = uuid4().hex
    command = {"id": key, "instance": instance, "sequence": 0, "values": product.fresh_values()}
    await client.ask(SaveConfig.subject("config"), command, until_event_of=key)

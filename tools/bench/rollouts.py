"""The rows about a patch that goes to the whole fleet, through every service, to the `directory` target."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter

from fleetline.contracts.policy import GetInstance
from tools.bench import wire
from tools.bench.figures import Figure, compared, ms
from tools.bench.fleet import Fleet, instance_name, up
from tools.bench.load import Servers, median_of, timed
from tools.bench.peer import RESOURCES, Peer

_BETWEEN_QUERIES = 0.02
_IDLE_SECONDS = 12
_PEER_ROUNDS = 3


@dataclass(frozen=True)
class Rollout:
    instances: int
    seconds: float
    cpu: float
    """Like `seconds`, for each instance."""
    idle_query: float
    busy_query: float
    peer_rate: float
    """From rounds just before and just after it."""

    def figures(self) -> list[Figure]:
        rate, fleet = 1 / self.seconds, f"{self.instances:,} instances"
        measured = f"{rate:,.1f} a second, {ms(self.cpu)} of CPU each; the peer {self.peer_rate:,.0f}"
        return [
            Figure(f"Rollout, {fleet}", measured, rate / self.peer_rate, at_least=1 / 20),
            compared(
                "Query in it, 99th percentile against idle", self.busy_query, self.idle_query, at_most=20
            ),
        ]


async def rollout(peer: Peer) -> AsyncIterator[Figure]:
    async with up() as fleet:
        small = await roll_out(fleet, RESOURCES // 10, peer)
    for figure in small.figures():
        yield figure
    async with up() as fleet:
        large = await roll_out(fleet, RESOURCES, peer)
        megabytes = fleet.servers.megabytes()
        idle, peer_idle = await asyncio.gather(
            _share_of_a_core(fleet.servers), _share_of_a_core(peer.servers)
        )
    for figure in large.figures():
        yield figure
    yield compared("An upgrade among 10,000 against 1,000", large.seconds, small.seconds, at_most=1.5)
    memory = f"{megabytes:.0f} MB; the peer {peer.megabytes:.0f} MB"
    yield Figure("Memory after it, with NATS", memory, megabytes / peer.megabytes, at_most=0.5)
    yield Figure("CPU when idle after it", f"{idle:.1%} of a core; the peer {peer_idle:.1%}")


async def _share_of_a_core(servers: Servers) -> float:
    cpu = servers.cpu()
    await asyncio.sleep(_IDLE_SECONDS)
    return (servers.cpu() - cpu) / _IDLE_SECONDS


async def roll_out(fleet: Fleet, instances: int, peer: Peer) -> Rollout:
    await fleet.install(instances, adopt=True)
    await fleet.publish("1.0.1")
    await fleet.client.catch_up()
    async with wire.nats(fleet.url) as client:
        query = partial(client.ask, GetInstance.subject("policy"), {"instance": instance_name(0)})
        idle, busy = await median_of(500, query), []
        rounds = [await peer.crowd() for _ in range(_PEER_ROUNDS)]
        cpu, began = fleet.servers.cpu(), perf_counter()
        await fleet.support("1.0.1")
        rolling = asyncio.create_task(fleet.until_all_run("1.0.1", instances))
        while not rolling.done():
            busy.append(await timed(query))
            await asyncio.wait([rolling], timeout=_BETWEEN_QUERIES)
        rolling.result()
    seconds, cpu = perf_counter() - began, fleet.servers.cpu() - cpu
    rounds += [await peer.crowd() for _ in range(_PEER_ROUNDS)]
    slow, peer_rate = sorted(busy)[len(busy) * 99 // 100], median(load.rate for load in rounds)
    return Rollout(instances, seconds / instances, cpu / instances, idle, slow, peer_rate)

"""The rows about a patch that goes to the whole fleet, through every service, to the `directory` target."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from dataclasses import dataclass
from functools import partial
from statistics import mean, median
from time import perf_counter

from fleetline.contracts.policy import GetInstance
from tools.bench import wire
from tools.bench.figures import Figure, compared, ms
from tools.bench.fleet import Fleet, instance_name, up
from tools.bench.load import Call, Servers, median_of, timed
from tools.bench.peer import RESOURCES, Peer

_BETWEEN_QUERIES = 0.02
_IDLE_SECONDS = 12
_STRETCHES = 8


@dataclass(frozen=True)
class Rollout:
    instances: int
    seconds: float
    cpu: float
    """Like `seconds`, for each instance."""
    idle_query: float
    busy_query: float
    peer_rate: float
    """From the rounds between its stretches."""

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
    """A small fleet before the large one and another after it, in case the machine's speed drifts."""
    before = await _small(peer)
    async with up() as fleet:
        large = await roll_out(fleet, RESOURCES, peer)
        megabytes = fleet.servers.megabytes()
        idle, peer_idle = await asyncio.gather(
            _share_of_a_core(fleet.servers), _share_of_a_core(peer.servers)
        )
    after = await _small(peer)
    for figure in (*before.figures(), *large.figures(), *after.figures()):
        yield figure
    small = mean([before.seconds, after.seconds])
    yield compared("An upgrade among 10,000 against 1,000", large.seconds, small, at_most=1.5)
    memory = f"{megabytes:.0f} MB; the peer {peer.megabytes:.0f} MB"
    yield Figure("Memory after it, with NATS", memory, megabytes / peer.megabytes, at_most=0.5)
    yield Figure("CPU when idle after it", f"{idle:.1%} of a core; the peer {peer_idle:.1%}")


async def _small(peer: Peer) -> Rollout:
    async with up() as fleet:
        return await roll_out(fleet, RESOURCES // 10, peer)


async def _share_of_a_core(servers: Servers) -> float:
    cpu = servers.cpu()
    await asyncio.sleep(_IDLE_SECONDS)
    return (servers.cpu() - cpu) / _IDLE_SECONDS


async def roll_out(fleet: Fleet, instances: int, peer: Peer) -> Rollout:
    """Between its stretches the clock stops, and so does the stack, while the peer has a round."""
    await fleet.install(instances, adopt=True)
    await fleet.publish("1.0.1")
    await fleet.client.catch_up()
    async with wire.nats(fleet.url) as client:
        query = partial(client.ask, GetInstance.subject("policy"), {"instance": instance_name(0)})
        idle, busy, peer_rates = await median_of(500, query), list[float](), list[float]()
        cpu, began = fleet.servers.cpu(), perf_counter()
        await fleet.support("1.0.1")
        for stretch in range(1, _STRETCHES):
            busy += await _asking(query, fleet.until_some_run("1.0.1", instances * stretch // _STRETCHES))
            stopped = perf_counter()
            with fleet.servers.frozen():
                peer_rates.append((await peer.crowd()).rate)
            began += perf_counter() - stopped
        busy += await _asking(query, fleet.until_all_run("1.0.1", instances))
    seconds, cpu = perf_counter() - began, fleet.servers.cpu() - cpu
    slow = sorted(busy)[len(busy) * 99 // 100]
    return Rollout(instances, seconds / instances, cpu / instances, idle, slow, median(peer_rates))


async def _asking(query: Call, work: Coroutine[None, None, None]) -> list[float]:
    """Time a query again and again, for as long as the work takes."""
    working, seconds = asyncio.create_task(work), []
    while not working.done():
        seconds.append(await timed(query))
        await asyncio.wait([working], timeout=_BETWEEN_QUERIES)
    working.result()
    return seconds

"""What idle agents cost the dashboard process that holds their polls, and stage, which records them."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import aiohttp

from fleetline import AsyncClient
from fleetline.contracts import replies
from fleetline.contracts.config import PublishRelease
from fleetline.contracts.dashboard import digest_of
from fleetline.contracts.gateway import News, Poll, path_of
from fleetline.contracts.messages import R, Record, Request, T
from fleetline.contracts.placement import KubernetesPlacement, site_target
from fleetline.contracts.policy import OnboardInstance, SetSupportedVersions
from fleetline.contracts.stage import (
    AddSite,
    DescribeSite,
    ListSites,
    ObserveCluster,
    Observing,
    SiteFacts,
    new_site_token,
)
from fleetline.contracts.work import ClaimTargetWork, ClusterFacts, Outcome, ReportWork
from fleetline.runtime.loops import looping
from fleetline_server.process import allow_many_open_files
from tests.support.machine import eventually, free_port
from tests.support.nats_server import NatsServer
from tests.support.stack import Process
from tools.bench import peer
from tools.bench.figures import Figure, ms
from tools.bench.fleet import PRODUCT, instance_name
from tools.bench.load import CROWD, Servers

AGENTS = 1000
QUIET_SECONDS = 60

_MANIFEST = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"
_FACTS = SiteFacts(agent_version="1.0.0", cluster=ClusterFacts(version="v1.34.0", api_versions=["v1"]))


class SimulatedAgent:
    """Keeps to the protocol, and reports all work as done without doing any."""

    def __init__(self, http: aiohttp.ClientSession, site: str, wait_seconds: float) -> None:
        self.site, self.token = site, new_site_token()
        self.requests = 0
        self.observing: Observing | None = None
        self.claimed = asyncio.Event()
        self._http = http
        self._target = site_target(site)
        self._wait_seconds = wait_seconds

    async def step(self) -> None:
        news = await self._post(Poll(wait_seconds=self._wait_seconds, observing=self.observing), News)
        if news.describe:
            await self._ask(DescribeSite(target=self._target, facts=_FACTS))
        if news.claim:
            for work in (await self._ask(ClaimTargetWork(executor="bench", target=self._target))).items:
                self.claimed.set()
                await self._ask(ReportWork(token=work.token, outcome=Outcome(state="succeeded")))
        if news.observe:
            token, after = (self.observing.token, self.observing.revision) if self.observing else (None, 0)
            lease = await self._ask(
                ObserveCluster(
                    target=self._target, cluster=self._target, observer="bench", token=token, after=after
                )
            )
            self.observing = Observing(**dict(lease)) if lease.token else None

    async def _ask(self, request: Request[R]) -> R:
        return await self._post(request, request.result_type())

    async def _post(self, body: Record, result: type[T]) -> T:
        self.requests += 1
        headers = {"Authorization": f"Bearer {self.token}"}
        async with self._http.post(
            path_of(type(body)), data=body.model_dump_json(), headers=headers
        ) as reply:
            return replies.read(await reply.read(), result)


async def agents(_: peer.Peer) -> AsyncIterator[Figure]:
    async for figure in hold(AGENTS, QUIET_SECONDS):
        yield figure


async def hold(count: int, quiet_seconds: float, wait_seconds: float = 20) -> AsyncIterator[Figure]:
    """Each agent has one instance, which it installs and then observes."""
    allow_many_open_files()
    port = free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="fleetline-bench-")))
        url = stack.enter_context(NatsServer(folder / "nats")).url
        variables = {"FLEETLINE_NATS_URL": url, "FLEETLINE_DATA_DIR": folder, "FLEETLINE_HTTP_PORT": port}
        services = {
            name: Servers([stack.enter_context(Process("serve", name, **variables)).process.pid])
            for name in ("policy", "config", "stage", "dashboard")
        }
        without_agents = services["dashboard"].megabytes()
        connections = aiohttp.TCPConnector(limit=0)
        async with (
            AsyncClient(url, timeout=60) as client,
            aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connections) as http,
        ):
            crowd = [SimulatedAgent(http, instance_name(number), wait_seconds) for number in range(count)]
            for agent in crowd:
                await client.send(AddSite(site=agent.site, digest=digest_of(agent.token)))
            async with looping({agent.site: agent.step for agent in crowd}):
                await _install(client, crowd)
                async for figure in _measure(client, crowd, services, quiet_seconds):
                    yield figure
                memory = services["dashboard"].megabytes()
                yield Figure("  the dashboard's memory", f"{memory:,.0f} MB, from {without_agents:,.0f} MB")
                yield await _time_to_work(client, random.Random(0).choice(crowd))


async def _install(client: AsyncClient, crowd: list[SimulatedAgent]) -> None:
    async def keep_installing() -> None:
        for agent in waiting:
            await client.send(_onboarding(agent.site, agent))
            await eventually(lambda agent=agent: agent.observing, timeout=600, pause=0.1)

    await client.send(PublishRelease(product=PRODUCT, version="1.0.0", files={"settings.yaml": _MANIFEST}))
    await client.send(SetSupportedVersions(product=PRODUCT, versions=["1.0.0"]))
    waiting = iter(crowd)
    await asyncio.gather(*(keep_installing() for _ in range(CROWD)))


async def _measure(
    client: AsyncClient, crowd: list[SimulatedAgent], services: dict[str, Servers], seconds: float
) -> AsyncIterator[Figure]:
    cpu = {name: services[name].cpu() for name in ("dashboard", "stage")}
    requests = sum(agent.requests for agent in crowd)
    await asyncio.sleep(seconds)
    shares = {name: (services[name].cpu() - before) / seconds for name, before in cpu.items()}
    rate = (sum(agent.requests for agent in crowd) - requests) / seconds
    connected = (await client.send(ListSites(state="connected", limit=1))).total
    yield Figure(f"{len(crowd):,} idle agents", f"{connected:,} connected, {rate:,.1f} requests a second")
    for name, share in shares.items():
        yield Figure(f"  CPU of {name}", f"{share:.1%} of a core")


async def _time_to_work(client: AsyncClient, agent: SimulatedAgent) -> Figure:
    agent.claimed.clear()
    began = monotonic()
    await client.send(_onboarding("another", agent))
    await asyncio.wait_for(agent.claimed.wait(), 60)
    return Figure("  from onboarding to the agent's claim", ms(monotonic() - began))


def _onboarding(instance: str, agent: SimulatedAgent) -> OnboardInstance:
    placement = KubernetesPlacement(site=agent.site)
    return OnboardInstance(product=PRODUCT, instance=instance, window="always", placement=placement)

"""`fleetline up`, two deployers and two sites' agents, which all deploy to the node whose Pods really run."""

import asyncio
import signal
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import psutil
from sqlalchemy import select

from fleetline import AsyncClient
from fleetline.contracts.dashboard import digest_of
from fleetline.contracts.messages import SERVICES
from fleetline.contracts.placement import site_target
from fleetline.contracts.stage import AddSite, new_site_token
from fleetline.runtime.settings import Settings
from fleetline.runtime.store.database import Database
from fleetline_stage.store.tables import metadata as stage_tables
from tests.cluster.clients import Kubectl
from tests.cluster.node import ApiServer, Node
from tests.faults.cluster.target import SITES, ClusterTarget
from tests.faults.rigs.base import Rig, ready
from tests.support.machine import free_port
from tests.support.network.proxies import Relay
from tests.support.programs import program
from tests.support.stack import Process, Stack

_WORK = stage_tables.tables["work"].c
_IDLING = 20
"""Deploying to a cluster is dear, so the clients all but rest while a fault lasts."""


class Executor(Process):
    @property
    def runs_helm(self):
        """It starts no other program."""
        return bool(psutil.Process(self.process.pid).children())


class Deployer(Executor):
    def __init__(self, link, **variables):
        super().__init__("serve", "deployer", **variables)
        self.link = link
        """To the API server."""

    @property
    def claims(self):
        return _WORK.executor.startswith(f"deployer {self.process.pid} ")


class Agent(Executor):
    first_word = "started"

    def __init__(self, link, site, **variables):
        super().__init__("agent", "--url", link.url, **variables)
        self.link = link
        """To the dashboard."""
        self.site = site
        self.claims = _WORK.site == site_target(site)


class OnCluster(Rig):
    """Each fault strikes an executor while it has work."""

    services = SERVICES

    def __init__(self, folder, seed):
        super().__init__(folder, folder / "log", seed)
        self._folder = folder
        self._node = Node()
        self._kubectl = Kubectl(program("kubectl"), "default", self._node.kubeconfig, folder)
        self.target = ClusterTarget(self._node, self._kubectl, folder)
        self._port = free_port()
        self._up = Stack(folder, FLEETLINE_NATS_PORT=free_port(), FLEETLINE_HTTP_PORT=self._port)
        self.settings = Settings(data_dir=self._up.data_dir)
        self._struck = set()
        """The claims that a fault has met. One that a dead agent held is still in its site's name."""
        self.faults = {
            self.kill_deployer: 3,
            self.freeze_deployer: 2,
            self.cut_deployer_link: 2,
            self.stall_deployer_link: 1,
            self.kill_agent: 2,
            self.freeze_agent: 2,
            self.cut_agent_link: 2,
            self.stall_agent_link: 1,
            self.restart_agent_during_cut: 1,
            self.kill_services: 2,
            self.restart_api_server: 2,
        }

    async def _start(self):
        self._launch(self._up)
        await self._stack.enter_async_context(self.target.watching())
        self._api_server = self._stack.enter_context(ApiServer(self._node, self._folder, self._kubectl))
        await self._api_server.start(*self.target.audit_flags())
        await ready([self._up])
        self.url = self._up.url
        self._stage = self._stack.enter_context(closing(Database("stage", self.settings, "backup")))
        credentials = await self._make_accounts("deployer", *SITES)
        self._deployers = [await self._start_deployer(number, credentials["deployer"]) for number in (1, 2)]
        self._agents = [await self._start_agent(site, credentials[site]) for site in SITES]
        await ready(self.processes[1:])

    @property
    def processes(self):
        return [self._up, *self._deployers, *self._agents]

    async def _make_accounts(self, *names):
        """Return their tokens."""
        kubectl, home = self._kubectl.within(self.target.prefix), self.target.prefix
        await kubectl("create", "namespace", home)
        group = f"--group=system:serviceaccounts:{home}"
        await kubectl("create", "clusterrolebinding", home, "--clusterrole=cluster-admin", group)
        self._stack.push_async_callback(kubectl, "delete", "clusterrolebinding", home)
        for name in names:
            await kubectl("create", "serviceaccount", name)
        return {name: (await kubectl("create", "token", name, "--duration=24h")).strip() for name in names}

    async def _start_deployer(self, number, credential):
        link = await self._stack.enter_async_context(Relay(self._api_server.url))
        variables = self._reaching(f"deployer-{number}", f"https://127.0.0.1:{link.port}", credential)
        return self._launch(Deployer(link, FLEETLINE_NATS_URL=self.url, **variables))

    async def _start_agent(self, site, credential):
        (token_file := self._folder / f"{site}.token").write_text(token := new_site_token())
        async with AsyncClient(self.url) as client:
            await client.send(AddSite(site=site, digest=digest_of(token)))
        link = await self._stack.enter_async_context(Relay(f"http://127.0.0.1:{self._port}"))
        variables = self._reaching(site, self._api_server.url, credential)
        return self._launch(Agent(link, site, FLEETLINE_TOKEN_FILE=token_file, **variables))

    def _reaching(self, name, server, credential):
        (home := self._folder / name).mkdir()
        kubeconfig = self._node.write_kubeconfig(home / "kubeconfig", own=(server, credential))
        return {"KUBECONFIG": kubeconfig, "HOME": home, "TMPDIR": home}

    async def kill_deployer(self):
        deployer, _ = await self._at_work(self._deployers)
        await self._restart(deployer)

    async def freeze_deployer(self):
        deployer, claims = await self._at_work(self._deployers)
        with _frozen(deployer):
            await self._until_ended(claims)

    async def cut_deployer_link(self):
        deployer, claims = await self._at_work(self._deployers)
        with deployer.link.broken(Relay.cut):
            await self._until_ended(claims)

    async def stall_deployer_link(self):
        deployer, claims = await self._at_work(self._deployers)
        with deployer.link.broken(Relay.stall):
            await self._until_ended(claims)

    async def kill_agent(self):
        agent, _ = await self._at_work(self._agents)
        await self._restart(agent)

    async def freeze_agent(self):
        """A second agent takes the work over, as in a new Pod. The first then wakes beside it."""
        agent, claims = await self._at_work(self._agents)
        second = Agent(agent.link, agent.site, **agent.variables)
        with _frozen(agent):
            await ready([self._launch(second)])
            await self._until_ended(claims)
        await self.load.rush(self.load.record.answered + 30)
        self._agents[self._agents.index(agent)] = second
        assert await asyncio.to_thread(agent.stop) == 0, agent.log

    async def cut_agent_link(self):
        agent, claims = await self._at_work(self._agents)
        with agent.link.broken(Relay.cut):
            await self._until_lapsed(claims)

    async def stall_agent_link(self):
        agent, claims = await self._at_work(self._agents)
        with agent.link.broken(Relay.stall):
            await self._until_lapsed(claims)

    async def restart_agent_during_cut(self):
        """By then it has usually finished work that it could not report, and the outcome dies with it."""
        agent, claims = await self._at_work(self._agents)
        with agent.link.broken(Relay.cut):
            await self._until_lapsed(claims)
            await self._restart(agent)

    async def kill_services(self):
        await self._at_work(self.processes[1:])
        await self._restart(self._up)

    async def restart_api_server(self):
        await self._at_work(self.processes[1:])
        self._api_server.stop()
        await self._api_server.start(*self.target.audit_flags())

    async def _at_work(self, executors):
        """Wait for one that has work, and return it with its claims. Half the time, helm must be running."""
        wants_helm = self.random.random() < 0.5

        def find():
            for each in self.random.sample(executors, len(executors)):
                claims = self._tokens(each.claims) - self._struck
                if claims and (not wants_helm or each.runs_helm):
                    return each, claims
            return None

        self.load.ease()
        executor, claims = await self._until(find)
        self.load.ease(_IDLING)
        self._struck |= claims
        self.note(f"=== it strikes {executor.arguments[:2]} {executor.process.pid}, which holds {claims}")
        return executor, claims

    async def _until_ended(self, claims):
        await self._until(lambda: not self._tokens(_WORK.token.in_(claims)))

    async def _until_lapsed(self, claims):
        def have_lapsed():
            return not self._tokens(_WORK.token.in_(claims), _WORK.claimable_at > datetime.now(UTC))

        await self._until(have_lapsed)

    def _tokens(self, *conditions):
        with self._stage.reading() as db:
            return set(db.scalars(select(_WORK.token).where(_WORK.token.is_not(None), *conditions)))


@contextmanager
def _frozen(executor):
    executor.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        executor.process.send_signal(signal.SIGCONT)

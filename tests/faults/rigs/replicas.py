"""The stack as it runs in production, and its faults."""

import asyncio
import signal
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, nullcontext, suppress
from operator import gt

from sqlalchemy import select

from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import QUEUE_STREAM
from fleetline.contracts.errors import Unavailable
from fleetline.contracts.messages import FOLLOWERS
from fleetline.runtime.settings import Settings
from fleetline.runtime.store.database import Database
from fleetline.runtime.transport.streams import OLDEST_CLUSTER
from fleetline_stage.store.tables import metadata as stage_tables
from tests.faults.rigs.base import TIMEOUT_SECONDS, Rig, ready
from tests.faults.rigs.network import DIRECTIONS, Network
from tests.faults.rigs.postgres_pair import PostgresPair
from tests.support.machine import eventually, lacks
from tests.support.nats_cluster import NatsCluster
from tests.support.nats_server import nats_version
from tests.support.stack import Process

_BUSY = ("policy", "config", "stage")
"""The services that the clients send commands to."""
_WORK = stage_tables.tables["work"].c
_ELECTION_SECONDS = 30
_NATS_PINGS = 'ping_interval: "5s"\nping_max: 3\n'
"""As docs/operating.md asks."""


class Replica(Process):
    def __init__(self, name, host, **variables):
        super().__init__("serve", name, **variables)
        self.host = host

    def launch(self):
        with self.host.entered():
            return super().launch()


class Replicas(Rig):
    """Two of each service, three NATS servers, and two PostgreSQL servers on the small disk.

    Each is on a host of its own.
    """

    services = FOLLOWERS

    def __init__(self, disk, logs, seed):
        super().__init__(disk, logs, seed)
        self.faults = {
            self.kill_replica: 5,
            self.kill_both_replicas: 1,
            self.freeze_writer: 3,
            self.freeze_deployer: 1,
            self.restart_nats: 3,
            self.kill_leader: 3,
            self.wipe_nats: 1,
            self.restart_postgresql: 3,
            self.fail_over: 3,
            self.fail_over_from_silent_host: 1,
            self.fill_disk: 1,
            self.cut_replica_from_nats: 2,
            self.cut_writer_from_postgresql: 4,
            self.cut_writer_from_both: 3,
            self.cut_deployer_from_nats: 1,
            self.cut_leader_from_peers: 3,
            self.split_nats_cluster: 1,
            self.stall_nats_connection: 3,
            self.stall_postgresql_connection: 3,
            self.jump_clock_ahead: 2,
            self.jump_clock_back: 2,
            self.step_clock: 2,
        }

    async def _start(self):
        if nats_version() < OLDEST_CLUSTER:
            lacks("a newer nats-server, since an old cluster loses queued commands: see .ci/faults")
        folder = self._logs.parent
        network = self._stack.enter_context(Network())
        self._nats_hosts = [network.add_host() for _ in range(3)]
        self._postgres = self._stack.enter_context(
            PostgresPair(self._disk, [network.add_host() for _ in range(2)])
        )
        (config := folder / "nats.conf").write_text(_NATS_PINGS)
        self._cluster = await self._stack.enter_async_context(
            NatsCluster(folder / "nats", "--config", config, hosts=self._nats_hosts)
        )
        self.url = self._cluster.url
        given = {
            "nats_url": self.url,
            "database_url": self._postgres.url,
            "data_dir": folder / "data",
            "stream_replicas": 3,
            "lock_timeout": 3,
            "database_timeout": 5,
        }
        self.settings = Settings(**given)
        variables = {f"FLEETLINE_{name.upper()}": value for name, value in given.items()}
        variables |= self._clock.variables()
        self._pairs = {
            name: [self._launch(Replica(name, network.add_host(), **variables)) for _ in range(2)]
            for name in (*self.services, "deployer")
        }
        self.processes = [replica for pair in self._pairs.values() for replica in pair]
        self._timekeepers = [replica for name in self.services for replica in self._pairs[name]]
        self._stage = self._stack.enter_context(closing(Database("stage", self.settings, "backup")))
        await ready(self.processes)

    # Processes

    async def kill_replica(self):
        await self._restart(self.random.choice(self.processes))

    async def kill_both_replicas(self):
        await self._restart(*self.random.choice(list(self._pairs.values())))

    async def freeze_writer(self):
        """It stays frozen until the write lock is taken from it."""
        async with self._frozen_writer() as (_, has_lost_it):
            await self._until(has_lost_it)

    async def freeze_deployer(self):
        """It stays frozen until its lease has passed to the other."""
        async with self._frozen_deployer() as (_, has_lost_it):
            await self._until(has_lost_it)

    # NATS

    async def restart_nats(self):
        node = self.random.choice(list(self._cluster.nodes.values()))
        await asyncio.to_thread(node.stop)
        await asyncio.to_thread(node.start)

    async def kill_leader(self):
        stream = self.random.choice([EVENT_STREAM, QUEUE_STREAM])
        node = await self._cluster.kill_leader(stream)
        await self._election(stream, without=node)
        await asyncio.to_thread(node.start)

    async def _election(self, stream, without):
        """Two servers may be slow to agree if one is still behind from the fault before."""
        self.load.ease()
        try:
            async with asyncio.timeout(_ELECTION_SECONDS):
                await self._cluster.leader(stream, without)
        except TimeoutError:
            self.note(f"=== {stream} had no leader for {_ELECTION_SECONDS} s")

    async def _wipe(self):
        nodes = self._cluster.nodes.values()
        for node in nodes:
            node.kill()
        self.load.ease()
        for node in nodes:
            await asyncio.to_thread(node.wipe)

    # PostgreSQL

    async def restart_postgresql(self):
        await asyncio.to_thread(self._postgres.primary.restart)

    async def fill_disk(self):
        """PostgreSQL ends for good if it has no room for its log, so it is restarted as an operator would."""
        await super().fill_disk()
        await self.restart_postgresql()
        await asyncio.to_thread(self._postgres.standby.restart)

    async def fail_over(self, cut_off=()):
        """The primary dies with a commit that the standby never got. Nobody may have been told of it."""
        pair = self._postgres
        await self._until(pair.is_synchronous)
        with self._cut(pair.standby.host, [pair.primary.host], ["in"]):
            await eventually(pair.has_unconfirmed_commit, TIMEOUT_SECONDS)
            with self._cut(pair.primary.host, cut_off, ["in", "out"]) if cut_off else nullcontext():
                pair.primary.kill()
                self.load.ease()
                await asyncio.to_thread(pair.promote)
                await self._until_all_write()
        await asyncio.to_thread(pair.rebuild_standby)

    async def fail_over_from_silent_host(self):
        """As when its machine is lost: no connection to it is closed, and no new one is refused."""
        await self.fail_over(cut_off=[replica.host for replica in self.processes])

    async def _until_all_write(self):
        """Until the log of each busy service has grown on the primary."""

        def heads():
            return [self._postgres.primary.ask(f"SELECT position FROM {name}.head") for name in _BUSY]

        before = heads()
        await self._until(lambda: all(map(gt, heads(), before)))

    # The network

    async def cut_replica_from_nats(self):
        """Until it has given its connection up. The server still takes that for a replica."""
        await self._cut_until_given_up(self._busy_replica().host, self._nats_hosts)

    async def cut_writer_from_postgresql(self):
        await self._cut_holder(self._frozen_writer(), self._postgres.hosts)

    async def cut_writer_from_both(self):
        await self._cut_holder(self._frozen_writer(), self._postgres.hosts + self._nats_hosts)

    async def cut_deployer_from_nats(self):
        await self._cut_holder(self._frozen_deployer(), self._nats_hosts)

    async def cut_leader_from_peers(self):
        """Until they have elected another. Services and clients still reach the old one."""
        stream = self.random.choice([EVENT_STREAM, QUEUE_STREAM])
        node = await self._cluster.leader(stream)
        with self._cut(node.host, self._peers_of(node.host)):
            await self._election(stream, without=node)

    async def split_nats_cluster(self):
        """Until a server has given up its routes to the others, with all that was on its way over them."""
        host = self.random.choice(self._nats_hosts)
        with host.impatient():  # NATS can keep a dead route for minutes.
            await self._cut_until_given_up(host, self._peers_of(host))

    async def stall_nats_connection(self):
        await self._stall(self._nats_hosts)

    async def stall_postgresql_connection(self):
        await self._stall(self._postgres.hosts)

    async def _stall(self, servers):
        """What a replica sends is held up until a client has given up. Then it arrives after all."""
        host, setbacks = self._busy_replica().host, self.load.record.setbacks

        def waiting():
            return {each for each, unsent in host.connections_to(servers).items() if unsent}

        async def has_delivered_late():
            with self._cut(host, servers, ["out"]):
                late, known = await self._until(waiting), len(setbacks)
                await self._until(lambda: len(setbacks) > known)
                late &= waiting()
            await self._until(lambda: not late or late - waiting())
            return (late - waiting()) & host.connections_to(servers).keys()

        await self._until(has_delivered_late)

    async def _cut_until_given_up(self, host, servers):
        known = await self._until(lambda: host.connections_to(servers))
        with self._cut(host, servers):
            self.load.ease()
            await self._until(lambda: not known.keys() & host.connections_to(servers))
        await self._until(lambda: host.connections_to(servers))

    async def _cut_holder(self, frozen, servers):
        """It runs on, cut off, until it has lost what it held. Freezing only makes sure that it holds it."""
        with ExitStack() as stack:
            async with frozen as (replica, has_lost_it):
                dropped = stack.enter_context(self._cut(replica.host, servers))
            await self._until(lambda: has_lost_it() and dropped())

    @contextmanager
    def _cut(self, host, others, directions=None):
        directions = directions or self.random.choice(DIRECTIONS)
        with host.cut_from(others, directions) as dropped:
            yield dropped
            self.note(f"=== {host.address} lost {dropped()} packets, {' and '.join(directions)}")
            assert dropped()

    # Choosing whom to strike

    def _busy_replica(self):
        return self.random.choice(self._pairs[self.random.choice(_BUSY)])

    def _peers_of(self, nats_host):
        return [host for host in self._nats_hosts if host is not nats_host]

    def _frozen_writer(self):
        return self._frozen(self.random.choice(_BUSY), lambda each: self._postgres.writers_from(each.host))

    def _frozen_deployer(self):
        def claims(replica):
            own = _WORK.executor.startswith(f"deployer {replica.process.pid} ")
            with suppress(Unavailable), self._stage.reading() as db:
                return set(db.scalars(select(_WORK.token).where(_WORK.token.is_not(None), own)))
            return set()

        return self._frozen("deployer", claims)

    @asynccontextmanager
    async def _frozen(self, name, held_by):
        """Catch a replica that holds something. Yield it, and a check of whether it has lost that."""

        async def catch():
            replica = self.random.choice(self._pairs[name])
            if not held_by(replica):
                return None
            with ExitStack() as attempt:
                replica.process.send_signal(signal.SIGSTOP)
                attempt.callback(replica.process.send_signal, signal.SIGCONT)
                held = held_by(replica)
                await asyncio.sleep(0.3)  # What is held for so long is not on its way to being given up.
                held &= held_by(replica)
                return held and (replica, held, attempt.pop_all())

        replica, held, thaw = await eventually(catch, TIMEOUT_SECONDS)
        with thaw:
            self.load.ease()
            yield replica, lambda: not held & held_by(replica)

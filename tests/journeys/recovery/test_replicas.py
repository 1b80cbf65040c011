"""The demo's story on two replicas of everything, while one of each and the NATS leader are killed."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack

import pytest

from fleetline import AsyncClient, Client
from fleetline.contracts.common import GetStatus
from fleetline.contracts.messages import SERVICES
from fleetline_example.story import tell
from fleetline_server.services import NAMES
from tests.support.nats_cluster import NatsCluster
from tests.support.stack import Process


@pytest.mark.timeout(240)
async def test_the_story_passes_while_replicas_and_the_leader_die(tmp_path, postgres):
    loop = asyncio.get_running_loop()
    async with NatsCluster(tmp_path / "nats") as cluster:
        variables = {
            "FLEETLINE_NATS_URL": cluster.url,
            "FLEETLINE_DATABASE_URL": postgres.new_database(),
            "FLEETLINE_DATA_DIR": tmp_path / "data",
            "FLEETLINE_STREAM_REPLICAS": 3,
            "FLEETLINE_HTTP_PORT": 0,
        }
        with ExitStack() as running:
            # The replicas that are to die together share a process, which saves six starts.
            doomed = Process("up", **variables).launch()
            survivors = [Process("serve", name, **variables).launch() for name in NAMES]
            for replica in (doomed, *survivors):
                running.push(replica)
            for replica in (doomed, *survivors):
                await asyncio.to_thread(replica.until_ready)

            def strike(line):
                """Each strike comes as a chapter begins, and lands while it is being told."""
                if line.strip().startswith("4."):
                    loop.call_soon_threadsafe(loop.call_later, 0.1, doomed.process.kill)
                if line.strip().startswith("5."):
                    strikes.append(asyncio.run_coroutine_threadsafe(cluster.kill_leader(), loop))

            strikes = []
            with Client(cluster.url, timeout=5, retry_for=90) as client:
                await asyncio.to_thread(tell, client, strike)
            (leader_killed,) = strikes
            await asyncio.wrap_future(leader_killed)

            positions = defaultdict(list)
            async with AsyncClient(cluster.url, retry_for=60) as fleet:
                await fleet.catch_up()
                statuses = {name: await fleet.send(GetStatus(), to=name) for name in SERVICES}
                async with fleet.events(since="start", follow=False) as events:
                    async for event in events:
                        positions[event.service].append(event.position)

            assert [each.process.poll() for each in (doomed, *survivors)] == [-9] + [None] * len(NAMES)
            for name, status in statuses.items():
                assert (status.parked, positions[name][: status.head]) == (0, list(range(1, status.head + 1)))

"""Three real nats-servers as one JetStream cluster on loopback, whose leaders a test can find and kill."""

from contextlib import AsyncExitStack, suppress

import nats
import nats.errors

from fleetline.contracts.cloudevents import EVENT_STREAM
from tests.support.machine import eventually, free_port
from tests.support.nats_server import NatsServer


class NatsCluster:
    """`async with NatsCluster(folder) as cluster`. Give services its `url`, and `stream_replicas=3`."""

    def __init__(self, folder):
        routes = {name: f"nats://127.0.0.1:{free_port()}" for name in ("a", "b", "c")}
        shared = ("--cluster_name", "fleetline", "--routes", ",".join(routes.values()))
        self.nodes = {
            name: NatsServer(folder / name, "--name", name, "--cluster", route, *shared)
            for name, route in routes.items()
        }
        self.url = ",".join(node.url for node in self.nodes.values())

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            for node in self.nodes.values():
                stack.enter_context(node)
            await eventually(lambda: self._ask(lambda js: js.account_info()))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *exception):
        await self._stack.aclose()

    async def leader(self, stream=EVENT_STREAM):
        """The running node that leads a stream, once there is one."""

        async def elected():
            info = await self._ask(lambda js: js.stream_info(stream))
            return info and self._running().get(info.cluster.leader)

        return await eventually(elected)

    async def kill_leader(self, stream=EVENT_STREAM):
        """Kill a stream's leader with SIGKILL. Return the node, whose `start` brings it back."""
        node = await self.leader(stream)
        node.kill()
        return node

    def _running(self):
        return {name: node for name, node in self.nodes.items() if node.process.poll() is None}

    async def _ask(self, question):
        """JetStream's answer, or None during an election."""
        connection = await nats.connect([node.url for node in self._running().values()])
        try:
            with suppress(nats.errors.Error):
                return await question(connection.jetstream(timeout=1))
        finally:
            await connection.close()

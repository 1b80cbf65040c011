"""Which pieces of work share a connection, as the API server sees it."""

import asyncio
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fleetline_deployer.domain.faults import TransientFault
from fleetline_deployer.domain.objects.manifests import Ref
from fleetline_deployer.targets.kubernetes import connections
from fleetline_deployer.targets.kubernetes.connections import shared_connection

POD = Ref("", "v1", "Pod", "acme", "web")
WIDGET = Ref("example.com", "v1", "Widget", "acme", "web")


class Server:
    def __init__(self, kubeconfig):
        self.kinds = ["Pod", "Widget"]
        self.heard = []
        self.sockets = set()
        self._kubeconfig = kubeconfig

    def hand_out(self, url, token):
        self.url = url
        config = {
            "clusters": [{"name": "eu", "cluster": {"server": url}}],
            "users": [{"name": "eu", "user": {"token": token}}],
            "contexts": [{"name": "eu", "context": {"cluster": "eu", "user": "eu"}}],
        }
        self._kubeconfig.write_text(json.dumps(config))

    async def answer(self, request):
        self.heard.append((request.path, request.headers["Authorization"]))
        self.sockets.add(request.transport)
        resources = [{"name": kind.lower(), "kind": kind, "namespaced": True} for kind in self.kinds]
        return web.json_response({"gitVersion": "v1.34.0", "resources": resources})


@pytest.fixture
async def server(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = Server(tmp_path / "kubeconfig")
    async with RawTestServer(server.answer) as running:
        server.hand_out(str(running.make_url("")), "first")
        yield server


async def ask_version():
    async with shared_connection("eu") as cluster:
        return await cluster.version()


async def test_work_that_overlaps_shares_a_socket_and_the_built_in_kinds_but_no_crd(server):
    async with shared_connection("eu") as first:
        assert await first.resource(POD)
        assert await first.resource(WIDGET)
        server.kinds.remove("Widget")
        async with shared_connection("eu") as second:
            assert await second.resource(POD)
            assert await second.resource(WIDGET) is None
        assert await first.version() == "v1.34.0"
    assert [path for path, _ in server.heard].count("/api/v1") == 1
    assert len(server.sockets) == 1


async def test_a_connection_ends_with_its_last_user(server):
    async with shared_connection("eu") as cluster:
        await cluster.version()
    with pytest.raises(TransientFault):
        await cluster.version()
    await ask_version()
    assert len(server.sockets) == 2


async def test_a_changed_kubeconfig_counts_for_the_next_work(server):
    async with shared_connection("eu") as earlier:
        server.hand_out(server.url, "second")
        await ask_version()
        await earlier.version()
    assert [credential for _, credential in server.heard] == ["Bearer second", "Bearer first"]


async def test_no_work_joins_an_old_connection(server, monkeypatch):
    monkeypatch.setattr(connections, "JOINABLE_SECONDS", 0)
    async with shared_connection("eu") as earlier:
        await earlier.version()
        await ask_version()
    assert len(server.sockets) == 2


async def test_no_work_joins_a_connection_that_has_met_a_fault(server):
    async with shared_connection("eu") as earlier:
        await earlier.version()
        with pytest.raises(TransientFault):
            async with shared_connection("eu"):
                raise TransientFault("the credential has expired")
        await ask_version()
    assert len(server.sockets) == 2


async def test_work_that_is_cancelled_while_connecting_does_not_take_the_others_with_it(server):
    cancelled, other = asyncio.create_task(ask_version()), asyncio.create_task(ask_version())
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await other == "v1.34.0"
    assert cancelled.cancelled()

"""A service's connection dies while the server's side stays open, so NATS goes on giving it requests."""

import asyncio
import re
from pathlib import Path

import nats
import pytest

from fleetline import AsyncClient
from fleetline.client import resending
from fleetline.client.requests import NoAnswer, ask
from fleetline.contracts import replies
from fleetline.contracts.messages import Page
from fleetline.contracts.policy import ListProducts
from fleetline_server.nats_server import own_nats_server
from tests.runtime.toy import Add, Total
from tests.support.network.proxy import Proxy

SUBJECTS = "fleetline.*.*.>"


@pytest.fixture
async def lost(nats_server):
    """Subscribes through a connection that then dies. The service is back after this many lost requests."""
    connections, seen = [], []

    async def lose(requests, reply):
        dying, live = await nats.connect(proxy.url), await nats.connect(nats_server.url)
        connections.extend([dying, live])

        async def answer(message):
            seen.append(message.data)
            if len(seen) > requests:
                await message.respond(replies.success(reply.model_dump_json()))

        await dying.subscribe(SUBJECTS, queue="service")
        await live.subscribe(SUBJECTS, cb=answer)  # Outside the group, or NATS would choose at random.
        for connection in [*connections, *connections]:
            await connection.flush()
        proxy.stall_all()
        return seen

    with Proxy(nats_server.url) as proxy:
        yield lose
        for connection in connections:
            await connection.close()


async def test_a_query_is_sent_again_within_its_timeout(nats_server, lost, monkeypatch):
    monkeypatch.setattr(resending, "_MOST_COPIES", 100)
    monkeypatch.setattr(resending, "_SHORTEST_WAIT_SECONDS", 0)
    await lost(2, Page(items=[]))
    async with AsyncClient(nats_server.url) as client:
        assert (await ask(client.bus, ListProducts(), timeout=20)).items == []


async def test_a_command_outlasts_three_lost_tries_and_keeps_its_id(nats_server, lost):
    seen = await lost(3, Total(total=1))
    async with AsyncClient(nats_server.url, timeout=0.5, retry_for=0.01) as client:
        assert (await client.send(Add(instance="acme"))).total == 1
    assert (len(seen), len(set(seen))) == (4, 1)


async def test_a_command_is_sent_once_if_retries_are_off(nats_server, lost):
    seen = await lost(1, Total(total=1))
    async with AsyncClient(nats_server.url, timeout=0.3, retry_for=0) as client:
        with pytest.raises(NoAnswer):
            await client.send(Add(instance="acme"))
    assert len(seen) <= 1


@pytest.mark.slow
async def test_the_stacks_own_server_drops_a_dead_subscriber_before_a_command_gives_up(tmp_path):
    async def answer(message):
        await message.respond(replies.success(Total(total=1).model_dump_json()))

    async with own_nats_server(tmp_path / "nats", 0) as url, AsyncClient(url) as client:
        with Proxy(url) as proxy:
            service = await nats.connect(proxy.url, ping_interval=0.5, reconnect_time_wait=0.1)
            await service.subscribe(SUBJECTS, queue="service", cb=answer)
            await service.flush()
            await service.flush()
            proxy.stall_all()
            proxy.serve_new_connections()
            totals = await asyncio.gather(*(client.send(Add(instance="acme")) for _ in range(200)))
            await service.close()
    assert {each.total for each in totals} == {1}


def test_the_shipped_configuration_drops_a_dead_connection_within_half_a_minute():
    text = (Path(__file__).parents[2] / "deploy/nats/nats.conf").read_text()
    interval, missed = re.search(r'ping_interval: "(\d+)s"\nping_max: (\d+)', text).groups()
    assert int(interval) * (int(missed) + 2) < 30

"""Sending: replies, refusals, retries, and a bus that is not there."""

import asyncio
import json

import pytest

from fleetline import AsyncClient, Unreachable
from fleetline.contracts import replies
from fleetline.contracts.common import GetStatus
from fleetline.contracts.errors import Conflict, Detail, Invalid, TooLarge, Unavailable
from tests.runtime.toy import Add, Total, Whisper
from tests.support.machine import eventually
from tests.support.nats_server import NatsServer

ADD = Add(instance="acme")


@pytest.fixture
def script(fleet):
    async def script(*answers):
        """Play the till: give these answers in turn, None being silence. Return the requests received."""
        received = []

        async def answer(message):
            received.append(json.loads(message.data))
            if reply := answers[len(received) - 1]:
                await message.respond(reply)

        await fleet.client.bus.subscribe(Add.subject("till"), cb=answer)
        await fleet.client.bus.flush()
        return received

    return script


async def test_a_command_is_sent_again_under_the_same_id_after_silence_or_a_passing_fault(
    nats_server, script
):
    received = await script(
        None, replies.failure(Unavailable("busy")), replies.success('{"total": 1, "new": 2}')
    )
    async with AsyncClient(nats_server.url, actor="ci", timeout=1.1, retry_for=1) as client:
        assert await client.send(ADD) == Total(total=1)

    assert received == [{"id": received[0]["id"], "actor": "ci", "instance": "acme"}] * 3
    assert received[0]["id"]


async def test_a_refusal_is_raised_as_its_own_kind_and_not_retried(nats_server, script):
    details = [Detail(rule="no-acme", message="not acme")]
    received = await script(replies.failure(Conflict("no", details)))
    async with AsyncClient(nats_server.url) as client:
        with pytest.raises(Conflict, match="no") as refusal:
            await client.send(ADD)

    assert (refusal.value.details, len(received)) == (details, 1)


async def test_what_cannot_be_sent_is_refused_and_leaves_the_connection_open(fleet):
    for request, refusal, cause in [
        (Whisper(secret="x" * 1_048_500), TooLarge, "the limit is 1,000,000"),
        (Whisper(secret="caf\udce9"), Invalid, "not valid Unicode"),
        (GetStatus(), TypeError, "name one with to="),
        (ADD, Unreachable, "the till service is not running"),
    ]:
        with pytest.raises(refusal, match=cause):
            await fleet.send(request)
    with pytest.raises(Unreachable, match="queue did not take it"):
        await fleet.client.enqueue(ADD)


async def test_a_client_outlasts_a_long_outage(fleet, till, nats_server):
    async with AsyncClient(nats_server.url, timeout=1, retry_for=30) as client:
        client.bus.options["reconnect_time_wait"] = 0.001
        nats_server.kill()
        sending = asyncio.create_task(client.send(ADD))
        await eventually(lambda: client.bus.server_pool[0].reconnects > 70)
        nats_server.start()

        assert await sending == Total(total=1)


async def test_a_client_closes_during_an_outage(nats_server):
    async with AsyncClient(nats_server.url, timeout=0.05, retry_for=0) as client:
        nats_server.kill()
        await eventually(lambda: client.bus.is_reconnecting)
        with pytest.raises(Unreachable, match="gave no answer"):
            await client.send(ADD)

    with pytest.raises(Unreachable, match="connection closed"):
        await client.send(ADD)


async def test_a_write_to_a_socket_that_uvloop_has_just_closed_is_an_outage(nats_server, monkeypatch):
    """That moment, before nats-py has noticed, is too short to hit with a real server."""

    async def write(*arguments, **options):
        raise RuntimeError("the handler is closed")

    async with AsyncClient(nats_server.url, retry_for=0) as client:
        monkeypatch.setattr(client.bus, "request", write)
        for attempt in (client.send(ADD), client.enqueue(ADD), client.events().__aenter__()):
            with pytest.raises(Unreachable, match="the handler is closed"):
                await attempt


async def test_a_wrong_password_or_a_missing_server_is_named_without_the_password(tmp_path):
    with NatsServer(tmp_path, "--user", "ops", "--pass", "p@ss/1") as server:
        async with AsyncClient(server.url.replace("//", "//ops:p%40ss%2F1@")) as client:
            assert client.bus.new_inbox().startswith("_INBOX_ops.")
        wrong = server.url.replace("//", "//ops:hunter2@")
        with pytest.raises(Unreachable, match="Authorization Violation") as turned_away:
            await AsyncClient(wrong).connect()
    with pytest.raises(Unreachable, match=f"cannot reach NATS at {server.url}") as gone:
        await AsyncClient(wrong).connect()

    assert "hunter2" not in f"{turned_away.value} {gone.value}"


async def test_a_message_that_the_user_may_not_send_fails_at_once(tmp_path):
    viewer = {"user": "viewer", "password": "pw", "permissions": {"publish": "fleetline.query.>"}}
    (config := tmp_path / "roles.conf").write_text(
        json.dumps({"authorization": {"users": [viewer]}}, indent=2)
    )
    with NatsServer(tmp_path, "--config", config) as server:
        async with AsyncClient(server.url.replace("//", "//viewer:pw@"), timeout=600) as client:
            for send in (client.send, client.enqueue):
                with pytest.raises(Unreachable, match=r"not let viewer send to fleetline\.\w+\.till\.Add"):
                    await send(ADD)

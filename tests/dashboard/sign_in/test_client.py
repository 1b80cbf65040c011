"""The client, over the HTTP API."""

import asyncio
from functools import partial
from urllib.parse import urlsplit

import pytest

from fleetline import AsyncClient, Unreachable
from fleetline.client.api.address import ApiAddress
from fleetline.contracts.dashboard import IssueToken, RevokeToken, TokenIssued
from fleetline.contracts.errors import Invalid, NotFound, PolicyViolation, RateLimited, Unavailable
from fleetline.contracts.policy import ConfigureProduct, GetInstance, ListProducts, UpdateInstance
from fleetline.contracts.transfers import MAX_TRANSFER_BYTES
from fleetline.faststream import service_log
from tests.support.network.tls import forward, listening, make_certificates


async def past(client, **filters):
    async with client.events(since="start", follow=False, **filters) as events:
        return [event async for event in events]


async def test_requests_and_past_events_are_as_on_the_bus(fleet, site, monkeypatch):
    monkeypatch.setattr(service_log.ServiceLog._read, "__defaults__", (7,))
    for number in range(3):
        await fleet.advance(minutes=1)
        await site.publish(f"2.0.{number}")
        await fleet.do(UpdateInstance(instance="acme", labels={"line": f"a\u2028b{number}"}))
    async with AsyncClient(site.url, token=site.operator, timeout=30) as client:
        query = GetInstance(instance="acme")
        assert await client.send(query) == await fleet.send(query)
        assert [each async for each in client.items(ListProducts(limit=1))] == await fleet.items(
            ListProducts()
        )
        await client.catch_up()
        for filters in ({}, {"instance": "acme", "service": "policy"}):
            ours, theirs = await past(client, **filters), await past(fleet.client, **filters)
            assert sorted(ours, key=lambda e: e.id) == sorted(theirs, key=lambda e: e.id)
            assert ours == sorted(ours, key=lambda event: event.time)
        with pytest.raises(NotFound):
            await client.send(GetInstance(instance="nobody"))
        with pytest.raises(Invalid, match="only on the bus"):
            await client.enqueue(UpdateInstance(instance="acme"))
        await fleet.stop("routing")
        with pytest.raises(Unavailable, match="routing are missing"):
            await past(client)


async def test_events_go_on_after_a_restart_with_no_gap_and_end_with_the_token(fleet, start):
    site = await start()
    secret, token = await site.token("bot")
    await fleet.send(ConfigureProduct(product="before"))
    async with (
        AsyncClient(site.url, token=secret, timeout=30) as client,
        client.events(service="policy") as events,
    ):
        await fleet.send(ConfigureProduct(product="first"))
        assert (await anext(events)).product == "first"
        await site.stop()
        await fleet.send(ConfigureProduct(product="second"))
        await fleet.start("dashboard")
        assert (await anext(events)).product == "second"
        await fleet.send(RevokeToken(token_id=token.token_id))
        with pytest.raises(PolicyViolation, match="fleetline login"):
            await anext(events)


async def test_a_command_whose_reply_is_lost_is_sent_again_and_done_once(fleet, start):
    site, lost = await start(), []

    async def lose_one_reply(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(site.url).port)
        far_writer.write(head := await reader.readuntil(b"\r\n\r\n"))
        if head.startswith(b"POST"):
            far_writer.write(await reader.readuntil(b"}"))
        reply = await far_reader.readuntil(b"}}")
        far_writer.close()
        if head.startswith(b"POST") and not lost:
            lost.append(reply)
        else:
            writer.write(reply.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))

    async with (
        listening(lose_one_reply) as port,
        AsyncClient(f"http://127.0.0.1:{port}", token=site.operator, timeout=30) as client,
    ):
        command = IssueToken(name="once", role="viewer", digest="0" * 64)
        token = await client.send(command)
    assert token.token_id.encode() in lost[0]
    assert len(await fleet.events(TokenIssued, name="once")) == 1


async def test_a_sender_past_its_rate_waits_as_told_and_slows_no_other(start, monkeypatch):
    monkeypatch.setattr("fleetline_dashboard.sign_in.limits.BURST_SECONDS", 1)
    site = await start(request_rate=2)
    other, _ = await site.token("other")
    async with (
        AsyncClient(site.url, token=site.operator, retry_for=0) as hasty,
        AsyncClient(site.url, token=site.operator) as patient,
    ):
        answers = await asyncio.gather(
            *(hasty.send(ListProducts()) for _ in range(9)), return_exceptions=True
        )
        assert {each.retry_after for each in answers if isinstance(each, RateLimited)} == {1}
        async with AsyncClient(site.url, token=other, retry_for=0) as client:
            await client.send(ListProducts())
        await asyncio.gather(*(patient.send(ListProducts()) for _ in range(2)))


async def test_a_large_body_is_not_read_unless_its_sender_may_send_it(start):
    site = await start()
    viewer, _ = await site.token("viewer", role="viewer")
    for secret, name, size, status in [
        ("wrong", "PublishRelease", 10**8, 401),
        (viewer, "PublishRelease", 10**8, 403),
        (site.operator, "SaveConfig", 10**8, 413),
        (site.operator, "PublishRelease", MAX_TRANSFER_BYTES + 1, 413),
    ]:
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(site.url).port)
        head = f"Host: a\r\nAuthorization: Bearer {secret}\r\nContent-Length: {size}"
        writer.write(f"POST /api/v1/config/{name} HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert int((await reader.readline()).split()[1]) == status
        writer.close()


async def test_a_token_goes_through_a_proxy_only_under_tls_and_follows_no_redirect(
    start, tmp_path, monkeypatch
):
    site, heard = await start(), []
    authority, context = make_certificates(tmp_path)

    async def proxy(reader, writer):
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await forward(tls_port, reader, writer)

    async def redirect(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(f"HTTP/1.1 307 Moved\r\nLocation: {site.url}/api/v1/session\r\n\r\n".encode())

    async with (
        listening(partial(forward, urlsplit(site.url).port), context) as tls_port,
        listening(proxy) as proxy_port,
        listening(redirect) as moved_port,
    ):
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy_port}")
        for url in (site.url, f"https://127.0.0.1:{tls_port}"):
            async with AsyncClient(ApiAddress(url, site.operator, authority)) as client:
                await client.send(ListProducts())
        assert [(each.split()[0], site.operator.encode() in each) for each in heard] == [(b"CONNECT", False)]
        for url, advice in [
            (f"https://127.0.0.1:{tls_port}", "FLEETLINE_CA_FILE"),
            (f"http://127.0.0.1:{moved_port}", "no redirect"),
        ]:
            with pytest.raises(Unreachable, match=advice):
                await AsyncClient(url, token=site.operator).connect()

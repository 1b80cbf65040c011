"""What a program with nothing but nats-py may send. Each request gets a reply, and none changes anything."""

import json

import nats
import pytest

from fleetline import AsyncClient
from fleetline.contracts.errors import TooLarge
from tests.runtime.toy import Add, Whisper
from tests.support.machine import eventually
from tests.support.nats_server import NatsServer
from tests.support.postgres import sqlite_only

ADD = "cmd.till.Add"

REFUSED = [
    (ADD, b"add one, please", "Invalid JSON"),
    (ADD, b'{"instance": "acme"', "Invalid JSON"),
    (ADD, b'{"instance": "\xff"}', "Invalid JSON"),
    (ADD, b"", "instance: Field required"),
    (ADD, b"[]", "should be an object"),
    (ADD, b"null", "should be an object"),
    (ADD, {"instance": 7}, "instance: Input should be a valid string"),
    (ADD, {"instance": "acme", "amount": "5"}, "amount: Input should be a valid integer"),
    (ADD, {"instance": "acme", "amount": True}, "amount: Input should be a valid integer"),
    (ADD, {"instance": "acme", "amount": float("nan")}, "amount: "),
    (ADD, {"instance": "acme", "amount": 10**30}, "amount: Input should be less than"),
    (ADD, b'{"instance": "acme", "amount": %b}' % (b"9" * 50_000), "out of range"),
    (ADD, {"instance": "acme", "amuont": 5}, "amuont: unknown field"),
    (ADD, {"instance": "acme", "\0" * 9_000: 5}, "unknown field"),
    (ADD, {"instance": "acme"} | {f"field{number}": 1 for number in range(30_000)}, "field0: unknown field"),
    *(
        (ADD, {"instance": name}, "is not a DNS label")
        for name in ("a.b", "*", ">", "a b", "a\r\n", "", "a\0")
    ),
    (ADD, {"instance": "acme", "id": "a\0"}, "id: text cannot hold a NUL"),
    (ADD, {"instance": "acme", "then": "\\\0"}, "then: text cannot hold a NUL"),
    (ADD, {"instance": "acme", "id": "x" * 257}, "id: String should have at most 256"),
    (ADD, {"instance": "acme", "then": "\ud800"}, "Invalid JSON"),
    (ADD, {"instance": "acme", "actor": "\udc00"}, "Invalid JSON"),
    (ADD, b'{"instance": %b}' % (b"[" * 100_000 + b"]" * 100_000), "recursion limit"),
    ("cmd.till.Ad", {}, "till has no message named Ad: did you mean Add?"),
    ("cmd.till.Add.more", {"instance": "acme"}, "this Add goes to the subject fleetline.cmd.till.Add"),
    ("query.till.Add", {"instance": "acme"}, "Add goes to the subject fleetline.cmd.till.Add"),
    ("work.till.GetAmounts", {}, "goes to the subject fleetline.query.till.GetAmounts"),
    ("query.till.ReadEvents", {"after": 2**63}, "after: "),
    ("query.till.ListParked", {"limit": 1001}, "limit: "),
    ("query.till.ListParked", {"cursor": "9" * 200}, "cursor: "),
]


@pytest.fixture
async def plain(nats_server):
    async with await nats.connect(nats_server.url) as connection:
        yield connection


def encoded(body):
    return body if isinstance(body, bytes) else json.dumps(body).encode()


async def ask(plain, subject, body, **options):
    return json.loads((await plain.request(f"fleetline.{subject}", encoded(body), 20, **options)).data)


async def test_bad_input_is_refused_with_its_field_and_cause(fleet, till, plain, amounts):
    for subject, body, cause in REFUSED:
        reply = await ask(plain, subject, body)
        assert (reply["ok"], reply["error"]["code"]) == (False, "invalid"), reply
        assert cause in reply["error"]["message"]
    for body in ({"instance": "acme", "then": "x" * 1_000_000}, {"instance": "acme", "padding": 1_100_000}):
        assert (await ask(plain, ADD, body))["error"]["code"] == "too-large"

    assert await amounts() == await fleet.changes("till") == []
    harmless = {"instance": "acme", "id": "🙂" * 256, "then": "\\u0000"}
    assert await ask(plain, ADD, harmless) == {"ok": True, "result": {"total": 1, "padding": ""}}


@pytest.mark.parametrize("route", ["cmd", "queue"])
async def test_bad_input_that_nobody_waits_for_is_rejected_in_an_event(fleet, till, plain, amounts, route):
    bodies = [body for subject, body, _ in REFUSED if subject == ADD]
    for body in [*bodies, {"instance": "acme", "then": "refuse-at-length"}]:
        await plain.publish(f"fleetline.{route}.till.Add", encoded(body))

    async def all_rejections():
        return len(log := await fleet.log("till")) > len(bodies) and log

    codes = [event.data["error"]["code"] for event in await eventually(all_rejections)]
    assert sorted(codes) == ["conflict"] + ["invalid"] * len(bodies)
    assert await amounts() == []


@sqlite_only
async def test_the_content_type_makes_no_difference(till, plain):
    for kind in ("application/json", "application/cloudevents+json", "text/plain", "no such type"):
        headers = {"content-type": kind}
        assert (await ask(plain, ADD, {"instance": "acme"}, headers=headers))["ok"]
        assert (await ask(plain, ADD, b"\xff{", headers=headers))["error"]["code"] == "invalid"


@sqlite_only
async def test_a_reply_goes_to_an_inbox_and_nowhere_else(fleet, till, plain):
    elsewhere = await plain.subscribe("elsewhere")
    await plain.publish(f"fleetline.{ADD}", b'{"instance": "acme"}', reply="elsewhere")

    assert (await ask(plain, ADD, {"instance": "acme"}))["result"]["total"] == 2
    assert elsewhere.pending_msgs == 0


@sqlite_only
async def test_a_server_with_a_low_payload_limit_gives_refusals_not_silence(fleet, toys, tmp_path):
    (config := tmp_path / "small.conf").write_text("max_payload: 65536")
    with NatsServer(tmp_path / "small", "--config", config) as server:
        fleet.settings = fleet.settings.model_copy(update={"nats_url": server.url})
        await fleet.serve(toys.till)
        async with AsyncClient(server.url) as client:
            for request in (Whisper(secret="x" * 70_000), Add(instance="acme", padding=70_000)):
                with pytest.raises(TooLarge, match="65,536 bytes"):
                    await client.send(request)
        await fleet.stop("till")

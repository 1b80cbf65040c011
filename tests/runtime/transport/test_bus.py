"""Outages of NATS, streams that lose events, and stopping."""

import asyncio
import json
import threading
from contextlib import suppress

import pytest

from fleetline import Unreachable
from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import GetStatus
from fleetline.runtime.events import outbox_relay
from tests.runtime.toy import Add, Added, Audited
from tests.support.machine import eventually


@pytest.fixture
def database_url():
    return None


def emit(host, *amounts):
    events = [Added(product="shop", instance="acme", amount=amount) for amount in amounts]
    return host.store.write(lambda tx: [tx.emit(event) for event in events])


async def test_services_outlast_any_number_of_failed_reconnects(fleet, till, audit, nats_server, streamed):
    await fleet.do(Add(instance="acme", amount=1))
    till.bus.nats.options["reconnect_time_wait"] = 0.001
    nats_server.kill()
    await emit(till, 2)
    await eventually(lambda: till.bus.nats.server_pool[0].reconnects > 70)
    nats_server.start()
    await fleet.reconnected()
    await fleet.client.enqueue(Add(instance="acme", amount=3))
    await eventually(lambda: fleet.events(Audited, amount=3))
    await fleet.settle()

    assert [event.amount for event in await fleet.events(Audited)] == [1, 2, 3]
    assert await streamed() == [1, 2, 3, 4]


@pytest.mark.parametrize("loss", ["wiped", "deleted", "purged", "tail"])
async def test_a_stream_that_lost_events_is_refilled_in_order(fleet, till, nats_server, js, streamed, loss):
    await emit(till, 1, 2, 3)
    await fleet.settle()
    match loss:
        case "wiped":
            nats_server.wipe()
            await fleet.reconnected()
        case "deleted":
            await js.delete_stream(EVENT_STREAM)
        case "purged":
            await js.purge_stream(EVENT_STREAM)
        case "tail":
            nats_server.stop()
            (block,) = nats_server.folder.glob(f"jetstream/*/streams/{EVENT_STREAM}/msgs/*.blk")
            block.write_bytes(block.read_bytes()[:-100])
            nats_server.start()
            await fleet.reconnected()
    await fleet.do(Add(instance="acme"))

    assert await streamed() == [1, 2, 3, 4]
    assert (await fleet.send(GetStatus(), to="till")).relay_lag == 0


async def test_the_queue_comes_back_after_a_wipe(fleet, till, nats_server, amounts):
    nats_server.wipe()
    await fleet.reconnected()

    async def taken():
        with suppress(Unreachable):
            return await fleet.client.enqueue(Add(id="once", instance="acme"))

    await eventually(taken)
    assert await eventually(amounts) == [1]


async def test_an_event_that_is_lost_on_its_way_is_not_overtaken(fleet, till, streamed, to_lose):
    to_lose.update({2, 5})
    await emit(till, *range(8))
    await fleet.settle()

    assert (to_lose, await streamed()) == (set(), list(range(1, 9)))


async def test_status_is_not_ok_while_the_stream_refuses_events(fleet, till, js, monkeypatch):
    async def state_is(state):
        return (await fleet.send(GetStatus(), to="till")).state == state

    monkeypatch.setattr(outbox_relay, "_OUTAGE_SECONDS", 0)
    config = (await js.stream_info(EVENT_STREAM)).config
    await js.update_stream(config.evolve(max_msg_size=10))
    await emit(till, 1)
    await eventually(lambda: state_is("cannot-publish"))
    await js.update_stream(config)

    await eventually(lambda: state_is("ok"))


async def test_the_relay_outlasts_a_publish_that_swallows_its_deadline(fleet, till, streamed, monkeypatch):
    publish, stalls = till.bus.nats.publish, [True]

    async def stalling(subject, *more, **options):
        if subject.startswith("fleetline.evt.") and stalls and stalls.pop():
            with suppress(asyncio.CancelledError):  # As nats-py does while its buffer is full.
                await asyncio.Event().wait()
        else:
            await publish(subject, *more, **options)

    monkeypatch.setattr(till.bus.nats, "publish", stalling)
    monkeypatch.setattr(outbox_relay, "_TIMEOUT_SECONDS", 0.3)
    await emit(till, 1)

    assert await eventually(streamed) == [1]


async def test_a_refused_event_is_sent_again_without_a_wait(fleet, till, streamed, monkeypatch, caplog):
    publish, cut_in = till.bus.nats.publish, {3}

    async def crowded(subject, body, *more, **options):
        if subject.startswith("fleetline.evt.") and (position := json.loads(body)["position"]) in cut_in:
            cut_in.remove(position)
            await publish("fleetline.evt.other.E._._", b'{"source": ""}', headers={"Nats-Msg-Id": "other"})
        await publish(subject, body, *more, **options)

    monkeypatch.setattr(till.bus.nats, "publish", crowded)
    monkeypatch.setattr(outbox_relay, "_TIMEOUT_SECONDS", 3600)
    await emit(till, *range(5))
    await till.catch_up()

    assert (cut_in, await streamed(), caplog.text) == (set(), [1, 2, 3, 4, 5], "")


async def test_a_restart_keeps_the_operators_stream_settings_and_repeats_nothing(
    fleet, toys, till, js, streamed
):
    await fleet.do(Add(instance="acme"))
    config = (await js.stream_info(EVENT_STREAM)).config
    await js.update_stream(config.evolve(max_bytes=10**8))
    await fleet.stop("till")
    await fleet.serve(toys.till)
    await fleet.do(Add(instance="acme"))

    assert (await js.stream_info(EVENT_STREAM)).config.max_bytes == 10**8
    assert await streamed() == [1, 2]


async def test_a_service_outlasts_a_server_that_turns_it_away_for_a_while(
    fleet, till, nats_server, amounts, caplog
):
    nats_server.stop()
    nats_server.arguments = ("--auth", "a-token-that-nobody-has")
    nats_server.start()
    await eventually(lambda: "till: NATS" in caplog.text and "Authorization Violation" in caplog.text)
    await eventually(lambda: "Authorization Violation" in str(till.bus.nats.last_error))
    nats_server.stop()
    nats_server.arguments = ()
    nats_server.start()

    await fleet.reconnected()
    assert await amounts() == []


async def test_a_service_started_before_nats_waits_for_it(fleet, toys, nats_server, amounts, caplog):
    nats_server.kill()
    starting = asyncio.create_task(fleet.serve(toys.till))
    await eventually(lambda: "till: NATS at" in caplog.text)
    assert not starting.done()
    nats_server.start()
    await starting

    await fleet.send(Add(instance="acme"))
    assert await amounts() == [1]


async def test_a_stop_answers_every_request_that_has_arrived_and_leaves_nothing_running(
    fleet, toys, streamed
):
    await fleet.client.bus.flush()
    tasks, threads = asyncio.all_tasks(), set(threading.enumerate())
    till = await fleet.serve(toys.till)
    replies = await fleet.client.bus.subscribe("_INBOX.replies")
    toys.hold_commits(till)
    for _ in range(200):
        body = json.dumps({"instance": "acme"}).encode()
        await fleet.client.bus.publish("fleetline.cmd.till.Add", body, reply=replies.subject)
    await eventually(lambda: till.bus.nats.stats["in_msgs"] > 200)
    await fleet.client.bus.flush()
    stopping = asyncio.create_task(fleet.stop("till"))
    await asyncio.sleep(0)
    toys.gate.set()
    await stopping

    totals = [json.loads((await replies.next_msg(10)).data)["result"]["total"] for _ in range(200)]
    assert totals == await streamed() == list(range(1, 201))
    assert not [task for task in asyncio.all_tasks() - tasks if "_wait_for_msgs" not in repr(task)]
    assert not [thread for thread in set(threading.enumerate()) - threads if "till" in thread.name]
    with pytest.raises(Unreachable, match="not running"):
        await fleet.send(Add(instance="acme"))


async def test_a_service_stops_during_an_outage_and_relays_the_rest_at_its_next_start(
    fleet, toys, till, audit, nats_server, streamed
):
    nats_server.kill()
    await emit(till, 1)
    await fleet.stop("audit", "till")
    nats_server.start()
    await fleet.serve(toys.till)

    assert await streamed() == [1]

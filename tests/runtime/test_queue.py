"""Commands that wait in JetStream for their service."""

import shutil

import pytest
from nats.js.errors import NoStreamResponseError

from fleetline.contracts.common import QUEUE_STREAM, CommandRejected, CommandSucceeded
from fleetline.contracts.errors import Invalid
from fleetline.runtime import queue
from tests.runtime.toy import Add, Whisper
from tests.support.machine import eventually
from tests.support.postgres import postgresql_only, sqlite_only


@pytest.fixture
def drained(js):
    async def is_empty():
        return not (await js.stream_info(QUEUE_STREAM)).state.messages

    return lambda: eventually(is_empty)


async def test_queued_commands_wait_for_their_service_and_each_has_an_outcome(
    fleet, toys, till, amounts, drained
):
    await fleet.stop("till")
    stories = enumerate(["", "refuse", "crash", ""])
    ids = [await fleet.client.enqueue(Add(instance="acme", amount=n, then=then)) for n, then in stories]
    await fleet.client.enqueue(Add(id=ids[0], instance="acme", amount=0))
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == [0, 3]
    succeeded = await fleet.events(CommandSucceeded, of="till", instance="acme")
    assert [(event.command_id, event.result["total"]) for event in succeeded] == [
        (ids[0], 0),
        (ids[3], 3),
        (ids[0], 0),
    ]
    rejected = await fleet.events(CommandRejected, of="till")
    assert [(event.command_id, event.error.code) for event in rejected] == [
        (ids[1], "conflict"),
        (ids[2], "internal"),
    ]


@sqlite_only
async def test_a_passing_fault_is_retried_and_nothing_overtakes_it(fleet, toys, till, amounts, drained):
    toys.unavailable.add(1)
    await fleet.client.enqueue(Add(instance="acme", amount=1, then="unavailable"))
    await fleet.client.enqueue(Add(instance="acme", amount=2))
    await eventually(lambda: len(toys.groups) >= 3)
    assert await amounts() == []
    toys.unavailable.clear()
    await drained()

    assert await amounts() == [1, 2]
    assert await fleet.events(CommandRejected, of="till") == []


@postgresql_only
async def test_a_command_that_is_delivered_again_while_it_runs_is_carried_out_once(
    fleet, toys, js, amounts, drained, monkeypatch
):
    monkeypatch.setattr(queue, "_ACK_WAIT", 0.2)
    await fleet.serve(toys.till)
    await fleet.serve(toys.till, alias="second")
    await js.publish("fleetline.queue.till.Add", b'{"instance": "acme", "then": "errand"}')
    await eventually(lambda: len(toys.groups) == 2)
    toys.gate.set()
    await drained()
    await eventually(lambda: len(toys.passed_gate) == 2)
    await fleet.settle()

    assert await amounts() == [1]
    assert len(await fleet.events(CommandSucceeded, of="till")) == 1


@sqlite_only
async def test_a_command_that_can_hold_a_secret_has_no_queue(fleet, till, js):
    with pytest.raises(Invalid, match="can hold a secret"):
        await fleet.client.enqueue(Whisper(secret="hunter2"))
    for subject in ("fleetline.queue.till.Whisper", "fleetline.queue.config.SaveConfig"):
        with pytest.raises(NoStreamResponseError):
            await js.publish(subject, b"{}")
    assert (await js.publish("fleetline.queue.policy.ConfigureProduct", b"{}")).stream == QUEUE_STREAM


@sqlite_only
async def test_a_consumer_that_was_changed_or_deleted_is_put_right(fleet, toys, till, js, amounts, drained):
    await fleet.stop("till")
    changed = (await js.consumer_info(QUEUE_STREAM, "till")).config.evolve(max_ack_pending=50)
    await js.add_consumer(QUEUE_STREAM, changed)
    await fleet.serve(toys.till)
    assert (await js.consumer_info(QUEUE_STREAM, "till")).config.max_ack_pending == 1

    await js.delete_consumer(QUEUE_STREAM, "till")
    await fleet.client.enqueue(Add(instance="acme"))
    await drained()
    assert await amounts() == [1]


@sqlite_only
async def test_a_consumer_that_stands_beyond_the_stream_skips_nothing(
    fleet, toys, till, nats_server, js, amounts, drained
):
    for amount in (1, 2):
        await fleet.client.enqueue(Add(instance="acme", amount=amount))
    await drained()
    await fleet.stop("till")
    nats_server.stop()
    (messages,) = nats_server.folder.glob(f"jetstream/*/streams/{QUEUE_STREAM}/msgs")
    shutil.rmtree(messages)
    nats_server.start()
    await fleet.reconnected()
    await fleet.client.enqueue(Add(instance="acme", amount=3))
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == [1, 2, 3]

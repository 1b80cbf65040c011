"""Commands that wait in JetStream for their service."""

import shutil
from contextlib import asynccontextmanager

import pytest
from nats.js.errors import NoStreamResponseError

from fleetline.contracts.common import QUEUE_STREAM, CommandRejected, CommandSucceeded
from fleetline.contracts.errors import Invalid
from fleetline.runtime.scheduling import retention
from fleetline.runtime.transport import queue_consumer
from tests.runtime.toy import Add, Whisper
from tests.support.machine import eventually
from tests.support.postgres import postgresql_only, sqlite_only

ANOTHERS = "fleetline.queue.policy.ConfigureProduct"


@pytest.fixture
def drained(js):
    async def holds(count):
        return (await js.stream_info(QUEUE_STREAM)).state.messages == count

    return lambda but_for=0: eventually(lambda: holds(but_for))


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
    await eventually(lambda: len(toys.batches) >= 3)
    assert await amounts() == []
    toys.unavailable.clear()
    await drained()

    assert await amounts() == [1, 2]
    assert await fleet.events(CommandRejected, of="till") == []


@postgresql_only
async def test_a_command_that_is_delivered_again_while_it_runs_is_carried_out_once(
    fleet, toys, js, amounts, drained, monkeypatch
):
    monkeypatch.setattr(queue_consumer, "_ACK_WAIT", 0.2)
    await fleet.serve(toys.till)
    await fleet.serve(toys.till, alias="second")
    await js.publish("fleetline.queue.till.Add", b'{"instance": "acme", "then": "offload"}')
    await eventually(lambda: len(toys.batches) == 2)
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


# What a kill or a power cut can leave: a stream and a consumer that are not of the same moment


@pytest.fixture
def on_disk(fleet, nats_server):
    @asynccontextmanager
    async def stopped():
        """Lend the folder of the stream's messages while the server is stopped."""
        before = fleet.client.bus.stats["reconnects"]
        nats_server.stop()
        yield next(nats_server.folder.glob(f"jetstream/*/streams/{QUEUE_STREAM}/msgs"))
        nats_server.start()
        await eventually(lambda: fleet.client.bus.stats["reconnects"] > before)
        await fleet.reconnected()

    return stopped


@pytest.fixture
async def enqueue(fleet, till):
    """Stops the service. With no `id`, only the queue keeps a command from running twice."""
    await fleet.stop("till")

    async def enqueue(*amounts):
        for amount in amounts:
            body = Add(instance="acme", amount=amount).model_dump_json(exclude_defaults=True)
            await fleet.client.bus.jetstream().publish("fleetline.queue.till.Add", body.encode())

    return enqueue


async def delivered(js):
    (message,) = await (await js.pull_subscribe_bind("till", QUEUE_STREAM)).fetch(1, timeout=30)
    return message


async def test_acknowledged_commands_that_come_back_are_removed_and_not_carried_out_again(
    fleet, toys, enqueue, on_disk, js, amounts, drained, tmp_path
):
    await enqueue(1, 2, 3)
    async with on_disk() as messages:
        shutil.copytree(messages, tmp_path / "earlier")
    till = await fleet.serve(toys.till)
    await drained()
    await fleet.advance(days=29)
    await retention.forget_old_replies(till.store)
    await fleet.stop("till")
    async with on_disk() as messages:
        shutil.rmtree(messages)
        shutil.copytree(tmp_path / "earlier", messages)
    await enqueue(4)
    await (await delivered(js)).ack_sync()  # The server keeps it as the subject's last.
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == [1, 2, 3]
    assert len(await fleet.events(CommandSucceeded, of="till")) == 3


@sqlite_only
async def test_a_command_that_the_servers_index_hides_is_carried_out(
    fleet, toys, enqueue, js, amounts, drained
):
    await enqueue(1, 2, 3)
    await js.delete_msg(QUEUE_STREAM, 3)
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == [1, 2]


@sqlite_only
@pytest.mark.parametrize("later", [[3], [3, 4], [3, 4, 5]])
async def test_a_consumer_that_stands_beyond_the_stream_skips_nothing(
    fleet, toys, enqueue, on_disk, js, amounts, drained, later
):
    await enqueue(1, 2)
    for _ in range(2):
        await (await delivered(js)).ack_sync()
    async with on_disk() as messages:
        shutil.rmtree(messages)
    await enqueue(*later)
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == later


@sqlite_only
async def test_a_consumer_that_waits_for_a_command_that_is_gone_goes_on(
    fleet, toys, enqueue, on_disk, js, amounts, drained, nats_server
):
    await js.publish(ANOTHERS, b"{}")  # The server forgets only what is older than all that it holds.
    await enqueue(1, 2, 3)
    (state,) = nats_server.folder.glob(f"jetstream/*/streams/{QUEUE_STREAM}/obs/till/o.dat")
    idle, message = state.read_bytes(), await delivered(js)
    waiting = await eventually(lambda: (written := state.read_bytes()) != idle and written)
    await message.ack_sync()
    async with on_disk():
        state.write_bytes(waiting)
    await fleet.serve(toys.till)
    await drained(but_for=1)

    assert await amounts() == [2, 3]


@sqlite_only
async def test_a_consumer_that_stands_still_is_replaced(
    fleet, toys, enqueue, js, amounts, drained, monkeypatch
):
    monkeypatch.setattr(queue_consumer, "_LONGEST_STALL_SECONDS", 0.5)
    monkeypatch.setattr(queue_consumer, "_ACK_WAIT", 3600)
    await fleet.serve(toys.till)
    await fleet.stop("till")
    await enqueue(1, 2)
    await delivered(js)
    await fleet.serve(toys.till)
    await drained()

    assert await amounts() == [1, 2]


@sqlite_only
async def test_a_command_that_takes_the_number_of_a_lost_one_is_left_to_its_own_service(
    fleet, toys, enqueue, on_disk, js, amounts
):
    await enqueue(1)
    await delivered(js)
    async with on_disk() as messages:
        shutil.rmtree(messages)
    other = await js.publish(ANOTHERS, b"{}")
    await enqueue(2)
    await fleet.serve(toys.till)

    assert await eventually(amounts) == [2]
    assert (await js.get_msg(QUEUE_STREAM, other.seq)).subject == ANOTHERS
    assert await fleet.events(CommandRejected, of="till") == []

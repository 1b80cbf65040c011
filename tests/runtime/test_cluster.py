"""Two replicas of each toy, on PostgreSQL and a JetStream cluster with replicated streams."""

import asyncio
import json

import pytest

from fleetline import AsyncClient
from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import QUEUE_STREAM
from fleetline.runtime.settings import Settings
from tests.runtime.toy import Add, Audited, Repriced
from tests.support.machine import eventually
from tests.support.nats_cluster import NatsCluster


@pytest.fixture
async def cluster(tmp_path):
    async with NatsCluster(tmp_path / "nats") as cluster:
        yield cluster


@pytest.fixture
def settings(tmp_path, cluster, postgres):
    return Settings(
        data_dir=tmp_path / "data",
        nats_url=cluster.url,
        database_url=postgres.new_database(),
        stream_replicas=3,
        poll_interval=0.5,
    )


async def test_order_holds_in_the_stores_and_the_stream_when_the_leader_is_killed(
    fleet, toys, cluster, amounts, streamed
):
    for service in (toys.till, toys.audit):
        await fleet.serve(service)
        await fleet.serve(service, alias=f"second {service.name}")
    for stream in await fleet.client.bus.jetstream().streams_info():
        assert stream.config.num_replicas == 3
    names, numbers = ["acme", "globex", "initech", "umbrella"], list(range(1, 31))

    async def count(client, instance):
        for amount in numbers:
            await client.send(Add(instance=instance, amount=amount))

    async def follow(events):
        return [(await anext(events)).position for _ in range(len(names) * len(numbers))]

    async with (
        AsyncClient(cluster.url, timeout=2, retry_for=30) as client,
        client.events(service="audit") as events,
    ):
        leader = await cluster.leader()
        followed = asyncio.create_task(follow(events))
        burst = asyncio.gather(*(count(client, name) for name in names))
        await eventually(lambda: len(toys.batches) > 20)
        first_till = fleet.running["till"]
        sent = first_till.bus.nats.stats["out_msgs"]
        await first_till.store.write(lambda tx: [tx.emit(Repriced(product="shop")) for _ in range(300)])
        await eventually(lambda: first_till.bus.nats.stats["out_msgs"] > sent + 100)
        leader.kill()
        await burst
        assert await followed == list(range(1, 121))

    await fleet.settle()
    for name in names:
        assert await amounts("till", name) == await amounts("audit", name) == numbers
    assert await amounts("audit") == await amounts("till")
    assert await streamed("till") == list(range(1, 421))
    assert await streamed("audit") == list(range(1, 121))

    await cluster.leader(QUEUE_STREAM)
    await fleet.client.enqueue(Add(instance="queued"))
    await eventually(lambda: fleet.events(Audited, instance="queued"))
    assert await amounts("till", "queued") == [1]


async def test_a_lost_event_is_not_overtaken_and_none_names_the_one_before(
    fleet, till, js, streamed, to_lose
):
    """A current server stops a replicated stream for good if such a name turns out wrong."""
    to_lose.update({2, 5})
    await till.store.write(lambda tx: [tx.emit(Repriced(product="shop")) for _ in range(8)])
    await fleet.settle()

    assert (to_lose, await streamed()) == (set(), list(range(1, 9)))
    assert {*(await js.get_msg(EVENT_STREAM, 8)).headers} == {"Nats-Msg-Id", "Content-Type"}


@pytest.mark.parametrize(
    "answer",
    [{"error": {"code": 409, "err_code": 10158}}, {"stream": EVENT_STREAM, "seq": 0, "duplicate": True}],
    ids=["current", "2.10"],
)
async def test_an_event_whose_other_copy_awaits_its_quorum_does_not_count_as_stored(
    fleet, till, streamed, monkeypatch, answer
):
    publish, in_process = till.bus.nats.publish, {1, 3}

    async def racing(subject, body, *more, **options):
        if subject.startswith("fleetline.evt.") and (position := json.loads(body)["position"]) in in_process:
            in_process.remove(position)
            await publish(options["reply"], json.dumps(answer).encode())
        else:
            await publish(subject, body, *more, **options)

    monkeypatch.setattr(till.bus.nats, "publish", racing)
    await till.store.write(lambda tx: [tx.emit(Repriced(product="shop")) for _ in range(4)])
    await till.catch_up()

    assert (in_process, await streamed()) == (set(), [1, 2, 3, 4])

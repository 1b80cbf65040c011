"""Reading events, from now and from the start."""

import asyncio

import pytest

from fleetline import Unreachable
from fleetline.contracts.errors import Invalid
from tests.runtime.toy import Add, Added


async def add(fleet, *amounts, instance="acme", product="shop"):
    await fleet.emit(*(Added(product=product, instance=instance, amount=amount) for amount in amounts))


async def take(events, count):
    return [(await anext(events)).read(Added).amount for _ in range(count)]


async def so_far(fleet, **filters):
    async with fleet.client.events(since="start", follow=False, **filters) as events:
        return [event.read(Added).amount async for event in events]


async def test_events_are_read_from_now_or_from_the_start_and_by_subject(fleet, till):
    assert await so_far(fleet) == []
    await add(fleet, 1, 2)
    async with fleet.client.events() as new, fleet.client.events(since="start") as all_of_them:
        await add(fleet, 3, instance="globex")
        await fleet.client.bus.jetstream().publish("fleetline.evt.till.Noise._._", b"not an event")
        await add(fleet, 4, instance="initech", product="wiki")

        assert await take(new, 2) == [3, 4]
        assert await take(all_of_them, 4) == [1, 2, 3, 4]
    assert await so_far(fleet, product="shop") == [1, 2, 3]
    assert await so_far(fleet, service="till", instance="globex") == [3]
    assert await so_far(fleet, service="audit") == []


async def test_a_long_history_is_read_whole(fleet, till):
    events = [Added(product="shop", instance=f"i{amount % 3}", amount=amount) for amount in range(400)]
    await till.store.write(lambda tx: [tx.emit(event) for event in events])
    await fleet.settle()

    assert await so_far(fleet) == list(range(400))
    assert await so_far(fleet, instance="i1") == list(range(1, 400, 3))


@pytest.mark.parametrize("wiped", [False, True])
async def test_each_event_comes_once_through_a_restart_of_nats(fleet, till, nats_server, wiped):
    await add(fleet, 1)
    async with fleet.client.events() as new, fleet.client.events(since="start") as all_of_them:
        assert await take(all_of_them, 1) == [1]
        if wiped:
            nats_server.wipe()
        else:
            nats_server.kill()
            nats_server.start()
        await fleet.reconnected()
        reading = asyncio.gather(take(new, 2), take(all_of_them, 2))
        await add(fleet, 2, 3)

        assert await reading == [[2, 3], [2, 3]]


async def test_giving_up_a_wait_loses_no_event(fleet, till):
    async with fleet.client.events() as events:
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(events), 0.05)
        await fleet.send(Add(instance="acme", amount=7))

        assert await take(events, 1) == [7]


async def test_a_reader_is_told_when_there_is_nothing_to_read_from(fleet):
    with pytest.raises(Invalid, match=r"instance: 'a\.>' is not a DNS label"):
        fleet.client.events(instance="a.>")
    with pytest.raises(Unreachable, match="the event stream cannot be read"):
        await so_far(fleet)

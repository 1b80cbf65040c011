"""Events that can never succeed, and those that wait behind them."""

import pytest

from fleetline.contracts.common import (
    DiscardParked,
    EventParked,
    EventUnparked,
    GetStatus,
    ListParked,
    ReplayParked,
)
from fleetline.contracts.errors import Conflict, NotFound
from tests.runtime.toy import Add, Added, Audited, Reprice


async def parked_after(fleet, *commands):
    for command in commands:
        await fleet.send(command, to=command.service or "audit")
    await fleet.settle(allow_parked=True)
    return await fleet.items(ListParked(limit=2), to="audit")


async def test_a_parked_event_holds_back_its_instance_until_it_is_replayed(fleet, toys, audit, amounts):
    toys.broken.add(1)
    names = ["acme", "acme", "globex", "acme"]
    failed, *held = await parked_after(fleet, *(Add(instance=n, amount=a) for a, n in enumerate(names, 1)))

    assert await amounts("audit") == [event.amount for event in await fleet.events(Audited)] == [3]
    assert [(event.position, event.error) for event in held] == [(2, None), (4, None)]
    (told,) = await fleet.events(EventParked, of="audit", instance="acme", event_id=failed.event_id)
    assert told.error == failed.error
    assert "hunter2" not in failed.error
    status = await fleet.send(GetStatus(), to="audit")
    assert (status.parked, status.held, status.consumer_lag) == (1, 2, {"till": 0})

    for event_id, refusal, cause in [
        (failed.event_id, Conflict, "failed again"),
        (held[0].event_id, Conflict, "only held back"),
        ("unknown", NotFound, "no event unknown"),
    ]:
        with pytest.raises(refusal, match=cause):
            await fleet.send(ReplayParked(event_id=event_id), to="audit")

    await fleet.stop("audit")
    toys.broken.clear()
    await fleet.serve(toys.audit)
    assert await parked_after(fleet, ReplayParked(event_id=failed.event_id)) == []
    assert await amounts("audit") == [3, 1, 2, 4]


async def test_a_products_event_holds_back_that_product_until_it_is_discarded(fleet, toys, audit, amounts):
    toys.broken |= {"shop", 2}
    failed, *_ = await parked_after(
        fleet,
        Reprice(product="shop"),
        Add(instance="acme", amount=1),
        Add(instance="globex", amount=2),
        Add(instance="globex", amount=3),
        Add(instance="acme", amount=4),
        Add(product="wiki", instance="initech", amount=5),
    )
    assert failed.error == "the prices are wrong"
    assert await amounts("audit") == [5]

    second, held = await parked_after(fleet, DiscardParked(event_id=failed.event_id))
    assert (second.instance, bool(second.error), held.error) == ("globex", True, None)
    assert await amounts("audit") == [5, 1, 4]

    assert await parked_after(fleet, DiscardParked(event_id=second.event_id)) == []
    assert await amounts("audit") == [5, 1, 4, 3]
    assert len(await fleet.events(EventUnparked, of="audit", discarded=True)) == 2


async def test_an_ignored_event_reaches_no_handler_and_is_not_held_back(fleet, toys, till, amounts):
    toys.audit.handlers.ignore(Added, amount=2)
    toys.broken.add(3)
    await fleet.serve(toys.audit)

    waiting = await parked_after(fleet, *(Add(instance="acme", amount=n) for n in (1, 2, 3, 2, 4)))

    assert (await amounts("audit"), [event.position for event in waiting]) == ([1], [3, 5])


async def test_an_event_holds_back_those_that_are_committed_with_it(fleet, toys, till, amounts):
    toys.broken.add(2)
    for amount in (1, 2, 3):
        await fleet.send(Add(instance="acme", amount=amount))
    await fleet.serve(toys.audit)

    waiting = await parked_after(fleet)

    assert (await amounts("audit"), [event.position for event in waiting]) == ([1], [2, 3])

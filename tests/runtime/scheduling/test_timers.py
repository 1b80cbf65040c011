"""Timers are rows: they outlast a restart, and fire once."""

from datetime import timedelta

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
from fleetline.runtime.clock import system_clock
from fleetline.runtime.scheduling.timers import MOST_FAILURES
from tests.runtime.toy import Added, AddLater, Due
from tests.support.machine import eventually
from tests.support.postgres import sqlite_only


async def fired(fleet):
    return [event.instance for event in await fleet.events(Added)]


async def test_timers_can_be_moved_and_cancelled_and_fire_in_order_after_a_restart(fleet, toys, till):
    for name, hours in [("moved", 1), ("kept", 3), ("cancelled", 1), ("moved", 4), ("cancelled", None)]:
        await fleet.send(AddLater(id=f"{name}-{hours}", instance=name, hours=hours))
    await fleet.advance(hours=3, microseconds=-1)
    assert await fired(fleet) == []

    await fleet.stop("till")
    await fleet.advance(hours=2)
    await fleet.serve(toys.till)
    await fleet.advance(days=1)

    assert await fired(fleet) == ["kept", "moved"]
    first, _ = await fleet.log("till")
    assert (first.actor, first.correlationid) == ("fleetline", "kept-3")


async def test_a_failing_timer_backs_off_and_holds_up_no_other(fleet, toys, till, amounts):
    toys.broken.add("acme")
    await fleet.send(AddLater(instance="acme", hours=1))
    await fleet.send(AddLater(instance="globex", hours=2))
    await fleet.advance(hours=2)
    await fleet.advance(seconds=1)
    assert await amounts() == [1]

    toys.broken.clear()
    await fleet.advance(seconds=1)
    assert await fired(fleet) == ["globex"]
    await fleet.advance(seconds=1)
    assert await fired(fleet) == ["globex", "acme"]


@sqlite_only
async def test_a_timer_wakes_its_service_without_waiting_for_a_poll(fleet, toys):
    fleet.settings = fleet.settings.model_copy(update={"poll_interval": 600})
    fleet.clock = system_clock
    till = await fleet.serve(toys.till)
    await till.store.write(lambda tx: tx.set_timer(Due(instance="acme"), tx.now + timedelta(seconds=0.2)))

    assert await eventually(lambda: fired(fleet)) == ["acme"]


async def park(fleet, toys, till, *instances):
    toys.broken.update(instances)
    for instance in instances:
        await fleet.send(AddLater(instance=instance, hours=1))
    for _ in range(MOST_FAILURES):
        assert await fleet.items(ListParked(), to="till") == []
        fleet.clock.now += timedelta(hours=1)
        await till.catch_up()
    return {each.instance: each for each in await fleet.items(ListParked(limit=1), to="till")}


async def unparked(fleet):
    return {event.instance: event.discarded for event in await fleet.events(EventUnparked, of="till")}


async def test_a_timer_that_keeps_failing_is_parked_until_it_is_replayed_or_discarded(fleet, toys, till):
    parked = await park(fleet, toys, till, "acme", "globex")
    acme, globex = parked["acme"].event_id, parked["globex"].event_id
    assert parked["acme"].type == "fleetline.till.timer.Due"
    assert {event.event_id for event in await fleet.events(EventParked, of="till")} == {acme, globex}
    assert (await fleet.send(GetStatus(), to="till")).parked == 2
    with pytest.raises(Conflict):
        await fleet.send(ReplayParked(event_id=acme), to="till")

    toys.broken.clear()
    fleet.clock.now += timedelta(days=1)
    await till.catch_up()
    assert await fired(fleet) == []
    await fleet.send(ReplayParked(event_id=acme), to="till")
    await fleet.do(DiscardParked(event_id=globex), to="till")

    assert await fired(fleet) == ["acme"]
    assert await unparked(fleet) == {"acme": False, "globex": True}
    with pytest.raises(NotFound):
        await fleet.send(ReplayParked(event_id=acme), to="till")


@sqlite_only
async def test_a_parked_timer_that_its_service_sets_again_or_cancels_needs_no_operator(fleet, toys, till):
    await park(fleet, toys, till, "acme", "globex")
    toys.broken.clear()
    await fleet.send(AddLater(instance="acme", hours=1))
    await fleet.send(AddLater(instance="globex", hours=None))
    await fleet.advance(hours=1)

    assert await fired(fleet) == ["acme"]
    assert await unparked(fleet) == {"acme": False, "globex": True}

"""Acting on other services' events: once, in order, and after their causes, however they arrive."""

import pytest

from fleetline.contracts.common import GetStatus
from fleetline.contracts.errors import NotFound, Unavailable
from fleetline.runtime.events import feed, follower
from fleetline.runtime.events.outbox_relay import OutboxRelay
from tests.runtime.toy import Add, Added, Audited, Padded
from tests.support.machine import eventually
from tests.support.postgres import sqlite_only


@pytest.fixture
def no_relay(monkeypatch):
    """Nothing reaches the bus unless the test puts it there."""

    async def nothing(relay, seconds=None):
        pass

    monkeypatch.setattr(OutboxRelay, "flush", nothing)


@pytest.fixture
def no_polling(fleet):
    fleet.settings = fleet.settings.model_copy(update={"poll_interval": 600})


async def add(fleet, *amounts):
    for amount in amounts:
        await fleet.send(Add(instance="acme", amount=amount))


@sqlite_only
async def test_events_that_were_passed_over_are_not_fetched_again(
    no_polling, fleet, till, audit, amounts, monkeypatch
):
    await till.store.write(lambda tx: [tx.emit(Padded(padding="")) for _ in range(feed._MOST_IGNORED)])
    await eventually(lambda: audit._follower.feeds["till"].position == feed._MOST_IGNORED)
    monkeypatch.delattr(feed.Feed, "ask_source")
    await add(fleet, 1)

    assert await eventually(lambda: amounts("audit"), timeout=10) == [1]


@sqlite_only
async def test_a_backlog_is_acted_on_from_the_live_events_alone(
    no_polling, fleet, till, audit, amounts, monkeypatch
):
    await fleet.settle()
    monkeypatch.delattr(feed.Feed, "ask_source")
    events = [Added(product="shop", instance="acme", amount=amount) for amount in range(1, 31)]
    await till.store.write(lambda tx: [tx.emit(event) for event in events])
    await eventually(lambda: fleet.events(Audited, amount=30))

    assert await amounts("audit") == list(range(1, 31))


@sqlite_only
async def test_ignored_events_count_as_no_lag(no_polling, fleet, till, audit):
    await fleet.settle()
    await till.store.write(lambda tx: tx.emit(Padded(padding="")))
    await eventually(lambda: audit._follower.feeds["till"]._buffer)

    assert (await audit.status()).consumer_lag == {"till": 0}


async def test_a_follower_takes_up_where_it_left_off(no_polling, fleet, toys, audit, amounts):
    await fleet.send(Add(id="began-it", instance="acme", amount=1))
    await eventually(lambda: amounts("audit"))
    await fleet.stop("audit")
    await add(fleet, 2, 3)
    await fleet.serve(toys.audit)
    await eventually(lambda: fleet.events(Audited, amount=3))

    assert await amounts("audit") == [1, 2, 3]
    first = (await fleet.log("audit"))[0]
    assert (first.correlationid, first.actor, first.causes) == ("began-it", "tester", {"till": 1})


async def test_gaps_duplicates_and_noise_on_the_bus_change_nothing(
    no_relay, no_polling, fleet, audit, amounts
):
    await fleet.settle()
    await add(fleet, 1, 2, 3, 4, 5)
    log = await fleet.log("till")
    await fleet.client.bus.publish(log[0].bus_subject, b"not an event")
    for event in (log[at] for at in (3, 3, 0, 4, 0, 1)):
        await fleet.client.bus.publish(event.bus_subject, event.model_dump_json().encode())
    await eventually(lambda: fleet.events(Audited, amount=5))
    await fleet.settle()

    assert await amounts("audit") == [1, 2, 3, 4, 5]


@sqlite_only
async def test_an_idle_follower_finds_what_it_never_heard(no_relay, fleet, audit, amounts):
    await fleet.settle()
    await add(fleet, 1)

    assert await eventually(lambda: amounts("audit")) == [1]


@sqlite_only
async def test_a_backlog_larger_than_a_page_or_a_message_is_read_whole(fleet, toys, till, amounts):
    def fill(tx):
        for amount in range(600):
            tx.emit(Added(product="shop", instance="acme", amount=amount))
            if amount % 150 == 0:
                tx.emit(Padded(padding="é" * 200_000))

    await till.store.write(fill)
    await fleet.serve(toys.audit)
    await eventually(lambda: fleet.events(Audited, amount=599))

    assert await amounts("audit") == list(range(600))


async def test_an_event_is_handled_only_after_its_causes(fleet, toys, audit, amounts):
    await add(fleet, 1, 2, 3)
    await fleet.settle()
    await fleet.stop("till")
    await fleet.serve(toys.report)
    assert (await fleet.send(GetStatus(), to="report")).consumer_lag == {"audit": 3, "till": None}
    await fleet.serve(toys.till)
    await fleet.settle()

    noted = await amounts("report")
    assert sorted(noted) == [-3, -2, -1, 1, 2, 3]
    assert all(noted.index(amount) < noted.index(-amount) for amount in (1, 2, 3))


@pytest.mark.parametrize("hindrance", ["unavailable", "slow_amounts"])
@pytest.mark.parametrize("part", [1, 16])
async def test_an_event_that_must_wait_holds_up_later_ones_only(
    fleet, toys, till, amounts, hindrance, part, monkeypatch
):
    monkeypatch.setattr(follower, "_PART", part)
    getattr(toys, hindrance).add(2)
    await add(fleet, 1, 2, 3)
    await fleet.serve(toys.audit)
    await eventually(toys.entered.is_set)
    assert await eventually(lambda: amounts("audit")) == [1]
    toys.unavailable.clear()
    toys.gate.set()
    await fleet.settle()

    assert await amounts("audit") == [event.amount for event in await fleet.events(Audited)] == [1, 2, 3]


async def test_what_was_just_created_is_never_not_found(no_relay, no_polling, fleet, audit, amounts):
    for name in ("acme", "globex", "initech"):
        await fleet.send(Add(instance=name))
        assert await amounts("audit", name) == [1]
    with pytest.raises(NotFound):
        await amounts("audit", "nobody")

    await fleet.stop("till")
    assert await amounts("audit", "acme") == [1]
    with pytest.raises(Unavailable, match="the till service is not running"):
        await amounts("audit", "nobody")


@sqlite_only
async def test_a_follower_that_cannot_catch_up_says_so(fleet, toys, audit, amounts, monkeypatch):
    monkeypatch.setattr(feed, "_TIMEOUT_SECONDS", 1)
    toys.unavailable.add(1)
    await add(fleet, 1)

    with pytest.raises(Unavailable, match="behind till"):
        await amounts("audit", "acme")

"""Stores that do not belong together: emptied, swapped or set back."""

import asyncio
import shutil
from dataclasses import replace

import psycopg
import pytest

from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import GetStatus, Resume, StoreRestored
from fleetline.contracts.errors import Conflict, Unavailable
from fleetline.runtime.backup.resetting import reset_stores
from fleetline.runtime.events import log
from fleetline.runtime.settings import CannotStart
from fleetline.runtime.store import tables
from fleetline.runtime.store.transaction import Cause
from tests.runtime.backup.test_backup import restore, take
from tests.runtime.store.test_store import AUDIT, TILL, use
from tests.runtime.toy import Add, Added
from tests.support.machine import eventually
from tests.support.postgres import sqlite_only


def remove(settings, name):
    if settings.database_url:
        with psycopg.connect(settings.database_url, autocommit=True) as admin:
            admin.execute(f"DROP SCHEMA {name} CASCADE")
    for file in settings.data_dir.glob(f"{name}.sqlite*"):
        file.unlink()


def add_events(count):
    return lambda tx: [tx.emit(Added(product="shop", instance="other", amount=9)) for _ in range(count)]


@pytest.fixture
async def history(fleet, audit):
    """The till has logged 1 and 2, and audit has acted on both."""
    for amount in (1, 2):
        await fleet.do(Add(instance="acme", amount=amount))


async def test_a_removed_store_is_refused_until_a_backup_is_restored(fleet, history, amounts):
    backup = take(fleet.settings)
    await fleet.stop("audit", "till")
    remove(fleet.settings, "till")

    with pytest.raises(
        CannotStart, match=r"till lacks its event 2, which the event stream .* `fleetline restore`"
    ):
        await fleet.serve(TILL)
    with pytest.raises(Conflict, match="till lacks its event 2, which audit has seen"):
        take(fleet.settings)

    restore(backup, fleet.settings.model_copy(update={"poll_interval": 0.01}))
    for service in (TILL, AUDIT):
        await fleet.serve(service)
    await fleet.do(Add(instance="acme", amount=3))
    assert await amounts() == await amounts("audit") == [1, 2, 3]


@sqlite_only
@pytest.mark.parametrize("events", [0, 2, 5])
@pytest.mark.parametrize(
    ("first", "second"), [(TILL, AUDIT), (AUDIT, TILL)], ids=["till first", "audit first"]
)
async def test_with_no_stream_the_second_to_start_refuses_a_log_of_any_length(
    fleet, history, js, events, first, second, monkeypatch
):
    monkeypatch.setattr("fleetline.runtime.host.SERVICES", ("till", "audit"))
    await fleet.stop("audit", "till")
    await js.delete_stream(EVENT_STREAM)
    remove(fleet.settings, "till")
    await use(TILL, fleet.settings, add_events(events))

    await fleet.serve(first)
    with pytest.raises(CannotStart, match="till lacks its event 2, which audit has seen"):
        await fleet.serve(second)
    with pytest.raises(Conflict, match="till lacks its event 2"):
        take(fleet.settings)


@sqlite_only
async def test_a_follower_takes_nothing_from_a_copy_that_has_grown_again_and_goes_on_with_the_right_one(
    fleet, till, audit, js, amounts, tmp_path, monkeypatch
):
    file = fleet.settings.data_dir / "till.sqlite"
    for amount, copy in ((1, "older"), (2, "right")):
        await fleet.do(Add(instance="acme", amount=amount))
        await fleet.stop("till")
        shutil.copy(file, tmp_path / copy)
        await fleet.serve(TILL)
    await fleet.stop("till")
    await js.purge_stream(EVENT_STREAM)
    shutil.copy(tmp_path / "older", file)
    await use(TILL, fleet.settings, add_events(3))

    with monkeypatch.context() as patch:  # As when the two cannot reach each other at the till's start.
        patch.setattr("fleetline.runtime.host.LogChecks.ask_all", lambda *_: asyncio.sleep(0, {}))
        await fleet.serve(TILL)
    status = await fleet.send(GetStatus(), to="audit")
    assert (status.state, await amounts("audit")) == ("wrong-store", [1, 2])
    with pytest.raises(Unavailable, match="till lacks its event 2"):
        await fleet.send(Resume(), to="audit")

    await fleet.stop("till")
    await js.purge_stream(EVENT_STREAM)
    shutil.copy(tmp_path / "right", file)
    await fleet.serve(TILL)
    await fleet.do(Add(instance="acme", amount=3))
    assert await amounts("audit") == [1, 2, 3]
    assert (await fleet.send(GetStatus(), to="audit")).state == "ok"


@sqlite_only
async def test_a_live_event_of_another_log_is_not_acted_on(fleet, history, amounts):
    last = (await fleet.log("till"))[-1]
    stranger = last.model_copy(update={"id": "c", "previousid": "b", "position": 3})
    await fleet.client.bus.publish(stranger.bus_subject, stranger.model_dump_json().encode())
    await fleet.do(Add(instance="acme", amount=3))
    assert await amounts("audit") == [1, 2, 3]


async def test_a_store_that_is_removed_while_in_use_takes_no_more_changes(fleet, till):
    await fleet.do(Add(instance="acme"))
    remove(fleet.settings, "till")
    for request in (Add(instance="acme"), GetStatus()):
        with pytest.raises(Unavailable, match="removed"):
            await fleet.send(request, to="till")


async def test_a_store_that_goes_back_while_in_use_takes_no_more_changes(fleet, till):
    """As when a failover loses a commit."""

    def lose_the_last_event(tx):
        tx.db.execute(tables.log.delete().where(tables.log.c.position == 2))
        tx.db.execute(tables.head.update().values(position=1, last_id=log.id_at(tx.db, 1)))

    for _ in range(2):
        await fleet.do(Add(instance="acme"))
    await till.store.write(lose_the_last_event)
    with pytest.raises(Unavailable, match="set back"):
        await fleet.send(Add(instance="acme"))
    await eventually(lambda: till.store.mismatch)
    assert (await fleet.send(GetStatus(), to="till")).state == "wrong-store"


@sqlite_only
async def test_a_store_that_nobody_follows_is_missed_too_and_can_be_reset_alone(fleet, amounts):
    till = await fleet.serve(replace(TILL, witnesses=("audit",)))
    await fleet.serve(AUDIT)
    await fleet.do(Add(instance="acme", amount=1))
    await eventually(lambda: till.store.read(log.marks))
    await fleet.stop("audit", "till")
    remove(fleet.settings, "audit")
    with pytest.raises(Conflict, match="audit lacks its event 1, which till has seen"):
        take(fleet.settings)

    stack = [(TILL, fleet.settings), (AUDIT, fleet.settings)]
    with pytest.raises(Conflict, match="audit is built on the events of till"):
        reset_stores(stack, ["till"], Cause())
    reset_stores(stack, ["audit"], Cause())
    for service in (TILL, AUDIT):
        await fleet.serve(service)
    await fleet.do(Resume(), to="audit")
    assert await amounts() == await amounts("audit") == [1]
    assert take(fleet.settings)


async def test_after_a_reset_of_all_stores_subscribers_hear_the_new_log_from_its_start(
    fleet, history, amounts
):
    async with fleet.client.events(service="till") as subscriber:
        await fleet.stop("audit", "till")
        remove(fleet.settings, "till")
        quick = fleet.settings.model_copy(update={"poll_interval": 0.01})
        reset_stores([(TILL, quick), (AUDIT, quick)], ["till", "audit"], Cause())
        for service in (TILL, AUDIT):
            await fleet.serve(service)
        await fleet.do(Add(instance="acme", amount=5))

        assert (await anext(subscriber)).read(StoreRestored).last_kept == 0
        assert (await anext(subscriber)).read(Added).amount == 5
    assert await amounts() == await amounts("audit") == [5]


@sqlite_only
async def test_a_subscriber_hears_a_new_stack_at_the_same_address_from_its_first_event(fleet, history, js):
    async with fleet.client.events(service="till") as subscriber:
        await fleet.stop("audit", "till")
        await js.delete_stream(EVENT_STREAM)
        remove(fleet.settings, "till")
        await fleet.advance(minutes=1)
        await fleet.serve(TILL)
        await fleet.do(Add(instance="acme", amount=5))
        assert (await anext(subscriber)).read(Added).amount == 5

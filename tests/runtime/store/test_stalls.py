"""PostgreSQL behind a proxy that stops passing bytes on, and keeps TCP alive."""

import asyncio
import io
from functools import partial

import psycopg
import pytest

from fleetline.contracts.common import GetStatus
from fleetline.contracts.errors import Unavailable
from fleetline.runtime.backup.taking import take_backup
from fleetline.runtime.clock import system_clock
from fleetline.runtime.loops import until_it_works
from fleetline.runtime.store import store as store_module
from fleetline.runtime.store.backends import READERS
from fleetline.runtime.store.store import open_store
from tests.runtime.toy import Add, Added, record
from tests.support.machine import eventually
from tests.support.network.proxy import Proxy
from tests.support.postgres import postgresql_only

pytestmark = postgresql_only

SYNC = b"S\0\0\0\4"
"""Ends a statement in PostgreSQL's extended protocol."""
END_SESSIONS = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = %s"


@pytest.fixture
def proxy(database_url):
    with Proxy(database_url) as proxy:
        yield proxy


@pytest.fixture
def settings(settings, proxy):
    limits = {"database_timeout": 1, "maintenance_timeout": 2, "lock_timeout": 0.6, "poll_interval": 60}
    return settings.model_copy(update={"database_url": proxy.url, **limits})


def patient(settings):
    return settings.model_copy(update={"database_timeout": 600, "maintenance_timeout": 600})


@pytest.mark.parametrize(
    ("text", "passing", "fields"),
    [
        (b"FOR UPDATE", lambda data: data, {}),
        (b"INSERT INTO entries", lambda data: b"", {}),
        (b"INSERT INTO entries", lambda data: data[:20], {}),
        (b"INSERT INTO entries", lambda data: data.removesuffix(SYNC), {}),
        (b"ROLLBACK TO", lambda data: b"", {"then": "refuse"}),
        (b"ROLLBACK\0", lambda data: b"", {"then": "refuse"}),
    ],
    ids=["the lock", "a statement", "half a message", "a statement with no end", "an undo", "a rollback"],
)
async def test_a_stalled_write_is_refused_and_the_service_frees_the_lock_that_it_left(
    fleet, till, proxy, amounts, text, passing, fields
):
    await fleet.settle()  # Or a loop that is still starting could meet the stall first.
    proxy.stall_at(text, passing)
    with pytest.raises(Unavailable, match="till service's database"):
        await fleet.send(Add(instance="acme", amount=1, **fields))

    await until_it_works("adding", partial(fleet.send, Add(id="second", instance="acme", amount=2)))
    assert await amounts() == [2]


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_command_whose_commit_got_no_answer_takes_effect_once_when_it_is_sent_again(
    fleet, toys, till, audit, proxy, amounts, streamed, arrives
):
    command = Add(id="once", instance="acme", amount=7, then="wait")
    sending = asyncio.create_task(fleet.send(command))
    await eventually(toys.entered.is_set)
    proxy.stall_at(b"COMMIT", lambda data: data if arrives else b"")
    toys.gate.set()
    with pytest.raises(Unavailable):
        await sending
    assert await amounts() == [7] * arrives

    assert (await until_it_works("adding", partial(fleet.send, command))).total == 7
    await fleet.settle()
    assert (
        await amounts()
        == await amounts("audit")
        == [event.amount for event in await fleet.events(Added)]
        == [7]
    )
    assert await streamed() == [1]


async def test_when_all_connections_stall_no_request_waits_its_turn_behind_the_others(
    fleet, till, proxy, amounts
):
    proxy.stall_all()
    requests = [fleet.send(Add(instance="acme")), *(amounts() for _ in range(READERS * 50))]
    for outcome in await asyncio.gather(*requests, return_exceptions=True):
        assert "till service's database" in outcome.message

    proxy.serve_new_connections()
    await until_it_works("adding", partial(fleet.send, Add(id="later", instance="acme", amount=2)))
    assert await until_it_works("reading", amounts) == [2]


async def test_status_includes_the_writer_and_stopping_does_not_wait_for_it(fleet, toys, proxy, monkeypatch):
    fleet.settings = patient(fleet.settings)
    till = await fleet.serve(toys.till)
    assert (await fleet.send(GetStatus(), to="till")).state == "ok"

    monkeypatch.setattr(store_module, "_PROBE_SECONDS", 0.1)
    monkeypatch.setattr(store_module, "_CLOSE_SECONDS", 0.1)
    proxy.stall_at(b"INSERT INTO entries")
    stalled = asyncio.create_task(till.store.write(lambda tx: record(tx, "acme", 1)))
    await eventually(proxy.has_stalled.is_set)
    assert (await fleet.send(GetStatus(), to="till")).state == "cannot-write"

    await asyncio.wait_for(fleet.stop("till"), 20)
    with pytest.raises(Unavailable):
        await stalled


async def test_a_start_whose_migration_stalls_tries_again(fleet, toys, proxy):
    proxy.stall_at(b"CREATE TABLE entries")
    await fleet.serve(toys.till)
    assert proxy.has_stalled.is_set()
    assert (await fleet.send(Add(instance="acme", amount=3))).total == 3


async def test_a_backup_that_stalls_in_a_table_fails(fleet, toys, till, proxy):
    proxy.stall_at(b"FETCH")
    with pytest.raises(Unavailable, match="no answer"):
        await asyncio.to_thread(take_backup, [(toys.till, fleet.settings)], io.BytesIO())


async def test_a_database_that_has_become_read_only_is_an_outage(fleet, till, database_url):
    with psycopg.connect(database_url, autocommit=True) as admin:
        name = admin.info.dbname
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        try:
            admin.execute(END_SESSIONS, ["fleetline-till"])
            with pytest.raises(Unavailable, match="read-only"):
                await fleet.send(Add(instance="acme"))
            assert (await fleet.send(GetStatus(), to="till")).state == "cannot-write"
        finally:
            admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    await until_it_works("adding", partial(fleet.send, Add(instance="acme")))


async def test_a_batch_costs_six_round_trips_and_each_change_one_besides_its_statements(
    settings, toys, proxy, monkeypatch
):
    def change(tx):
        record(tx, "acme", 1)
        tx.emit(Added(product="shop", instance="acme", amount=1))

    monkeypatch.setattr("fleetline.runtime.store.writer._LONGEST_BATCH", 60)
    async with open_store(
        toys.till, patient(settings).model_copy(update={"lock_timeout": 60}), system_clock
    ) as store:
        before = proxy.round_trips
        await store.write(change)
        assert proxy.round_trips - before == 6 + 2
        before = proxy.round_trips
        await asyncio.gather(*(store.write(lambda tx: record(tx, "acme", 1)) for _ in range(10)))
        assert (
            proxy.round_trips - before == 4 + 10 * 2
        )  # With no events, the log and its head stay as they are.

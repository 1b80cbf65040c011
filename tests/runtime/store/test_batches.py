"""Changes that are committed together share statements, and each still sees what it would see alone."""

import asyncio
import threading
from contextlib import suppress
from functools import partial

import pytest
from sqlalchemy import bindparam, event, select

from fleetline.contracts.errors import Conflict
from fleetline.runtime.clock import system_clock
from fleetline.runtime.settings import Settings
from fleetline.runtime.store.bulk import BulkInsert, Lookup
from fleetline.runtime.store.store import open_store
from fleetline.runtime.store.writer import Independent
from tests.runtime.toy import Toys, entries, record
from tests.support.postgres import sqlite_only

ADD = BulkInsert(entries)
AMOUNTS = Lookup(select(entries.c.amount).where(entries.c.instance == bindparam("of")))


@pytest.fixture
async def store(tmp_path, database_url):
    settings = Settings(data_dir=tmp_path, database_url=database_url)
    async with open_store(Toys().till, settings, system_clock) as store:
        yield store


def add(tx, amount, instance="acme"):
    tx.insert_later(ADD, {"instance": instance, "amount": amount})


def amounts(view, instance="acme"):
    return sorted(row.amount for row in view.look_up(AMOUNTS, {"of": instance}))


def preload(reads, instances):
    reads.preload(AMOUNTS, [{"of": instance} for instance in instances])


def about(store, instance, change, preload=preload):
    return store.write(
        partial(change, instance=instance), independent=Independent(instance, instance, preload)
    )


async def together(*writes):
    """They are all in the queue before the writer's task starts."""
    return await asyncio.gather(*writes, return_exceptions=True)


def look_then_add(tx, instance):
    seen = amounts(tx, instance)
    add(tx, len(seen), instance)
    return seen


async def test_a_run_takes_as_many_statements_however_long_it_is(store):
    async def statements(count):
        ran = []
        listen = store.write(lambda tx: event.listen(tx.db, "before_execute", lambda *_: ran.append(1)))
        await together(listen, *(about(store, f"i{n}", look_then_add) for n in range(count)))
        return len(ran)

    assert 0 < await statements(2) == await statements(20)
    assert await store.read(lambda view: [amounts(view, "i1"), amounts(view, "i19")]) == [[0, 1], [0]]


async def test_a_change_in_a_run_sees_its_own_writes_and_all_before_it(store):
    def add_between_looks(tx, instance):
        return look_then_add(tx, instance), amounts(tx, instance)

    assert await together(
        about(store, "acme", add_between_looks),
        about(store, "globex", look_then_add),
        about(store, "acme", look_then_add),
        about(store, "initech", look_then_add),
        store.write(lambda tx: record(tx, "hooli", 7)),
        about(store, "hooli", look_then_add),
        about(store, "globex", look_then_add),
    ) == [([], [0]), [], [0], [], None, [7], [0]]


async def test_a_preload_that_fails_costs_nobody_a_result(store):
    misspelt = Lookup(select(entries.c.amount.op("?!")(1)).where(entries.c.instance == bindparam("of")))

    def fail(reads, instances):
        reads.preload(misspelt, [{"of": "acme"}])

    assert await together(*(about(store, name, look_then_add, fail) for name in "ab")) == [[], []]


@pytest.mark.parametrize("inner_looks", [False, True])
@pytest.mark.parametrize("outer_looks", [False, True])
async def test_only_what_was_undone_is_lost_whenever_its_inserts_were_sent(store, inner_looks, outer_looks):
    def change(tx, base, *, refuse):
        add(tx, base)
        with suppress(Conflict), tx.batch.savepoint():
            add(tx, base + 1)
            if inner_looks:
                assert base + 1 in amounts(tx)
            raise Conflict("undone")
        with tx.batch.savepoint():
            add(tx, base + 2)
            if inner_looks:
                assert amounts(tx)[-2:] == [base, base + 2]
        if outer_looks:
            record(tx, "acme", base + 3)
        if refuse:
            raise Conflict("refused")

    results = await together(*(store.write(partial(change, base=n, refuse=n == 20)) for n in (10, 20, 30)))

    assert [type(each) for each in results] == [type(None), Conflict, type(None)]
    assert await store.read(amounts) == ([10, 12, 13, 30, 32, 33] if outer_looks else [10, 12, 30, 32])


async def test_a_failed_statement_after_a_kept_savepoint_undoes_only_its_change(store):
    def fail(tx):
        with tx.batch.savepoint():
            record(tx, "acme", 2)
        record(tx, None, None)

    await together(
        store.write(partial(add, amount=1)), store.write(fail), store.write(partial(add, amount=3))
    )

    assert await store.read(amounts) == [1, 3]


@pytest.mark.parametrize("last", [amounts, partial(add, amount=2)], ids=["reads", "inserts late"])
async def test_a_late_insert_that_is_refused_fails_only_its_own_change(store, last):
    results = await together(
        store.write(lambda tx: record(tx, "acme", 1)),
        store.write(partial(add, amount=None)),
        store.write(last),
    )

    assert [isinstance(each, Exception) for each in results] == [False, True, False]
    assert await store.read(amounts) == ([1] if last is amounts else [1, 2])


@sqlite_only
async def test_a_slow_handler_does_not_stop_the_writer_of_another_store(store, tmp_path):
    began, other_is_done = threading.Event(), threading.Event()

    def wait_for_the_other(tx):
        began.set()
        return other_is_done.wait(30)

    async with open_store(Toys().till, Settings(data_dir=tmp_path / "other"), system_clock) as other:
        slow = asyncio.create_task(store.write(wait_for_the_other))
        await asyncio.to_thread(began.wait)
        await other.write(partial(add, amount=1))
        other_is_done.set()
        assert await slow
        assert await other.read(amounts) == [1]

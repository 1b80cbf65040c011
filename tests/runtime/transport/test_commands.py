"""Commands by request and by plain publish: one transaction, committed in groups, and safe to repeat."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from types import NoneType

import pytest

from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import CommandRejected
from fleetline.contracts.errors import Conflict, Internal, TooLarge, Unavailable
from fleetline.runtime.store import tables, writer
from tests.runtime.toy import Add, Added, Total, Whisper, record, total
from tests.support.machine import eventually
from tests.support.postgres import sqlite_only


async def test_a_command_changes_the_store_and_is_told_as_a_cloudevent(fleet, till, amounts, js):
    assert await fleet.do(Add(id="first", instance="acme", amount=5)) == Total(total=5)

    assert await amounts() == [5]
    message = await js.get_last_msg(EVENT_STREAM, "fleetline.evt.till.Added.shop.acme")
    assert message.headers["Content-Type"] == "application/cloudevents+json"
    assert json.loads(message.data) == {
        "specversion": "1.0",
        "id": (await fleet.log("till"))[0].id,
        "source": "/fleetline/till",
        "type": "fleetline.till.Added",
        "time": "2026-01-15T00:00:00Z",
        "datacontenttype": "application/json",
        "position": 1,
        "era": "",
        "actor": "tester",
        "correlationid": "first",
        "command": "Add",
        "initiator": "tester",
        "verified": False,
        "follows": "",
        "previousid": "",
        "data": {"product": "shop", "instance": "acme", "amount": 5},
    }


async def test_published_commands_run_in_order_and_a_refusal_becomes_an_event(fleet, till, amounts):
    commands = [{"instance": "acme", "amount": amount} for amount in range(30)]
    for command in [*commands, {"id": "no", "instance": "acme", "then": "refuse"}]:
        await fleet.client.bus.publish("fleetline.cmd.till.Add", json.dumps(command).encode())

    (rejected,) = await eventually(lambda: fleet.events(CommandRejected, of="till"))
    assert (rejected.command_id, rejected.instance, rejected.error.code) == ("no", "acme", "conflict")
    assert await amounts() == list(range(30))


async def test_a_repeated_id_gets_the_first_successful_reply_even_after_a_restart(fleet, toys, till, amounts):
    with pytest.raises(Conflict, match="refused as asked"):
        await fleet.send(Add(id="once", instance="acme", then="refuse"))
    command = Add(id="once", instance="acme", amount=2)
    assert await asyncio.gather(*(fleet.send(command) for _ in range(5))) == [Total(total=2)] * 5
    await fleet.send(Add(instance="acme", amount=3))
    await fleet.stop("till")
    await fleet.serve(toys.till)

    assert await fleet.send(Add(id="once", instance="acme", amount=2, product="shop")) == Total(total=2)
    with pytest.raises(Conflict, match="'once' was used for a different command"):
        await fleet.send(Add(id="once", instance="acme", amount=9))
    assert await amounts() == [2, 3]
    assert len(await fleet.changes("till")) == 2


async def test_a_failing_command_harms_no_other_in_its_batch(fleet, toys, till, amounts, monkeypatch):
    monkeypatch.setattr(writer, "_LONGEST_BATCH", 60)
    faults = {
        "refuse": Conflict,
        "refuse-at-length": Conflict,
        "crash": Internal,
        "break-sql": Internal,
        "misspell-sql": Internal,
        "exhaust": Internal,
        "emit-too-much": TooLarge,
    }
    commands = [
        Add(instance="acme", amount=amount, then=then)
        for amount, fault in enumerate(faults, start=1)
        for then in ("", fault)
    ]
    toys.hold_commits(till)
    blocker = asyncio.create_task(fleet.send(Add(instance="acme", amount=0)))
    await eventually(lambda: till.store._writer._waiting)
    sending = asyncio.gather(*map(fleet.send, commands), return_exceptions=True)
    await eventually(lambda: len(till.store._writer._waiting) > len(commands))
    assert await amounts() == []  # Reading waits for no lock, and sees nothing uncommitted.
    toys.gate.set()
    await blocker

    assert [type(outcome) for outcome in await sending] == [
        kind for fault in faults.values() for kind in (Total, fault)
    ]
    assert len({id(group) for group in toys.batches[1:]}) == 1
    await fleet.settle()
    assert await amounts() == [event.amount for event in await fleet.events(Added)] == list(range(8))
    assert [event.position for event in await fleet.log("till")] == list(range(1, 16))  # Seven are refusals.


@pytest.mark.parametrize("sql", ["SELECT * FROM nowhere", "ROLLBACK"])
async def test_what_is_acknowledged_is_stored_whatever_a_neighbour_does_to_the_transaction(
    till, amounts, sql, monkeypatch
):
    monkeypatch.setattr(writer, "_LONGEST_BATCH", 60)

    def meddle(tx):
        with suppress(Exception):
            tx.db.exec_driver_sql(sql)

    changes = [lambda tx: record(tx, "acme", 1), meddle, lambda tx: record(tx, "acme", 2)]
    first, _, last = await asyncio.gather(*map(till.store.write, changes), return_exceptions=True)

    expected = ([Unavailable] * 2, []) if sql == "ROLLBACK" else ([NoneType] * 2, [1, 2])
    assert ([type(first), type(last)], await amounts()) == expected
    await till.store.write(changes[0])


async def test_an_offloaded_call_holds_no_lock_and_runs_again_if_its_input_has_changed(
    fleet, toys, till, amounts
):
    slow = asyncio.create_task(fleet.send(Add(instance="acme", amount=10, then="offload")))
    await eventually(toys.entered.is_set)
    await fleet.send(Add(instance="acme", amount=1))
    toys.gate.set()

    assert await slow == Total(total=11)
    assert toys.passed_gate == [0, 1]
    assert await amounts() == [event.amount for event in await fleet.events(Added)] == [1, 10]


@sqlite_only
async def test_an_offloaded_call_that_fails_or_never_settles_ends_its_request(till):
    with pytest.raises(RuntimeError, match="iterator was empty"):
        await till.store.write(partial(lambda empty, tx: tx.outside_lock(next, empty), iter([])))
    with pytest.raises(RuntimeError, match="iterator was empty"):
        await till.store.read(lambda view: next(iter([])))
    with pytest.raises(Unavailable, match="keeps changing"):
        await till.store.write(lambda tx: tx.outside_lock(str, object()))


async def test_a_query_sees_one_moment(fleet, toys, till):
    def look_twice(view):
        return toys.wait_at_gate(total(view, "acme")), total(view, "acme")

    looking = asyncio.create_task(till.store.read(look_twice))
    await eventually(toys.entered.is_set)
    await fleet.send(Add(instance="acme"))
    toys.gate.set()

    assert await looking == (0, 0)


@sqlite_only
async def test_a_writer_with_too_much_waiting_says_so(till, monkeypatch):
    monkeypatch.setattr(writer, "MOST_WAITING", 2)
    outcomes = await asyncio.gather(*(till.store.write(lambda tx: 1) for _ in "abc"), return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [int, int, Unavailable]


@sqlite_only
async def test_a_secret_reaches_no_file_log_or_error_and_its_digest_is_keyed(fleet, till, tmp_path, caplog):
    caplog.set_level("INFO", "fleetline")
    await fleet.send(Whisper(id="psst", secret="hunter2"))
    with pytest.raises(Conflict):
        await fleet.send(Whisper(id="psst", secret="hunter3"))
    with pytest.raises(Internal, match="log has it under oops") as failure:
        await fleet.send(Whisper(id="oops", secret="hunter2", crash=True))

    assert "ValueError" in caplog.text
    assert "in whisper" in caplog.text
    assert "hunter" not in caplog.text + str(failure.value)
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"hunter" in file.read_bytes()]
    (reply,) = await till.store.read(lambda view: view.db.execute(tables.replies.select()).all())
    canonical = b'["Whisper", {"actor": "tester", "id": "psst", "secret": "hunter2"}]'
    assert reply.digest == till.store.keyring.digest(canonical)


@sqlite_only
async def test_each_committed_event_is_logged_once_under_its_correlation_id(fleet, audit, caplog):
    caplog.set_level("INFO", "fleetline")
    await fleet.do(Add(id="traced", instance="acme"))

    logged = [entry for entry in caplog.records if entry.name == "fleetline.events"]
    assert {entry.correlation_id for entry in logged} == {"traced"}
    assert [entry.message for entry in logged] == [
        "fleetline.evt.till.Added.shop.acme at position 1",
        "fleetline.evt.audit.Audited.shop.acme at position 1",
    ]


@sqlite_only
async def test_one_senders_commands_keep_their_order_across_contracts(fleet, till):
    names = ["Add", "Misspelt", "AddLater"] * 50
    for number, name in enumerate(names):
        body = {"id": str(number), "instance": "acme", "unknown": True}
        await fleet.client.bus.publish(f"fleetline.cmd.till.{name}", json.dumps(body).encode())
    await fleet.send(Add(instance="acme"))

    rejected = await fleet.events(CommandRejected, of="till")
    assert [(each.command_id, each.command) for each in rejected] == [
        (str(n), x) for n, x in enumerate(names)
    ]

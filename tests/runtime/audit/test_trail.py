"""A log's part of the audit trail: every act once, for work that does not grow with the log."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from sqlalchemy import create_engine, select

from fleetline.client.trail import read_trail
from fleetline.contracts.audit import FindMarks, ReadMarks, RequestRefused
from fleetline.contracts.causes import Cause
from fleetline.contracts.dashboard import ReadTrail
from fleetline.contracts.errors import Invalid, NotFound
from fleetline.contracts.policy import NextStepChanged, RepairRequested
from fleetline.contracts.vouchers import Voucher
from fleetline.runtime.audit import queries, refusals
from fleetline.runtime.store import tables
from fleetline.runtime.store.offload import OffloadedCalls
from fleetline.runtime.store.transaction import CommitBatch, Transaction, View
from tests.runtime.toy import Add

START = datetime(2026, 1, 15, tzinfo=UTC)


def repair(instance, product="shop"):
    return RepairRequested(product=product, instance=instance, uid="u", automatic=False)


async def whole_trail(fleet, services=("till", "audit"), **filters):
    query, acts = ReadTrail(**{"limit": 3} | filters), []
    while True:
        page = await read_trail(lambda request, to: fleet.send(request, to=to), query, services)
        assert page.unanswered == []
        acts += page.items
        if not page.next_cursor:
            return acts
        query = query.model_copy(update={"cursor": page.next_cursor})


async def test_paging_finds_each_act_once_under_every_filter(fleet, till, audit, monkeypatch):
    monkeypatch.setattr(queries, "MOST_EXAMINED", 5)
    pick, done = random.Random(1), []
    for number in range(30):
        fleet.clock.now += timedelta(seconds=pick.randrange(2))
        person, product = pick.choice(["support", "releaser"]), pick.choice(["shop", "blog"])
        own, reached = (f"{product}-{pick.randrange(2)}" for _ in range(2))
        cause = Cause.claimed("RepairDrift", person, f"c{number}")
        await pick.choice([till, audit]).store.write(
            partial(Transaction.emit, event=repair(own, product)), cause
        )
        for host in (till, audit):
            await host.store.write(
                partial(Transaction.emit, event=repair(reached, product)), cause.automatic()
            )
        done.append({"id": f"c{number}", "time": fleet.clock.now, "has": {person, product, own, reached}})
    since, until = START + timedelta(seconds=3), START + timedelta(seconds=12)
    options = {"product": "shop", "instance": "shop-1", "person": "support", "since": since, "until": until}
    for _ in range(12):
        filters = dict(pick.sample(sorted(options.items()), pick.randrange(4)))
        names = {value for value in filters.values() if isinstance(value, str)}
        expected = [
            each["id"]
            for each in done
            if names <= each["has"] and filters.get("since", START) <= each["time"]
            if "until" not in filters or each["time"] < until
        ]
        acts = await whole_trail(fleet, **filters)
        assert sorted(act.correlation_id for act in acts) == sorted(expected), filters
        assert [act.time for act in acts] == sorted((act.time for act in acts), reverse=True)
        assert {act.command for act in acts} <= {"RepairDrift"}


async def test_what_one_command_did_to_many_instances_is_one_line_with_counts(fleet, till):
    cause = Cause.claimed("UpdateInstances", "releaser")

    def reach(names, tx):
        for name in names:
            tx.emit(repair(name))
            tx.emit(NextStepChanged(product="shop", instance=name, uid="u", version=None))

    await till.store.write(partial(reach, ["i0", "i1"]), cause)
    for first in (2, 151):
        await till.store.write(partial(reach, [f"i{n}" for n in range(first, first + 149)]), cause.later())

    (act,) = await whole_trail(fleet, ["till"])
    assert (act.instance, [(each.event, each.count) for each in act.followed]) == (
        None,
        [("RepairRequested", 300)],
    )
    (act,) = await whole_trail(fleet, ["till"], instance="i200")
    assert (act.command, [(each.instance, each.count) for each in act.followed]) == (
        "UpdateInstances",
        [("i200", 1)],
    )


async def test_a_borrowed_id_hides_no_act_and_takes_no_effects(fleet, till):
    real = Cause.vouched("RepairDrift", Voucher(actor="releaser"), "same")
    for cause in (
        real,
        real.automatic(),
        *(Cause.claimed("RepairDrift", "releaser", "same") for _ in range(8)),
    ):
        await till.store.write(lambda tx: tx.emit(repair("acme")), cause)
    *claimed, verified = await whole_trail(fleet, ["till"], instance="acme")
    assert [(act.verified, act.bypassed) for act in claimed] == [(False, True)] * 8
    assert (verified.verified, [each.automatic for each in verified.followed]) == (True, [True])


async def test_refusals_are_logged_up_to_a_limit_and_then_counted(fleet, till, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_PER_SENDER", 2)
    monkeypatch.setattr(refusals, "MOST_IN_ALL", 3)
    log, refusal = refusals.RefusalLog(till.store), NotFound("no such thing")
    for actor in "aaaabc":
        await log.record(Cause.claimed("Add", actor), refusal)
    await log.record(Cause.vouched("Add", Voucher(actor="a")), refusal)
    await fleet.advance(minutes=1)
    await log.record(Cause.claimed("Add", "c"), refusal)
    assert [(e.actor, e.data["limit_reached"], e.data["omitted"]) for e in await fleet.log("till")] == [
        ("a", False, 0),
        ("a", True, 0),
        ("b", True, 2),
        ("a", False, 1),
        ("c", False, 0),
    ]


async def test_a_service_logs_what_it_refuses_and_names_the_sender(fleet, till):
    await fleet.send(Add(instance="acme", amount=1))
    await fleet.client.bus.request("fleetline.cmd.till.Add", b'{"actor": "intruder", "amount": "x"}', 10)
    (event,) = await fleet.events(RequestRefused, of="till")
    assert (event.request, event.code) == ("Add", "invalid")
    act, _ = await whole_trail(fleet, ["till"])
    assert (act.person, act.refused, act.bypassed) == ("intruder", True, False)


async def test_a_service_that_does_not_answer_is_named(fleet, till):
    await fleet.send(Add(instance="acme", amount=1))
    ask = lambda request, to: fleet.send(request, to=to)  # noqa: E731
    page = await read_trail(ask, ReadTrail(), ["till", "audit"])
    assert (len(page.items), page.unanswered) == (1, ["audit"])
    for wrong in (ReadTrail(cursor="12"), ReadTrail(since=START, until=START)):
        with pytest.raises(Invalid):
            await read_trail(ask, wrong, ["till"])


def test_a_page_takes_no_more_work_in_a_long_log(monkeypatch, settings):
    """Work is counted in steps of SQLite's virtual machine. Acts, one rollout and machinery all grow."""
    monkeypatch.setattr(queries, "MOST_EXAMINED", 40)

    def steps_for(rounds):
        engine, counts = create_engine("sqlite://"), []
        with engine.connect() as db:
            tables.metadata.create_all(db)
            db.execute(tables.head.insert(), {"service": "till", "position": 0, "cursors": {}})
            batch, rollout = (
                CommitBatch.after(db.execute(select(tables.head)).one(), db, settings),
                Cause.claimed("StartTrial", "releaser"),
            )
            tx = Transaction(db, START, None, OffloadedCalls(), None, rollout, batch)
            tx.emit(repair("first", "rare"))
            for number in range(rounds):
                tx = replace(tx, now=START + timedelta(seconds=number))
                replace(tx, cause=Cause.claimed("RepairDrift", "support")).emit(repair("acme"))
                replace(tx, cause=rollout.automatic()).emit(repair(f"i{number}"))
                replace(tx, cause=Cause()).emit(repair("i1"))
            batch.append_to_log()
            view, middle = (
                View(db, START, None, OffloadedCalls(), None),
                START + timedelta(seconds=rounds // 2),
            )
            for filters in [
                *({}, {"until": middle}, {"since": middle}, {"product": "shop"}, {"product": "rare"}),
                *({"person": "releaser"}, {"instance": "acme"}, {"instance": "i1"}),
                {"instance": "acme", "person": "releaser"},
            ]:
                steps = []
                db.connection.dbapi_connection.set_progress_handler(partial(steps.append, None), 1)
                found = queries.find_marks(view, FindMarks(limit=20, **filters))
                queries.read_marks(view, ReadMarks(marks=found.items, **filters))
                counts.append(len(steps))
        engine.dispose()
        return counts

    for short, long in zip(steps_for(100), steps_for(2_000), strict=True):
        assert 0 < long <= short * 1.1

"""Searching a log: the same answers as reading all of it, for work that does not grow with it."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from sqlalchemy import column, create_engine, select, table

from fleetline.client.search import merge_pages
from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.common import SearchEvents
from fleetline.contracts.errors import Invalid
from fleetline.contracts.event_order import SortKey, microseconds
from fleetline.runtime.events import search
from fleetline.runtime.settings import Settings
from fleetline.runtime.store import schema, tables
from fleetline.runtime.store.database import Database
from tests.runtime.toy import Add

START = datetime(2026, 1, 15, tzinfo=UTC)


def event(position, *, service="till", name="Added", instance="acme", actor="dana", seconds=None, cause="c"):
    return CloudEvent(
        id=f"{service}-{position}",
        source=f"/fleetline/{service}",
        type=f"fleetline.{service}.{name}",
        time=START + timedelta(seconds=position if seconds is None else seconds),
        position=position,
        actor=actor,
        correlationid=cause,
        data={"product": "shop", "instance": instance},
    )


def released_row(each):
    return {
        "position": each.position,
        "id": each.id,
        "subject": each.bus_subject,
        "body": each.model_dump_json(),
    }


def row(each):
    return released_row(each) | {
        "microseconds": microseconds(each.time),
        "product": each.product,
        "instance": each.instance or "_",
        "type": each.name,
        "actor": each.actor,
        "correlation_id": each.correlationid,
    }


def is_match(query, each):
    return (
        query.instance in (None, each.instance)
        and query.actor in (None, each.actor)
        and query.correlation_id in (None, each.correlationid)
        and each.name in (query.types or [each.name])
        and (query.since or each.time) <= each.time
        and (not query.until or each.time < query.until)
    )


async def test_paging_through_two_logs_finds_what_reading_them_would(fleet, till, audit, monkeypatch):
    """Times repeat and go backwards, as they do when replicas' clocks differ."""
    monkeypatch.setattr(search, "MOST_EXAMINED", 9)
    pick, events = random.Random(1), []
    for service, running in (("till", till), ("audit", audit)):
        logged = [
            event(
                position,
                service=service,
                name=pick.choice("ABC"),
                instance=pick.choice(["acme", "globex", None]),
                actor=pick.choice(["dana", "lee"]),
                seconds=pick.randrange(12),
                cause=pick.choice("xyz"),
            )
            for position in range(1000, 1040)
        ]
        rows = list(map(row, logged))
        await running.store.write(lambda tx, rows=rows: tx.db.execute(tables.log.insert(), rows).rowcount)
        events += logged
    options = {
        "product": "shop",
        "instance": "acme",
        "types": ["A", "C"],
        "actor": "lee",
        "correlation_id": "x",
        "since": START + timedelta(seconds=2),
        "until": START + timedelta(seconds=9),
    }
    for _ in range(20):
        filters = dict(pick.sample(sorted(options.items()), pick.randrange(4)))
        query, found = SearchEvents(limit=7, **filters), []
        while True:
            page = merge_pages([await fleet.send(query, to=name) for name in ("till", "audit")], query.limit)
            found += page.items
            if not page.next_cursor:
                break
            query = query.model_copy(update={"cursor": page.next_cursor})
        assert found == sorted(
            (each for each in events if is_match(query, each)), key=SortKey.of, reverse=True
        )


async def test_an_emitted_event_is_found_by_each_of_its_fields(fleet, till):
    await fleet.send(Add(instance="acme", amount=1, actor="dana"))
    await fleet.send(Add(instance="globex", amount=2))
    wanted = (await fleet.log("till"))[0]
    for filters in (
        {"instance": "acme", "product": wanted.product, "since": wanted.time},
        {"actor": "dana", "types": [wanted.name]},
        {"correlation_id": wanted.correlationid},
    ):
        assert (await fleet.send(SearchEvents(**filters), to="till")).items == [wanted]
    assert (await fleet.send(SearchEvents(until=wanted.time), to="till")).items == []
    with pytest.raises(Invalid):
        await fleet.send(SearchEvents(cursor="12"), to="till")


def test_the_migration_fills_in_what_was_logged_before_it(tmp_path, database_url):
    events = [event(position, instance=None if position % 2 else "acme") for position in range(1, 1203)]
    settings = Settings(data_dir=tmp_path / "data", database_url=database_url)
    with closing(Database("till", settings, "restore")) as database, database.migrating() as db:
        schema.migrate(db, "runtime", schema.RUNTIME_MIGRATIONS, to="0001")
        released_log = table("log", *map(column, ["position", "id", "subject", "body"]))
        db.execute(released_log.insert(), list(map(released_row, events)))
        schema.migrate(db, "runtime", schema.RUNTIME_MIGRATIONS)
        rows = db.execute(select(tables.log).order_by("position")).mappings().all()
    assert list(map(dict, rows)) == list(map(row, events))


def test_a_page_takes_no_more_work_in_a_long_log(monkeypatch):
    """Work is counted in steps of SQLite's virtual machine."""
    monkeypatch.setattr(search, "MOST_EXAMINED", 100)

    def steps_for(length):
        middle = event(length // 2)
        queries = [
            {},
            {"cursor": str(SortKey.of(middle))},
            {"cursor": str(SortKey.of(middle)), "until": START + timedelta(days=9), "since": START},
            {"until": middle.time, "types": ["Added", "Rare"]},
            *({name: "rare"} for name in ("product", "instance", "actor", "correlation_id")),
            {"actor": "dana", "types": ["Rare"]},
            {"instance": "acme", "actor": "rare"},
        ]
        engine, counts = create_engine("sqlite://"), []
        with engine.connect() as db:
            tables.log.create(db)
            db.execute(tables.log.insert(), [row(event(position)) for position in range(1, length)])
            for query in queries:
                steps = []
                db.connection.dbapi_connection.set_progress_handler(partial(steps.append, None), 1)
                search.find(db, "till", SearchEvents(limit=20, **query))
                counts.append(len(steps))
        engine.dispose()
        return counts

    for short, long in zip(steps_for(300), steps_for(6_000), strict=True):
        assert 0 < long <= short * 1.1

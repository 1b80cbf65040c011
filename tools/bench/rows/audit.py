"""The row about the queries and pages that read the logs, whose cost must not grow with those."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import select

from fleetline.contracts.causes import Cause
from fleetline.contracts.common import ReadEvents, SearchEvents
from fleetline.contracts.dashboard import IssueToken, ReadTrail, digest_of, new_secret
from fleetline.contracts.messages import Query
from fleetline.contracts.notifier import DestinationRemoved
from fleetline.runtime.settings import Settings
from fleetline.runtime.store import tables
from fleetline.runtime.store.database import Database
from fleetline.runtime.store.offload import OffloadedCalls
from fleetline.runtime.store.transaction import CommitBatch, Transaction
from tools.bench.figures import Figure, compared
from tools.bench.fleet import PRODUCT, instance_name, up
from tools.bench.large_fleet.browser import browsing
from tools.bench.load import Call, in_turns
from tools.bench.peer import Peer

SMALL, LARGE = 1_000, 1_000_000

_START = datetime(2020, 1, 1, tzinfo=UTC)
_EVENTS_PER_ROUND = 4
_ROUNDS_PER_COMMIT = 250


async def audit(_: Peer) -> AsyncIterator[Figure]:
    async with _calls(SMALL) as of_small, _calls(LARGE) as of_large:
        for name in of_small:
            seconds = await in_turns(of_large[name], of_small[name])
            yield compared(f"{name}, {LARGE:,} against {SMALL:,}", *seconds, at_most=2)


@asynccontextmanager
async def _calls(events: int) -> AsyncIterator[dict[str, Call]]:
    """Start a stack with a log of this length, and give what is asked of it, by name."""
    rounds, secret = events // _EVENTS_PER_ROUND, new_secret()
    by_instance: dict[str, Any] = {"instance": "acme"}
    by_time: dict[str, Any] = {"until": _START + timedelta(seconds=rounds // 2)}
    queries: dict[str, Query[Any]] = {
        "Trail": ReadTrail(limit=50),
        "Trail by instance": ReadTrail(limit=50, **by_instance),
        "Trail by time": ReadTrail(limit=50, **by_time),
        "Trail of a rollout": ReadTrail(limit=50, person="releaser"),
        "Search": SearchEvents(limit=50),
        "Search by instance": SearchEvents(limit=50, **by_instance),
        "Search by time": SearchEvents(limit=50, **by_time),
        "ReadEvents": ReadEvents(after=events // 2, limit=50),
    }
    with TemporaryDirectory(prefix="fleetline-bench-") as folder:
        async with up(Path(folder)) as fleet:
            await fleet.client.send(IssueToken(name="auditor", role="viewer", digest=digest_of(secret)))
        _fill(Path(folder, "data"), rounds)
        async with up(Path(folder), FLEETLINE_HTTP_PORT=0) as fleet, browsing(fleet) as browser:
            await fleet.client.catch_up()  # Until then the new events are copied to the stream.
            yield {
                **{
                    name: partial(fleet.client.send, q, to=q.service or "notifier")
                    for name, q in queries.items()
                },
                **{path: partial(browser.view, secret, path) for path in ("/audit", "/events")},
            }


def _fill(data_dir: Path, rounds: int) -> None:
    """Each round has an act, its effect, a step of one endless rollout, and an event that nobody set off.

    They go in the notifier's log, which no service follows.
    """
    settings, rollout = Settings(data_dir=data_dir), Cause.claimed("StartTrial", "releaser")
    with closing(Database("notifier", settings)) as database:
        for first in range(0, rounds, _ROUNDS_PER_COMMIT):
            with database.writing() as db:
                batch = CommitBatch.after(db.execute(select(tables.head)).one(), db, settings)
                tx = Transaction(db, _START, None, OffloadedCalls(), None, rollout, batch)
                for number in range(first, min(first + _ROUNDS_PER_COMMIT, rounds)):
                    act = Cause.claimed("RemoveDestination", "support")
                    for cause, instance in [
                        (act, "acme"),
                        (act.later(), "acme"),
                        (rollout.automatic() if number else rollout, instance_name(number)),
                        (Cause(), "acme"),
                    ]:
                        event = DestinationRemoved(product=PRODUCT, instance=instance, destination="mail")
                        replace(tx, now=_START + timedelta(seconds=number), cause=cause).emit(event)
                batch.append_to_log()
                head = {"position": batch.head + len(batch.events), "last_id": batch.last_id}
                db.execute(tables.head.update(), head)

"""The one writer of a store. Changes that are waiting are committed together, for one sync to disk.

Handlers are synchronous, and run in the writer's own thread on SQLite and PostgreSQL alike.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, exc, select

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.settings import Settings
from fleetline.runtime.store import tables
from fleetline.runtime.store.batch import CommitBatch
from fleetline.runtime.store.bulk import BulkInsert, SharedReads
from fleetline.runtime.store.database import Database, is_transient
from fleetline.runtime.store.offload import OffloadNeeded
from fleetline.runtime.store.schema import wrong_store

V = TypeVar("V")

MOST_WAITING = 10_000
_LONGEST_BATCH = 0.05
"""Seconds after which a batch takes no more changes, so that its first one is answered soon."""
_LONGEST_RUN = 32
"""Bounds the rows that are preloaded, and those that are in vain when a batch ends early."""

_REFUSED_ROW = (exc.IntegrityError, exc.DataError)
"""Rows are inserted together, so this fails a whole batch without saying which change it came from."""

_LOCK_HEAD = select(tables.head).with_for_update()
_MOVE_HEAD = tables.head.update()
_REMEMBER = BulkInsert(tables.replies)


class Independent(NamedTuple):
    """Says of a change that it writes only the rows of one instance, and reads those of no other.

    Neighbours in the queue that have the same `preload`, and each another instance, are a run. They share
    their reads, and `preload` is first given all their requests.
    """

    instance: str
    request: object
    preload: Callable[[SharedReads, list[Any]], None]


class _Change(NamedTuple):
    apply: Callable[[CommitBatch], Any]
    independent: Independent | None = None


class _Outcome(NamedTuple):
    result: object = None
    error: BaseException | None = None


class Writer:
    def __init__(
        self, service: str, settings: Settings, database: Database, on_commit: Callable[[CommitBatch], None]
    ) -> None:
        self._service = service
        self._settings = settings
        self._database = database
        self._on_commit = on_commit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=f"{service}-writer")
        self._waiting: deque[tuple[_Change, asyncio.Future[Any]]] = deque()
        self._working: asyncio.Task[None] | None = None
        self._probes: set[asyncio.Future[Exception | None]] = set()
        self._committed: _LogEnd | None = None

    async def submit(self, change: Callable[[CommitBatch], V], independent: Independent | None = None) -> V:
        """Return what the change returned, once it is on disk. Changes run in the order submitted."""
        if len(self._waiting) >= MOST_WAITING:
            raise Unavailable(f"the {self._service} service has {MOST_WAITING:,} changes waiting: slow down")
        committed: asyncio.Future[V] = self._enqueue(_Change(change, independent))
        return await committed

    async def probe(self) -> Exception | None:
        """Wait for the next batch to end, and return why it failed. A long queue does not delay this."""
        if not self._waiting:
            self._enqueue(_Change(_change_nothing)).cancel()
        ended: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._probes.add(ended)
        try:
            return await ended
        finally:
            self._probes.remove(ended)

    async def close(self) -> None:
        if self._working:
            await self._working
        self._thread.shutdown()

    def _enqueue(self, change: _Change) -> asyncio.Future[Any]:
        committed = asyncio.get_running_loop().create_future()
        self._waiting.append((change, committed))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return committed

    async def _work(self) -> None:
        suspects = 0  # So many of the next changes get a batch each.
        while self._waiting:
            changes = [change for change, _ in islice(self._waiting, 1 if suspects else None)]
            suspects, failure = max(suspects - 1, 0), None
            try:
                batch, outcomes = await asyncio.wrap_future(self._thread.submit(self._commit, changes))
            except Exception as error:
                if isinstance(error, _REFUSED_ROW) and len(changes) > 1:
                    suspects = len(changes)
                    continue
                outcomes, failure = [_Outcome(error=error)] * len(changes), error
            else:
                self._on_commit(batch)
            for outcome in outcomes:
                _pass_on(outcome, self._waiting.popleft()[1])
            for probe in self._probes:
                _pass_on(_Outcome(failure), probe)

    def _commit(self, changes: list[_Change]) -> tuple[CommitBatch, list[_Outcome]]:
        with self._database.writing() as db:
            with self._database.writers_turn():
                batch = self._open(db)
                outcomes = _fill(batch, changes)
            if all(outcome.error for outcome in outcomes):
                db.rollback()  # Nothing is kept, and a commit would wait for the disk all the same.
        self._committed = _LogEnd(batch.era, batch.head + len(batch.events), batch.last_id)
        return batch, outcomes

    def _open(self, db: Connection) -> CommitBatch:
        try:
            head = db.execute(_LOCK_HEAD).one()
        except (exc.NoResultFound, exc.ProgrammingError):
            raise Unavailable(wrong_store(f"the store of {self._service} is gone, or closed to it")) from None
        if self._committed and not self._committed.leads_to(_LogEnd(head.era, head.position, head.last_id)):
            raise Unavailable(wrong_store(f"the store of {self._service} was replaced while it was in use"))
        return CommitBatch.after(head, db, self._settings)


class _LogEnd(NamedTuple):
    era: str
    position: int
    event_id: str

    def leads_to(self, later: "_LogEnd") -> bool:
        """Another replica may have added events, and nothing else may have happened."""
        return later == self or (later.era == self.era and later.position > self.position)


def _change_nothing(batch: CommitBatch) -> None:
    raise Unavailable("this change only probes the writer")


def _fill(batch: CommitBatch, changes: list[_Change]) -> list[_Outcome]:
    """Run as many of the changes as fit in one batch, and then log their events."""
    cursors, marks, deadline = dict(batch.cursors), dict(batch.marks), monotonic() + _LONGEST_BATCH
    outcomes = []
    for outcome in _outcomes(batch, changes):
        outcomes.append(outcome)
        if monotonic() > deadline:
            break
    for reply in batch.replies.values():
        batch.savepoints.insert_later(_REMEMBER, reply)
    batch.append_to_log()
    if batch.events or (batch.cursors, batch.marks) != (cursors, marks):
        moved = {"position": batch.head + len(batch.events), "last_id": batch.last_id}
        batch.db.execute(_MOVE_HEAD, moved | {"cursors": batch.cursors, "marks": batch.marks})
    return outcomes


def _outcomes(batch: CommitBatch, changes: list[_Change]) -> Iterator[_Outcome]:
    waiting = deque(changes)
    while waiting:
        run = _run_at_head(waiting)
        shared = _preloaded(batch, run) if len(run) > 1 else None
        for _ in range(len(run) or 1):
            batch.shared_reads = shared
            yield _attempt(waiting.popleft().apply, batch)


def _run_at_head(waiting: deque[_Change]) -> list[Independent]:
    run: dict[str, Independent] = {}
    first = waiting[0].independent
    for _, each in islice(waiting, _LONGEST_RUN):
        if not (first and each and each.preload == first.preload) or each.instance in run:
            break
        run[each.instance] = each
    return list(run.values())


def _preloaded(batch: CommitBatch, run: list[Independent]) -> SharedReads:
    """If this fails, as on a row that cannot be parsed, each change reads the rest, and only one fails."""
    shared = SharedReads(batch.savepoints.connection)
    _attempt(lambda _: run[0].preload(shared, [each.request for each in run]), batch)
    return shared


def _attempt(change: Callable[[CommitBatch], Any], batch: CommitBatch) -> _Outcome:
    try:
        with batch.savepoint():
            return _Outcome(change(batch))
    except (Exception, OffloadNeeded) as error:
        if is_transient(error) and not isinstance(error, Unavailable):
            raise  # The database itself failed, and the whole batch with it.
        if batch.savepoints.failed_insert:
            raise batch.savepoints.failed_insert from None
        if batch.db.invalidated:
            raise Unavailable(f"the {batch.service} service's database dropped a transaction") from error
        return _Outcome(error=error)


def _pass_on(outcome: _Outcome, waiter: asyncio.Future[Any]) -> None:
    if waiter.done():
        return
    if outcome.error:
        waiter.set_exception(outcome.error)
    else:
        waiter.set_result(outcome.result)

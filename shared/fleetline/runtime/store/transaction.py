"""What a handler works with: a `View` to answer from, or a `Transaction` to change the store in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, TypeVar, TypeVarTuple
from uuid import uuid4

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Row, bindparam

from fleetline.contracts.causes import Cause as Cause
from fleetline.contracts.cloudevents import event_subject, event_type
from fleetline.contracts.common import EventUnparked, ParkingEvent
from fleetline.contracts.errors import TooLarge, Unavailable
from fleetline.contracts.event_order import microseconds
from fleetline.contracts.messages import MAX_MESSAGE_BYTES, Event, Record
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.store import tables, trail_index
from fleetline.runtime.store.batch import CommitBatch as CommitBatch
from fleetline.runtime.store.bulk import BulkInsert, Fields, Lookup, Rows
from fleetline.runtime.store.columns import upsert
from fleetline.runtime.store.jobs import Jobs
from fleetline.runtime.store.offload import OffloadedCalls

MAX_EVENT_BYTES = MAX_MESSAGE_BYTES // 2

V = TypeVar("V")
Arguments = TypeVarTuple("Arguments")
CatchUp = Callable[[str], Awaitable[None]]

_CANCEL_TIMER = (
    tables.timers.delete()
    .where(tables.timers.c.name == bindparam("name"), tables.timers.c.body == bindparam("body"))
    .returning(tables.timers)
)


class Timer(Record):
    """Something for the service to do later. Setting an equal timer again moves it.

    Its class name and its fields are stored, so renaming either needs a migration.
    """

    impersonal: ClassVar[bool] = False
    """Whether it does routine work, or that of many people, so that whoever set it last is not its cause."""


@dataclass(frozen=True)
class View:
    """The store at one moment."""

    _db: Connection
    now: datetime
    _keyring: Keyring | None
    _offloaded: OffloadedCalls
    _catch_up: CatchUp | None
    jobs: Jobs | None = field(default=None, kw_only=True)

    @property
    def db(self) -> Connection:
        return self._db

    def look_up(self, lookup: Lookup, key: Fields) -> Rows:
        return lookup.one(self.db, key)

    @property
    def keyring(self) -> Keyring:
        assert self._keyring, "only a service that keeps secrets has keys"
        return self._keyring

    def outside_lock(self, function: Callable[[*Arguments], V], *arguments: *Arguments) -> V:
        """Call something slow (see `offload`). The handler runs again, and must pass equal arguments."""
        result: V = self._offloaded.result(function, *arguments)
        return result

    def catch_up(self, source: str) -> None:
        """Start this request again once all that `source` has logged so far is acted on.

        Call it before answering `not-found` for something that `source` may just have created. It raises
        `Unavailable` if the source does not answer. For an event or a timer it does nothing: an event is
        handled only after those that caused it.
        """
        if self._catch_up:
            self._offloaded.result(self._catch_up, source)

    def try_to_catch_up(self, source: str) -> None:
        """Like `catch_up`, for a request that has to work while the source is down.

        Call it before storing something under a product's name. Otherwise a deletion of an earlier product
        of that name, which is still on its way here, would take it along.
        """
        with suppress(Unavailable):
            self.catch_up(source)


@dataclass(frozen=True)
class Transaction(View):
    """A change, its events and its timers: all are committed, or none."""

    cause: Cause
    batch: CommitBatch

    @property
    def db(self) -> Connection:
        """Ask for it anew inside a savepoint: that is when the savepoint is made."""
        self.batch.shared_reads = None
        return self.batch.savepoints.connection()

    def look_up(self, lookup: Lookup, key: Fields) -> Rows:
        shared = self.batch.shared_reads
        return shared.look_up(lookup, key) if shared else lookup.one(self.db, key)

    def insert_later(self, insert: BulkInsert, row: Fields) -> None:
        """Insert a row before the batch's next statement. If it is refused, the whole change fails."""
        self.batch.shared_reads = None
        self.batch.savepoints.insert_later(insert, row)

    def emit(self, event: Event) -> None:
        """Append an event to the log, in the JSON form of a `CloudEvent`."""
        batch, name, event_id = self.batch, type(event).__name__, str(uuid4())
        position, fields = batch.head + len(batch.events) + 1, vars(event)
        envelope = {
            "specversion": "1.0",
            "id": event_id,
            "source": f"/fleetline/{batch.service}",
            "type": event_type(batch.service, name),
            "time": self.now,
            "datacontenttype": "application/json",
            "position": position,
            "previousid": batch.last_id,
            "era": batch.era,
            **self.cause.extensions(),
            "follows": " ".join([f"{source}={cursor}" for source, cursor in batch.cursors.items()]),
            "data": event,
        }
        if len(body := to_json(envelope)) > MAX_EVENT_BYTES:
            raise TooLarge(f"the event {name} would be over {MAX_EVENT_BYTES:,} bytes")
        product, instance = fields.get("product") or "_", fields.get("instance") or "_"
        row = {
            "position": position,
            "id": event_id,
            "subject": event_subject(batch.service, name, product, instance),
            "body": body.decode(),
            "microseconds": microseconds(self.now),
            "product": product,
            "instance": instance,
            "type": name,
            "actor": self.cause.actor,
            "correlation_id": self.cause.correlation_id,
        }
        batch.events.append(trail_index.Logged(row, event, self.cause))

    def set_timer(self, timer: Timer, at: datetime) -> None:
        upsert(
            self.db,
            tables.timers,
            name=type(timer).__name__,
            body=timer.model_dump_json(),
            due_at=at,
            correlation_id=self.cause.correlation_id,
            cause=None if timer.impersonal else self.cause.automatic(),
            failures=0,
        )
        self.batch.timers_set = True

    def cancel_timer(self, timer: Timer) -> None:
        key = {"name": type(timer).__name__, "body": timer.model_dump_json()}
        if row := self.db.execute(_CANCEL_TIMER, key).first():
            self.announce_unparked(row, discarded=True)

    def cancel_timers_of(self, product: str) -> None:
        """Cancel every timer that has this `product`."""
        is_its = tables.timers.c.body.contains(f'"product":"{product}"')
        for row in self.db.execute(tables.timers.delete().where(is_its).returning(tables.timers)).all():
            self.announce_unparked(row, discarded=True)

    def announce_unparked(self, timer: Row[Any], *, discarded: bool) -> None:
        """A timer's row is gone. If that timer was parked, say so."""
        if timer.parked_id:
            about = about_parked_timer(self.batch.service, timer.parked_id, timer)
            self.emit(EventUnparked(**dict(about), discarded=discarded))


def about_parked_timer(service: str, parked_id: str, timer: Row[Any]) -> ParkingEvent:
    fields = from_json(timer.body)
    return ParkingEvent(
        event_id=parked_id,
        event_type=event_type(service, f"timer.{timer.name}"),
        product=fields.get("product") or None,
        instance=fields.get("instance") or None,
    )

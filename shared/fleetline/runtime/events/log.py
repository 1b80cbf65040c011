"""Reading a service's own log of events."""

from bisect import bisect_left
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from fleetline.contracts.cloudevents import CloudEvent, event_subject
from fleetline.contracts.common import LogMark, LogPage, ReadEvents, SearchEvents, StoreRestored
from fleetline.contracts.event_order import SortKey
from fleetline.contracts.messages import Event, Page
from fleetline.runtime.events import search
from fleetline.runtime.service import Handlers
from fleetline.runtime.store import tables
from fleetline.runtime.store.transaction import MAX_EVENT_BYTES, View

handlers = Handlers()

_HEAD = select(tables.head.c.position)
_ERA = select(tables.head.c.era, tables.head.c.last_kept)
_END = select(*tables.head.c["position", "last_id", "era", "marks"])
_ID = select(tables.log.c.id).where(tables.log.c.position == bindparam("position"))
_SERVICE = select(tables.head.c.service)
_BODY = select(tables.log.c.body).where(tables.log.c.position == bindparam("position"))
_AFTER = (
    select(*tables.log.c["position", "id", "subject", "body"])
    .where(tables.log.c.position > bindparam("after"))
    .order_by(tables.log.c.position)
    .limit(bindparam("limit"))
)


class LogRecord(NamedTuple):
    position: int
    id: str
    subject: str
    body: bytes


class Era(NamedTuple):
    """The time since the store was last restored."""

    name: str
    last_kept: int


def era(view: View) -> Era:
    return Era(*view.db.execute(_ERA).one())


def marks(view: View) -> dict[str, LogMark]:
    """For a source, the event at its cursor. One that an earlier release moved last has no ID yet."""
    cursors, known = view.db.execute(select(tables.head.c.cursors, tables.head.c.marks)).one()
    return {name: LogMark(position=position, event_id="") for name, position in cursors.items()} | dict(known)


def id_at(db: Connection, position: int) -> str | None:
    event_id: str | None = db.scalar(_ID, {"position": position})
    return event_id


def restored_backup(view: View) -> datetime | None:
    """When the backup that the store was last restored from was taken. All services give the same answer."""
    name, last_kept = era(view)
    if not name:
        return None
    first_of_era = CloudEvent.model_validate_json(records_after(view, last_kept, 1)[0].body)
    return first_of_era.read(StoreRestored).taken_at


def logged_since_restore(view: View, service: str, kind: type[Event]) -> bool:
    """Whether this era has such an event, of no product or instance. It may scan all of the era's events."""
    subject = event_subject(service, kind.__name__, "_", "_")
    found = exists().where(tables.log.c.position > era(view).last_kept, tables.log.c.subject == subject)
    return bool(view.db.scalar(select(found)))


def head(view: View) -> int:
    position: int = view.db.execute(_HEAD).scalar_one()
    return position


def records_after(view: View, after: int, limit: int) -> list[LogRecord]:
    """The next records, as many as fit in one message."""
    records, size = [], 0
    with view.db.execute(_AFTER, {"after": after, "limit": limit}) as rows:
        for position, event_id, subject, body in rows:
            record = LogRecord(position, event_id, subject, body.encode())
            size += len(record.body)
            if size > MAX_EVENT_BYTES:
                break
            records.append(record)
    return records


def last_before(view: View, moment: datetime) -> int:
    """The position of the last event from before `moment`, or zero."""

    def time_at(position: int) -> datetime:
        return CloudEvent.model_validate_json(records_after(view, position - 1, 1)[0].body).time

    return bisect_left(range(1, head(view) + 1), moment, key=time_at)


@handlers.query
def read_events(view: View, query: ReadEvents) -> LogPage:
    records = records_after(view, query.after, query.limit)
    end = view.db.execute(_END).one()
    return LogPage(
        items=[CloudEvent.model_validate_json(record.body) for record in records],
        head=end.position,
        era=end.era,
        after_id=end.last_id if query.after == end.position else id_at(view.db, query.after) or "",
        head_id=end.last_id,
        marks=end.marks,
        time=view.now,
    )


@handlers.query
def search_events(view: View, query: SearchEvents) -> Page[CloudEvent]:
    keys, resume_at = search.find(view.db, view.db.execute(_SERVICE).scalar_one(), query)
    events: list[CloudEvent] = []
    size = 0
    for key in keys:
        body = view.db.execute(_BODY, {"position": key.position}).scalar_one().encode()
        size += len(body)
        if size > MAX_EVENT_BYTES and events:  # The reply must fit in one message.
            resume_at = SortKey.of(events[-1])
            break
        events.append(CloudEvent.model_validate_json(body))
    return Page(items=events, next_cursor=str(resume_at) if resume_at else None)

"""Delivers an event to its handler, and parks it as a dead letter if it can never succeed.

A parked event holds back the later events of its instance or, if it has none, of its product. All others go
on. It stays until an operator replays or discards it.
"""

from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, select

from fleetline.contracts.cloudevents import CloudEvent, event_type
from fleetline.contracts.common import (
    EventParked,
    EventUnparked,
)
from fleetline.contracts.errors import Conflict, NotFound
from fleetline.contracts.messages import Event
from fleetline.runtime.failures import explain
from fleetline.runtime.service import Handlers, Service
from fleetline.runtime.store.database import is_transient
from fleetline.runtime.store.tables import parked
from fleetline.runtime.store.transaction import Cause, Timer, Transaction

_ahead = parked.alias("ahead")


def _holds_back(product: ColumnElement[str], instance: ColumnElement[str]) -> ColumnElement[bool]:
    return (_ahead.c.product == product) & ((_ahead.c.instance == "") | (_ahead.c.instance == instance))


_ANY = select(select(parked.c.number).exists())
_IS_HELD = select(exists().where(_holds_back(bindparam("product"), bindparam("instance"))))
_NEXT_FREED = (
    select(parked.c.body)
    .where(parked.c.error.is_(None))
    .where(
        ~exists().where(_holds_back(parked.c.product, parked.c.instance), _ahead.c.number < parked.c.number)
    )
    .order_by(parked.c.number)
    .limit(1)
)


class DeliverHeld(Timer):
    """Deliver the oldest event that nothing holds back any more."""

    impersonal = True


class DeadLetters:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.sources = service.sources
        self._reactions = {
            _type_of(kind): (kind, handler) for kind, handler in service.handlers.events.items()
        }
        self._ignored = {_type_of(kind): fields for kind, fields in service.handlers.ignored.items()}
        self.handlers = Handlers()
        self.handlers.timer(self.deliver_held)

    def concerns(self, event: CloudEvent) -> bool:
        ignored = self._ignored.get(event.type)
        return event.type in self._reactions and not (ignored and ignored.items() <= event.data.items())

    def deliver(self, tx: Transaction, event: CloudEvent) -> None:
        if not self.concerns(event):
            return
        scope = {"product": event.product or "", "instance": event.instance or ""}
        held = _any_parked(tx) and tx.db.scalar(_IS_HELD, scope)
        error = None if held else self._try(tx, event)
        if held or error:
            row = {"event_id": event.id, "body": event.model_dump_json(), "since": tx.now}
            tx.db.execute(parked.insert(), scope | row)
            tx.batch.any_parked = True
        if error:
            _park(tx, event, error)

    def replay(self, tx: Transaction, event_id: str) -> None:
        event = _require_parked(tx, event_id)
        if error := self._try(tx, event):
            raise Conflict(f"{event.name} failed again, and stays parked: {error}")
        _unpark(tx, event, discarded=False)

    def discard(self, tx: Transaction, event_id: str) -> None:
        _unpark(tx, _require_parked(tx, event_id), discarded=True)

    def deliver_held(self, tx: Transaction, timer: DeliverHeld) -> None:
        if body := tx.db.scalar(_NEXT_FREED):
            event = CloudEvent.model_validate_json(body)
            if error := self._try(tx, event):
                _park(tx, event, error)
            else:
                tx.db.execute(parked.delete().where(parked.c.event_id == event.id))
            tx.set_timer(timer, tx.now)

    def _try(self, tx: Transaction, event: CloudEvent) -> str | None:
        """Run the event's handler. If it fails for good, undo what it did and return why."""
        kind, handler = self._reactions[event.type]
        try:
            with tx.batch.savepoint():
                handler(_on_behalf(tx, event), event.read(kind))
        except Exception as error:
            if is_transient(error):
                raise
            return explain(self._service, event.name, error, event.correlationid)
        return None


def _any_parked(tx: Transaction) -> bool:
    """Nearly always none is, so one question serves all the events of a batch."""
    if tx.batch.any_parked is None:
        tx.batch.any_parked = bool(tx.db.scalar(_ANY))
    return tx.batch.any_parked


def _type_of(kind: type[Event]) -> str:
    return event_type(str(kind.service), kind.__name__)


def _on_behalf(tx: Transaction, event: CloudEvent) -> Transaction:
    return replace(tx, cause=Cause.following(event), _catch_up=None)


def _require_parked(tx: Transaction, event_id: str) -> CloudEvent:
    row = tx.db.execute(select(parked).where(parked.c.event_id == event_id)).first()
    if row is None:
        raise NotFound(f"no event {event_id} is parked in {tx.batch.service}")
    if row.error is None:
        raise Conflict(f"{event_id} is only held back: replay or discard the parked event ahead of it")
    return CloudEvent.model_validate_json(row.body)


def _park(tx: Transaction, event: CloudEvent, error: str) -> None:
    tx.db.execute(parked.update().where(parked.c.event_id == event.id).values(error=error))
    _on_behalf(tx, event).emit(EventParked(**_about(event), error=error))


def _unpark(tx: Transaction, event: CloudEvent, *, discarded: bool) -> None:
    tx.db.execute(parked.delete().where(parked.c.event_id == event.id))
    tx.emit(EventUnparked(**_about(event), discarded=discarded))
    tx.set_timer(DeliverHeld(), tx.now)


def _about(event: CloudEvent) -> dict[str, Any]:
    return {
        "event_id": event.id,
        "event_type": event.type,
        "product": event.product,
        "instance": event.instance,
    }

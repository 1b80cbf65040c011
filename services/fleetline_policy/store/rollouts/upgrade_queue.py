"""The queue for a product's upgrade slots. Only as many rows are read as there are free slots."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select, tuple_

from fleetline.runtime.store.columns import upsert
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.instances import InstanceState, QueuePosition
from fleetline_policy.store.rollouts import counts
from fleetline_policy.store.tables import queue_positions

_ORDER = (queue_positions.c.at, queue_positions.c.unforced, queue_positions.c.instance)
_DUE = select(queue_positions.c.instance).where(
    queue_positions.c.product == bindparam("product"), queue_positions.c.at <= bindparam("at")
)
_HEAD = _DUE.order_by(*_ORDER).limit(bindparam("limit"))
_LENGTH = select(func.count()).select_from(_DUE.subquery())
_OTHERS_AT_HEAD = (
    _HEAD.with_only_columns(*_ORDER).where(queue_positions.c.instance != bindparam("instance")).subquery()
)
_AHEAD = select(func.count()).where(
    tuple_(*_OTHERS_AT_HEAD.c) < tuple_(*(bindparam(column.name, type_=column.type) for column in _ORDER))
)
_DELETE = queue_positions.delete().where(queue_positions.c.instance == bindparam("name"))


def save(db: Connection, instance: InstanceState) -> None:
    if queue_position := instance.queue_position:
        upsert(db, queue_positions, **_row(instance.product, instance.name, queue_position))
    else:
        remove(db, instance.name)


def remove(db: Connection, name: str) -> bool:
    """Return whether the instance was in the queue."""
    return db.execute(_DELETE, {"name": name}).rowcount > 0


def admits(
    db: Connection,
    product: ProductState,
    instance: InstanceState | None,
    name: str,
    queue_position: QueuePosition,
) -> bool:
    """Whether a slot is free for this position.

    `instance` is the state last saved. If that holds a slot, its upgrade has just ended, so the slot counts
    as free.
    """
    free = free_slots(db, product) + bool(instance and instance.holds_slot)
    return (
        free > 0
        and (db.scalar(_AHEAD, {**_row(product.name, name, queue_position), "limit": free}) or 0) < free
    )


def free_slots(db: Connection, product: ProductState) -> int:
    """Below zero after an override, or if the limit was lowered."""
    return (product.max_concurrent_upgrades or 0) - counts.upgrading(db, product.name)


def head(db: Connection, product: str, now: datetime, limit: int) -> Sequence[str]:
    return db.scalars(_HEAD, {"product": product, "at": now, "limit": limit}).all()


def length(db: Connection, product: str, now: datetime) -> int:
    """The number of upgrades that are due. Its cost grows with that number."""
    return db.scalar(_LENGTH, {"product": product, "at": now}) or 0


def _row(product: str, instance: str, queue_position: QueuePosition) -> dict[str, object]:
    return {
        "instance": instance,
        "product": product,
        "at": queue_position.at,
        "unforced": not queue_position.forced,
    }

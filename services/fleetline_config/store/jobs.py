"""The queue of render jobs. An instance's jobs run in the order of their ids, one at a time."""

import logging
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Select, bindparam, exists, func, select

from fleetline.contracts.causes import Cause
from fleetline.runtime.store.bulk import Lookup, SharedReads
from fleetline.runtime.store.columns import Json, or_none
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.jobs import Job
from fleetline_config.store.tables import render_jobs as jobs

log = logging.getLogger(__name__)

_earlier = jobs.alias("earlier")
_IS_FIRST = ~exists().where(_earlier.c.uid == jobs.c.uid, _earlier.c.id < jobs.c.id)
_FIELDS = jobs.c["id", "uid", "product", "job", "actor", "correlation_id", "cause"]
_QUEUED = select(*_FIELDS).order_by(jobs.c.id)
_IS_OWN = jobs.c.uid == bindparam("uid")
_OF_INSTANCE = _QUEUED.where(_IS_OWN)
_OLDEST = _QUEUED.where(jobs.c.id <= bindparam("up_to")).limit(1)
_OLDEST_OF_INSTANCE = _OLDEST.where(_IS_OWN)
_IF_NEXT = Lookup(select(*_FIELDS).where(jobs.c.id == bindparam("id"), _IS_FIRST))
_IS_FREE = jobs.c.leased_until.is_(None) | (jobs.c.leased_until <= bindparam("now"))
_CLAIMABLE = (
    select(*(or_none(each) if isinstance(each.type, Json) else each for each in _FIELDS))
    .where(jobs.c.product == bindparam("product"), _IS_FREE, _IS_FIRST)
    .order_by(jobs.c.id)
    .limit(bindparam("limit"))
)
_IS_NAMED = jobs.c.id.in_(bindparam("ids"))
_ADD = jobs.insert()
_REMOVE = jobs.delete().where(_IS_NAMED)
_LEASE = jobs.update().where(_IS_NAMED)
_RENEW = _LEASE.where(jobs.c.leased_until.is_(None) | (jobs.c.leased_until < bindparam("soon")))


def _products_query() -> Select[str]:
    """Steps through the index from one product to the next. `GROUP BY` would read every job."""
    first = select(func.min(jobs.c.product).label("product"))
    found = first.cte(recursive=True)
    following = first.where(jobs.c.product > found.c.product).scalar_subquery()
    found = found.union_all(select(following).where(found.c.product.is_not(None)))
    oldest_id = select(func.min(jobs.c.id)).where(jobs.c.product == found.c.product).scalar_subquery()
    return select(found.c.product).where(found.c.product.is_not(None)).order_by(oldest_id)


_PRODUCTS = _products_query()


class Queued(NamedTuple):
    id: int
    uid: str
    product: str
    job: Job
    actor: str
    correlation_id: str
    cause: Cause | None


def add(tx: Transaction, instance: Instance, job: Job) -> None:
    """A job that equals the instance's last one is not added: that one will see the same state."""
    queued = of_instance(tx, instance.uid)
    if not queued or queued[-1].job != job:
        cause = {
            "actor": tx.cause.actor,
            "correlation_id": tx.cause.correlation_id,
            "cause": tx.cause.later(),
        }
        tx.db.execute(_ADD, {"uid": instance.uid, "product": instance.product, "job": job, **cause})


def of_instance(view: View, uid: str) -> list[Queued]:
    return _all(view, _OF_INSTANCE, uid=uid)


def oldest(view: View, up_to: int, uid: str | None) -> Queued | None:
    """The oldest job whose id is at most `up_to`: of one instance, or of any."""
    return next(iter(_all(view, _OLDEST_OF_INSTANCE if uid else _OLDEST, up_to=up_to, uid=uid)), None)


def is_next(view: View, queued: Queued) -> bool:
    """Whether the job is still in the queue, and waits for no other."""
    rows = view.look_up(_IF_NEXT, {"id": queued.id})
    return any(row[: len(queued)] == queued for row in rows)  # A lookup may add a column.


def preload(reads: SharedReads, queued: Collection[Queued]) -> None:
    """For `is_next`."""
    reads.preload(_IF_NEXT, [{"id": each.id} for each in queued])


def last_id(view: View) -> int:
    """Zero if there is no job."""
    return view.db.scalar(select(func.max(jobs.c.id))) or 0


def count(view: View) -> int:
    return view.db.execute(select(func.count()).select_from(jobs)).scalar_one()


def remove(tx: Transaction, ids: Collection[int]) -> None:
    if ids:
        tx.db.execute(_REMOVE, {"ids": list(ids)})


def products(view: View) -> list[str]:
    """The products that have jobs. The one that has waited longest comes first."""
    return list(view.db.scalars(_PRODUCTS))


def claim(tx: Transaction, product: str, limit: int, lease: timedelta) -> list[Queued]:
    """Lease the product's oldest jobs that no replica holds and that wait for no earlier job."""
    claimed = _all(tx, _CLAIMABLE, product=product, now=tx.now, limit=limit)
    if claimed:
        tx.db.execute(_LEASE, {"ids": [each.id for each in claimed], "leased_until": tx.now + lease})
    if unreadable := [each.id for each in claimed if not each.job]:
        log.error("the render jobs %s of %s cannot be read, and stay in the queue", unreadable, product)
    return [each for each in claimed if each.job]


def renew(tx: Transaction, ids: Collection[int], lease: timedelta) -> None:
    """Extend the leases that have used up half of their time."""
    if ids:
        tx.db.execute(_RENEW, {"ids": list(ids), "soon": tx.now + lease / 2, "leased_until": tx.now + lease})


def end_leases(tx: Transaction) -> None:
    tx.db.execute(jobs.update().where(jobs.c.leased_until.is_not(None)).values(leased_until=None))


def _all(
    view: View, query: Select[int, str, str, Job, str, str, Cause | None], **values: object
) -> list[Queued]:
    return [Queued(*row) for row in view.db.execute(query, values)]

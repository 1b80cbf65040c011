"""The steps from one version to the next that each instance has made, for the preview of a promotion."""

from sqlalchemy import Connection, bindparam, select

from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.trials.reports import Hop, Witness, hops_of
from fleetline_policy.store.tables import hops

_KEY = hops.primary_key.columns.keys()
_DELETE = hops.delete().filter_by(**{name: bindparam(name) for name in _KEY})


def move(db: Connection, before: InstanceState | None, after: InstanceState | None) -> None:
    old, new = _rows(before), _rows(after)
    for statement, rows in ((_DELETE, old - new), (hops.insert(), new - old)):
        if rows:
            db.execute(statement, [dict(zip(_KEY, row, strict=True)) for row in rows])


def witness(db: Connection, product: str, hop: Hop) -> Witness | None:
    """The first by name that has made the step, and one whose health is observed before any other."""
    made = select(hops).filter_by(product=product, from_version=hop[0], to_version=hop[1])
    row = db.execute(made.order_by(hops.c.unobserved, hops.c.instance).limit(1)).first()
    return Witness(row.instance, observed=not row.unobserved) if row else None


def _rows(instance: InstanceState | None) -> set[tuple[object, ...]]:
    if instance is None:
        return set()
    return {
        (instance.product, *hop, not instance.health.observed, instance.name) for hop in hops_of(instance)
    }

"""Instance counts by version, status and next version, for the progress of rollouts."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from fleetline.contracts.policy import Status
from fleetline.runtime.store.columns import or_none
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store.running_totals import RunningTotals
from fleetline_policy.store.tables import NO_VERSION, counts, instances


class Group(NamedTuple):
    product: str
    version: str
    status: Status
    target: str


_COUNTS = RunningTotals(counts)
_OF_PRODUCT = select(counts).where(counts.c.product == bindparam("product"))
_UPGRADING = select(func.sum(counts.c.instances)).where(
    counts.c.product == bindparam("product"), counts.c.status == "upgrading"
)
_ROLLING_BACK = select(or_none(instances.c.state)).where(
    instances.c.product == bindparam("product"), instances.c.rolling_back
)


def of_product(db: Connection, product: str) -> dict[Group, int]:
    return {Group(*group): count for *group, count in db.execute(_OF_PRODUCT, {"product": product})}


def running(db: Connection, product: str) -> Counter[str]:
    """By version, without the instances that are being removed."""
    found: Counter[str] = Counter()
    for group, count in of_product(db, product).items():
        if group.version and group.status != "removing":
            found[group.version] += count
    return found


def upgrading(db: Connection, product: str) -> int:
    return db.scalar(_UPGRADING, {"product": product}) or 0


def rolling_back(db: Connection, product: str) -> Counter[Group]:
    """The part of each `upgrading` group that is rolling back. Only those instances are read."""
    return Counter(map(_group, filter(None, db.scalars(_ROLLING_BACK, {"product": product}))))


def move(db: Connection, before: InstanceState | None, after: InstanceState | None) -> None:
    _COUNTS.move(db, [_group(before)] if before else [], [_group(after)] if after else [])


def _group(instance: InstanceState) -> Group:
    assert instance.reported, "an instance is reviewed before it is saved"
    target = instance.failure.version if instance.failure else instance.next_target
    if instance.version is None:
        target = instance.desired_version
    return Group(
        instance.product, instance.version or NO_VERSION, instance.reported.status, target or NO_VERSION
    )

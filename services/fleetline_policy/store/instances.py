from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, func, select

from fleetline.contracts.errors import no_instance
from fleetline.contracts.fields import without_build
from fleetline.contracts.placement import cluster_of, namespace_of, site_target
from fleetline.contracts.policy import Selection
from fleetline.runtime.store.columns import or_none, upsert
from fleetline_policy.domain.instances import History, InstanceState
from fleetline_policy.store.rollouts import cohorts, counts, hops, upgrade_queue
from fleetline_policy.store.selecting import label_sets, problems, selections, totals
from fleetline_policy.store.tables import NO_VERSION, instances, labels, leaders

_BATCH, _NAMED = 1000, 10

_ONE = select(instances.c.state).where(instances.c.name == bindparam("name"))
_PRODUCT = select(instances.c.product).where(instances.c.name == bindparam("name"))
_DELETE = instances.delete().where(instances.c.name == bindparam("name"))
_DELETE_LEADERS = leaders.delete().where(leaders.c.follower == bindparam("name"))
_INSERT_LEADERS = leaders.insert()
_FOLLOWERS = (
    select(leaders.c.follower)
    .where(leaders.c.leader == bindparam("leader"), leaders.c.follower > bindparam("after"))
    .order_by(leaders.c.follower)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True)
class WholeProduct:
    """Every instance of a product, read a batch at a time. One that cannot be read is left out."""

    db: Connection
    product: str
    unreadable: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[InstanceState]:
        after = ""
        while batch := selections.page(self.db, Selection(product=self.product), after, _BATCH):
            self.unreadable.extend(name for name, instance in batch.items() if not instance)
            yield from filter(None, batch.values())
            after = max(batch)

    @property
    def warnings(self) -> list[str]:
        """Ask once the instances have been read."""
        if not self.unreadable:
            return []
        named, more = ", ".join(self.unreadable[:_NAMED]), len(self.unreadable[_NAMED:])
        rest = f" and {more:,} more" if more else ""
        return [f"left out, since the stored record cannot be read: {named}{rest}"]


def find(db: Connection, name: str) -> InstanceState | None:
    found: InstanceState | None = db.scalar(_ONE, {"name": name})
    return found


def get(db: Connection, name: str) -> InstanceState:
    if found := find(db, name):
        return found
    raise no_instance(name)


def product_of(db: Connection, name: str) -> str | None:
    found: str | None = db.scalar(_PRODUCT, {"name": name})
    return found


def with_version(
    db: Connection, product: str, version: str, after: str, limit: int
) -> tuple[selections.States, int]:
    """A page of those that run any build of a version or are moving to it, and how many there are in all."""
    c, release = instances.c, without_build(version)
    running = {each: n for each, n in counts.running(db, product).items() if without_build(each) == release}
    moving = (c.product == product) & (c.moving_to == release)
    staying = (c.product == product) & (c.status != "removing")
    later = select(c.name, or_none(c.state)).where(c.name > after).order_by(c.name).limit(limit)
    ranges = [moving, *(staying & (c.version == build) for build in running)]
    found = {name: state for each in ranges for name, state in db.execute(later.where(each))}
    total = sum(running.values()) + db.execute(select(func.count()).where(moving)).scalar_one()
    return {name: found[name] for name in sorted(found)[:limit]}, total


def histories(db: Connection, names: Sequence[str]) -> tuple[History, ...]:
    return tuple(get(db, name).history for name in names)


def followers(db: Connection, leader: str, after: str, limit: int) -> Sequence[str]:
    return db.scalars(_FOLLOWERS, {"leader": leader, "after": after, "limit": limit}).all()


def at_site(db: Connection, site: str, after: str, limit: int) -> list[tuple[str, str]]:
    """The product and the name of each, in the order of their names."""
    later = select(instances.c.product, instances.c.name).where(instances.c.name > after)
    query = later.filter_by(cluster=site_target(site))
    return [(row.product, row.name) for row in db.execute(query.order_by(instances.c.name).limit(limit))]


def at_helm_address(db: Connection, address: str) -> str | None:
    found: str | None = db.scalar(select(instances.c.name).filter_by(helm_address=address).limit(1))
    return found


def save(db: Connection, before: InstanceState | None, after: InstanceState) -> None:
    assert after.reported, "an instance is reviewed before it is saved"
    if after.labels != (old_labels := before.labels if before else {}):
        labels.replace(db, after.name, old_labels, after.labels)
        label_sets.add(db, after.labels)
    cohort = cohorts.move(db, before, after)
    upsert(
        db,
        instances,
        name=after.name,
        product=after.product,
        version=after.version or NO_VERSION,
        status=after.reported.status,
        forced_at=after.reported.forced_upgrade_at,
        health=after.health.state,
        drifted=bool(after.drift),
        cluster=cluster_of(after.placement),
        namespace=namespace_of(after.placement, after.name),
        helm_address=after.helm_address,
        moving_to=_moving_to(after),
        rolling_back=after.rolling_back and after.holds_slot,
        state=after,
        **cohort,
    )
    if after.follows != (before.follows if before else ()):
        db.execute(_DELETE_LEADERS, {"name": after.name})
        for leader in after.follows:
            db.execute(_INSERT_LEADERS, {"follower": after.name, "leader": leader})
    if after.queue_position != (before.queue_position if before else None):
        upgrade_queue.save(db, after)
    _recount(db, before, after)


def delete(db: Connection, instance: InstanceState) -> None:
    """Its leaders and its queue position were already deleted when its removal began."""
    cohorts.move(db, instance, None)
    db.execute(_DELETE, {"name": instance.name})
    labels.replace(db, instance.name, instance.labels, {})
    _recount(db, instance, None)
    problems.delete(db, instance.name)


def _recount(db: Connection, before: InstanceState | None, after: InstanceState | None) -> None:
    counts.move(db, before, after)
    totals.move(db, before, after)
    hops.move(db, before, after)


def _moving_to(instance: InstanceState) -> str | None:
    desired = without_build(instance.desired_version)
    return None if instance.removal or desired == without_build(instance.version or NO_VERSION) else desired

"""Instances, their generated values, and the releases that they wait for."""

from collections.abc import Iterable

from sqlalchemy import bindparam, exists, select

from fleetline.contracts.selectors import terms_of
from fleetline.runtime.store.bulk import Lookup, SharedReads
from fleetline.runtime.store.columns import or_none, unindexed, upsert
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.profiles import Layers
from fleetline_config.domain.values import Values
from fleetline_config.render.kots.functions import Facts
from fleetline_config.render.resolution import Context
from fleetline_config.store import sites, tables
from fleetline_config.store.sealing import seal, unseal
from fleetline_config.store.tables import instances, labels, waiters

_THIS = instances.c.uid == bindparam("of")
_NAMED = select(instances.c.state).where(instances.c.name == bindparam("name"))
_NAMED_WITH_JOBS = Lookup(
    _NAMED.add_columns(exists().where(tables.render_jobs.c.uid == instances.c.uid).label("has_jobs"))
)
_BY_UID = Lookup(select(instances.c.state).where(_THIS, instances.c.name.is_not(None)))
_LISTED = select(instances.c.name, or_none(instances.c.state))
_GENERATED = Lookup(select(instances.c.sealed).where(_THIS))
_UPDATE = instances.update().where(_THIS)


def named(view: View, name: str) -> Instance | None:
    instance: Instance | None = view.db.scalar(_NAMED, {"name": name})
    return instance


def named_with_jobs(view: View, name: str) -> tuple[Instance | None, bool]:
    """The instance, and whether it has render jobs."""
    rows = view.look_up(_NAMED_WITH_JOBS, {"name": name})
    return (rows[0].state, rows[0].has_jobs) if rows else (None, False)


def preload(reads: SharedReads, names: Iterable[str]) -> dict[str, Instance]:
    """For `named_with_jobs` and `generated`. Return the instances that exist, by name."""
    found = [
        row.state for rows in reads.preload(_NAMED_WITH_JOBS, [{"name": n} for n in names]) for row in rows
    ]
    reads.preload(_GENERATED, [{"of": instance.uid} for instance in found])
    return {instance.name: instance for instance in found}


def by_uid(view: View, uid: str) -> Instance | None:
    rows = view.look_up(_BY_UID, {"of": uid})
    return rows[0].state if rows else None


def preload_by_uid(reads: SharedReads, uids: Iterable[str]) -> list[Instance]:
    """For `by_uid` and `generated`. Return the instances that exist."""
    keys = [{"of": uid} for uid in uids]
    reads.preload(_GENERATED, keys)
    return [row.state for rows in reads.preload(_BY_UID, keys) for row in rows]


def even_if_removed(view: View, uid: str) -> Instance | None:
    """None once it is purged."""
    instance: Instance | None = view.db.scalar(select(instances.c.state).where(_THIS), {"of": uid})
    return instance


def of_product(view: View, product: str, after: str | None, limit: int) -> dict[str, Instance | None]:
    """A page by name. None stands for a state that cannot be read."""
    later = _LISTED.where(instances.c.product == product, instances.c.name > (after or ""))
    return dict(view.db.execute(later.order_by(instances.c.name).limit(limit)).all())


def selected(view: View, product: str, selector: str | None, limit: int) -> dict[str, Instance | None]:
    """Any of those that match, in no order, so that the search can begin with a label."""
    terms = terms_of(selector) if selector else ()
    owner = instances.c.product if all(term.negated for term in terms) else unindexed(instances.c.product)
    matching = (labels.finds(term, instances.c.uid) for term in terms)
    return dict(view.db.execute(_LISTED.where(owner == product, *matching).limit(limit)).all())


def any_runs(view: View, product: str, version: str) -> bool:
    query = select(instances.c.uid).where(instances.c.product == product, instances.c.version == version)
    return view.db.scalar(query.limit(1)) is not None


def add(tx: Transaction, instance: Instance) -> None:
    tx.db.execute(instances.insert(), {"uid": instance.uid, "name": instance.name, **_columns(instance)})
    labels.replace(tx.db, instance.uid, {}, instance.labels)


def update(tx: Transaction, before: Instance, after: Instance) -> None:
    if after is not before and after != before:
        tx.db.execute(_UPDATE, {"of": after.uid, **_columns(after)})
        labels.replace(tx.db, after.uid, before.labels, after.labels)


def _columns(instance: Instance) -> dict[str, object]:
    return {"state": instance, "product": instance.product, "version": instance.version}


def remove(tx: Transaction, uid: str, *, purge: bool) -> None:
    tx.db.execute(_UPDATE, {"of": uid, "name": None, "product": None, "version": None})
    erased = (tables.revisions, tables.app_versions, tables.bundles, instances) if purge else ()
    for table in (waiters, labels.table, tables.render_jobs, *erased):
        tx.db.execute(table.delete().where(table.c.uid == uid))


def facts(view: View, instance: Instance, sequence: int | None = None) -> Facts:
    """For the app version `sequence`, or else the newest."""
    namespace = instance.namespace or instance.settings.get("namespace") or instance.name
    seed = view.keyring.digest(f"seed {instance.uid}".encode())
    return Facts(
        instance.product,
        instance.name,
        namespace,
        instance.settings,
        seed,
        helm_release=instance.helm_release or instance.name,
        makes_helm_releases=instance.makes_helm_releases,
        sequence=instance.latest if sequence is None else sequence,
        on_cluster=instance.namespace is not None,
        cluster=sites.cluster(view, instance.site) or instance.cluster,
    )


def context(view: View, instance: Instance, sequence: int | None = None, layers: Layers = ()) -> Context:
    """What rendering needs to know of the instance, besides its values."""
    return Context(
        facts(view, instance, sequence),
        generated=generated(view, instance.uid),
        may_generate=not instance.untouched,
        layers=layers,
    )


def keep_generated(tx: Transaction, uid: str, values: Values) -> None:
    if values:
        tx.db.execute(_UPDATE, {"of": uid, "sealed": seal(tx, uid, {**generated(tx, uid), **values})})


def generated(view: View, uid: str) -> Values:
    rows = view.look_up(_GENERATED, {"of": uid})
    return unseal(view, uid, rows[0].sealed) if rows and rows[0].sealed else {}


def wait_for(tx: Transaction, instance: Instance, version: str) -> None:
    upsert(tx.db, waiters, product=instance.product, version=version, uid=instance.uid)


def take_waiters(tx: Transaction, product: str, version: str, limit: int) -> list[str]:
    of_release = (waiters.c.product == product) & (waiters.c.version == version)
    uids = list(tx.db.scalars(select(waiters.c.uid).where(of_release).limit(limit)))
    tx.db.execute(waiters.delete().where(of_release, waiters.c.uid.in_(uids)))
    return uids

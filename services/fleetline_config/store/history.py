"""App versions and their revisions."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Integer, Row, bindparam, exists, func, select

from fleetline.contracts.config import HistoryEntry, ProfilePin, RevisionRef
from fleetline.runtime.store.bulk import BulkInsert, Fields, Lookup, SharedReads
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.history import AppVersion
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.values import Values
from fleetline_config.store import deltas, profiles
from fleetline_config.store.sealing import decrypt, encrypt, seal, unseal
from fleetline_config.store.tables import app_versions as apps
from fleetline_config.store.tables import releases, revisions

_OF_INSTANCE = apps.c.uid == bindparam("of")
_THIS = _OF_INSTANCE & (apps.c.sequence == bindparam("number"))
_ITS_REVISIONS = (revisions.c.uid == bindparam("of")) & (revisions.c.sequence == bindparam("number"))
_CHOSEN = revisions.c.config_sequence == func.coalesce(bindparam("revision", type_=Integer), apps.c.current)
_ITS_RELEASE = (releases.c.product == bindparam("product")) & (releases.c.version == apps.c.version)

_FIND = Lookup(
    select(apps.c.version, releases.c.digest, apps.c.current, apps.c.highest)
    .add_columns(*revisions.c["config_sequence", "sealed", "chain", "seeds", "edited", "pins"])
    .select_from(apps.join(revisions, _ITS_REVISIONS & _CHOSEN).outerjoin(releases, _ITS_RELEASE))
    .where(_THIS)
)
_later = apps.alias("later")
_HAS_LATER = exists().where(
    _later.c.uid == apps.c.uid, _later.c.version == apps.c.version, _later.c.sequence > apps.c.sequence
)
_NEWEST = Lookup(select(apps.c.version, apps.c.sequence).where(_OF_INSTANCE, ~_HAS_LATER))
_ONE_REVISION = _ITS_REVISIONS & (revisions.c.config_sequence == bindparam("revision"))
_SEALED, _CHAIN, _SEEDS, _PINS = (
    Lookup(select(column).where(_ONE_REVISION)) for column in revisions.c["sealed", "chain", "seeds", "pins"]
)
_MOVE = apps.update().where(_THIS)
_PUT_APP = BulkInsert(apps, on_conflict=lambda new: {"current": new.current, "highest": new.highest})
_ADD_REVISION = BulkInsert(revisions)


def find(
    view: View, instance: Instance, sequence: int, config_sequence: int | None = None
) -> AppVersion | None:
    for row in view.look_up(_FIND, _key_to_find(instance, sequence, config_sequence)):
        stored = (row.version, row.digest, row.current, row.highest, row.config_sequence)
        values, layers = _values(view, instance.uid, row), profiles.layers(view, instance.product, row.pins)
        return AppVersion(instance.uid, sequence, *stored, values, row.edited, layers=layers)
    return None


def preload(reads: SharedReads, chosen: Sequence[tuple[Instance, int]]) -> None:
    """For `find` of these app versions, and for `pins` of their instances' newest deployments."""
    reads.preload(_FIND, [_key_to_find(instance, sequence, None) for instance, sequence in chosen])
    deployed = ((instance.uid, pin) for instance, _ in chosen if (pin := instance.newest_deployment))
    reads.preload(_PINS, [_key(uid, (pin.sequence, pin.config_sequence)) for uid, pin in deployed])


def preload_deployed(reads: SharedReads, instances: Sequence[Instance]) -> None:
    """For `newest`, and for `find` and `pins` of each instance's newest deployment."""
    reads.preload(_NEWEST, [{"of": instance.uid} for instance in instances])
    pinned = [(instance, pin) for instance in instances if (pin := instance.newest_deployment)]
    preload(reads, [(instance, pin.sequence) for instance, pin in pinned])
    reads.preload(_FIND, [_key_to_find(each, pin.sequence, pin.config_sequence) for each, pin in pinned])


def get(view: View, instance: Instance, sequence: int, config_sequence: int | None = None) -> AppVersion:
    """A revision that is known to exist."""
    app = find(view, instance, sequence, config_sequence)
    if app is None:
        raise LookupError(f"{instance.name} has no revision {config_sequence} in app version {sequence}")
    return app


def newest(view: View, uid: str) -> dict[str, int]:
    """For each release, the sequence of the instance's newest app version of it."""
    return dict(sorted((row.version, row.sequence) for row in view.look_up(_NEWEST, {"of": uid})))


def add(tx: Transaction, app: AppVersion, changed: list[str], message: str | None) -> None:
    """Store the app version's newest revision. Revision 0 brings the app version into being."""
    key = {"uid": app.uid, "sequence": app.sequence}
    content, chain = deltas.write(
        app.values, app.parent, partial(_column, tx, app.uid, _CHAIN), partial(_parts, tx, app.uid)
    )
    revision = {
        "config_sequence": app.config_sequence,
        "sealed": encrypt(tx, app.uid, content),
        "chain": chain,
        "pins": [(layer.profile, layer.revision, layer.applies) for layer in app.layers] or None,
        "edited": list(app.edited),
        "changed": changed,
        "actor": tx.cause.actor,
        "time": tx.now,
        "message": message,
        "parent": app.parent and RevisionRef(sequence=app.parent[0], config_sequence=app.parent[1]),
    }
    tx.insert_later(_PUT_APP, key | {"version": app.version, "current": app.current, "highest": app.highest})
    tx.insert_later(_ADD_REVISION, key | revision)


def add_seeds(tx: Transaction, app: AppVersion, seeds: Values) -> None:
    """Complete a revision that was saved before its release was published. What is in effect is the same."""
    if not seeds.keys() <= app.values.keys():
        this = revisions.update().where(_ITS_REVISIONS, revisions.c.config_sequence == app.config_sequence)
        earlier = _column(tx, app.uid, _SEEDS, app.numbers)
        sealed = seal(tx, app.uid, {**seeds, **(unseal(tx, app.uid, earlier) if earlier else {})})
        tx.db.execute(this, {"of": app.uid, "number": app.sequence, "seeds": sealed})


def make_current(tx: Transaction, app: AppVersion) -> None:
    tx.db.execute(_MOVE, {"of": app.uid, "number": app.sequence, "current": app.config_sequence})


def pins(view: View, uid: str, sequence: int, config_sequence: int) -> profiles.Pins:
    return _column(view, uid, _PINS, (sequence, config_sequence)) or ()


def _key_to_find(instance: Instance, sequence: int, config_sequence: int | None) -> Fields:
    return {"of": instance.uid, "number": sequence, "revision": config_sequence, "product": instance.product}


def _key(uid: str, place: deltas.Place) -> Fields:
    return {"of": uid, "number": place[0], "revision": place[1]}


def _column(view: View, uid: str, lookup: Lookup, place: deltas.Place) -> Any:
    rows = view.look_up(lookup, _key(uid, place))
    return rows[0][0] if rows else None


def _parts(view: View, uid: str, places: Sequence[deltas.Place]) -> list[bytes]:
    return [decrypt(view, uid, _column(view, uid, _SEALED, place)) for place in places]


def _values(view: View, uid: str, row: Row[*tuple[Any, ...]]) -> Values:
    bases = _parts(view, uid, row.chain.bases) if row.chain else []
    values = deltas.read([*bases, decrypt(view, uid, row.sealed)])
    return {**unseal(view, uid, row.seeds), **values} if row.seeds else values


def entries_after(
    view: View, app: AppVersion, running: int | None, after: int, limit: int
) -> list[HistoryEntry]:
    query = (
        select(*revisions.c["config_sequence", "actor", "time", "message", "changed", "parent", "pins"])
        .where(_ITS_REVISIONS, revisions.c.config_sequence > after)
        .order_by(revisions.c.config_sequence)
        .limit(limit)
    )
    rows = view.db.execute(query, {"of": app.uid, "number": app.sequence})
    return [
        HistoryEntry(
            **row._asdict(),
            current=row.config_sequence == app.current,
            running=row.config_sequence == running,
            profiles=[ProfilePin(profile=name, revision=n) for name, n, applies in row.pins or () if applies],
        )
        for row in rows
    ]


def app_versions_after(view: View, uid: str, after: int, limit: int) -> Sequence[Row[Any]]:
    query = select(apps).where(_OF_INSTANCE, apps.c.sequence > after).order_by(apps.c.sequence).limit(limit)
    return view.db.execute(query, {"of": uid}).all()

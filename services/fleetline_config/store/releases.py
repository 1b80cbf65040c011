"""Releases. A file is stored once by its content, however many releases have it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self

from sqlalchemy import Row, bindparam, select, tuple_

from fleetline.contracts.config import Content, Files, ListReleases
from fleetline.contracts.fields import without_build
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.store.bulk import Lookup
from fleetline.runtime.store.columns import upsert
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.domain.version_order import sort_key
from fleetline_config.render.releases import (
    Contents,
    as_bytes,
    contents_of,
)
from fleetline_config.store.tables import app_versions, blobs, instances, releases, withdrawn_versions

_OF_PRODUCT = releases.c.product == bindparam("product")
_ONE = _OF_PRODUCT & (releases.c.version == bindparam("version"))
_DIGEST = Lookup(select(releases.c.digest).where(_ONE))
_FILES = select(releases.c.files).where(_ONE)
_VERSIONS = select(releases.c.version).where(_OF_PRODUCT)
_LISTED = select(releases.c.product, releases.c.version, releases.c.digest, releases.c.published_at)
_AMONG = blobs.c.digest.in_(bindparam("digests", expanding=True))


class Candidate(NamedTuple):
    """Files that may become a release, with the names that they would be stored under."""

    contents: Contents
    blob_names: dict[str, str]
    digest: str

    @classmethod
    def of(cls, keyring: Keyring, files: Files, notes: str | None = None) -> Self:
        """Templates can read the notes, so they count toward the digest."""
        contents = contents_of(files)
        names = names_for(keyring, contents)
        described = json.dumps(names, sort_keys=True) + (notes or "")
        return cls(contents, names, keyring.digest(described.encode()))


def names_for(keyring: Keyring, files: Mapping[str, Content]) -> dict[str, str]:
    return {path: keyring.digest(b"blob " + as_bytes(content)) for path, content in files.items()}


def add(tx: Transaction, product: str, version: str, candidate: Candidate, notes: str | None) -> None:
    files, names, _ = candidate
    known = set(tx.db.scalars(select(blobs.c.digest).where(_AMONG), {"digests": list(names.values())}))
    if new := {name: files[path] for path, name in names.items() if name not in known}:
        rows = [{"digest": name, "sealed": tx.keyring.encrypt(new[name], f"blob/{name}")} for name in new]
        tx.db.execute(blobs.insert(), rows)
    row = {"product": product, "version": version, "digest": candidate.digest, "sort_key": sort_key(version)}
    tx.db.execute(releases.insert(), row | {"files": names, "published_at": tx.now, "notes": notes})


def delete(tx: Transaction, product: str, versions: Sequence[str]) -> None:
    """Delete releases, and those of their files that no other release has."""
    unused = {name for version in versions for name in blob_names(tx, product, version).values()}
    tx.db.execute(releases.delete().where(releases.c.product == product, releases.c.version.in_(versions)))
    for files in tx.db.scalars(select(releases.c.files)):
        unused.difference_update(files.values())
    if unused:
        tx.db.execute(
            blobs.delete().where(blobs.c.digest == bindparam("of")), [{"of": each} for each in unused]
        )


def pinned_by(view: View, product: str, version: str, limit: int) -> list[str]:
    """Some of the instances that have an app version of the release. A removed instance pins nothing."""
    apps = app_versions.c
    # For a join, PostgreSQL would start parallel workers and walk through the instances.
    is_owner = (instances.c.uid == apps.uid) & (instances.c.product == product)
    name = select(instances.c.name).where(is_owner).scalar_subquery()
    query = select(name).where(apps.version == version, name.is_not(None))
    return sorted(view.db.scalars(query.group_by(apps.uid).order_by(apps.uid).limit(limit)))


def details(view: View, product: str, version: str) -> Row[Any] | None:
    query = _LISTED.add_columns(releases.c.notes).where(_ONE)
    return view.db.execute(query, {"product": product, "version": version}).first()


def mark_withdrawn(tx: Transaction, product: str, version: str) -> None:
    upsert(tx.db, withdrawn_versions, product=product, version=without_build(version))


def withdrawn_among(view: View, product: str, versions: Iterable[str]) -> set[str]:
    """A withdrawal covers every build of its version."""
    withdrawn = set(view.db.scalars(select(withdrawn_versions.c.version).filter_by(product=product)))
    return {version for version in versions if without_build(version) in withdrawn}


def digest(view: View, product: str, version: str) -> str | None:
    rows = view.look_up(_DIGEST, {"product": product, "version": version})
    return rows[0].digest if rows else None


def versions(view: View, product: str) -> list[str]:
    return list(view.db.scalars(_VERSIONS, {"product": product}))


def page(
    view: View, wanted: ListReleases, after: tuple[str, str], limit: int
) -> Sequence[Row[str, str, str, datetime]]:
    """`after` is a product and a sort key."""
    query = _LISTED.order_by(releases.c.product, releases.c.sort_key).limit(limit)
    if wanted.within and all(part.products is not None for part in wanted.within):
        granted = {name for part in wanted.within for name in part.products or ()}
        query = query.where(releases.c.product.in_(granted))
    if (product := wanted.product) == after[0]:  # Spelled out, so that the database seeks by both columns.
        query = query.where(releases.c.product == product, releases.c.sort_key > after[1])
    elif product:
        query = query.where(releases.c.product == product, releases.c.product > after[0])
    else:
        query = query.where(tuple_(releases.c.product, releases.c.sort_key) > after)
    return view.db.execute(query).all()


def blob_names(view: View, product: str, version: str) -> dict[str, str]:
    return view.db.scalar(_FILES, {"product": product, "version": version}) or {}


def contents(view: View, product: str, version: str, wanted: Callable[[str], bool] = bool) -> Contents:
    names = {path: name for path, name in blob_names(view, product, version).items() if wanted(path)}
    rows = view.db.execute(select(blobs).where(_AMONG), {"digests": list(names.values())})
    found = {name: view.keyring.decrypt(sealed, f"blob/{name}") for name, sealed in rows}
    return {path: found[name] for path, name in names.items()}


def find(view: View, product: str, version: str) -> ReleaseRef:
    return ReleaseRef(product, version, digest(view, product, version))

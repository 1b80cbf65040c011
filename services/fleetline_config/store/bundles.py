"""Rendered bundles, kept so that a retry or a rollback applies the same bytes."""

import zlib
from typing import NamedTuple

from sqlalchemy import bindparam, select

from fleetline.contracts.config import MAX_ARCHIVE_BYTES, Bundle
from fleetline.contracts.errors import TooLarge
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.store.columns import upsert
from fleetline.runtime.store.transaction import Timer, Transaction, View
from fleetline_config.store.tables import bundles

_SMALL_BYTES = 32_768
"""Packing or unpacking this much takes less time than stopping a handler and starting it again."""
_USUAL_COMPRESSION = 8

_SETTINGS = select(bundles.c.settings).where(bundles.c.digest == bindparam("digest"))
_FIND = select(bundles.c.sealed).where(bundles.c.digest == bindparam("digest"))


class Expire(Timer):
    impersonal = True

    digest: str


class Packed(NamedTuple):
    digest: str
    content: bytes


def pack(view: View, uid: str, bundle: Bundle) -> Packed:
    size = sum(map(len, bundle.files.values())) + sum(len(c.package) + len(c.values) for c in bundle.charts)
    if size <= _SMALL_BYTES:
        return _pack(view.keyring, uid, bundle)
    return view.outside_lock(_pack, view.keyring, uid, bundle)


def _pack(keyring: Keyring, uid: str, bundle: Bundle) -> Packed:
    """No two instances share a digest, so that either can be purged."""
    body = bundle.model_dump_json(exclude_defaults=True).encode()
    if len(body) > MAX_ARCHIVE_BYTES:
        raise TooLarge(f"the manifests come to {len(body):,} bytes, and the limit is {MAX_ARCHIVE_BYTES:,}")
    return Packed(keyring.digest(f"bundle {uid} ".encode() + body), zlib.compress(body, 1))


def add(tx: Transaction, uid: str, packed: Packed, settings: dict[str, str]) -> str:
    """Return its digest."""
    digest, content = packed
    sealed = tx.keyring.encrypt(content, f"bundle/{digest}")
    upsert(tx.db, bundles, digest=digest, uid=uid, sealed=sealed, settings=settings)
    keep(tx, digest)
    return digest


def settings_of(view: View, digest: str | None) -> dict[str, str] | None:
    found: dict[str, str] | None = view.db.scalar(_SETTINGS, {"digest": digest})
    return found


def keep(tx: Transaction, digest: str) -> None:
    """Cancel the bundle's expiry, because a new StageVersion uses it."""
    tx.cancel_timer(Expire(digest=digest))


def remove(tx: Transaction, digest: str) -> None:
    tx.db.execute(bundles.delete().where(bundles.c.digest == digest))


def find(view: View, digest: str) -> Bundle | None:
    sealed = view.db.scalar(_FIND, {"digest": digest})
    if sealed is None:
        return None
    if len(sealed) * _USUAL_COMPRESSION <= _SMALL_BYTES:
        return _unpack(view.keyring, digest, sealed)
    return view.outside_lock(_unpack, view.keyring, digest, sealed)


def _unpack(keyring: Keyring, digest: str, sealed: bytes) -> Bundle:
    return Bundle.model_validate_json(zlib.decompress(keyring.decrypt(sealed, f"bundle/{digest}")))

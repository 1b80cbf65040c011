"""Releases. A file is stored once by its content, and a release is compiled once by each process."""

import json
from collections import OrderedDict
from threading import Lock

from sqlalchemy import bindparam, select

from fleetline.runtime.keyring import Keyring
from fleetline.runtime.transaction import Transaction, View
from fleetline_config.releases import Contents, Release, compile_release
from fleetline_config.tables import blobs, releases

_MOST_COMPILED = 128
_compiled: OrderedDict[tuple[str, str], Release] = OrderedDict()
_compiled_lock = Lock()

_OF_PRODUCT = releases.c.product == bindparam("product")
_ONE = _OF_PRODUCT & (releases.c.version == bindparam("version"))
_DIGEST = select(releases.c.digest).where(_ONE)
_FILES = select(releases.c.files).where(_ONE)
_VERSIONS = select(releases.c.version).where(_OF_PRODUCT)
_AMONG = blobs.c.digest.in_(bindparam("digests", expanding=True))


def digest_files(keyring: Keyring, files: Contents) -> str:
    return keyring.digest(json.dumps(_blob_names(keyring, files), sort_keys=True).encode())


def add(tx: Transaction, product: str, release: Release, files: Contents) -> None:
    names = _blob_names(tx.keyring, files)
    known = set(tx.db.scalars(select(blobs.c.digest).where(_AMONG), {"digests": list(names.values())}))
    if new := {name: files[path] for path, name in names.items() if name not in known}:
        rows = [{"digest": name, "sealed": tx.keyring.encrypt(new[name], f"blob/{name}")} for name in new]
        tx.db.execute(blobs.insert(), rows)
    row = {"product": product, "version": release.version, "digest": release.digest}
    tx.db.execute(releases.insert(), row | {"files": names, "published_at": tx.now})
    _keep(release)


def digest(view: View, product: str, version: str) -> str | None:
    found: str | None = view.db.scalar(_DIGEST, {"product": product, "version": version})
    return found


def versions(view: View, product: str) -> list[str]:
    return list(view.db.scalars(_VERSIONS, {"product": product}))


def contents(view: View, product: str, version: str) -> Contents:
    names = view.db.scalar(_FILES, {"product": product, "version": version}) or {}
    rows = view.db.execute(select(blobs).where(_AMONG), {"digests": list(names.values())})
    found = {name: view.keyring.decrypt(sealed, f"blob/{name}") for name, sealed in rows}
    return {path: found[name] for path, name in names.items()}


def find(view: View, product: str, version: str) -> Release:
    return compiled(view, product, version, digest(view, product, version))


def compiled(view: View, product: str, version: str, digest: str | None) -> Release:
    if digest is None:
        return Release(version)
    release = _compiled.get((version, digest))
    return _keep(
        release or view.outside_lock(compile_release, version, digest, contents(view, product, version))
    )


def _keep(release: Release) -> Release:
    key = release.version, str(release.digest)
    with _compiled_lock:
        _compiled[key] = release
        _compiled.move_to_end(key)
        if len(_compiled) > _MOST_COMPILED:
            _compiled.popitem(last=False)
    return release


def _blob_names(keyring: Keyring, files: Contents) -> dict[str, str]:
    return {path: keyring.digest(b"blob " + content) for path, content in files.items()}

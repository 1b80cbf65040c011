"""Bringing a store up to date as its service starts, or refusing it untouched."""

import threading
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, select

from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import CannotStart
from fleetline.runtime.store import tables

_ENVIRONMENT = Path(__file__).with_name("migrations")
RUNTIME_MIGRATIONS = _ENVIRONMENT / "versions"

_alembic_in_use = threading.Lock()  # Alembic keeps the running migration in module globals.


@dataclass(frozen=True)
class Schema:
    """What a service keeps in its store."""

    name: str
    metadata: MetaData
    migrations: Path
    keeps_secrets: bool = field(default=False, kw_only=True)


def alembic_config(db: Connection, owner: str, versions: Path, **options: Any) -> Config:
    """The runtime and the service each have a history of their own in one store."""
    config = Config(attributes={"connection": db, "version_table": f"{owner}_version", **options})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", str(_ENVIRONMENT).replace("%", "%%"))
    config.set_main_option("version_locations", str(versions).replace("%", "%%"))
    return config


def prepare(db: Connection, service: Schema, key_path: Path) -> Keyring | None:
    """Migrate the store and check that it, and the keys, are this service's. Return the keys."""
    migrate(db, "runtime", RUNTIME_MIGRATIONS)
    owner = db.scalar(select(tables.head.c.service))
    if owner is None:
        db.execute(tables.head.insert().values(service=service.name, position=0, cursors={}))
    elif owner != service.name:
        raise CannotStart(f"that store is the {owner} service's: give {service.name} one of its own")
    if db.scalar(select(tables.head.c.state)) == "restoring":
        raise CannotStart(f"a restore of {service.name}'s store was cut short: run `fleetline restore` again")
    migrate(db, service.name, service.migrations)
    return _matching_keyring(db, key_path) if service.keeps_secrets else None


def wrong_store(evidence: str) -> str:
    """Add the way to recover to what shows that a store is not the one that it was."""
    return (
        f"{evidence}. A store was emptied, removed, swapped or set back: put the right one back, or run "
        "`fleetline restore`. With no backup, see `fleetline reset --help`"
    )


def lacking_event(service: str, position: int, known_to: str) -> str:
    return wrong_store(f"the store of {service} lacks its event {position:,}, which {known_to} has seen")


def histories(service: Schema) -> dict[str, Path]:
    """Where the migrations of a store are, by their owner."""
    return {"runtime": RUNTIME_MIGRATIONS, service.name: service.migrations}


def format_of(db: Connection, owner: str) -> str | None:
    return MigrationContext.configure(db, opts={"version_table": f"{owner}_version"}).get_current_revision()


def migrate(db: Connection, owner: str, versions: Path, to: str | None = None) -> None:
    """Bring the owner's tables to a format: by default, the newest."""
    with _alembic_in_use:
        scripts, current = _scripts(versions), format_of(db, owner)
        if unknown := {current, to} - {None, *(script.revision for script in scripts.walk_revisions())}:
            what = "backup" if to else "store"
            raise CannotStart(
                f"a newer release wrote this {what} ({owner} format {unknown.pop()}): run that one"
            )
        if current != scripts.get_current_head():
            command.upgrade(alembic_config(db, owner, versions), to or "head")


@cache
def _scripts(versions: Path) -> ScriptDirectory:
    """It runs every migration's module when it is first asked about them."""
    return ScriptDirectory(_ENVIRONMENT, version_locations=[versions])


def keyring_for(fingerprint: str, path: Path, key_ids: str = "") -> Keyring:
    if not path.exists():
        raise CannotStart(f"this store's secrets need the key file {path}, which is missing: put it back")
    keyring = Keyring.load(path)
    if fingerprint != keyring.fingerprint:
        raise CannotStart(f"{path} is not the key file that this store's secrets were encrypted with")
    if lacking := set(key_ids.split()) - set(keyring.key_ids):
        raise CannotStart(f"{path} lacks the key {min(lacking)}, which this store needs: use a copy with it")
    return keyring


def _matching_keyring(db: Connection, path: Path) -> Keyring:
    expected, needed = db.execute(select(tables.head.c.key_fingerprint, tables.head.c.key_ids)).one()
    if expected:
        return keyring_for(expected, path, needed)
    if not path.exists():
        Keyring.create(path)
    keyring = Keyring.load(path)
    db.execute(tables.head.update().values(key_fingerprint=keyring.fingerprint, key_ids=keyring.key_ids[0]))
    return keyring

"""A move to PostgreSQL leaves the SQLite files behind, and a backup of those would seem to succeed.

So a file is marked as stale when it is restored into PostgreSQL, and when its service starts on PostgreSQL.
A service that starts on the file again removes the mark.
"""

from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from fleetline.client.connection import postgresql_mark
from fleetline.contracts.errors import Unavailable
from fleetline.runtime.backup import Stack
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.store import tables
from fleetline.runtime.store.database import Database

_FIRST_EVENT = select(tables.log.c.id).where(tables.log.c.position == 1)


def note_start(service: str, settings: Settings) -> None:
    """The service has started with these settings."""
    if not settings.database_url:
        postgresql_mark(settings.data_dir, service).unlink(missing_ok=True)
    elif settings.sqlite_path(service).exists():
        _mark_unless_in_use(service, _in_sqlite(settings, settings.data_dir))


def note_restore(stack: Stack, folder: Path) -> None:
    """Mark the files in this folder that hold the same logs as the stack's restored stores."""
    for service, settings in stack:
        old = _in_sqlite(settings, folder)
        first = settings.database_url and _first_event(service.name, old)
        if first and first == _first_event(service.name, settings):
            _mark_unless_in_use(service.name, old)


def stale_marks(stack: Stack) -> list[Path]:
    """The marks of the stale files that the stack's settings lead to."""
    marks = (postgresql_mark(its.data_dir, service.name) for service, its in stack if not its.database_url)
    return [mark for mark in marks if mark.exists()]


def _in_sqlite(settings: Settings, folder: Path) -> Settings:
    return settings.model_copy(update={"data_dir": folder, "database_url": None})


def _first_event(service: str, settings: Settings) -> str | None:
    """Its ID is random, so it identifies the log. None if there is no store that can be read."""
    with (
        suppress(Unavailable, DBAPIError, OSError),
        closing(Database(service, settings, "backup")) as database,
    ):
        if database.holds_a_store():
            with database.reading() as db:
                first: str | None = db.scalar(_FIRST_EVENT)
                return first
    return None


def _mark_unless_in_use(service: str, old: Settings) -> None:
    """A file that a service still runs on is not stale: the copy in PostgreSQL is only a rehearsal."""
    with suppress(CannotStart), closing(Database(service, old, "restore")):
        postgresql_mark(old.data_dir, service).touch()

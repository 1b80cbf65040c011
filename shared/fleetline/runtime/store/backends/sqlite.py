"""A store in a SQLite file, which one process uses at a time."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock

import filelock
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import SQLAlchemyError

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.settings import CannotStart
from fleetline.runtime.store.backends import READERS, Purpose, User

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",
    "cache_size=-1000",  # KiB for each connection. The system caches the file too.
)
_TURN = Lock()
_TURN_WAIT_SECONDS = 0.05


class Sqlite:
    def __init__(self, url: URL, user: User) -> None:
        self._file = Path(str(url.database))
        self._held = ExitStack()
        if user != "backup":
            self._held.enter_context(_file_lock(self._file, user))
        self._inode = self._inode_now()
        self._engine = create_engine(
            url,
            pool_size=READERS + 2,
            hide_parameters=True,
            connect_args={"timeout": 0.25},  # Seconds to wait for an outside program's lock.
        )
        event.listen(self._engine, "connect", _prepare)

    def connect(self) -> Connection:
        # SQLite would go on writing to a file that has no name any more, and all of that would be lost.
        if self._inode_now() != self._inode:
            raise Unavailable(f"{self._file} was removed or replaced while in use: see docs/backup.md")
        return self._engine.connect()

    def begin(self, db: Connection, purpose: Purpose) -> None:
        if purpose == "migrate":
            # SQLite alters a table by copying and dropping it, which must not cascade to other tables.
            db.exec_driver_sql("PRAGMA foreign_keys=OFF")
            db.detach()  # So that this connection, without foreign keys, is not used again.
        db.exec_driver_sql("BEGIN" if purpose == "read" else "BEGIN IMMEDIATE")

    @contextmanager
    def writers_turn(self) -> Iterator[None]:
        """The driver drops the GIL several times in a statement, so writers that overlap keep trading it.

        Taking turns only saves that time. So a writer does not wait long for another service's slow handler.
        """
        is_ours = _TURN.acquire(timeout=_TURN_WAIT_SECONDS)
        try:
            yield
        finally:
            if is_ours:
                _TURN.release()

    def may_exist(self) -> bool:
        return self._inode is not None

    def shut_out(self, db: Connection) -> float:
        """The lock on the file has done so."""
        return 0

    def has_callers(self, db: Connection) -> bool:
        return False

    def recover_from(self, outage: SQLAlchemyError) -> None:
        """A full disk or another program's lock is not for the service to mend."""

    def abandon(self) -> None:
        """SQLite waits only for the disk, and that cannot be interrupted."""

    def close(self) -> None:
        self._engine.dispose()
        self._held.close()

    def _inode_now(self) -> int | None:
        try:
            return self._file.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None


def _prepare(connection: DBAPIConnection, _: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN comes too late for savepoints.
    if connection.cursor().execute("PRAGMA page_count").fetchone() == (0,):
        # The file then shrinks when rows are deleted. Only a new one can be told so.
        connection.cursor().execute("PRAGMA auto_vacuum=FULL")
    for pragma in _PRAGMAS:
        connection.cursor().execute(f"PRAGMA {pragma}")


@contextmanager
def _file_lock(file: Path, user: User) -> Iterator[None]:
    with ExitStack() as held:
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(
                filelock.FileLock(f"{file.resolve()}.lock", blocking=False, thread_local=False)
            )
            os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
        except filelock.Timeout:
            advice = "replicas need PostgreSQL" if user == "service" else "stop every service first"
            raise CannotStart(f"another process is using {file}: {advice}") from None
        except OSError as error:
            raise CannotStart(f"cannot keep a store at {file}: {error.strerror}") from None
        yield

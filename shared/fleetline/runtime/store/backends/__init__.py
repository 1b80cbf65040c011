"""All that differs between SQLite and PostgreSQL, apart from the statements in `columns`."""

from contextlib import AbstractContextManager
from typing import Literal, Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

READERS = 4
READ_ONLY = "25006"
"""The code of a write to a PostgreSQL standby."""

User = Literal["service", "backup", "restore"]
Purpose = Literal["read", "write", "migrate"]


class Backend(Protocol):
    def connect(self) -> Connection: ...

    def begin(self, db: Connection, purpose: Purpose) -> None:
        """Open a transaction. One for reading sees a single moment, and migrations take turns."""

    def writers_turn(self) -> AbstractContextManager[None]:
        """Held while a batch's handlers run, and not while it is synced to disk."""

    def may_exist(self) -> bool:
        """False if connecting would create the database."""

    def shut_out(self, db: Connection) -> float:
        """Keep the service from its store. Return the seconds within which a running one would show."""

    def has_callers(self, db: Connection) -> bool:
        """Whether anyone waits for a store that was shut."""

    def recover_from(self, outage: SQLAlchemyError) -> None:
        """Do what can be done for the next transaction to succeed."""

    def abandon(self) -> None:
        """End every wait for the database, and begin no other. Any thread may call this."""

    def close(self) -> None: ...


def code_of(error: SQLAlchemyError) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""

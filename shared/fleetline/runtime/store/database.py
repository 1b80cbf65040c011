"""One service's database, and its transactions."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from time import monotonic, sleep

from sqlalchemy import URL, Connection, exc, inspect

from fleetline.contracts.errors import Unavailable
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.store.backends import READ_ONLY, Backend, Purpose, User, code_of
from fleetline.runtime.store.backends.sqlite import Sqlite
from fleetline.runtime.store.backends.urls import read_url

_FAULTY_STATEMENT = ("SQLITE_ERROR", "54")  # PostgreSQL's class 54 is "program limit exceeded".


def is_transient(error: BaseException) -> bool:
    """Whether the error comes from an outage, so that the same work may succeed later."""
    if isinstance(error, exc.OperationalError):
        # Both drivers also file some faults of the statement itself under this name.
        return not code_of(error).startswith(_FAULTY_STATEMENT)
    if isinstance(error, exc.DBAPIError):
        is_lost = error.connection_invalidated or isinstance(error, exc.InterfaceError)
        return is_lost or code_of(error) == READ_ONLY
    return isinstance(error, Unavailable | exc.TimeoutError)


class Database:
    """A SQLite file, or a PostgreSQL schema of the service's name."""

    def __init__(self, service: str, settings: Settings, user: User = "service") -> None:
        self._service = service
        self._backend = _backend(service, settings, user)

    def abandon(self) -> None:
        """Make every transaction that waits for the database fail now, and every later one."""
        self._backend.abandon()

    def close(self) -> None:
        self._backend.close()

    def holds_a_store(self) -> bool:
        if not self._backend.may_exist():
            return False
        with self.reading() as db:
            return inspect(db).has_table("head")

    @staticmethod
    def check_services_are_stopped(transactions: Mapping["Database", Connection]) -> None:
        """Shut the services out of their stores, and refuse if one of them then asks for its own."""
        deadline = monotonic() + max(each._backend.shut_out(db) for each, db in transactions.items())
        while monotonic() < deadline:
            for each, db in transactions.items():
                if each._backend.has_callers(db):
                    raise CannotStart(f"{each._service} is running: stop every service and replica first")
            sleep(0.05)

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment, whatever is committed meanwhile."""
        return self._transaction("read")

    def writing(self) -> AbstractContextManager[Connection]:
        return self._transaction("write")

    def writers_turn(self) -> AbstractContextManager[None]:
        return self._backend.writers_turn()

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """A write transaction that replicas take in turn, even before there is a row to lock."""
        try:
            with self._transaction("migrate") as db:
                yield db
        except exc.DBAPIError as error:
            raise CannotStart(f"{self._service} cannot use its database: {error.orig}") from error

    @contextmanager
    def _transaction(self, purpose: Purpose) -> Iterator[Connection]:
        try:
            with self._begin(purpose) as db:
                yield db
                if purpose != "read":
                    db.commit()
        except exc.SQLAlchemyError as error:
            if not is_transient(error):
                raise
            self._backend.recover_from(error)
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise Unavailable(f"the {self._service} service's database is unavailable: {cause}") from error

    def _begin(self, purpose: Purpose, *, may_reconnect: bool = True) -> Connection:
        """A connection may have died in the pool. The first statement shows that, so none is pinged."""
        db = self._backend.connect()
        try:
            self._backend.begin(db, purpose)
        except exc.DBAPIError as error:
            db.close()
            if error.connection_invalidated and may_reconnect:
                return self._begin(purpose, may_reconnect=False)
            raise
        return db


def _backend(service: str, settings: Settings, user: User) -> Backend:
    if settings.database_url is None:
        return Sqlite(URL.create("sqlite", database=str(settings.sqlite_path(service))), user)
    wrong = CannotStart("a database URL looks like postgresql://USER:PASSWORD@HOST/NAME, or sqlite:///FILE")
    try:
        url = read_url(settings.database_url)
    except (exc.ArgumentError, ValueError):
        raise wrong from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        from fleetline.runtime.store.backends.postgresql import Postgresql  # Its driver is slow to import.

        return Postgresql(url.set(drivername="postgresql+psycopg"), service, settings, user)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return Sqlite(url, user)
    raise wrong

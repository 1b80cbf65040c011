"""A store in a PostgreSQL schema of the service's name.

Nothing outlives a transaction: no setting, lock or prepared statement. A pooler such as PgBouncer may
therefore give each transaction another connection to the server.
"""

from contextlib import AbstractContextManager, nullcontext, suppress
from math import ceil
from typing import Any, cast
from zlib import crc32

from sqlalchemy import URL, Connection, create_engine, event, func, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.schema import CreateSchema

from fleetline.runtime.settings import Settings
from fleetline.runtime.store.backends import READ_ONLY, READERS, Purpose, User, code_of
from fleetline.runtime.store.backends.deadlines import NoAnswer, Watchdog, WatchedConnection

_MIGRATION_LOCK = 0x666C656574
_CONNECT_SECONDS = 5
_BACKUP_IDLE_SECONDS = 6 * 3600
"""A backup or a restore idles in one store while it copies another."""
_CLIENT_MARGIN = 1.1
"""The client waits a little longer than the server, whose own timeout leaves the connection usable."""
_TIMED_OUT = ("55P03", "57014")  # Waiting for a lock, and in any statement.

_HAS_CALLERS = text("""
    SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND relation = to_regclass('head') AND NOT granted
""")
_END_ABANDONED_TRANSACTIONS = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE (datname, usename) = (current_database(), current_user)
      AND application_name = current_setting('application_name')
      AND xact_start IS NOT NULL AND wait_event_type = 'Client'
      AND state_change < now() - current_setting('idle_in_transaction_session_timeout')::interval
""")


class Postgresql:
    def __init__(self, url: URL, schema: str, settings: Settings, user: User) -> None:
        self._schema = schema
        self._settings = settings
        self._user = user
        self._watchdog = Watchdog(settings.database_timeout * _CLIENT_MARGIN)
        self._engine = create_engine(
            url,
            pool_size=READERS + 1,
            pool_timeout=settings.database_timeout,
            hide_parameters=True,
            use_native_hstore=False,
            connect_args={
                "application_name": f"fleetline-{schema}" if user == "service" else f"fleetline {user}",
                "autocommit": True,  # Or the driver would send a BEGIN of its own, ahead of `begin`.
                "prepare_threshold": None,
                "connect_timeout": min(_CONNECT_SECONDS, ceil(settings.database_timeout)),
                "tcp_user_timeout": 15_000,
                "keepalives_idle": 10,
            },
        )
        event.listen(self._engine, "do_connect", self._open_connection)
        event.listen(self._engine, "close", lambda connection, _: self._watchdog.forget(connection))

    def connect(self) -> Connection:
        return self._engine.connect()

    def begin(self, db: Connection, purpose: Purpose) -> None:
        settings, is_service = self._settings, self._user == "service"
        is_routine = is_service and purpose != "migrate"
        timeout = settings.database_timeout if is_routine else settings.maintenance_timeout
        limits = {
            "statement_timeout": timeout,
            "lock_timeout": settings.lock_timeout * 1.5,
            # This is what frees the writer's lock from a replica that is frozen or cut off.
            "idle_in_transaction_session_timeout": (
                settings.lock_timeout if is_service else _BACKUP_IDLE_SECONDS
            ),
        }
        opening = [
            f"BEGIN ISOLATION LEVEL {'REPEATABLE READ' if purpose == 'read' else 'READ COMMITTED'}",
            f'SET LOCAL search_path = "{self._schema}"',
            *(f"SET LOCAL {name} = {ceil(seconds * 1000)}" for name, seconds in limits.items()),
        ]
        connection = cast(WatchedConnection, db.connection.driver_connection)
        connection.timeout = settings.database_timeout * _CLIENT_MARGIN
        db.exec_driver_sql("; ".join(opening))
        connection.timeout = timeout * _CLIENT_MARGIN
        if purpose == "migrate":
            db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK + crc32(self._schema.encode()))))
            if not inspect(db).has_schema(self._schema):
                db.execute(CreateSchema(self._schema))

    def writers_turn(self) -> AbstractContextManager[None]:
        """Handlers wait for the server, and another service's can run meanwhile."""
        return nullcontext()

    def may_exist(self) -> bool:
        return True

    def shut_out(self, db: Connection) -> float:
        """A running service reads `head` at every poll. Its connections may be a pooler's, so say nothing."""
        if not inspect(db).has_table("head"):
            return 0
        db.exec_driver_sql("LOCK TABLE head")
        return self._settings.poll_interval * 1.5

    def has_callers(self, db: Connection) -> bool:
        return bool(db.scalar(_HAS_CALLERS))

    def recover_from(self, outage: SQLAlchemyError) -> None:
        if code_of(outage) == READ_ONLY:  # After a failover, new connections lead to the new primary.
            self._engine.dispose()
        elif self._user == "service" and (
            code_of(outage) in _TIMED_OUT or isinstance(getattr(outage, "orig", None), NoAnswer)
        ):
            # A transaction that was left half-way through a statement is not idle, so no timeout ends it.
            with suppress(SQLAlchemyError), self.connect() as db:
                self.begin(db, "write")
                db.execute(_END_ABANDONED_TRANSACTIONS)

    def abandon(self) -> None:
        self._watchdog.stop()

    def close(self) -> None:
        self._engine.dispose()
        self.abandon()

    def _open_connection(self, _: object, __: object, arguments: Any, options: Any) -> WatchedConnection:
        return self._watchdog.connect(*arguments, **options)

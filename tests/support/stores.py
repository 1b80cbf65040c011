"""New stores for the services in a test. Each kind is migrated once, since a copy is far quicker."""

import subprocess
from contextlib import closing
from functools import cache

import psycopg
from sqlalchemy import create_engine

from fleetline.runtime.store import schema
from fleetline.runtime.store.database import Database
from tests.support.postgres import find_programs

_dumps = {}
_statements = {}


def create_sqlite_engine(url, **options):
    """An engine that shares its compiled statements. Or each test would compile all that it runs anew."""
    engine = create_engine(url, execution_options={"compiled_cache": _statements}, **options)
    engine.dialect = _sqlite_dialect()  # A compiled statement is found only under the one that compiled it.
    return engine


@cache
def _sqlite_dialect():
    engine = create_engine("sqlite://")
    engine.connect().close()  # The first connection tells it what this SQLite can do.
    engine.dispose()
    return engine.dialect


def provide_store(service, settings):
    """Give the service its tables, with no row, unless it has a store."""
    if settings.database_url is None:
        _provide_file(service, settings)
    elif settings.database_url.startswith("postgresql://"):
        _provide_schema(service, settings)


def _provide_file(service, settings):
    file = settings.sqlite_path(service.name)
    if not file.exists():
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_bytes(_migrated_file(service.name, service.migrations))


@cache
def _migrated_file(owner, migrations):
    engine = create_engine("sqlite://")
    with engine.connect() as db:
        _migrate(db, owner, migrations)
        db.commit()
        content = db.connection.dbapi_connection.serialize()
    engine.dispose()
    return content


def _provide_schema(service, settings):
    name, url = service.name, settings.database_url
    with psycopg.connect(url) as db:
        if db.execute("SELECT FROM pg_namespace WHERE nspname = %s", [name]).rowcount:
            return
    if name in _dumps:
        _run("pg_restore", "--single-transaction", "--dbname", url, input=_dumps[name])
    else:
        with closing(Database(name, settings)) as database, database.migrating() as db:
            _migrate(db, name, service.migrations)
        _dumps[name] = _run("pg_dump", "--format=custom", "--no-owner", "--schema", name, url)


def _migrate(db, owner, migrations):
    schema.migrate(db, "runtime", schema.RUNTIME_MIGRATIONS)
    schema.migrate(db, owner, migrations)


def _run(program, *arguments, input=None):
    return subprocess.check_output([find_programs() / program, *arguments], input=input)

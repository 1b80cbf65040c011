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
        file.write_bytes(_migrated_file(tuple(schema.histories(service).items())))


@cache
def _migrated_file(histories):
    engine = create_engine("sqlite://")
    with engine.connect() as db:
        _migrate(db, histories)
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
            _migrate(db, schema.histories(service).items())
        _dumps[name] = _run("pg_dump", "--format=custom", "--no-owner", "--schema", name, url)


def _migrate(db, histories):
    for owner, versions in histories:
        schema.migrate(db, owner, versions)


def _run(program, *arguments, input=None):
    return subprocess.check_output([find_programs() / program, *arguments], input=input)

"""What a service checks before it uses a store, and how it brings one up to date."""

import json
import shutil
from dataclasses import replace
from functools import partial
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from fleetline.contracts.messages import SERVICES
from fleetline.runtime.clock import system_clock
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.store import tables
from fleetline.runtime.store.store import open_store
from tests.runtime.toy import MIGRATIONS, Toys, record, total
from tests.support.postgres import sqlite_only

TILL, AUDIT = Toys().till, Toys().audit


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(data_dir=tmp_path / "data", database_url=database_url)


async def use(service, settings, change=lambda tx: None):
    async with open_store(service, settings, system_clock) as store:
        return await store.write(change)


def next_release(tmp_path, *steps):
    """The till, with a second migration."""
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    heading = "import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '0002', '0001'"
    (folder / "0002_next.py").write_text("\n    ".join([f"{heading}\ndef upgrade():", *steps]))
    return replace(TILL, migrations=folder)


def table_names(tx):
    return set(inspect(tx.db).get_table_names())


@pytest.mark.parametrize("name", SERVICES)
async def test_the_migrations_make_the_tables_of_the_service_and_of_the_runtime(name, settings):
    service = import_module(f"fleetline_{name}.service").service

    def differences(tx):
        options = {"include_name": lambda table, *_: table not in (f"{name}_version", "runtime_version")}
        context = MigrationContext.configure(tx.db, opts=options)
        return compare_metadata(context, [tables.metadata, service.metadata])

    assert await use(service, settings, differences) == []


async def test_a_store_of_a_newer_release_is_refused_untouched(settings, tmp_path):
    newer = next_release(tmp_path, "op.create_table('extra', sa.Column('id', sa.Integer))")
    await use(TILL, settings, lambda tx: record(tx, "acme", 7))
    before = await use(newer, settings, table_names)
    files = {file: file.read_bytes() for file in settings.data_dir.iterdir()}

    with pytest.raises(CannotStart, match=r"a newer release wrote this store \(till format 0002\)"):
        await use(TILL, settings)

    assert {file: file.read_bytes() for file in settings.data_dir.iterdir()} == files
    assert await use(newer, settings, table_names) == before >= {"extra"}
    assert await use(newer, settings, lambda tx: total(tx, "acme")) == 7


async def test_a_migration_that_fails_half_way_leaves_nothing(settings, tmp_path):
    before = await use(TILL, settings, table_names)
    steps = ["op.create_table('extra', sa.Column('id', sa.Integer))", "op.drop_table('missing')"]

    with pytest.raises(CannotStart, match="missing"):
        await use(next_release(tmp_path, *steps), settings)
    assert await use(TILL, settings, table_names) == before


async def test_altering_a_table_keeps_the_rows_that_refer_to_it(settings, tmp_path):
    def refer(tx):
        record(tx, "acme", 1)
        tx.db.execute(text("CREATE TABLE notes (entry INTEGER REFERENCES entries ON DELETE CASCADE)"))
        tx.db.execute(text("INSERT INTO notes VALUES (1)"))

    def count_around_a_delete(tx):
        count = partial(tx.db.scalar, text("SELECT count(*) FROM notes"))
        before = count()
        tx.db.execute(text("DELETE FROM entries"))
        return before, count()

    await use(TILL, settings, refer)
    alter = "with op.batch_alter_table('entries') as batch: batch.alter_column('amount', nullable=True)"

    assert await use(next_release(tmp_path, alter), settings, count_around_a_delete) == (1, 0)


async def test_a_store_opens_only_with_the_key_file_that_it_began_with(settings):
    sealed = await use(TILL, settings, lambda tx: tx.keyring.encrypt(b"hunter2", "acme"))
    path = settings.key_path
    original = path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600

    path.unlink()
    with pytest.raises(CannotStart, match="is missing: put it back"):
        await use(TILL, settings)
    assert not path.exists()
    for content, cause in [
        (Keyring.generate().model_dump_json(), "not the key file that this store's secrets"),
        (original[:40], "not a Fleetline key file"),
        (json.dumps(json.loads(original) | {"keys": ["c2hvcnQ="]}), "not a Fleetline key file"),
    ]:
        path.write_text(content)
        with pytest.raises(CannotStart, match=cause):
            await use(TILL, settings)

    path.write_text(original)
    assert await use(TILL, settings, lambda tx: tx.keyring.decrypt(sealed, "acme")) == b"hunter2"


@sqlite_only
async def test_a_sqlite_store_has_one_owner_and_one_user(settings, tmp_path):
    shared = settings.model_copy(update={"database_url": f"sqlite:///{tmp_path}/one.sqlite"})
    async with open_store(TILL, shared, system_clock):
        with pytest.raises(CannotStart, match="replicas need PostgreSQL"):
            await use(TILL, shared)
    with pytest.raises(CannotStart, match="that store is the till service's"):
        await use(AUDIT, shared)
    assert (tmp_path / "one.sqlite").stat().st_mode & 0o777 == 0o600


@sqlite_only
@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("database_url", "mysql://root:hunter2@127.0.0.1/db", "a database URL looks like"),
        ("database_url", "hunter2", "a database URL looks like"),
        ("database_url", "postgresql://root:hunter2@a:1,b:x/db", "a database URL looks like"),
        ("database_url", "sqlite://", "a database URL looks like"),
        ("database_url", "sqlite:///{}/notes.txt", "not a database"),
        ("database_url", "sqlite:///{}/folder", "cannot keep a store"),
        ("data_dir", "{}/notes.txt/data", "cannot keep a store"),
        ("key_file", "{}/notes.txt/keys.json", "cannot create the key file"),
        ("key_file", "{}/folder", "cannot read the key file"),
    ],
)
async def test_a_setting_that_cannot_work_is_named_at_once(settings, tmp_path, setting, value, cause):
    (tmp_path / "notes.txt").write_text("not a database\n" * 20)
    (tmp_path / "folder").mkdir()

    with pytest.raises(CannotStart, match=cause) as refusal:
        await use(TILL, Settings(**settings.model_dump() | {setting: value.format(tmp_path)}))
    assert "hunter2" not in str(refusal.value)

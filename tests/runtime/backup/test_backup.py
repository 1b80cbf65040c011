"""Taking and restoring backups of the toy services: the file, the keys, the formats and the bus."""

import asyncio
import gzip
import hashlib
import io
import json
import zlib
from contextlib import suppress
from unittest.mock import Mock

import pytest

from fleetline.contracts.common import CommandRejected, GetStatus, Resume, StoreRestored
from fleetline.contracts.errors import Conflict, Invalid, NotFound
from fleetline.runtime.backup import taking
from fleetline.runtime.backup.restoring import restore_backup
from fleetline.runtime.secrets.files import atomic_write
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import CannotStart, Settings
from fleetline.runtime.store.database import Database
from fleetline.runtime.store.transaction import Cause
from tests.runtime.store.test_store import AUDIT, TILL, next_release, table_names, use
from tests.runtime.toy import Add, Added, AddLater, record, total
from tests.support.machine import eventually
from tests.support.postgres import sqlite_only


def take(settings, services=(TILL, AUDIT)):
    file = io.BytesIO()
    taking.take_backup([(service, settings) for service in services], file)
    return file.getvalue()


def restore(backup, settings, services=(TILL, AUDIT), replace=True):
    stack = [(service, settings) for service in services]
    return restore_backup(stack, io.BytesIO(backup), Cause("tester"), replace=replace)


@pytest.fixture
def offline(tmp_path, database_url):
    return Settings(data_dir=tmp_path / "data", database_url=database_url, poll_interval=0.01)


@pytest.fixture
async def backup(offline):
    """Both stores hold 7 in it, and 10 by now."""
    for amount in (7, 3):
        taken = take(offline) if amount == 3 else None
        for service in (TILL, AUDIT):
            await use(service, offline, lambda tx, amount=amount: record(tx, "acme", amount))
    return taken


async def totals(settings, services=(TILL, AUDIT)):
    return [await use(service, settings, lambda tx: total(tx, "acme")) for service in services]


def unpacked(file):
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(file)


async def start(fleet):
    for service in (TILL, AUDIT):
        await fleet.serve(service)


async def test_a_backup_under_writes_has_no_cursor_ahead_and_holds_up_no_writer(fleet, amounts, monkeypatch):
    await start(fleet)
    await fleet.do(Add(instance="acme", amount=1))
    loop, take_snapshot, meanwhile = asyncio.get_running_loop(), taking.Snapshot.take, [2, 3, 4]

    def take_and_be_overtaken(snapshot):
        take_snapshot(snapshot)
        if meanwhile:
            add = fleet.do(Add(instance="acme", amount=meanwhile.pop(0)))
            asyncio.run_coroutine_threadsafe(add, loop).result(20)

    monkeypatch.setattr(taking.Snapshot, "take", take_and_be_overtaken)
    backup = await asyncio.to_thread(take, fleet.settings)
    with pytest.raises(CannotStart, match="stop every service"):
        await asyncio.to_thread(restore, backup, fleet.settings)
    await fleet.stop("audit", "till")
    restore(backup, fleet.settings)

    assert await totals(fleet.settings) == [1 + 2 + 3, 1 + 2]
    await start(fleet)
    await fleet.do(Add(instance="acme", amount=5))
    assert await amounts("till") == await amounts("audit") == [1, 2, 3, 5]


@sqlite_only
async def test_after_a_restore_subscribers_hear_on_and_timers_and_old_commands_wait(fleet, amounts, streamed):
    await start(fleet)
    await fleet.do(Add(instance="acme", amount=1))
    await fleet.do(AddLater(instance="acme", hours=1))
    backup = take(fleet.settings)
    async with fleet.client.events(service="till") as subscriber:
        for amount in (2, 3, 4):
            await fleet.do(Add(instance="acme", amount=amount))
            assert (await anext(subscriber)).position == amount
        await fleet.stop("audit", "till")
        await fleet.client.enqueue(Add(instance="acme", amount=9))
        restore(backup, fleet.settings)
        await start(fleet)

        assert (await anext(subscriber)).read(StoreRestored).last_kept == 1
        assert (
            "queued before the store was restored"
            in (await anext(subscriber)).read(CommandRejected).error.message
        )
    await fleet.advance(hours=2)
    assert await streamed() == [1, 2, 3, 4, 2, 3]
    assert (await fleet.send(GetStatus(), to="till")).paused
    assert await amounts() == [1]

    await fleet.do(Resume(), to="till")
    await fleet.client.enqueue(Add(instance="acme", amount=5))
    await eventually(lambda: fleet.events(Added, amount=5))
    assert await amounts() == [1, 1, 5]


@sqlite_only
async def test_a_file_that_is_cut_or_changed_anywhere_is_refused(backup, offline):
    *lines, seal = gzip.decompress(backup).splitlines(keepends=True)
    changed = b"".join(lines).replace(b'"acme", 7', b'"acme", 8')
    resealed = json.loads(seal) | {"sha256": hashlib.sha256(changed).hexdigest()}
    flipped = (backup[:at] + bytes([backup[at] ^ 1]) + backup[at + 1 :] for at in range(len(backup)))
    spoilt = [
        *(backup[:length] for length in range(len(backup))),
        *(file for file in flipped if unpacked(file) != unpacked(backup)),  # Some of gzip's bits say nothing.
        backup + backup,
        b"SQLite format 3\0",
        gzip.compress(b"".join(lines)),
        gzip.compress(changed + seal),
        gzip.compress(changed + json.dumps(resealed).encode()),
        gzip.compress(changed + json.dumps(resealed | {"signatures": {}}).encode()),
    ]
    for file in spoilt:
        with pytest.raises(Invalid):
            restore(file, offline)
    assert await totals(offline) == [10, 10]


@sqlite_only
async def test_a_restore_needs_the_keys_that_the_secrets_were_encrypted_with(offline):
    def keep_secret(tx):
        tx.db.exec_driver_sql("CREATE TABLE secrets (sealed BLOB)")
        tx.db.exec_driver_sql("INSERT INTO secrets VALUES (?)", (tx.keyring.encrypt(b"hunter2", "acme"),))

    await use(TILL, offline, keep_secret)
    backup, keyring = take(offline), Keyring.load(offline.key_path)
    keys = json.loads(offline.key_path.read_text())
    for secret in ("hunter2", keys["digest_key"], *keys["keys"]):
        assert secret.encode() not in gzip.decompress(backup)

    offline.key_path.unlink()
    with pytest.raises(CannotStart, match="which is missing"):
        restore(backup, offline)
    (other := Keyring.generate()).save(offline.key_path)
    with pytest.raises(CannotStart, match="is not the key file"):
        restore(backup, offline)
    Keyring(digest_key=keyring.digest_key, keys=other.keys).save(offline.key_path)
    with pytest.raises(Invalid, match="lacks a key that this backup needs"):
        restore(backup, offline)


async def test_an_older_backup_is_migrated_and_a_newer_one_is_refused(backup, offline, tmp_path):
    newer = next_release(tmp_path, "op.create_table('extra', sa.Column('id', sa.Integer))")
    restore(backup, offline, [newer, AUDIT])
    assert "extra" in await use(newer, offline, table_names)
    await use(AUDIT, offline, lambda tx: record(tx, "acme", 1))
    later = take(offline, [newer, AUDIT])

    with pytest.raises(CannotStart, match=r"a newer release wrote this backup \(till format 0002\)"):
        restore(later, offline, [AUDIT, TILL])
    with pytest.raises(Invalid, match="it has a till store"):
        restore(later, offline, [AUDIT])
    with pytest.raises(Conflict, match="add --replace"):
        restore(backup, offline, replace=False)
    assert await totals(offline, [newer, AUDIT]) == [7, 8]

    restore(backup, offline)  # This is the way back to an older release.
    assert await totals(offline) == [7, 7]


async def test_a_restore_that_fails_in_its_last_store_changes_none(backup, offline, tmp_path):
    with pytest.raises(CannotStart, match="missing"):
        restore(backup, offline, [AUDIT, next_release(tmp_path, "op.drop_table('missing')")])
    assert await totals(offline) == [10, 10]


@sqlite_only
async def test_no_service_starts_on_a_restore_that_was_cut_short(backup, offline, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Database, "writing", Mock(side_effect=SystemExit))
        with pytest.raises(SystemExit):
            restore(backup, offline)

    for service in (TILL, AUDIT):
        with pytest.raises(CannotStart, match="cut short"):
            await use(service, offline)
    restore(backup, offline)
    assert await totals(offline) == [7, 7]


@sqlite_only
async def test_stores_that_are_not_of_one_stack_give_no_file(offline, tmp_path):
    def write_backup():
        with atomic_write(tmp_path / "fleet.backup", overwrite=False) as draft:
            taking.take_backup([(TILL, offline), (AUDIT, offline)], draft)

    with pytest.raises(NotFound, match="no store"):
        write_backup()
    await use(AUDIT, offline, lambda tx: tx.batch.cursors.update(till=5))
    for _ in ("with till's store missing", "with it too short"):
        with pytest.raises(Conflict, match="till lacks its event 5, which audit has seen"):
            write_backup()
        await use(TILL, offline)
    assert not list(tmp_path.glob("*fleet.backup*"))

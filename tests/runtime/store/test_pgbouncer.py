"""Services whose every transaction may get another connection to PostgreSQL."""

import asyncio

import pytest

from fleetline.runtime.settings import CannotStart
from tests.runtime.backup.test_backup import restore, take
from tests.runtime.store.test_store import AUDIT, TILL
from tests.runtime.toy import Add
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import postgresql_only


@pytest.fixture
def settings(settings):
    with pgbouncer(settings.database_url) as url:
        yield settings.model_copy(update={"database_url": url})


@postgresql_only
async def test_replicas_migrate_work_and_are_backed_up_and_restored(fleet, amounts):
    replicas = {f"{service.name}-{n}": service for service in (TILL, AUDIT) for n in (1, 2)}
    await asyncio.gather(*(fleet.serve(service, alias=alias) for alias, service in replicas.items()))
    for amount in range(12):  # More often than psycopg would run a statement before it prepares it.
        await fleet.do(Add(instance="acme", amount=amount))
    backup = await asyncio.to_thread(take, fleet.settings)
    await fleet.do(Add(instance="acme", amount=99))

    with pytest.raises(CannotStart, match="is running: stop every service"):
        await asyncio.to_thread(restore, backup, fleet.settings.model_copy(update={"poll_interval": 20}))
    await fleet.stop(*replicas)
    restore(backup, fleet.settings)  # The pooler still has its connections to the server.

    for service in (TILL, AUDIT):
        await fleet.serve(service)
    assert await amounts() == await amounts("audit") == list(range(12))

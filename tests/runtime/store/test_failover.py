"""A database URL that names several PostgreSQL servers. The fault run has real failovers."""

import psycopg
import pytest
from sqlalchemy import make_url

from fleetline.runtime.store.backends.urls import read_url
from tests.runtime.toy import Add
from tests.support.machine import free_port
from tests.support.postgres import Postgres, postgresql_only

WRITABLE = {"target_session_attrs": "read-write"}


@pytest.mark.parametrize(
    ("text", "password", "query"),
    [
        ("u:p@a:1,b:2/db", "p", {"host": "a,b", "port": "1,2", **WRITABLE}),
        (
            "u:p,q@[::1]:1,b/db?sslmode=allow",
            "p,q",
            {"host": "::1,b", "port": "1,", "sslmode": "allow", **WRITABLE},
        ),
        ("u@/db?host=a:1&host=b:2", None, {"host": ("a:1", "b:2"), **WRITABLE}),
        (
            "u@a,b/db?target_session_attrs=any",
            None,
            {"host": "a,b", "port": ",", "target_session_attrs": "any"},
        ),
        ("u:p,q/r@a/db", "p,q/r", {}),
    ],
)
def test_several_servers_are_read_as_libpq_reads_them(text, password, query):
    url = read_url(f"postgresql://{text}")

    assert (url.username, url.password, url.database, url.query) == ("u", password, "db", query)


@postgresql_only
class TestServersThatTakeNoWrites:
    @pytest.fixture
    def settings(self, settings):
        primary = make_url(settings.database_url)
        with Postgres() as standby:
            with psycopg.connect(f"postgresql://postgres@127.0.0.1:{standby.port}", autocommit=True) as admin:
                admin.execute(f"CREATE DATABASE {primary.database}")
                admin.execute(f"ALTER DATABASE {primary.database} SET default_transaction_read_only = on")
            servers = ",".join(f"127.0.0.1:{port}" for port in (free_port(), standby.port, primary.port))
            url = f"postgresql://postgres@{servers}/{primary.database}"
            yield settings.model_copy(update={"database_url": url})

    async def test_they_are_passed_over(self, fleet, till, amounts):
        await fleet.send(Add(instance="acme", amount=3))

        assert await amounts() == [3]

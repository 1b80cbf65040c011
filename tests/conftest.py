import asyncio
import gc
import os
from contextlib import nullcontext

import pytest
import uvloop
from hypothesis import settings as hypothesis_settings

pytest.register_assert_rewrite("tests.support")

from fleetline.runtime.settings import Settings  # noqa: E402
from fleetline.runtime.store.backends import sqlite  # noqa: E402
from tests.support.fleet import Fleet  # noqa: E402
from tests.support.nats_server import NatsServer  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.statements import create_sqlite_engine  # noqa: E402

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

# No deployer that a test starts may find the user's clusters, or the one that this machine is part of.
os.environ["KUBECONFIG"] = os.devnull
os.environ.pop("KUBERNETES_SERVICE_HOST", None)


SLOW = (
    *("tests/journeys/", "tests/example/", "tests/server/test_up.py", "tests/tools/test_bench.py"),
    *("tests/access/", "tests/dashboard/web/", "tests/dashboard/roles/", "tests/dashboard/sign_in/"),
)
ABOUT_STORES = ("tests/runtime/", "tests/stored/", "tests/policy/store/")
IN_USERS_PROGRAMS = ("tests/client/", "tests/faststream/")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test-slow` has what needs the whole stack, and the second run of each service on PostgreSQL."""
    for item in items:
        database = item.callspec.params.get("database_url") if hasattr(item, "callspec") else None
        repeats = database == "postgresql" and not item.nodeid.startswith(ABOUT_STORES)
        if repeats or item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Or the collector walks through every module, several times in each test."""
    gc.freeze()
    gc.set_threshold(200_000)


def pytest_asyncio_loop_factories(item):
    """Services run on uvloop. Users' programs run on either event loop."""
    also = {"asyncio": asyncio.new_event_loop} if item.nodeid.startswith(IN_USERS_PROGRAMS) else {}
    return {"uvloop": uvloop.new_event_loop} | also


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    """No test finds, or disturbs, a stack that the user is running."""
    for name in os.environ:
        if name.startswith("FLEETLINE_") and not name.startswith("FLEETLINE_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home" / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home" / "state"))


@pytest.fixture(autouse=True)
def shared_statements(monkeypatch):
    monkeypatch.setattr(sqlite, "create_engine", create_sqlite_engine)


@pytest.fixture
def nats_server(tmp_path):
    with NatsServer(tmp_path / "nats") as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """A module that needs only one database overrides this."""
    wanted = request.param == "postgresql"
    with request.getfixturevalue("postgres").empty_database() if wanted else nullcontext() as url:
        yield url


@pytest.fixture
def settings(tmp_path, nats_server, database_url):
    return Settings(data_dir=tmp_path / "data", nats_url=nats_server.url, database_url=database_url)


@pytest.fixture
async def fleet(settings):
    """A client, and no service yet."""
    async with Fleet(settings) as fleet:
        yield fleet

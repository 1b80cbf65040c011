from contextlib import nullcontext

import pytest

from tests.dashboard.site import Site
from tests.dashboard.visitor import Visitors


@pytest.fixture
def database_url(request):
    """SQLite, unless a test is marked otherwise: tokens are all that the dashboard stores."""
    wanted = getattr(request, "param", None) == "postgresql"
    with request.getfixturevalue("postgres").empty_database() if wanted else nullcontext() as url:
        yield url


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"http_port": 0, "poll_interval": 0.5})


@pytest.fixture
async def site(fleet):
    return await (await Site(fleet).start()).populate()


@pytest.fixture
async def visitors():
    async with Visitors() as visitors:
        yield visitors


@pytest.fixture
async def operator(site, visitors):
    return await visitors.sign_in(site.url, site.operator)


@pytest.fixture
async def customer(site, visitors):
    secret, _ = await site.token("acme-admin", "acme")
    return await visitors.sign_in(site.url, secret)

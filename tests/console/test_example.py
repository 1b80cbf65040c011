"""The example console, served over HTTP in front of real services."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager
from http.client import HTTPConnection
from runpy import run_path
from urllib.parse import urlencode

import pytest
import uvicorn

from fleetline.contracts.policy import GetInstance, OnboardInstance, SetSupportedVersions
from tests.support.machine import ROOT, eventually


@pytest.fixture
def database_url():
    return None


@asynccontextmanager
async def serving(app):
    def request(url, form):
        connection = HTTPConnection(*listener.getsockname(), timeout=30)
        connection.request("POST" if form else "GET", url, urlencode(form) or None)
        with connection.getresponse() as response:
            answer = response.status, response.getheader("location") or response.read().decode()
        connection.close()
        return answer

    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = asyncio.create_task(server.serve([listener]))
        try:
            await eventually(lambda: server.started)
            yield lambda url, **form: asyncio.to_thread(request, url, form)
        finally:
            server.should_exit = True
            await running


async def test_the_console_offers_two_versions_and_changes_only_instances_of_its_own(fleet, monkeypatch):
    await fleet.start_only("policy", "routing")
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.7.0", "1.8.0", "1.9.0"]))
    await fleet.do(
        OnboardInstance(product="shop", instance="acme", version="1.7.0", window="always", adopt=True)
    )
    monkeypatch.setenv("FLEETLINE_NATS_URL", fleet.settings.nats_url)
    monkeypatch.setenv("FLEETLINE_CONSOLE_VERSION", "1.9.0")
    monkeypatch.setenv("PRODUCT", "shop")
    app = run_path(str(ROOT / "examples" / "console" / "app.py"))["from_environment"]()

    async with serving(app) as visit:
        _, listing = await visit("/")
        assert re.findall("<option>(.*?)</option>", listing) == ["1.9.0", "1.8.0"]
        assert 'href="/instances/acme?version=1.7.0"' in listing

        status, page = await visit("/", instance="globex", version="1.7.0")
        assert (status, "on offer: 1.8.0, 1.9.0" in page) == (400, True)
        status, page = await visit("/", instance="<b>", version="1.9.0")
        assert (status, "&lt;b&gt;&#x27; is not a DNS label" in page) == (400, True)
        link = "/instances/globex?version=1.9.0"
        assert await visit("/", instance="globex", version="1.9.0") == (303, link)
        assert f'action="{link}"' in (await visit(link))[1]

        window = "Sat 02:00-04:00 UTC"
        assert await visit(link, window=window) == (303, link)
        assert (await visit("/instances/acme?version=1.9.0", window=window))[0] == 409
        assert (await visit("/instances/nobody"))[0] == 404

    assert (await fleet.send(GetInstance(instance="globex"))).window == window
    assert (await fleet.send(GetInstance(instance="acme"))).window == "always"

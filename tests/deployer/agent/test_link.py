"""How an agent reaches Fleetline, against servers and proxies of the test's own on loopback."""

import os
from base64 import b64encode
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fleetline.contracts.errors import NotFound, TooLarge, Unavailable
from fleetline.contracts.gateway import Poll
from fleetline.contracts.stage import ReportProgress
from fleetline.contracts.work import ClaimTargetWork, ExtendLease
from fleetline.runtime.settings import CannotStart
from fleetline_deployer.agent.connection import Connection, pause_after
from fleetline_deployer.agent.settings import AgentSettings
from fleetline_deployer.links import http
from tests.support.network.proxies import Authority, ForwardProxy, Relay

EXTEND = ExtendLease(token=1)
REMOVAL = {"kind": "remove", "product": "shop", "instance": "acme", "uid": "u", "adopted": False}


class Server:
    """Gives each request the answer under its name, or else says that the lease is held."""

    def __init__(self):
        self.answers = {"Poll": {"site": "plant", "a_later_field": 1}}
        self.heard = []

    async def handle(self, request):
        name = request.path.rpartition("/")[2]
        self.heard.append((name, request.headers["Authorization"], await request.json()))
        answer = self.answers.get(name, {"state": "held"})
        is_response = isinstance(answer, web.Response)
        return answer if is_response else web.json_response({"ok": True, "result": answer})


@pytest.fixture(autouse=True)
def no_proxy_of_the_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def server():
    own = Server()
    async with RawTestServer(own.handle) as running:
        own.url = str(running.make_url(""))
        yield own


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture
async def front(server, authority):
    async with Relay(server.url, tls=authority.server) as relay:
        yield relay


@pytest.fixture
def gateway(tmp_path):
    (tmp_path / "token").write_text("first\n")
    return lambda url, **settings: AgentSettings(url=url, token_file=tmp_path / "token", **settings).gateway()


@pytest.fixture
def ask(gateway):
    async def ask(url, **settings):
        async with http.connect(gateway(url, **settings), "1.0") as link:
            return (await link.ask(EXTEND)).state

    return ask


@pytest.mark.parametrize(
    ("url", "settings", "advice"),
    [
        ("http://fleet.example.com", {}, "--allow-http"),
        ("http://127.0.0.1.example.com", {}, "--allow-http"),
        ("http://10.0.0.1", {}, "--allow-http"),
        ("fleet.example.com", {}, "--url"),
        ("https://me:hunter2@fleet.example.com", {}, "--url"),
        ("https://fleet.example.com:port", {}, "--url"),
        ("https://fleet.example.com", {"ca_file": "/missing"}, "--ca-file"),
        ("https://fleet.example.com", {"ca_file": __file__}, "--ca-file"),
    ],
)
def test_an_agent_does_not_start_with_settings_that_waiting_cannot_mend(gateway, url, settings, advice):
    with pytest.raises(CannotStart, match=advice) as refusal:
        gateway(url, **settings)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("content", [None, "", "token: hunter2", "hunter2\r\nHost: x", "hunter2é"])
def test_an_agent_does_not_start_without_a_token(gateway, tmp_path, content):
    (tmp_path / "token").unlink() if content is None else (tmp_path / "token").write_text(content)
    with pytest.raises(CannotStart, match="token file") as refusal:
        gateway("https://fleet.example.com")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "variables", "proxy"),
    [
        ("https://fleet.example.com", {"HTTPS_PROXY": "proxy:3128"}, "http://proxy:3128"),
        ("https://fleet.example.com", {"https_proxy": "http://p", "NO_PROXY": "other"}, "http://p"),
        ("https://fleet.example.com", {"HTTPS_PROXY": "http://p", "NO_PROXY": "a, .example.com"}, None),
        ("https://fleet.example.com", {"HTTP_PROXY": "http://p"}, None),
        ("http://fleet.example.com", {"HTTP_PROXY": "http://p"}, "http://p"),
        ("http://localhost:8484", {"HTTP_PROXY": "http://p"}, None),
        ("http://[::1]:8484", {"HTTP_PROXY": "http://p"}, None),
    ],
)
def test_the_proxy_is_chosen_by_the_usual_variables(gateway, monkeypatch, url, variables, proxy):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert gateway(url, allow_http=True).proxy == proxy


async def test_a_private_authority_is_trusted_only_if_it_is_given(ask, front, server, authority):
    with pytest.raises(Unavailable, match="--ca-file"):
        await ask(front.url)
    assert server.heard == []
    assert await ask(front.url, ca_file=authority.certificate) == "held"


async def test_a_proxy_gets_its_own_password_and_never_the_token(ask, front, authority, monkeypatch):
    async with ForwardProxy(front.url, b64encode(b"plant:p@ss").decode()) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace("//", "//plant:hunter2@"))
        with pytest.raises(Unavailable, match="HTTP 407") as refusal:
            await ask(front.url, ca_file=authority.certificate)
        monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace("//", "//plant:p%40ss@"))
        assert await ask(front.url, ca_file=authority.certificate) == "held"
    assert "hunter2" not in refusal.value.message
    assert [head.split()[:2] for head in proxy.heard] == [["CONNECT", f"127.0.0.1:{front.port}"]] * 2
    assert "first" not in "".join(proxy.heard)


async def test_a_redirect_is_not_followed(ask, server):
    server.answers["ExtendLease"] = web.Response(status=307, headers={"Location": f"{server.url}/Elsewhere"})
    with pytest.raises(Unavailable, match="redirects"):
        await ask(server.url)
    assert [name for name, *_ in server.heard] == ["ExtendLease"]


@pytest.mark.parametrize(
    ("status", "text", "refusal"),
    [
        (200, "<html>Sign in to the guest network</html>", Unavailable),
        (200, '{"ok": true}', Unavailable),
        (403, "blocked by the firewall", Unavailable),
        (404, '{"detail": "Not Found"}', Unavailable),
        (502, "", Unavailable),
        (401, '{"ok": false, "error": {"code": "invalid", "message": "no", "details": []}}', Unavailable),
        (413, "too large", TooLarge),
        (404, '{"ok": false, "error": {"code": "not-found", "message": "no", "details": []}}', NotFound),
    ],
)
async def test_only_fleetline_can_refuse_and_all_else_is_an_outage(ask, server, status, text, refusal):
    server.answers["ExtendLease"] = web.Response(status=status, text=text)
    with pytest.raises(refusal):
        await ask(server.url)


async def test_a_rate_limit_holds_back_that_kind_of_request_and_no_other(gateway, server):
    server.answers["ReportProgress"] = web.Response(status=429, headers={"Retry-After": "30"})
    server.answers["ExtendLease"] = web.json_response({"ok": True, "result": {"state": "held"}})
    async with http.connect(gateway(server.url), "1.0") as link:
        for _ in range(3):
            with pytest.raises(Unavailable):
                await link.ask(ReportProgress(token=1, reason="no image"))
        assert (await link.ask(EXTEND)).state == "held"
    assert len(server.heard) == 2


@asynccontextmanager
async def connected(gateway):
    async with http.connect(gateway, "1.0") as link:
        connection = Connection(link, send_logs=True)
        assert await connection.poll(Poll())
        yield connection


async def test_in_an_outage_only_the_poll_is_sent(gateway, server):
    async with Relay(server.url) as relay, connected(gateway(relay.url)) as connection:
        relay.cut()
        assert await connection.poll(Poll()) is None
        relay.restore()
        with pytest.raises(Unavailable):
            await connection.ask(EXTEND)
        await connection.poll(Poll())
        await connection.ask(EXTEND)
    assert [name for name, *_ in server.heard] == ["Poll", "Poll", "ExtendLease"]


@pytest.mark.parametrize(("failures", "longest"), [(1, 0.5), (2, 1), (5, 8), (7, 30), (10**6, 30)])
def test_the_pause_doubles_up_to_a_limit_and_differs_among_agents(failures, longest):
    pauses = {pause_after(failures) for _ in range(20)}
    assert len(pauses) > 1
    assert longest / 2 <= min(pauses) <= max(pauses) <= longest


async def test_work_of_a_later_kind_fails_alone(gateway, server):
    work = {"placement": {"target": "kubernetes", "site": "plant", "later": 1}, "timeout_seconds": 60}
    items = [work | {"token": 1, "task": {"kind": "teleport"}}, work | {"token": 2, "task": REMOVAL}]
    server.answers |= {"ClaimTargetWork": {"items": items}, "ReportWork": {"accepted": True}}
    async with connected(gateway(server.url)) as connection:
        claimed = await connection.ask(ClaimTargetWork(executor="agent", target="site-plant"))
    assert [each.token for each in claimed.items] == [2]
    *_, report = server.heard[-1]
    assert (report["token"], report["outcome"]["state"], report["outcome"]["changed"]) == (1, "failed", False)

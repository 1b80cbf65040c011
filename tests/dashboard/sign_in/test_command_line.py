"""The command line over HTTPS, with no bus credential."""

import asyncio
import io
import json
import os
import re
import stat
from functools import partial

import pytest

from fleetline.client.api.logins import latest_login_link
from fleetline.contracts.dashboard import SessionEnded
from tests.cli.conftest import cli  # noqa: F401
from tests.dashboard.site import MANIFESTS, SCHEMA, SECRET, Site
from tests.support.machine import free_port
from tests.support.network.tls import forward, listening, make_certificates
from tests.support.stack import FLEETLINE


@pytest.fixture
async def site(fleet, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    port, (_, context) = free_port(), make_certificates(tmp_path)
    async with listening(partial(forward, port), context) as tls_port:
        place = {"http_port": port, "http_url": f"https://127.0.0.1:{tls_port}"}
        fleet.settings = fleet.settings.model_copy(update=place | provider.settings(tmp_path))
        yield await Site(fleet).start()


@pytest.fixture
def run(cli):  # noqa: F811
    return partial(asyncio.to_thread, cli)


async def log_in(site, folder, browse):
    pipe = asyncio.subprocess.PIPE
    arguments = ["login", site.url, "--ca-file", "ca.crt", "--no-browser"]
    login = await asyncio.create_subprocess_exec(FLEETLINE, *arguments, cwd=folder, stdin=pipe, stderr=pipe)
    printed = await login.stderr.readuntil(b"paste the code")
    page = await browse(re.search(r"challenge=(\w+)", printed.decode())[1])
    _, errors = await login.communicate(re.search(r'id="code"[^>]*>(\w+)', page.text)[1].encode() + b"\n")
    assert login.returncode == 0, errors


@pytest.mark.slow
async def test_a_person_logs_in_works_and_logs_out(fleet, site, provider, visitors, run, tmp_path):
    provider.put_user("releaser", "platform")
    browser = await visitors.anonymous(site.url)
    await log_in(site, tmp_path, lambda challenge: browser.through(provider, "releaser", challenge=challenge))
    assert stat.S_IMODE(latest_login_link().stat().st_mode) == 0o600
    await fleet.advance(minutes=6)
    assert (await run("whoami -o json")).json["name"] == "releaser@example.com"

    (release := tmp_path / "release").mkdir()
    large = os.urandom(4_000_000)
    for name, content in {
        "config.yaml": SCHEMA.encode(),
        "shop.yaml": MANIFESTS.encode(),
        "a.bin": large,
    }.items():
        (release / name).write_bytes(content)
    await run("release publish shop 1.0.0 release")
    await run("versions set shop 1.0.0")
    await run("instance onboard shop acme --window always --wait")
    await run(f"config set acme api_key={SECRET} --current --deploy --wait --actor the-ceo")
    assert SECRET in (await run("config get acme --current --decrypt")).out
    await run("download acme --dest copy")
    assert (tmp_path / "copy/acme/upstream/a.bin").read_bytes() == large
    await run("upload acme copy/acme --current")
    (tmp_path / "fleet.yaml").write_text((await run("export")).out)
    for line in ("apply -f fleet.yaml", "status", "search --instance acme", "session list", "keys list"):
        await run(line)
    saves = (await run("events --type ConfigSaved -o json")).out.splitlines()
    assert {json.loads(line)["actor"] for line in saves} == {"releaser@example.com"}
    for line in ("backup fleet.backup", "restore fleet.backup", "keys rotate"):
        assert "the stack's machine" in (await run(line, exits=2)).err

    await run("logout")
    assert [each.reason for each in await fleet.events(SessionEnded)] == ["signed-out"]
    assert list(latest_login_link().with_name("logins").iterdir()) == []
    await run("status", exits=3)


async def test_a_token_logs_in_from_stdin_and_a_wrong_one_stores_nothing(site, run, monkeypatch):
    line = f"login {site.url} --token-stdin --ca-file ca.crt"
    for secret, exits in [("wrong", 1), ("two words", 1), ("", 2)]:
        monkeypatch.setattr("sys.stdin", io.StringIO(secret))
        await run(line, exits=exits)
    assert not latest_login_link().is_symlink()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{site.operator}\n"))
    ran = await run(f"{line} -o json")
    assert (ran.json["name"], site.operator in ran.out + ran.err) == ("platform-team", False)
    await run(f"product list --server {site.url}")

"""`fleetline up` and `serve`, as processes."""

import json
import signal
import socket
import stat
from contextlib import ExitStack, suppress
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from fleetline import Client, Refusal, Unreachable
from fleetline.contracts.common import GetStatus
from fleetline.contracts.config import PublishRelease
from fleetline.contracts.policy import (
    ConfigureProduct,
    GetInstance,
    ListInstances,
    ListProducts,
    OnboardInstance,
    SetSupportedVersions,
)
from fleetline_dashboard.service import USUAL_PORT
from tests.config.offline import config_map
from tests.support.machine import eventually, free_port
from tests.support.network.proxy import Proxy
from tests.support.stack import Process, Stack, run


def get(port, page):
    try:
        with urlopen(f"http://127.0.0.1:{port}/{page}", timeout=20) as reply:
            return reply.status, reply.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()
    except URLError:
        return None, ""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_stack_is_found_guarded_stopped_and_started_again_with_its_data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    port = free_port()
    with Stack(tmp_path, "--nats-port", port) as stack:
        url = stack.url
        with Client() as found:
            found.send(ConfigureProduct(product="shop"))
        with pytest.raises(Unreachable, match="Authorization"):
            Client(f"nats://127.0.0.1:{port}")
        second = run("up", "--data-dir", stack.data_dir)

        assert (second.returncode, "already running" in second.stderr) == (1, True)
        assert stat.S_IMODE((stack.data_dir / "nats-url").stat().st_mode) == 0o600
        assert stack.stop(signal.SIGINT) == 0
        said = stack.ready_line + stack.process.stdout.read()
        assert "nats --server" in said
        assert "paused" not in said
        assert url not in said + stack.log
        assert "Traceback" not in stack.log
        assert not is_listening(port)
        stopped = run("product", "list")
        assert stopped.returncode == 3
        assert f"start it with `fleetline up --data-dir {stack.data_dir.resolve()}`" in stopped.stderr
        assert "fleetline up" not in run("product", "list", "--nats-url", url).stderr

    with Stack(tmp_path, FLEETLINE_NATS_PORT="") as stack, stack.client() as fleet:
        assert stack.url == url
        assert [product.product for product in fleet.items(ListProducts())] == ["shop"]


def test_a_process_says_that_it_starts_paused_after_a_restore(tmp_path, nats_server):
    with Stack(tmp_path) as stack:
        place = ("--data-dir", stack.data_dir)
    for command in (["backup"], ["restore", "--replace"]):
        assert run(*command, tmp_path / "fleet.backup", *place).returncode == 0

    for process in (Stack(tmp_path), Process("serve", "stage", *place, "--nats-url", nats_server.url)):
        with process:
            assert any("until `fleetline resume`" in line for line in process.process.stdout)


def test_the_printed_link_signs_in_and_tokens_are_managed_from_the_command_line(tmp_path):
    with ExitStack() as held:
        with suppress(OSError):  # If this fails, another stack has the usual port already.
            held.enter_context(socket.create_server(("127.0.0.1", USUAL_PORT)))
        stack = held.enter_context(Stack(tmp_path))
        browser = held.enter_context(httpx.Client(follow_redirects=True, timeout=60, trust_env=False))
        link = httpx.URL(stack.process.stdout.readline().split()[1])
        assert (link.host, link.port == USUAL_PORT) == ("127.0.0.1", False)
        assert "No products yet" in browser.get(link).text

        bot = stack.run("token", "issue", "release-bot", "--operator", "--ttl", "P1D")
        assert "release-bot" in browser.get(bot["link"]).text
        stack.run("token", "revoke", bot["token_id"])
        assert browser.get(bot["link"]).status_code == 401
        assert [token["issued_by"] for token in stack.run("token", "list")["items"]] == ["fleetline"]

        browser.get(link)
        with browser.stream("GET", link.join("/live")):
            assert stack.stop() == 0
        assert "ERROR" not in stack.log


def test_a_dashboard_can_keep_its_link_out_of_the_log(nats_server):
    port = free_port()
    variables = {"FLEETLINE_SIGN_IN_TTL": "off", "FLEETLINE_HTTP_PORT": port}
    with Process("serve", "dashboard", "--nats-url", nats_server.url, **variables) as dashboard:
        assert dashboard.process.stdout.readline().split()[1] == f"http://127.0.0.1:{port}"
        assert (get(port, "healthz")[0], get(port, "")[0]) == (200, 401)


@pytest.mark.parametrize("flag", ["--nats-port", "--monitor-port", "--http-port"])
def test_a_taken_port_is_named(tmp_path, nats_server, flag):
    elsewhere = [] if flag == "--nats-port" else ["--nats-url", nats_server.url]
    done = run("up", "--data-dir", tmp_path / "data", flag, nats_server.port, *elsewhere)

    assert done.returncode == 1
    assert f"cannot listen on 127.0.0.1:{nats_server.port} (address already in use)" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "variables", "code", "message"),
    [
        (["polcy"], {}, 2, "did you mean policy?"),
        (["policy"], {"FLEETLINE_LOG_FORMAT": "xml"}, 2, "FLEETLINE_LOG_FORMAT"),
        (["policy", "--database-url", "mysql://db"], {}, 1, "a database URL looks like"),
    ],
)
def test_a_wrong_setting_is_named(nats_server, arguments, variables, code, message):
    done = run("serve", *arguments, "--nats-url", nats_server.url, COLUMNS="200", **variables)

    assert (done.returncode, message in done.stderr) == (code, True), done.stderr


async def test_readiness_follows_nats_while_liveness_holds(tmp_path, nats_server):
    port = free_port()
    nats_server.kill()
    service = Process("serve", "policy", "--nats-url", nats_server.url, "--monitor-port", port).launch()
    try:
        await eventually(lambda: get(port, "livez")[0] == 200)
        assert get(port, "readyz")[0] == 503

        nats_server.start()
        service.until_ready()
        assert get(port, "readyz")[0] == 200

        nats_server.kill()
        await eventually(lambda: "not connected to NATS" in get(port, "readyz")[1])
        assert get(port, "livez")[0] == 200
        assert 'fleetline_ready{service="policy"} 0.0' in get(port, "metrics")[1]
    finally:
        assert service.stop() == 0


async def test_readiness_follows_the_database(nats_server, postgres):
    port = free_port()
    stores = ["--nats-url", nats_server.url, "--database-url", postgres.new_database()]
    with Process("serve", "policy", *stores, "--monitor-port", port):
        postgres.stop()
        try:
            status, page = get(port, "readyz")
        finally:
            postgres.start()

        assert (status, json.loads(page)["services"]) == (503, {"policy": "its database does not answer"})
        await eventually(lambda: get(port, "readyz")[0] == 200)


async def test_a_stalled_writer_shows_in_readiness_and_status_and_holds_up_no_stop(nats_server, postgres):
    port, limits = free_port(), {"FLEETLINE_DATABASE_TIMEOUT": 600}
    with Proxy(postgres.new_database()) as proxy:
        stores = ["--nats-url", nats_server.url, "--database-url", proxy.url]
        with Process("serve", "policy", *stores, "--monitor-port", port, **limits) as service:
            proxy.stall_at(b"FOR UPDATE")
            status, page = get(port, "readyz")
            assert (status, "has finished no write" in page) == (503, True)
            assert "cannot-write" in run("status", "--nats-url", nats_server.url).stdout
            assert service.stop() == 0


async def test_a_service_that_is_still_waiting_stops_when_told(nats_server):
    nats_server.kill()
    service = Process("serve", "stage", "--nats-url", nats_server.url).launch()
    await eventually(lambda: "NATS" in service.log)

    assert service.stop() == 0


def test_metrics_and_logs_tell_what_happened(tmp_path):
    port = free_port()
    variables = {"FLEETLINE_LOG_FORMAT": "json", "FLEETLINE_LOG_LEVEL": "info"}
    with Stack(tmp_path, "--monitor-port", port, **variables) as stack, stack.client() as fleet:
        fleet.send(ConfigureProduct(product="shop"))
        fleet.send(SetSupportedVersions(product="shop", versions=["1.0.0"]))
        fleet.send(
            OnboardInstance(
                product="shop", instance="acme", window="always", adopt=True, version="1.0.0", id="first"
            )
        )
        with pytest.raises(Refusal):
            fleet.send(GetInstance(instance="nobody"))
        fleet.catch_up()
        status = fleet.send(GetInstance(instance="acme")).status
        troubled = fleet.send(ListInstances(attention=True)).total
        families = text_string_to_metric_families(get(port, "metrics")[1])
        lines = [json.loads(line) for line in stack.log.splitlines()]

    samples = [sample for family in families for sample in family.samples]

    def value(metric, **labels):
        (found,) = (s.value for s in samples if s.name == metric and labels.items() <= s.labels.items())
        return found

    assert value("fleetline_requests_total", name="OnboardInstance", outcome="ok") == 1
    assert value("fleetline_requests_total", name="GetInstance", outcome="not-found") == 1
    assert value("fleetline_request_seconds_count", name="OnboardInstance") == 1
    assert value("fleetline_relay_lag_events", service="routing") == 0
    assert value("fleetline_consumer_lag_events", service="routing", source="policy") == 0
    assert value("fleetline_parked_events", service="config") == 0
    assert value("fleetline_instances", product="shop", version="1.0.0", status=status) == 1
    assert value("fleetline_instances_needing_attention", product="shop") == troubled
    assert value("fleetline_instance_health", product="shop", version="1.0.0", health="unknown") == 1
    assert value("fleetline_instances_drifted", product="shop") == 0
    followed = [line for line in lines if line.get("correlation_id") == "first"]
    assert "OnboardInstance: ok" in [line["message"] for line in followed]
    assert any("StageVersionCreated" in line["message"] for line in followed)


async def test_a_runaway_render_delays_neither_liveness_nor_sigterm_and_leaves_no_worker(tmp_path):
    endless = 'repl{{ if Setting "slow" }}repl{{ $a := list 1 }}'
    endless += "repl{{ $a = list $a $a }}" * 40 + "repl{{ toJson $a | len }}repl{{ end }}"
    files, port = {"app.yaml": config_map(f"a: '{endless}'")}, free_port()
    limits = {"FLEETLINE_RENDER_CPU_SECONDS": 600, "FLEETLINE_RENDER_MEGABYTES": 2048}
    with Stack(tmp_path, "--monitor-port", port, **limits) as stack:
        with stack.client() as client:
            client.send(PublishRelease(product="shop", version="1.0.0", files=files))
            children = psutil.Process(stack.process.pid).children()
            (worker,) = [each for each in children if "fleetline_config.workers.main" in each.cmdline()]
            used = worker.cpu_times().user
            client.send(SetSupportedVersions(product="shop", versions=["1.0.0"]))
            client.send(
                OnboardInstance(product="shop", instance="acme", window="always", settings={"slow": "yes"})
            )
            await eventually(lambda: worker.cpu_times().user > used + 0.3)

            assert get(port, "livez")[0] == 200
            assert client.send(GetStatus(), to="config").jobs == 1
            assert 'fleetline_jobs{service="config"} 1.0' in get(port, "metrics")[1]

        assert stack.stop() == 0
        assert not worker.is_running()


@pytest.mark.slow
def test_the_sqlite_files_that_a_move_to_postgresql_leaves_are_not_backed_up(tmp_path, postgres, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    backup, database = tmp_path / "backup", ["--database-url", postgres.new_database()]
    with Stack(tmp_path) as stack:
        assert run("backup", backup).returncode == 0
    assert run("restore", backup, "--data-dir", stack.data_dir, *database).returncode == 0
    backup.unlink()

    with Stack(tmp_path, *database):
        assert (run("backup", backup).returncode, backup.exists()) == (2, False)
        assert run("backup", backup, "--data-dir", stack.data_dir, *database).returncode == 0
    assert "--database-url" in run("product", "list").stderr

    assert run("restore", backup, "--replace").returncode == 0
    with Stack(tmp_path):
        assert run("backup", backup, "--overwrite").returncode == 0

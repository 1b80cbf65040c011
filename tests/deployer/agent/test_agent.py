"""An agent against the real gateway and stage. The test plays the cluster."""

import asyncio
import json
import re

import aiohttp
import pytest
from prometheus_client import REGISTRY

from fleetline.contracts.deployer import ReadPodLogs
from fleetline.contracts.errors import Conflict
from fleetline.contracts.placement import DirectoryPlacement, KubernetesPlacement
from fleetline.contracts.stage import RevealFailure, RevokeSiteToken
from fleetline.contracts.work import ClusterFacts, Outcome, Remove, Work
from fleetline_deployer.agent.cluster import OwnCluster
from fleetline_deployer.agent.connection import WITHHELD
from fleetline_deployer.agent.heartbeat import VERSION
from fleetline_deployer.agent.settings import AgentSettings
from fleetline_deployer.executor import attempt
from fleetline_deployer.targets.kubernetes.target import KubernetesTarget
from fleetline_deployer.targets.protocol import Claim
from tests.stage.neighbours import Neighbours
from tests.support.agents import Plant
from tests.support.machine import eventually
from tests.support.network.proxies import Relay
from tests.support.stack import Process, run


class Cluster:
    """Each piece of work waits until the test gives its outcome."""

    def __init__(self):
        self.started = asyncio.Queue()
        self.outcomes = asyncio.Queue()

    async def carry_out(self, claim):
        self.started.put_nowait(claim)
        return await self.outcomes.get()

    async def facts(self):
        return ClusterFacts(version="v1.33.1", api_versions=["v1"])


@pytest.fixture
def cluster(monkeypatch):
    cluster = Cluster()
    monkeypatch.setattr(KubernetesTarget, "carry_out", cluster.carry_out)
    monkeypatch.setattr(OwnCluster, "facts", cluster.facts)
    return cluster


@pytest.fixture
async def around(fleet):
    return await Neighbours(fleet).start("stage")


@pytest.fixture
async def plant(fleet, around, cluster, tmp_path):
    return await Plant(fleet, tmp_path).add()


async def install(around, **placement):
    await around.tell(around.onboarded("acme", KubernetesPlacement(site="plant", **placement)))
    await around.tell(around.requested())


async def until_state(around, state):
    async def check():
        stage = await around.stage()
        return stage.state == state and stage

    return await eventually(check)


def requests():
    (counter,) = [each for each in REGISTRY.collect() if each.name == "fleetline_agent_requests"]
    totals = [each for each in counter.samples if each.name.endswith("_total")]
    return {(each.labels["name"], each.labels["result"]): each.value for each in totals}


@pytest.mark.slow
async def test_an_agent_describes_its_site_and_then_only_polls(plant):
    async with plant.agent(namespaces="shop, blog", send_logs=False, poll_seconds=1) as agent:
        await eventually(lambda: not agent.connection.fault)
        site = await plant.until(lambda site: site.agent_version)
        polls = requests()["Poll", "ok"]
        await eventually(lambda: requests()["Poll", "ok"] > polls)
        before = requests()
        await eventually(lambda: requests()["Poll", "ok"] > polls + 2)
        assert {name for name, count in requests().items() if count != before.get(name)} == {("Poll", "ok")}
    assert (site.agent_version, site.cluster_version) == (VERSION, "v1.33.1")
    assert (site.namespaces, site.logs_forbidden) == (["shop", "blog"], True)


async def test_an_outcome_waits_out_a_cut_link_and_the_work_is_not_done_again(fleet, plant, around, cluster):
    async with Relay(plant.dashboard) as link, plant.agent(link.url) as agent:
        await install(around)
        first = await cluster.started.get()
        link.cut()
        await eventually(lambda: agent.connection.fault)
        cluster.outcomes.put_nowait(Outcome(state="succeeded"))
        for _ in range(3):
            await fleet.advance(seconds=70)
        await fleet.advance(hours=2)
        link.restore()
        second = await cluster.started.get()
    assert (first.work.task.kind, second.work.task.kind) == ("deploy", "activate")


@pytest.mark.slow
async def test_the_deadline_stands_still_while_the_link_is_cut(plant, around, cluster, monkeypatch):
    monkeypatch.setattr(attempt, "EXTEND_EVERY", 0.05)
    async with Relay(plant.dashboard) as link, plant.agent(link.url) as agent:
        await install(around)
        await cluster.started.get()
        (running,) = agent.pool._running.values()
        deadline = running._deadline.when()
        link.cut()
        await eventually(lambda: running._deadline.when() is None)
        link.restore()
        assert await eventually(running._deadline.when) > deadline


async def test_work_that_is_no_longer_wanted_stops_without_waiting_for_a_renewal(
    plant, around, cluster, monkeypatch
):
    monkeypatch.setattr(attempt, "EXTEND_EVERY", 3600)
    async with plant.agent():
        await install(around)
        await cluster.started.get()
        await around.tell(around.requested("1.0.1"))
        assert (await cluster.started.get()).work.task.version == "1.0.1"


@pytest.mark.parametrize(("send_logs", "output"), [(True, "bad password"), (False, WITHHELD)])
async def test_a_failure_has_its_log_only_if_the_customer_allows_it(
    fleet, plant, around, cluster, send_logs, output
):
    cluster.outcomes.put_nowait(Outcome(state="failed", reason="Job/migrate failed", output="bad password"))
    async with plant.agent(send_logs=send_logs):
        await install(around)
        assert (await until_state(around, "failed")).reason == "Job/migrate failed"
    assert (await fleet.send(RevealFailure(instance="acme"))).output == output


async def test_a_revoked_agent_says_so_and_takes_up_a_new_token_from_its_file(fleet, plant, caplog):
    async with plant.agent() as agent:
        await eventually(lambda: not agent.connection.fault)
        await fleet.send(RevokeSiteToken(site="plant"))
        assert "revoked" in await eventually(lambda: agent.connection.fault)
        await plant.rotate_token()
        await eventually(lambda: not agent.connection.fault)
    (error,) = [each for each in caplog.records if each.levelname == "ERROR"]
    assert str(plant.token_file) in error.message
    assert "fls_" not in caplog.text


@pytest.mark.parametrize(
    "placement",
    [DirectoryPlacement(), KubernetesPlacement(context="prod"), KubernetesPlacement(site="a", namespace="b")],
)
async def test_an_agent_refuses_a_folder_another_context_and_another_namespace(cluster, placement):
    own = OwnCluster(None, AgentSettings(url="", token_file="", namespaces=["acme"]))
    task = Remove(product="shop", instance="acme", uid="u", adopted=False)
    with pytest.raises(Conflict):
        await own.carry_out(
            Claim(Work(token=1, placement=placement, task=task, timeout_seconds=1), None, None)
        )
    assert cluster.started.empty()


async def test_an_agent_that_may_send_no_logs_refuses_to_read_them_whatever_fleetline_asks():
    own = OwnCluster(None, AgentSettings(url="", token_file="", send_logs=False))
    with pytest.raises(Conflict):
        await own.read_logs(ReadPodLogs(instance="acme"))


@pytest.mark.slow
async def test_the_process_serves_its_health_and_metrics_and_ends_at_a_signal(fleet, plant):
    variables = {"FLEETLINE_TOKEN_FILE": plant.token_file, "FLEETLINE_MONITOR_PORT": 0}
    process = Process("agent", "--url", plant.dashboard, **variables).launch()
    try:
        printed = [await asyncio.to_thread(process.process.stdout.readline) for _ in range(2)]
        async with aiohttp.ClientSession(re.search(r"http://[\d.:]+", printed[1])[0]) as session:

            async def page(path, status):
                async with session.get(path) as response:
                    return response.status == status and await response.text()

            await eventually(lambda: page("/readyz", 200))
            assert "fleetline_agent_connected 1.0" in await page("/metrics", 200)
            await fleet.send(RevokeSiteToken(site="plant"))
            assert "revoked" in json.loads(await eventually(lambda: page("/readyz", 503)))["reason"]
            assert "fleetline_agent_connected 0.0" in await page("/metrics", 200)
            assert await page("/livez", 200)
    finally:
        assert await asyncio.to_thread(process.stop) == 0, process.log


@pytest.mark.slow
@pytest.mark.parametrize(("flag", "code"), [("--url=http://fleet.example.com", 1), ("--namespaces=Shop", 2)])
def test_the_command_refuses_bad_settings_without_a_traceback(flag, code):
    done = run("agent", "--url=http://127.0.0.1", "--token-file=/missing", flag)
    assert (done.returncode, "Traceback" in done.stderr) == (code, False)

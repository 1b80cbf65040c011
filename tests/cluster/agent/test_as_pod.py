"""The agent as a customer runs it: a Pod that can reach only its API server and a TLS proxy."""

import asyncio
import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from fleetline.agent_manifests import AgentSetup, manifests_text, values_text
from fleetline.contracts.deployer import ReadPodLogs
from fleetline.contracts.errors import Conflict
from fleetline.contracts.policy import PreviewWindow, UpdateInstance, UpgradeFailed, UpgradeStarted
from fleetline.contracts.stage import RollBack, StageVersionFailed
from tests.cluster.health.watched import Watched, crash, fragile
from tests.cluster.helm.store import statuses, wrapped
from tests.cluster.observer import eventually
from tests.cluster.shop import migration
from tests.support.machine import ROOT
from tests.support.network.proxies import Authority, ForwardProxy, Relay

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def authority(node, tmp_path):
    return Authority(tmp_path, node.address)


@pytest.fixture
async def link(node, plant, authority):
    """It is cut until the agent's Pod has been confined."""
    async with Relay(plant.dashboard, tls=authority.server, address=node.address) as relay:
        relay.cut()
        yield relay


@pytest.fixture
async def own_proxy(node, link):
    """The customer's, which leads to the TLS proxy and nowhere else."""
    async with ForwardProxy(link.url, address=node.address) as proxy:
        yield proxy


@pytest.fixture
async def setup(plant, link, authority, own_image, twin, kubectl):
    """The agent runs in the second namespace, which admits only restricted Pods."""
    await kubectl("label", "namespace", twin, "pod-security.kubernetes.io/enforce=restricted")
    certificate = authority.certificate.read_text()
    yield AgentSetup(
        url=link.url, image=own_image, token=plant.token, namespace=twin, ca_certificate=certificate
    )
    await kubectl("delete", "clusterrole,clusterrolebinding", f"fleetline-agent.{twin}", "--ignore-not-found")


@pytest.fixture
def connect(node, plant, link, kubectl, twin):
    """Gives the Pod's network namespace a firewall, and then lets the agent through the proxy."""

    async def address():
        pods = json.loads(await kubectl.within(twin)("get", "pods", "--output=json"))["items"]
        return pods and pods[0]["status"].get("podIP")

    async def connect(way_out=link):
        inside = network_with(await eventually(address))
        async with Relay(plant.dashboard, address=node.address) as side_door:
            knock = f"import socket; socket.create_connection(('{node.address}', {side_door.port}), 2)"
            assert (await inside(sys.executable, "-c", knock)).returncode == 0
            for rule in (
                f"-p tcp -d {node.address} --dport {way_out.port} -j ACCEPT",
                "-p tcp -d 10.96.0.1 --dport 443 -j ACCEPT",
                "-p tcp --sport 9090 -j ACCEPT",  # The answers to the kubelet's probes.
                "-j DROP",
            ):
                (await inside("iptables", "-A", "OUTPUT", *rule.split())).check_returncode()
            assert (await inside(sys.executable, "-c", knock)).returncode != 0
        link.restore()
        return await plant.until(lambda site: site.state == "connected" and site.cluster_version)

    return connect


def network_with(address):
    """A function that runs a command in the network namespace that has this address."""

    def within(namespace, *command):
        return subprocess.run(["nsenter", f"--net={namespace}", *command], capture_output=True, text=True)

    every = Path("/run/netns").iterdir()
    (own,) = [each for each in every if f" {address}/" in within(each, "ip", "address").stdout]
    return lambda *command: asyncio.to_thread(within, own, *command)


async def test_it_installs_upgrades_reports_a_crash_loop_and_is_rolled_back(
    shop, fleet, kubectl, helm, setup, own_proxy, connect
):
    """This agent comes from the manifests, has the whole cluster, and goes through the customer's proxy."""
    setup = setup.model_copy(update={"proxy": own_proxy.url})
    await kubectl.within(setup.namespace)("apply", "--filename=-", input=manifests_text(setup))
    site = await connect(own_proxy)
    served = json.loads(await kubectl("version", "--output=json"))["serverVersion"]["gitVersion"]
    assert site.cluster_version == served

    await shop.publish("1.0.0", files=wrapped("1.0.0"))
    await shop.onboard(site="plant")
    await shop.active(1)
    await shop.upgrade("1.1.0", files=wrapped("1.1.0", fragile("cart")))
    await shop.active(2)
    watched = Watched(fleet)
    await watched.health("healthy")

    await crash(kubectl)
    await watched.until(lambda found: "crash loop" in str(found.reason))
    assert "disk full" in (await fleet.send(ReadPodLogs(instance="acme"))).items[0].text

    await fleet.send(RollBack(instance="acme"))
    await shop.active(3)
    assert await statuses(helm) == ["superseded", "superseded", "deployed"]
    await watched.health("healthy")
    await kubectl.within(setup.namespace)("rollout", "status", "deployment/fleetline-agent")


async def test_a_cut_link_repeats_no_migration_fails_nothing_and_misses_only_its_window(
    shop, fleet, plant, kube, pods, helm, link, setup, connect
):
    """This agent comes from the chart, has a Role in one namespace, and may send no logs."""

    async def move_clock(to):
        fleet.clock.ahead += to - fleet.clock()
        await fleet.settle()

    async def cut_until_silent():
        link.cut()
        await move_clock(fleet.clock() + timedelta(seconds=30))
        await plant.until_it_is("silent")

    async def has_recorded_the_migration():
        inventory = await kube.get("configmaps", "fleetline.instance.acme")
        return json.loads(inventory["data"]["inventory.json"])["migrations"]["currency"]["done"]

    await kube.create("namespaces", kube.namespace)
    values = values_text(setup.model_copy(update={"namespaces": [kube.namespace], "send_logs": False}))
    polls = '--set-json=extraEnv=[{"name": "FLEETLINE_POLL_SECONDS", "value": "5"}]'
    chart = ROOT / "deploy/helm/fleetline-agent"
    await helm.within(setup.namespace)("install", "fleetline-agent", chart, "--values=-", polls, input=values)
    await connect()
    await shop.install(site="plant")
    await Watched(fleet).health("healthy")
    with pytest.raises(Conflict):
        await fleet.send(ReadPodLogs(instance="acme"))

    await shop.upgrade("1.1.0", migration("currency", "slow"))
    (job,) = await eventually(pods.of_jobs)
    await pods.running(job)
    await cut_until_silent()
    await Watched(fleet).health("unknown")
    await pods.finish(job)
    await eventually(has_recorded_the_migration)
    await move_clock(fleet.clock() + timedelta(hours=2))  # Past the migration's deadline too.
    link.restore()
    await shop.active(2)

    hour = (fleet.clock().hour + 3) % 24
    window = f"daily {hour:02}:00-{hour:02}:30 UTC"
    await fleet.send(UpdateInstance(instance="acme", window=window))
    missed, following, _ = (await fleet.send(PreviewWindow(window=window))).openings
    shop.versions.remove("1.1.0")
    await shop.publish("1.1.1", migration("currency", "slow"))
    await cut_until_silent()
    await move_clock(missed.start)
    await move_clock(missed.end)
    link.restore()
    await plant.until_it_is("connected")
    await Watched(fleet).health("healthy")
    await fleet.settle()
    assert await fleet.events(UpgradeStarted, to_version="1.1.1") == []

    await move_clock(following.start - timedelta(seconds=10))
    await eventually(lambda: fleet.events(UpgradeStarted, to_version="1.1.1"))
    assert following.start <= fleet.clock() < following.end
    await shop.active(3)
    assert len(pods.of_jobs()) == 1
    assert await fleet.events(StageVersionFailed) + await fleet.events(UpgradeFailed) == []

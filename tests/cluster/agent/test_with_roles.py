"""An agent in the test's process, with only the Role that its manifests give it in one namespace."""

import pytest

from fleetline.agent_manifests import NAME, AgentSetup, manifests
from fleetline.contracts.config import PublishRelease, SaveConfig
from fleetline.contracts.deployer import FindHelmReleases, PreviewDeployment
from fleetline.contracts.policy import (
    GetInstance,
    PatchPlacement,
    RemoveInstance,
    RepairDrift,
    RequestUpgrade,
    SetSupportedVersions,
    UpdateInstance,
)
from fleetline.contracts.stage import RevealFailure, RollBack, StageRemoved, StageVersionFailed
from fleetline_deployer.agent.connection import WITHHELD
from fleetline_deployer.executor import attempt
from tests.cluster.health.watched import Watched
from tests.cluster.helm.store import chart, hook, hooks_run, statuses, uids, wrapped
from tests.cluster.observer import eventually
from tests.support.network.proxies import Relay


@pytest.fixture
async def link(plant):
    async with Relay(plant.dashboard) as relay:
        yield relay


@pytest.fixture
async def agent(node, plant, link, kube, kubectl, twin, tmp_path, monkeypatch):
    await kube.create("namespaces", kube.namespace)
    setup = AgentSetup(url=link.url, image="unused", namespace=twin, namespaces=[kube.namespace])
    for each in manifests(setup):
        if each["kind"] in ("ServiceAccount", "Role", "RoleBinding"):
            await kubectl.within(each["metadata"]["namespace"]).apply(each)
    token = (await kubectl.within(twin)("create", "token", NAME)).strip()
    monkeypatch.setenv("KUBECONFIG", str(node.write_kubeconfig(tmp_path / "agent", own=(node.url, token))))
    async with plant.agent(link.url, namespaces=setup.namespaces, send_logs=False) as running:
        await plant.until(lambda site: site.state == "connected" and site.cluster_version)
        yield running


@pytest.mark.usefixtures("agent")
async def test_it_finds_adopts_previews_upgrades_repairs_and_rolls_back_a_helm_release(
    shop, fleet, kube, kubectl, helm, tmp_path
):
    for version in ("1.0.0", "1.0.1"):
        await fleet.send(PublishRelease(product="shop", version=version, files={"store.tgz": chart(version)}))
    await fleet.send(SetSupportedVersions(product="shop", versions=["1.0.1"]))
    (tmp_path / "store.tgz").write_bytes(chart("1.0.0"))
    await helm.upgrade("mine", tmp_path / "store.tgz", "--wait", values={"title": "Mine"})
    before = await uids(kube)

    (found,) = (await fleet.send(FindHelmReleases(site="plant", chart="store"))).items
    assert (found.name, found.namespace, found.chart_version) == ("mine", kube.namespace, "1.0.0")
    await shop.onboard(adopt=True, site="plant", helm_release="mine")
    await shop.ended(1)

    async def finding():
        return (adoption := (await shop.stage()).adoption) and adoption.finding == "same"

    await eventually(finding)
    assert await uids(kube) == before

    await fleet.send(SaveConfig(instance="acme", deployed=True, values={"title": "Ours"}))
    preview = await fleet.send(PreviewDeployment(instance="acme"))
    assert [(each.name, field.path) for each in preview.objects for field in each.fields] == [
        ("settings", "data.title")
    ]

    await fleet.send(RequestUpgrade(instance="acme"))
    await shop.active(2)
    watched = Watched(fleet)
    await watched.health("healthy")
    await kubectl("patch", "configmap", "settings", '--patch={"data": {"title": "Edited"}}')
    assert list((await watched.drift("settings"))["settings"]) == ["data.title"]
    await fleet.send(UpdateInstance(instance="acme", hold=False))
    await fleet.send(RepairDrift(instance="acme"))
    await watched.drift()

    await fleet.send(RollBack(instance="acme"))
    await shop.active(3)
    assert await statuses(helm, "mine") == ["superseded", "superseded", "deployed"]


async def test_a_hook_runs_once_though_the_link_is_cut_and_a_failed_one_keeps_its_log_at_the_site(
    shop, fleet, kube, pods, helm, link, agent
):
    async def helm_was_stopped():
        return await statuses(helm) == ["deployed", "failed"]

    await shop.publish("1.0.0", files=wrapped("1.0.0", web=False))
    await shop.onboard(site="plant")
    await shop.active(1)

    await shop.upgrade("1.1.0", files=wrapped("1.1.0", hook("migrate", "pre-upgrade", "slow"), web=False))
    (job,) = await eventually(pods.of_jobs)
    await pods.running(job)
    link.cut()
    await eventually(helm_was_stopped, pause=attempt.EXTEND_EVERY)
    await pods.finish(job)
    link.restore()
    await shop.active(2)
    assert hooks_run(pods) == ["slow"]
    assert await fleet.events(StageVersionFailed) == []

    await shop.upgrade("1.2.0", files=wrapped("1.2.0", hook("check", "pre-upgrade", "broken"), web=False))
    assert "Job/check" in (await shop.failed(3)).reason
    assert (await fleet.send(RevealFailure(instance="acme"))).output == WITHHELD

    await fleet.send(RemoveInstance(instance="acme", resources="delete"))
    await eventually(lambda: fleet.events(StageRemoved))
    assert await kube.get("configmaps", "settings") is None


@pytest.mark.usefixtures("agent")
async def test_an_instance_moves_from_a_context_to_a_site_and_back(shop, fleet, kube):
    async def checked():
        found = await fleet.send(GetInstance(instance="acme"))
        return (found.placement_check is None or found.placement_check.refusal) and found

    await shop.install()
    settings = (await kube.get("configmaps", "settings"))["metadata"]["uid"]
    for number, site in [(2, "plant"), (3, None)]:
        await fleet.send(PatchPlacement(instance="acme", site=site))
        moved = await eventually(checked)
        assert (moved.site, moved.placement_check) == (site, None)
        await shop.configure(title=f"Number {number}")
        await shop.active(number)
        await Watched(fleet).health("healthy")
    assert (await kube.get("configmaps", "settings"))["metadata"]["uid"] == settings

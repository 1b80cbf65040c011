"""A deployer that is killed or frozen inside `helm upgrade`."""

import signal
from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from fleetline.contracts.config import PublishRelease
from fleetline.contracts.policy import RemoveInstance, RequestUpgrade, SetSupportedVersions
from fleetline.contracts.stage import CleanUpFinished, FetchStanding, RollBack, StageRemoved
from fleetline.contracts.work import Inspect, Work
from fleetline_deployer.executor.attempt import LEASE_SECONDS
from fleetline_deployer.targets.helm.target import HelmTarget
from fleetline_deployer.targets.protocol import Claim
from tests.cluster.helm.store import hook, hooks_run, recorded, statuses, wrapped
from tests.cluster.observer import eventually
from tests.cluster.shop import config_map
from tests.support.stack import Process

HOOKS = [
    hook("first", "pre-upgrade", hook_weight="1"),
    hook("second", "pre-upgrade", "slow", hook_weight="2"),
    hook("third", "pre-upgrade", hook_weight="3"),
    hook("last", "post-upgrade"),
]


@pytest.fixture
async def upgrading(shop, fleet, pods):
    """A deployer process, whose helm waits for the second hook of an upgrade."""
    await shop.publish("1.0.0", files=wrapped("1.0.0", web=False))
    await shop.onboard()
    await shop.active(1)
    await fleet.stop("deployer")
    settings = fleet.settings
    with Process(
        "serve", "deployer", "--nats-url", settings.nats_url, "--data-dir", settings.data_dir
    ) as own:
        await shop.upgrade("1.1.0", files=wrapped("1.1.0", *HOOKS, web=False))
        await eventually(lambda: len(pods.of_jobs()) == 2)
        await pods.running(pods.of_jobs()[1])
        assert helm_runs_in(shop.namespace)
        yield own


def helm_runs_in(namespace):
    def arguments(path):
        try:
            return path.read_bytes().split(b"\0")
        except OSError:
            return []

    return any(
        f"--namespace={namespace}".encode() in arguments(path) for path in Path("/proc").glob("*/cmdline")
    )


async def take_over(shop):
    await eventually(lambda: not helm_runs_in(shop.namespace))
    shop.fleet.clock.ahead += timedelta(seconds=LEASE_SECONDS)
    await shop.fleet.start("deployer")


async def test_the_next_deployer_waits_for_the_running_hook_and_repeats_none(shop, pods, helm, upgrading):
    upgrading.kill()
    assert await statuses(helm) == ["deployed", "pending-upgrade"]
    await take_over(shop)
    await shop.waiting_for("the hook Job/second", target="helm")
    await pods.finish(pods.of_jobs()[1])
    await shop.active(2)
    assert hooks_run(pods) == ["first", "slow", "third", "last"]
    assert await statuses(helm) == ["superseded", "failed", "deployed"]
    assert [run.state for run in (await recorded(shop, 2)).hooks] == ["succeeded"] * 4


async def test_a_frozen_deployer_cannot_undo_a_later_deployment(shop, kube, pods, helm, upgrading):
    upgrading.process.send_signal(signal.SIGSTOP)
    try:
        await take_over(shop)
        await shop.fleet.send(RollBack(instance="acme"))
        await pods.finish(pods.of_jobs()[1])
        await shop.active(3)
        before = await kube.snapshot("secrets", "configmaps")
    finally:
        upgrading.process.send_signal(signal.SIGCONT)
    upgrading.process.terminate()
    await eventually(lambda: upgrading.process.poll() is not None)
    assert await kube.snapshot("secrets", "configmaps") == before
    assert "dropped" in (await kube.get("configmaps", "settings"))["data"]
    assert (await statuses(helm))[-1] == "deployed"


async def test_a_removal_that_keeps_the_objects_leaves_no_release_pending(shop, helm, upgrading):
    upgrading.kill()
    await eventually(lambda: not helm_runs_in(shop.namespace))
    shop.fleet.clock.ahead += timedelta(seconds=LEASE_SECONDS)
    await shop.fleet.do(RemoveInstance(instance="acme"))
    await shop.fleet.start("deployer")
    await eventually(lambda: shop.fleet.events(StageRemoved))
    assert await statuses(helm) == ["deployed", "failed"]


async def test_hooks_that_are_cut_short_by_a_removal_keep_their_delete_policy(shop, kube, pods):
    hooks = [
        hook("first", "pre-install", hook_weight="1", hook_delete_policy="hook-succeeded"),
        hook("kept", "pre-install", hook_weight="2"),
        hook("last", "pre-install", "slow", hook_weight="3", hook_delete_policy="hook-succeeded"),
    ]
    await shop.publish("1.0.0", files=wrapped("1.0.0", *hooks, web=False))
    await shop.onboard()
    await eventually(lambda: len(pods.of_jobs()) == 3)
    await pods.running(pods.of_jobs()[2])
    await shop.fleet.send(RemoveInstance(instance="acme", resources="delete"))
    await shop.waiting_for("the hook Job/last", target="helm")
    await pods.finish(pods.of_jobs()[2])
    await eventually(lambda: shop.fleet.events(StageRemoved))
    assert list(await kube.all("jobs")) == ["kept"]


async def test_what_helm_loses_track_of_after_a_failed_revision_is_deleted(shop, kube):
    """The title names a ConfigMap, and the event at which a hook fails."""

    async def has_only(title):
        names = [name for name in await kube.all("configmaps") if name.startswith("only-")]
        return names == ([f"only-{title}"] if title else [])

    title = "{{ .Values.title | lower }}"
    objects = config_map(f"only-{title}"), hook("fails", f"pre-rollback,{title}", "broken")
    await shop.publish("1.0.0", files=wrapped("1.0.0", *objects, web=False))
    await shop.onboard()
    await shop.active(1)
    await shop.configure(title="post-upgrade")
    await shop.failed(2)
    assert await has_only("post-upgrade")
    await shop.configure(title="post-rollback")
    await shop.active(3)
    await eventually(lambda: has_only("post-rollback"))

    await shop.configure(title="pre-upgrade")
    await shop.failed(4)
    await shop.configure(title="no name")  # The API server refuses this ConfigMap.
    await shop.failed(5)
    await shop.fleet.send(RemoveInstance(instance="acme", resources="delete"))
    await eventually(lambda: shop.fleet.events(StageRemoved))
    assert await has_only(None)


async def test_an_object_of_a_failed_revision_that_is_now_a_plain_manifest_stays(shop, kube, kubectl):
    await shop.publish("1.0.0", files=wrapped("1.0.0", web=False))
    await shop.onboard()
    await shop.active(1)
    objects = config_map("moved"), config_map("stray"), hook("fails", "post-upgrade", "broken")
    await shop.upgrade("1.1.0", files=wrapped("1.1.0", *objects, web=False))
    await shop.failed(2)
    await kubectl("label", "configmap/moved", "fleetline/instance=acme")
    files = wrapped("1.1.1", web=False) | {"plain.yaml": yaml.safe_dump(config_map("moved"))}
    await shop.fleet.do(PublishRelease(product="shop", version="1.1.1", files=files))
    await shop.fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0", "1.1.1"]))
    await shop.fleet.send(RequestUpgrade(instance="acme", version="1.1.1"))
    await shop.active(3)
    await eventually(lambda: shop.fleet.events(CleanUpFinished))

    assert {"moved", "stray"} & {*await kube.all("configmaps")} == {"moved"}


async def test_an_interrupted_install_stays_an_install(shop, pods, helm):
    hooks = [hook("setup", "pre-install", "slow"), hook("welcome", "post-install"), hook("no", "pre-upgrade")]
    await shop.publish("1.0.0", files=wrapped("1.0.0", *hooks, web=False))
    await shop.onboard()
    await pods.running((await eventually(pods.of_jobs))[0])
    await shop.fleet.stop("deployer")
    assert await statuses(helm) in (["failed"], ["pending-install"])  # A busy machine cuts the stop short.
    await shop.fleet.start("deployer")
    await pods.finish(pods.of_jobs()[0])
    await shop.active(1)
    assert (hooks_run(pods), (await statuses(helm))[-1]) == (["slow", "welcome"], "deployed")


async def test_an_inspection_sees_a_revision_that_someone_else_made(shop, helm):
    await shop.publish("1.0.0", files=wrapped("1.0.0", web=False))
    await shop.onboard()
    await shop.active(1)
    standing = await shop.fleet.send(FetchStanding(instance="acme"))
    task = Inspect(**dict(standing) | {"active": 1, "active_digest": None})
    claim = Claim(Work(token=1, placement=standing.placement, task=task, timeout_seconds=60), None, None)
    found = (await HelmTarget().carry_out(claim)).found
    assert (found.number, found.drift) == (1, [])
    await helm("rollback", "store", "1")
    assert len((await HelmTarget().carry_out(claim)).found.drift) == 1

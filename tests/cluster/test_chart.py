"""Fleetline's own chart: it runs, and the rights that it grants are enough and no more."""

import asyncio
import os
import subprocess
from base64 import b64decode
from contextlib import suppress

import pytest

from fleetline import AsyncClient
from fleetline.contracts.errors import NotFound
from fleetline.contracts.policy import RemoveInstance
from fleetline.contracts.routing import GetRouting
from fleetline.runtime.settings import Settings
from fleetline_server import services
from fleetline_server.nats_program import find_nats_server
from tests.cluster.node import MISSING
from tests.cluster.observer import eventually
from tests.cluster.shop import Shop, migration
from tests.routing.making import configure
from tests.support.machine import ROOT

CHART = ROOT / "deploy/helm/fleetline"


@pytest.fixture
async def install(helm, kube, kubectl):
    """Installs or upgrades the chart, in a namespace that admits only restricted Pods."""
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    await kube.create("namespaces", kube.namespace, metadata={"labels": labels})

    async def install(*values):
        values = (f"nats.image={MISSING}", "defaults.resources=null", "nats.resources=null", *values)
        return await helm.attempt(
            "upgrade", "--install", "fleetline", CHART, *(f"--set={each}" for each in values)
        )

    yield install
    role = f"fleetline-deployer.{kube.namespace}"
    await kubectl("delete", "clusterrole,clusterrolebinding", role, "--ignore-not-found")


async def check_helm_waits_for_every_old_pod(change, kube):
    """A finalizer makes stage's Pod the last to go. Until it has, no new service may start."""

    async def only_stage_is_left():
        assert not changing.done(), changing.result().stderr
        return (await kube.all("statefulsets")).keys() == {"fleetline-nats", "fleetline-stage"}

    async def set_finalizers(*names):
        await kube.call("PATCH", "pods", "fleetline-stage-0", body={"metadata": {"finalizers": names}})

    await set_finalizers("example.com/slow")
    changing = asyncio.create_task(change)
    try:
        await eventually(only_stage_is_left)
    finally:
        await set_finalizers()
    assert (await changing).returncode == 0, changing.result().stderr


async def test_the_chart_deploys_an_instance_and_keeps_it_through_an_upgrade_and_a_rollback(
    own_image, install, helm, node, kube, kubectl, twin
):
    installed = await install(f"image={own_image}", f"nats.image={own_image}")
    assert installed.returncode == 0, installed.stderr
    await kubectl("rollout", "status", "statefulsets", "--timeout=300s")

    password = b64decode((await kube.get("secrets", "fleetline-nats"))["data"]["FLEETLINE_PASSWORD_OPERATOR"])
    url = f"nats://operator:{password.decode()}@fleetline-nats.{kube.namespace}.svc.cluster.local:4222"

    async with AsyncClient(url, timeout=30, retry_for=30) as client:
        shop = Shop(client, twin)
        await shop.publish("1.0.0", migration("tables"))
        await shop.onboard()

        async def has_ended():
            with suppress(NotFound):
                stage = await shop.stage()
                return stage.state in ("active", "failed") and stage

        stage = await eventually(has_ended)
        assert (stage.active, stage.reason) == (1, None)
        assert "serving on 8080" in await kubectl.within(twin)("logs", "deployment/web")

        async def check_every_service_runs(expected):
            await kubectl("rollout", "status", "statefulsets", "--timeout=300s")
            assert (await shop.stage()).active == 1
            containers = (pod["spec"]["containers"][0] for pod in (await kube.all("pods")).values())
            images = {container["name"]: container["image"] for container in containers}
            assert [images[name] for name in services.NAMES] == [expected] * len(services.NAMES)

        node.tag(newer := f"{own_image}-next", of=own_image)
        await check_helm_waits_for_every_old_pod(install(f"image={newer}", f"nats.image={own_image}"), kube)
        await check_every_service_runs(newer)

        await check_helm_waits_for_every_old_pod(helm.attempt("rollback", "fleetline"), kube)
        await check_every_service_runs(own_image)


async def test_the_api_server_takes_the_chart_and_only_the_deployer_has_an_account(
    install, kube, pods, tmp_path
):
    assert "set `image`" in (await install()).stderr
    assert "must share a store" in (await install(f"image={MISSING}", "services.config.replicas=2")).stderr
    installed = await install(f"image={MISSING}")
    assert installed.returncode == 0, installed.stderr

    await eventually(lambda: len(pods.created) > len(services.NAMES))
    specs = {pod["spec"]["containers"][0]["name"]: pod["spec"] for pod in pods.created}
    assert specs.keys() == {*services.NAMES, "nats"}
    assert [name for name, pod in specs.items() if pod["automountServiceAccountToken"]] == ["deployer"]
    assert [name for name, pod in specs.items() if pod["serviceAccountName"] != "default"] == ["deployer"]
    variables = {each["name"] for pod in specs.values() for each in pod["containers"][0].get("env", [])}
    assert variables <= {f"FLEETLINE_{name.upper()}" for name in Settings.model_fields}

    secrets = (await kube.get("secrets", "fleetline-nats"))["data"]
    assert secrets.keys() >= {*services.NAMES, "operator"}
    for name, text in (await kube.get("configmaps", "fleetline-nats"))["data"].items():
        (tmp_path / name).write_text(text)
    passwords = {name: b64decode(value).decode() for name, value in secrets.items()}
    subprocess.run([find_nats_server(), "-t", "--config", tmp_path / "nats.conf"], env=passwords, check=True)

    shared = [f"services.config.{value}" for value in ("replicas=2", "databaseSecret=db", "keySecret=keys")]
    upgraded = await install(f"image={MISSING}", "clusterAccess.kubeconfigSecret=clusters", *shared)
    assert upgraded.returncode == 0, upgraded.stderr
    assert (await kube.get("secrets", "fleetline-nats"))["data"] == secrets


@pytest.mark.usefixtures("crds")
async def test_the_deployers_rights_are_enough_for_instances_and_consoles(
    install, kubectl, node, shop, kube, fleet, tmp_path, monkeypatch
):
    nobody = [f"services.{name}.replicas=0" for name in services.NAMES]
    assert (await install(f"image={MISSING}", *nobody)).returncode == 0
    token = (await kubectl("create", "token", "fleetline-deployer")).strip()
    kubeconfig = node.write_kubeconfig(tmp_path / "kubeconfig", own=(node.url, token))
    monkeypatch.setenv("KUBECONFIG", os.fspath(kubeconfig))
    asked = await kubectl.attempt(
        "auth", "can-i", "create", "clusterrolebindings", "--kubeconfig", kubeconfig
    )
    assert asked.stdout == "no\n"
    await kube.call("PATCH", "namespaces", kube.namespace, body={"metadata": {"labels": None}})

    await shop.install(migration("tables"))
    node.tag("node.test/console:1.0.0")
    consoles = {"image": "node.test/console:{version}", "pod": {"readiness": {"period_seconds": 1}}}
    await fleet.do(configure(**consoles, namespace=kube.namespace, placement={"target": "kubernetes"}))
    assert (await fleet.send(GetRouting(product="shop"))).plan.state == "applied"
    await fleet.do(RemoveInstance(instance="acme", resources="delete"))
    assert await kube.get("deployments", "web") is None

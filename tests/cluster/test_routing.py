"""Routing plans on the API server, and real requests through Traefik."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer

from fleetline.contracts.consoles import UNKNOWN_VERSION_PATH
from fleetline.contracts.placement import KubernetesPlacement
from fleetline.contracts.policy import OnboardInstance, RemoveInstance, SetSupportedVersions
from fleetline.contracts.routing import ExplainRoute, GetRouting
from tests.cluster.control_plane import running
from tests.cluster.observer import eventually
from tests.routing.making import configure
from tests.support.machine import free_port

pytestmark = pytest.mark.usefixtures("crds", "shop")


@pytest.fixture
def route(fleet, kube):
    async def route(**settings):
        where = {"namespace": kube.namespace, "placement": KubernetesPlacement(), "drain": "PT1S"}
        await fleet.do(configure(**where | settings))
        return (await fleet.send(GetRouting(product="shop"))).plan

    return route


async def support(fleet, *versions):
    await fleet.do(SetSupportedVersions(product="shop", versions=versions))


async def adopt(fleet, instance, version):
    await fleet.send(
        OnboardInstance(product="shop", instance=instance, version=version, adopt=True, window="always")
    )


async def test_two_consoles_get_their_subsets_and_routes(fleet, kube, route):
    await support(fleet, "1.9.3")
    await support(fleet, "1.9.4")
    plan = await route(name="control-plane-console", paths=["/registry/"])
    assert (plan.state, plan.reason) == ("applied", None)

    rule = await kube.get("destinationrules", "control-plane-console")
    assert rule["spec"]["subsets"] == [
        {"name": "v1-9-3", "labels": {"app": "control-plane-console", "version": "1.9.3"}},
        {"name": "v1-9-4", "labels": {"app": "control-plane-console", "version": "1.9.4"}},
    ]
    old, new, _, default = (await kube.get("virtualservices", "control-plane-console"))["spec"]["http"]
    assert old["match"] == [{"uri": {"prefix": "/registry/"}, "queryParams": {"version": {"exact": "1.9.3"}}}]
    assert [each["route"][0]["destination"]["subset"] for each in (old, new, default)] == [
        "v1-9-3",
        "v1-9-4",
        "v1-9-4",
    ]
    assert "match" not in default
    assert (await kube.get("namespaces", kube.namespace))["metadata"]["labels"][
        "istio-injection"
    ] == "enabled"


def dangling(objects):
    """The routes' destinations that lead to no ready console."""

    def of(kind):
        return [each for each in objects.values() if each["kind"] == kind]

    ready = [
        each["spec"]["selector"]["matchLabels"]
        for each in of("Deployment")
        if each["status"].get("readyReplicas")
    ]
    subsets = {
        subset["name"]: subset["labels"]
        for each in of("DestinationRule")
        for subset in each["spec"]["subsets"]
    }
    services = {each["metadata"]["name"]: each["spec"]["selector"] for each in of("Service")}
    istio = [
        to["destination"]["subset"]
        for each in of("VirtualService")
        for rule in each["spec"]["http"]
        for to in rule.get("route", [])
    ]
    gateway = [
        to["name"] for each in of("HTTPRoute") for rule in each["spec"]["rules"] for to in rule["backendRefs"]
    ]
    return [name for name in istio if subsets.get(name) not in ready] + [
        name for name in gateway if services.get(name) not in ready
    ]


async def test_no_route_ever_names_a_missing_subset_or_console(fleet, kube, route):
    changes = []

    async def note(change, item):
        changes.append((int(item["metadata"]["resourceVersion"]), change, item))

    async with AsyncExitStack() as watches:
        for plural in ("deployments", "services", "destinationrules", "virtualservices", "httproutes"):
            await watches.enter_async_context(kube.watching(plural, note))
        await support(fleet, "1.9.3")
        await route()
        await support(fleet, "1.9.4")
        await support(fleet, "1.9.5")
        await route(backend="gateway-api")
        await support(fleet, "1.9.6")
        await eventually(
            lambda: (
                sum((change, item["kind"]) == ("DELETED", "Deployment") for _, change, item in changes) == 2
            )
        )

    objects = {}
    for _, change, item in sorted(changes, key=lambda change: change[0]):  # One etcd orders all the kinds.
        objects[item["metadata"]["uid"]] = item
        if change == "DELETED":
            del objects[item["metadata"]["uid"]]
        assert dangling(objects) == []
    assert {item["kind"] for _, change, item in changes if change == "DELETED"} == {
        *("Deployment", "Service", "DestinationRule", "VirtualService", "HTTPRoute")
    }
    assert set(await kube.all("deployments")) == {"console-v1-9-5", "console-v1-9-6"}


async def test_a_plan_that_cannot_be_carried_out_says_why_and_the_next_one_tidies_up(
    shop, fleet, kube, route
):
    await support(fleet, "1.9.3")
    plan = await route(ingress_gateway={"name": "edge"}, openshift_route=True)
    assert (plan.state, "has no kind Route" in plan.reason) == ("failed", True)

    plan, _ = await asyncio.gather(
        route(name="other", image="missing:{version}"), shop.run_out_of_time("Deployment/", "routing")
    )
    assert (plan.state, "Deployment/other-v1-9-3" in plan.reason) == ("failed", True)
    assert await kube.all("virtualservices") == {}

    assert (await route()).state == "applied"
    assert set(await kube.all("deployments")) == {"console-v1-9-3"}


async def test_requests_through_traefik_reach_the_right_console(fleet, plane, kube, route, tmp_path):
    versions = [f"1.9.{patch}" for patch in range(1, 19)]
    await support(fleet, versions[-1])
    for version in versions[:-1]:
        await adopt(fleet, f"on-{version.replace('.', '-')}", version)
    await fleet.settle()
    assert (await route(backend="gateway-api", paths=["/registry"])).state == "applied"
    await fleet.do(RemoveInstance(instance="on-1-9-2"))

    async with AsyncExitStack() as stack:
        port = await start_traefik(stack, plane, kube, tmp_path)
        browser = await stack.enter_async_context(
            aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers={"Host": "console.example.com"})
        )

        async def answer(path):
            try:
                async with browser.get(path) as response:
                    return await response.text() if response.ok else None
            except aiohttp.ClientConnectionError:
                return None

        await eventually(partial(answer, "/"))
        expected = {
            **{f"/registry/a?version={each}": each for each in versions if each != "1.9.2"},
            "/registry/a?tab=keys&version=1.9.1": "1.9.1",
            "/registry/a": "1.9.18",
            "/?version=1.9.1": "1.9.18",
            **dict.fromkeys(f"/registry/a?version={each}" for each in ("1.9.2", "1.9", "1.9.180", "v1.9.1")),
        }
        for path, version in expected.items():
            console = f"console-v{(version or '1.9.18').replace('.', '-')}"
            assert (
                await answer(path)
                == f"{console} {path.partition('?')[0] if version else UNKNOWN_VERSION_PATH}"
            )
            explained = await fleet.send(
                ExplainRoute(product="shop", url=f"https://console.example.com{path}")
            )
            assert explained.version == version


async def start_traefik(stack, plane, kube, folder):
    """Kubernetes refuses endpoints on loopback, so each backend becomes a service of Traefik's own file."""

    async def echo(name, request):
        return web.Response(text=f"{name} {request.path}")

    services, port = {}, free_port()
    for name in await kube.all("services"):
        console = web.Application()
        console.router.add_get("/{path:.*}", partial(echo, name))
        server = await stack.enter_async_context(TestServer(console, host="127.0.0.1"))
        services[name] = {"loadBalancer": {"servers": [{"url": str(server.make_url(""))}]}}
    (folder / "services.yaml").write_text(yaml.safe_dump({"http": {"services": services}}))
    for name, each in (await kube.all("httproutes")).items():
        (rule,) = each["spec"]["rules"]
        (backend,) = rule["backendRefs"]
        backend |= {"group": "traefik.io", "kind": "TraefikService", "name": f"{backend['name']}@file"}
        await kube.call("PATCH", "httproutes", name, body={"spec": {"rules": [rule]}})
    gateway = {
        "gatewayClassName": "traefik",
        "listeners": [{"name": "web", "port": port, "protocol": "HTTP"}],
    }
    objects = [
        {"apiVersion": "gateway.networking.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}
        for kind, name, spec in [
            ("GatewayClass", "traefik", {"controllerName": "traefik.io/gateway-controller"}),
            ("Gateway", "gateway", gateway),
        ]
    ]
    plane.kubectl("apply", "-n", kube.namespace, "-f", "-", input=yaml.safe_dump_all(objects))
    flags = [
        "--global.checknewversion=false",
        "--global.sendanonymoususage=false",
        f"--entrypoints.web.address=127.0.0.1:{port}",
        f"--providers.file.filename={folder / 'services.yaml'}",
        f"--providers.kubernetesgateway.namespaces={kube.namespace}",
    ]
    stack.enter_context(running(folder, "traefik", *flags, env={"KUBECONFIG": str(plane.kubeconfig)}))
    return port

"""The observer on a real API server that holds many Helm releases of a small chart.

It runs in this process, against a link that stands in for stage and counts its reports.
"""

import asyncio
import gc
import gzip
import json
import os
import re
import ssl
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, cast
from unittest.mock import patch

import aiohttp
import psutil
import yaml

from fleetline.contracts.config import Bundle, FetchBundle
from fleetline.contracts.errors import NotFound
from fleetline.contracts.helm import HelmPlan, HelmRevision
from fleetline.contracts.messages import R, Record, Request
from fleetline.contracts.placement import KubernetesPlacement
from fleetline.contracts.stage import (
    FetchHealthChecks,
    ObserveCluster,
    ObservedInstance,
    ObserverChecks,
    ObserverLease,
    ReportObservations,
)
from fleetline.contracts.work import Receipt
from fleetline.runtime.loops import looping
from fleetline_deployer.domain.helm.helm_releases import ownership_marks
from fleetline_deployer.domain.objects.manifests import Manifest, merged
from fleetline_deployer.observer.lease import Observers
from tests.cluster.shop import config_map, manifest, workload
from tests.support.control_plane import ControlPlane
from tests.support.machine import eventually
from tools.bench import peer
from tools.bench.figures import Figure, ms
from tools.bench.fleet import PRODUCT, instance_name
from tools.bench.load import CROWD

INSTANCES = 1000
QUIET_SECONDS = 30

_PATHS = {
    "Deployment": "/apis/apps/v1/namespaces/{}/deployments",
    "Service": "/api/v1/namespaces/{}/services",
    "ConfigMap": "/api/v1/namespaces/{}/configmaps",
    "Secret": "/api/v1/namespaces/{}/secrets",
}
_OBSERVERS_REQUESTS = re.compile(
    r"^apiserver_request_total\{.*"
    r'resource="(?:deployments|pods|services|configmaps|secrets)".* (\S+)$',
    re.M,
)


class CountingLink:
    def __init__(self) -> None:
        self.instances: list[str] = []
        self.reports = 0
        self.healthy: set[str] = set()
        self.drifted: set[str] = set()

    async def ask(self, request: Request[R], to: str | None = None) -> R:
        return cast(R, self._answer(request))

    def _answer(self, request: Request[Any]) -> Record:
        match request:
            case ObserveCluster():
                return self._lease(request.after)
            case ReportObservations():
                return self._count(request)
            case FetchHealthChecks():
                return ObserverChecks(items=[])
            case FetchBundle():
                return Bundle(files={})
        raise NotFound("there are no drafts, so all drift is masked")

    def _lease(self, after: int) -> ObserverLease:
        changed = [_described(name) for name in self.instances[after:][:200]]
        revision = after + len(changed)
        return ObserverLease(state="held", token=1, revision=revision, changed=changed, more=bool(changed))

    def _count(self, request: ReportObservations) -> Receipt:
        seen = request.observations
        self.reports += len(seen)
        self.healthy |= {
            each.instance for each in seen for r in each.readings.values() if r.health == "healthy"
        }
        self.drifted |= {each.instance for each in seen if each.drift}
        return Receipt(accepted=True)


async def observing(_: peer.Peer) -> AsyncIterator[Figure]:
    if lacking := peer.lacking():
        yield Figure("Observing", f"left out, for lack of {', '.join(lacking)}")
        return
    with TemporaryDirectory(prefix="fleetline-bench-") as folder, ControlPlane(Path(folder)) as plane:
        plane.start_api()
        names, link = [instance_name(number) for number in range(INSTANCES)], CountingLink()
        observers = Observers(link, "bench", lambda: ["kubernetes"])
        with patch.dict(os.environ, KUBECONFIG=str(_write_kubeconfig(plane))):
            async with _session(plane) as api, looping({"observers": observers.step}):
                waiting = iter(names)
                await asyncio.gather(*(_install(api, waiting) for _ in range(CROWD)))
                async for figure in _measure(api, observers, link, names):
                    yield figure
            await observers.leave()


async def _measure(
    api: aiohttp.ClientSession, observers: Observers, link: CountingLink, names: list[str]
) -> AsyncIterator[Figure]:
    async def observe(count: int) -> int:
        """Return the bytes that this process holds once so many instances are healthy."""
        link.instances = names[:count]
        observers.wake("kubernetes")
        await eventually(lambda: len(link.healthy) == count, timeout=600, pause=0.2)
        gc.collect()
        return int(psutil.Process().memory_info().rss)

    installed = await _requests(api)
    with_one, began = await observe(1), monotonic()
    kilobytes = (await observe(len(names)) - with_one) / (len(names) - 1) / 1000
    yield Figure(
        f"Observing {len(names):,} instances",
        f"all healthy after {monotonic() - began:.1f} s, {len(link.drifted)} drifted",
    )
    yield Figure("  requests until then", f"{await _requests(api) - installed:,.0f}")
    yield Figure(
        "  memory, against 100 kB for each", f"{kilobytes:.1f} kB for each", kilobytes / 100, at_most=1
    )

    reports, requests = link.reports, await _requests(api)
    await asyncio.sleep(QUIET_SECONDS)
    quiet = f"{link.reports - reports} reports, {await _requests(api) - requests:.0f} requests"
    yield Figure(f"  {QUIET_SECONDS} s in which nothing changes", quiet)

    began = monotonic()
    await api.delete(f"{_PATHS['ConfigMap'].format(names[-1])}/settings")
    await eventually(lambda: names[-1] in link.drifted)
    yield Figure("  a deletion, until it is reported", ms(monotonic() - began))


def _described(name: str) -> ObservedInstance:
    return ObservedInstance(
        product=PRODUCT,
        instance=name,
        uid=name,
        adopted=False,
        helm=HelmPlan(active=[HelmRevision(name=name, namespace=name, revision=1)]),
        placement=KubernetesPlacement(helm="release"),
        number=1,
        version="1.0.0",
        digest=name,
        settled=True,
    )


async def _install(api: aiohttp.ClientSession, names: Iterator[str]) -> None:
    """Leave what `helm install` and the controllers would."""

    async def create(path: str, body: Manifest) -> Any:
        async with api.post(path, json=body) as response:
            return await response.json()

    for name in names:
        objects: list[Manifest] = [
            config_map("settings", title=name, release="1.0.0"),
            manifest("v1", "Secret", "keys", data={"password": b64encode(os.urandom(24)).decode()}),
            manifest("v1", "Service", "web", spec={"ports": [{"name": "http", "port": 8080}]}),
            workload("web", "web:1.0.0"),
        ]
        record = json.dumps({"name": name, "manifest": yaml.safe_dump_all(objects)})
        release = {"release": b64encode(b64encode(gzip.compress(record.encode()))).decode()}
        await create("/api/v1/namespaces", {"metadata": {"name": name}})
        await create(
            _PATHS["Secret"].format(name),
            {"metadata": {"name": f"sh.helm.release.v1.{name}.v1"}, "data": release},
        )
        for each in objects:
            live = await create(_PATHS[each["kind"]].format(name), merged(each, ownership_marks(name, name)))
        status = dict.fromkeys(("observedGeneration", "replicas", "readyReplicas", "availableReplicas"), 1)
        async with api.put(
            f"{_PATHS['Deployment'].format(name)}/web/status", json=live | {"status": status}
        ) as response:
            await response.read()


async def _requests(api: aiohttp.ClientSession) -> float:
    """By the API server's own count, which leaves out the observer's heartbeat on /version."""
    async with api.get("/metrics") as response:
        return sum(map(float, _OBSERVERS_REQUESTS.findall(await response.text())))


def _session(plane: ControlPlane) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        plane.url,
        headers={"Authorization": f"Bearer {plane.token}"},
        connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=plane.certificate)),
        raise_for_status=True,
    )


def _write_kubeconfig(plane: ControlPlane) -> Path:
    parts = {
        "cluster": {"server": plane.url, "certificate-authority": str(plane.certificate)},
        "user": {"token": plane.token},
        "context": {"cluster": "bench", "user": "bench"},
    }
    config = {f"{part}s": [{"name": "bench", part: value}] for part, value in parts.items()}
    path: Path = plane.folder / "kubeconfig"
    path.write_text(yaml.safe_dump({**config, "current-context": "bench"}))
    return path

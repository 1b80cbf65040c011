"""The row about one product's install while another product's Helm chart rolls out."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from time import perf_counter

from fleetline.contracts.config import PublishRelease
from fleetline.contracts.policy import GetInstance, OnboardInstance, SetSupportedVersions, UpgradeStarted
from tests.support.charts import helm_chart, package
from tools.bench.figures import Figure, compared
from tools.bench.fleet import Fleet, up
from tools.bench.peer import Peer
from tools.bench.products import MIXED, Product

INSTANCES = 60

_OTHER = "other"
_POLL = 0.02
_TEMPLATE = """\
{{- range until 100 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: part-{{ . }}, labels: {version: {{ $.Chart.Version | quote }}}}
data: {{ toJson $.Values }}
{{- end }}
"""


@dataclass(frozen=True)
class Chart(Product):
    """A product that is one Helm chart of a hundred objects."""

    def files(self, version: str) -> dict[str, str | bytes]:
        values = "".join(f"key{number}: value\n" for number in range(20))
        packed = package({"templates/all.yaml": _TEMPLATE, "values.yaml": values}, version=version)
        return {"chart.yaml": helm_chart(version=version), "chart.tgz": packed}


async def isolation(_: Peer) -> AsyncIterator[Figure]:
    work = "An install beside a chart rollout"
    if not shutil.which("helm"):
        yield Figure(work, "left out, for lack of helm on the PATH")
        return
    async with up() as fleet:
        install, rollout = await install_beside_rollout(fleet, INSTANCES)
    yield compared(work, install, rollout, at_most=0.2)


async def install_beside_rollout(fleet: Fleet, instances: int) -> tuple[float, float]:
    """The seconds that the install took, and those that the rollout took."""
    fleet, client = replace(fleet, product=Chart([])), fleet.client
    await fleet.install(instances, adopt=True)
    await fleet.publish("1.0.1")
    await client.send(PublishRelease(product=_OTHER, version="1.0.0", files=MIXED.files("1.0.0")))
    await client.send(SetSupportedVersions(product=_OTHER, versions=["1.0.0"]))
    await client.catch_up()
    async with client.events(service="policy") as events:
        rollout_began = perf_counter()
        await fleet.support("1.0.1")
        async for event in events:
            if event.is_a(UpgradeStarted):
                break
    install_began = perf_counter()
    await client.send(OnboardInstance(product=_OTHER, instance=_OTHER, window="always"))
    async with asyncio.timeout(600):
        while not (await client.send(GetInstance(instance=_OTHER))).version:
            await asyncio.sleep(_POLL)
    install = perf_counter() - install_began
    await fleet.until_some_run("1.0.1", instances)
    return install, perf_counter() - rollout_began

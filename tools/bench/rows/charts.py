"""The rows about a patch of a plain chart on the API server: beside `helm upgrade`, and as a fleet grows."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Literal, NamedTuple

from fleetline.contracts.placement import KubernetesPlacement
from tests.support.charts import package
from tests.support.control_plane import ControlPlane
from tools.bench import peer
from tools.bench.figures import Figure, compared, ms
from tools.bench.fleet import Fleet, up
from tools.bench.products import Product

Mode = Literal["release", "template"]

INSTANCES = 100
TARGETS: dict[Mode, float] = {"release": 0.7, "template": 2}

_HELMS_AT_ONCE = 4
_HELM_RELEASES = 40
_TEMPLATE = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-NUMBER, labels: {version: {{ .Chart.Version | quote }}}}
data: {{ toJson .Values }}
"""


@dataclass(frozen=True)
class PlainChart(Product):
    """It has no workload, since no controller runs that could make one ready."""

    objects: int = 10

    def files(self, version: str) -> dict[str, str | bytes]:
        return {"chart.tgz": self.packed(version)}

    def packed(self, version: str) -> bytes:
        templates = {f"templates/{n}.yaml": _TEMPLATE.replace("NUMBER", str(n)) for n in range(self.objects)}
        values = "".join(f"setting{number}: value\n" for number in range(20))
        content: bytes = package(templates | {"values.yaml": values}, version=version)
        return content


CHART = PlainChart([])
SMALL_CHART = PlainChart([], objects=1)


class Cost(NamedTuple):
    """In seconds, for each instance."""

    elapsed: float
    cpu: float
    own_cpu: float
    """Without helm's."""


async def charts(_: peer.Peer, instances: int = INSTANCES) -> AsyncIterator[Figure]:
    """helm has a turn before each mode and after it, in case the machine's speed drifts."""
    if not can_deploy_charts():
        yield Figure("A chart rollout", "left out, for lack of helm or the API server")
        return
    with api_server() as plane:
        kubeconfig = plane.write_kubeconfig()
        await _helm_rate(kubeconfig, "1.0.0")
        before = await _helm_rate(kubeconfig, "1.0.1")
        for patch, (mode, target) in enumerate(TARGETS.items(), start=2):
            cost = await _cost_on(kubeconfig, CHART, mode, instances, prefix=mode)
            after = await _helm_rate(kubeconfig, f"1.0.{patch}")
            ours, theirs, before = 1 / cost.elapsed, mean([before, after]), after
            measured = f"{ours:.1f} a second, {ms(cost.cpu)} of CPU each; helm {theirs:.1f}"
            yield Figure(
                f"Chart rollout, {instances} instances, {mode}", measured, ours / theirs, at_least=target
            )


async def chart_scale(_: peer.Peer, instances: int = INSTANCES) -> AsyncIterator[Figure]:
    """A small fleet before the large one and another after it, in case the machine's speed drifts."""
    work = f"Own CPU, a chart among {10 * instances:,} against {instances}"
    if not can_deploy_charts():
        yield Figure(work, "left out, for lack of helm or the API server")
        return
    sizes = {"before": instances, "large": 10 * instances, "after": instances}
    with api_server() as plane:
        before, large, after = [
            await _cost_on(plane.write_kubeconfig(), SMALL_CHART, "template", size, prefix=name)
            for name, size in sizes.items()
        ]
    yield compared(work, large.own_cpu, mean([before.own_cpu, after.own_cpu]), at_most=1.5)
    yield Figure("  the small fleets", f"{ms(before.own_cpu)} before it, and {ms(after.own_cpu)} after it")


def can_deploy_charts() -> bool:
    return bool(shutil.which("helm")) and not peer.lacking()


@contextmanager
def api_server() -> Iterator[ControlPlane]:
    with TemporaryDirectory(prefix="fleetline-bench-") as folder, ControlPlane(Path(folder)) as plane:
        plane.start_api()
        yield plane


async def patch_cost(fleet: Fleet, instances: int) -> Cost:
    """Install the fleet, and measure the whole rollout of a patch to it."""

    def spent() -> Cost:
        return Cost(perf_counter(), fleet.servers.cpu(), fleet.servers.cpu_without("helm"))

    await fleet.install(instances)
    await fleet.publish("1.0.1")
    await fleet.client.catch_up()
    before = spent()
    await fleet.support("1.0.1")
    await fleet.until_all_run("1.0.1", instances)
    return Cost(*((end - start) / instances for start, end in zip(before, spent(), strict=True)))


async def _cost_on(kubeconfig: Path, chart: PlainChart, mode: Mode, instances: int, *, prefix: str) -> Cost:
    async with up(KUBECONFIG=kubeconfig) as fleet:
        placed = replace(fleet, product=chart, placement=KubernetesPlacement(helm=mode), prefix=prefix)
        return await patch_cost(placed, instances)


async def _helm_rate(kubeconfig: Path, version: str) -> float:
    (chart := kubeconfig.with_name("chart.tgz")).write_bytes(CHART.packed(version))
    variables = {"PATH": os.environ["PATH"], "HOME": str(kubeconfig.parent), "KUBECONFIG": str(kubeconfig)}

    async def keep_upgrading() -> None:
        for name in waiting:
            flags = ("--install", "--wait", "--create-namespace", f"--namespace={name}")
            helm = await asyncio.create_subprocess_exec(
                "helm", "upgrade", name, chart, *flags, env=variables, stdout=DEVNULL
            )
            if await helm.wait():
                raise RuntimeError(f"helm could not upgrade {name}")

    waiting, began = (f"helm{number}" for number in range(_HELM_RELEASES)), perf_counter()
    await asyncio.gather(*(keep_upgrading() for _ in range(_HELMS_AT_ONCE)))
    return _HELM_RELEASES / (perf_counter() - began)

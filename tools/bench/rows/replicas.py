"""The row about a second replica of config and of the deployer, when their work mostly waits."""

import os
import shlex
import shutil
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from fleetline.contracts.placement import KubernetesPlacement
from tests.support.network.proxies import Relay
from tests.support.postgres import Postgres, find_programs
from tools.bench.figures import Figure
from tools.bench.fleet import Fleet, served_apart
from tools.bench.peer import Peer
from tools.bench.rows.charts import SMALL_CHART, api_server, can_deploy_charts

RENDERS, HELM_WAIT_SECONDS = 24, 2
DEPLOYMENTS, LATENCY_SECONDS = 128, 1
"""What two deployers do at once for one cluster. With less latency, that many would keep two cores busy."""


async def replicas(_: Peer) -> AsyncIterator[Figure]:
    if not (can_deploy_charts() and find_programs()):
        yield Figure("Two replicas", "left out, for lack of helm, the API server or PostgreSQL")
        return
    with Postgres(synced=True) as postgres, api_server() as plane:
        async with Relay(plane.url, latency=LATENCY_SECONDS) as relay:
            variables = {
                "KUBECONFIG": plane.write_kubeconfig(f"https://127.0.0.1:{relay.port}"),
                "PATH": _path_with_slow_helm(plane.folder),
            }
            async with served_apart(postgres, **variables) as fleet:
                alone = await _times(fleet, "one")
            async with served_apart(postgres, "config", "deployer", **variables) as fleet:
                together = await _times(fleet, "two")
    for work, seconds in together.items():
        measured = f"{seconds:.1f} s against {alone[work]:.1f} s"
        yield Figure(f"{work}, 2 replicas against 1", measured, alone[work] / seconds, at_least=1.7)


async def _times(fleet: Fleet, prefix: str) -> dict[str, float]:
    rendering = replace(fleet, product=SMALL_CHART, product_name="chart", prefix="chart")
    deploying = replace(fleet, placement=KubernetesPlacement(), prefix=prefix)
    return {
        f"{RENDERS} slow renders": await _time_to_install(rendering, RENDERS),
        f"{DEPLOYMENTS} slow deployments": await _time_to_install(deploying, DEPLOYMENTS),
    }


async def _time_to_install(fleet: Fleet, instances: int) -> float:
    await fleet.publish("1.0.0")
    await fleet.support("1.0.0")
    began = perf_counter()
    await fleet.onboard(instances)
    return perf_counter() - began


def _path_with_slow_helm(folder: Path) -> str:
    (wrapper := folder / "bin" / "helm").parent.mkdir()
    helm = shlex.quote(str(shutil.which("helm")))
    wrapper.write_text(f'#!/bin/sh\nsleep {HELM_WAIT_SECONDS}\nexec {helm} "$@"\n')
    wrapper.chmod(0o755)
    return os.pathsep.join([str(wrapper.parent), os.environ["PATH"]])

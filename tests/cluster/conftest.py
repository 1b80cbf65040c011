import os
import secrets
import shutil
import subprocess
from datetime import timedelta
from functools import partial
from zlib import crc32

import pytest
from filelock import FileLock

from fleetline.runtime.clock import system_clock
from fleetline.runtime.loops import backoff
from fleetline_deployer.targets.kubernetes import waiting, work
from tests.cluster import image
from tests.cluster.clients import Helm, Kubectl
from tests.cluster.node import FOLDER, ApiServer, Node, Registry
from tests.cluster.observer import Observer, Pods
from tests.cluster.shop import Shop
from tests.support.machine import ROOT, lacks, public_data
from tests.support.programs import program


class RunningClock:
    """The real time, which the cluster keeps too, until a test sets it ahead."""

    ahead = timedelta(0)

    def __call__(self):
        return system_clock() + self.ahead


@pytest.fixture(scope="session")
def node():
    return Node()


@pytest.fixture(scope="session")
def crds(node):
    """Istio's and Gateway API's. The first test on a node to need them installs them for all."""
    kubectl = [program("kubectl"), "--kubeconfig", node.kubeconfig, "--cache-dir", FOLDER / "cache"]
    files, installed = ["--filename", public_data("crds")], FOLDER / "crds-installed"
    with FileLock(FOLDER / "crds.lock"):
        if not installed.exists():
            subprocess.run([*kubectl, "apply", "--server-side", *files], check=True)
            subprocess.run(
                [*kubectl, "wait", "--for=condition=Established", "--timeout=150s", *files], check=True
            )
            installed.touch()


@pytest.fixture(scope="session")
def own_image(node, testrun_uid, tmp_path_factory):
    """Fleetline's image. The first test of a run to need it replaces the one of this checkout's last run."""
    checkout = f"{crc32(bytes(ROOT)):08x}"
    name, last_run = f"node.test/fleetline:{checkout}", FOLDER / f"image-{checkout}"
    with FileLock(last_run.with_suffix(".lock")):
        if not last_run.exists() or last_run.read_text() != testrun_uid:
            node.remove_image(name)
            image.build(node, name, tmp_path_factory.mktemp("image"))
            last_run.write_text(testrun_uid)
    return name


@pytest.fixture
def database_url():
    """What is tested here does not depend on the database."""


@pytest.fixture
async def kube(node, monkeypatch):
    """A namespace for this test alone, which does not exist yet. It is deleted after the test."""
    monkeypatch.setenv("KUBECONFIG", str(node.kubeconfig))
    observer = Observer(node, f"test-{secrets.token_hex(4)}")
    async with observer.session:
        yield observer
        await observer.call("DELETE", "namespaces", observer.namespace)


@pytest.fixture
async def twin(kube):
    """The name of a second, empty namespace, in which the real tool does what Fleetline does in the first."""
    name = kube.namespace.replace("test-", "twin-")
    await kube.create("namespaces", name)
    yield name
    await kube.call("DELETE", "namespaces", name)


@pytest.fixture
async def pods(kube):
    pods = Pods(kube)
    async with kube.watching("pods", pods.hear):
        yield pods


@pytest.fixture
def kubectl(node, kube, tmp_path):
    return Kubectl(program("kubectl"), kube.namespace, node.kubeconfig, tmp_path)


@pytest.fixture
def helm(node, kube, tmp_path):
    return Helm(program("helm"), kube.namespace, node.kubeconfig, tmp_path)


@pytest.fixture
def helm3(node, kube, tmp_path):
    path = shutil.which(os.environ.get("FLEETLINE_TEST_HELM3", "helm3"))
    path = path or lacks("Helm 3, as helm3 on the PATH or in FLEETLINE_TEST_HELM3")
    return Helm(path, kube.namespace, node.kubeconfig, tmp_path)


@pytest.fixture
async def registry(tmp_path):
    with Registry(tmp_path) as registry:
        await registry.start()
        yield registry


@pytest.fixture
async def api_server(node, kubectl, tmp_path, monkeypatch):
    """An API server that the test may stop and start. Only the deployer uses it."""
    with ApiServer(node, tmp_path, kubectl) as server:
        await server.start()
        monkeypatch.setenv("KUBECONFIG", str(server.kubeconfig))
        yield server


@pytest.fixture
async def shop(kube, pods, fleet, monkeypatch):
    """Every service but the notifier and the dashboard."""
    monkeypatch.setattr(work, "RETRY_SECONDS", 0.5)
    monkeypatch.setattr(waiting, "backoff", partial(backoff, longest=0.2))
    fleet.clock = RunningClock()
    await fleet.start("policy", "config", "stage", "routing", "deployer")
    return Shop(fleet, kube.namespace)

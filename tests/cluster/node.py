"""The node that tools/node runs beside the tests, and the servers that a test can add to it."""

import asyncio
import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.support import machine
from tests.support.machine import ROOT, free_port, lacks
from tests.support.programs import program, running

FOLDER = Path("/run/node")
TOOLS = ROOT / "tools/node"

BUSYBOX = "node.test/busybox:1"
"""Without a command, it answers HTTP on $PORT, or 8080, with its Pod's name and the path asked for."""
MISSING = "node.test/missing:1"
"""An image that cannot be pulled."""


class Node:
    url = "https://127.0.0.1:6443"
    address = "10.244.0.1"
    """Where Pods reach a server that a test runs."""
    certificate = FOLDER / "tls.crt"
    kubeconfig = FOLDER / "kubeconfig"

    def __init__(self):
        if not (FOLDER / "ready").exists():
            lacks("a node: use `make test-cluster`, or `tools/node/node exec`")
        self.token = yaml.safe_load(self.kubeconfig.read_text())["users"][0]["user"]["token"]

    def write_kubeconfig(self, path, **contexts):
        """Each context is a server and a token. The first is the current one."""
        config = {"apiVersion": "v1", "kind": "Config", "current-context": next(iter(contexts))}
        for name, (server, token) in contexts.items():
            cluster = {"server": server, "certificate-authority": str(self.certificate)}
            parts = {"cluster": cluster, "user": {"token": token}, "context": {"cluster": name, "user": name}}
            for part, value in parts.items():
                config.setdefault(f"{part}s", []).append({"name": name, part: value})
        path.write_text(yaml.safe_dump(config))
        return path

    def tag(self, *names, of=BUSYBOX):
        """Give an image further names. Each needs its registry, as in `node.test/shop:1.0.0`."""
        self._images("tag", "--force", of, *names)

    def import_image(self, name, layer, **config):
        subprocess.run([TOOLS / "import-image", name, layer, json.dumps(config)], check=True)

    def remove_image(self, name):
        """The image also goes by its digest, and stays until that name is removed too."""
        listed = [line.split() for line in self._images("list").splitlines()]
        for digest in (row[2] for row in listed if row[0] == name):
            self._images("remove", *(row[0] for row in listed if row[2] == digest))

    def _images(self, *arguments):
        command = [program("ctr"), "--namespace=k8s.io", "images", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Server(ExitStack):
    """A program on a loopback port, which a test can stop and start again."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.port = free_port()

    def stop(self):
        self.close()

    async def _start(self, *command, until):
        process = self.enter_context(running(self.folder, *command))

        async def is_up():
            assert process.poll() is None, f"{command[0]} has ended: see its log in {self.folder}"
            return await until()

        await machine.eventually(is_up, timeout=120, pause=0.3)


class ApiServer(Server):
    """A second API server of the node's cluster. Stopping it disturbs no other test."""

    def __init__(self, node, folder, kubectl):
        super().__init__(folder)
        self.url = f"https://127.0.0.1:{self.port}"
        self.kubeconfig = node.write_kubeconfig(folder / "own-kubeconfig", test=(self.url, node.token))
        self._kubectl = kubectl

    async def start(self, *more_flags):
        async def is_ready():
            asked = await self._kubectl.attempt("get", "--raw=/readyz", f"--kubeconfig={self.kubeconfig}")
            return asked.returncode == 0

        flags = [f"--secure-port={self.port}", "--bind-address=127.0.0.1", "--endpoint-reconciler-type=none"]
        await self._start(TOOLS / "api-server", *flags, *more_flags, until=is_ready)


class Registry(Server):
    """An OCI registry without TLS, for which helm needs `--plain-http`."""

    @property
    def url(self):
        return f"oci://127.0.0.1:{self.port}"

    async def start(self, **settings):
        """Any settings are sections of the registry's configuration, such as `auth`."""
        settings |= {
            "version": "0.1",
            "storage": {"filesystem": {"rootdirectory": str(self.folder / "registry")}},
            "http": {"addr": f"127.0.0.1:{self.port}"},
        }
        file = self.folder / "registry.yaml"
        file.write_text(yaml.safe_dump(settings))
        await self._start("docker-registry", "serve", file, until=lambda: connects("127.0.0.1", self.port))


async def connects(host, port):
    try:
        _, writer = await asyncio.open_connection(host, port)
    except OSError:
        return False
    writer.close()
    return True

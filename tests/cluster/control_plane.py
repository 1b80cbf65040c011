"""etcd, kube-apiserver and kube-controller-manager on loopback, with a kubeconfig of their own."""

import secrets
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import yaml

from tests.support.machine import free_port, lacks

CONTROLLERS = "deployment,replicaset,statefulset,daemonset,job,garbagecollector,pvc-protection"


def program(name):
    return shutil.which(name) or lacks(f"{name} on the PATH: see .ci/cluster")


@contextmanager
def running(folder, name, *arguments, **options):
    with (folder / f"{name}.log").open("w") as log:
        process = subprocess.Popen([program(name), *map(str, arguments)], stdout=log, stderr=log, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def kubectl(kubeconfig, *arguments, input=None):
    command = [program("kubectl"), "--kubeconfig", kubeconfig, "--cache-dir", kubeconfig.parent, *arguments]
    return subprocess.run(command, input=input, capture_output=True, text=True, timeout=180)


class ControlPlane(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.token = secrets.token_hex(16)
        self.certificate = folder / "tls.crt"
        self.kubeconfig = self.write_kubeconfig(folder / "kubeconfig", test=(self.url, self.token))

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

    def kubectl(self, *arguments, input=None):
        done = kubectl(self.kubeconfig, *arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self):
        self.start_api()
        self._run(
            "kube-controller-manager",
            kubeconfig=self.kubeconfig,
            secure_port=0,
            leader_elect="false",
            controllers=CONTROLLERS,
            kube_api_qps=200,
            kube_api_burst=200,
        )

    def start_api(self):
        folder, key = self.folder, self.folder / "tls.key"
        clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        (folder / "tokens.csv").write_text(f"{self.token},admin,admin,system:masters\n")
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        openssl = [program("openssl"), *request.split(), "-keyout", key, "-out", self.certificate]
        subprocess.run(openssl, check=True, capture_output=True)
        self._run(
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=clients,
            advertise_client_urls=clients,
            listen_peer_urls=peers,
            initial_advertise_peer_urls=peers,
            initial_cluster=f"default={peers}",
        )
        server = self._run(
            "kube-apiserver",
            etcd_servers=clients,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            secure_port=self.port,
            endpoint_reconciler_type="none",
            tls_cert_file=self.certificate,
            tls_private_key_file=key,
            token_auth_file=folder / "tokens.csv",
            authorization_mode="RBAC",
            service_account_issuer=self.url,
            service_account_key_file=key,
            service_account_signing_key_file=key,
            service_cluster_ip_range="10.96.0.0/16",
            disable_admission_plugins="ServiceAccount",
        )
        while kubectl(self.kubeconfig, "get", "--raw", "/readyz").returncode:
            assert server.poll() is None, (folder / "kube-apiserver.log").read_text()
            time.sleep(0.3)

    def _run(self, name, **flags):
        arguments = (f"--{flag.replace('_', '-')}={value}" for flag, value in flags.items())
        return self.enter_context(running(self.folder, name, *arguments))

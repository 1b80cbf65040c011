import json

import pytest

from fleetline_deployer.domain.faults import TransientFault
from fleetline_deployer.targets.kubernetes.api import connect
from tests.support.machine import free_port
from tests.support.network.proxies import ForwardProxy


@pytest.mark.parametrize(("no_proxy", "is_used"), [("other.example.com", True), ("127.0.0.1", False)])
async def test_a_cluster_is_reached_through_the_proxy_of_the_usual_variables(
    no_proxy, is_used, tmp_path, monkeypatch
):
    address = f"127.0.0.1:{free_port()}"
    kubeconfig = {
        "clusters": [{"name": "eu", "cluster": {"server": f"https://{address}"}}],
        "users": [{"name": "eu", "user": {"token": "secret"}}],
        "contexts": [{"name": "eu", "context": {"cluster": "eu", "user": "eu"}}],
    }
    (tmp_path / "kubeconfig").write_text(json.dumps(kubeconfig | {"current-context": "eu"}))
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
    async with ForwardProxy(f"https://{address}") as proxy:
        monkeypatch.setenv("https_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", no_proxy)
        with pytest.raises(TransientFault):
            async with connect(None) as cluster:
                await cluster.version()
    assert {head.split()[1] for head in proxy.heard} == ({address} if is_used else set())

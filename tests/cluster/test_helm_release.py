import subprocess

import yaml

from tests.cluster.control_plane import program
from tests.cluster.shop import SETTINGS, job, workload

HELM_CHART = """\
apiVersion: kots.io/v1beta2
kind: HelmChart
metadata: {name: shop}
spec:
  chart: {name: shop, chartVersion: 0.1.0}
  values: {tag: "repl{{ VersionLabel }}"}
"""


def package(folder):
    hook = job("schema", "schema:{{ .Values.tag }}", {"helm.sh/hook": "pre-install,pre-upgrade"})
    (folder / "templates").mkdir(parents=True)
    (folder / "Chart.yaml").write_text("{apiVersion: v2, name: shop, version: 0.1.0}")
    (folder / "templates/all.yaml").write_text(
        yaml.safe_dump_all([hook, workload("web", "web:{{ .Values.tag }}")])
    )
    subprocess.run(
        [program("helm"), "package", folder, "--destination", folder], check=True, capture_output=True
    )
    return (folder / "shop-0.1.0.tgz").read_bytes()


async def test_a_helm_hook_runs_at_each_upgrade_and_not_at_a_config_change(shop, kubelet, tmp_path):
    files = {
        "settings.yaml": SETTINGS,
        "chart.yaml": HELM_CHART,
        "shop-0.1.0.tgz": package(tmp_path / "chart"),
    }
    await shop.publish("1.0.0", files=files)
    await shop.onboard()
    await shop.active(1)
    await shop.upgrade("1.1.0", files=files)
    await shop.active(2)
    await shop.configure(title="Other")
    await shop.active(3)
    await shop.upgrade("1.2.0", files=files)
    await shop.active(4)
    assert [pod["spec"]["containers"][0]["image"] for pod in kubelet.pods] == [
        *("schema:1.0.0", "web:1.0.0"),
        *("schema:1.1.0", "web:1.1.0"),
        "web:1.1.0",
        *("schema:1.2.0", "web:1.2.0"),
    ]

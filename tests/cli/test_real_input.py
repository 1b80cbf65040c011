"""Other people's files, through the command line."""

import csv
from itertools import groupby, pairwise

import pytest
import yaml
from semver import Version

from fleetline.contracts.policy import GetInstance
from fleetline.contracts.stage import ListStageVersions
from tests.support.machine import eventually, public_data

CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n"


@pytest.fixture
def publish(cli, product, tmp_path):
    def publish(version, data):
        (tmp_path / "app.yaml").write_text(CONFIG_MAP + data)
        cli(f"release publish {product} {version} .")

    return publish


@pytest.fixture
def deployed(shared_stack, acme):
    path = shared_stack.data_dir / "deployed" / acme / "current" / "app.yaml"
    return lambda: yaml.safe_load(path.read_bytes())["data"]


async def test_istios_history_carries_an_instance_from_first_to_last_by_legal_steps(
    shared_stack, cli, product, acme, publish, deployed
):
    with public_data("releases/istio.csv").open() as file:
        rows = [(row["date"], Version.parse(row["version"])) for row in csv.DictReader(file)]
    history = sorted((day, version) for day, version in rows if version >= "1.27.0")
    lines, offered = {}, []

    with shared_stack.client() as fleet:
        for _, releases in groupby(history, key=lambda release: release[0]):
            for _, version in releases:
                publish(version, f'  release: "{version}"\n')
                lines[version.minor] = version
                cli(f"versions set {product}", *lines.values())
                offered.append(version)
            if len(offered) == 1:
                cli(f"instance onboard {product} {acme} --window always --auto-minor --wait")
            await eventually(lambda: fleet.send(GetInstance(instance=acme)).version == str(max(offered)))
        taken = [Version.parse(step.version) for step in fleet.items(ListStageVersions(instance=acme))]

    assert (taken[0], taken[-1]) == (offered[0], max(offered))
    assert deployed() == {"release": str(max(offered))}
    for before, after in pairwise(taken):
        patches_by_then = [
            version for version in offered[: offered.index(after)] if version.minor == before.minor
        ]
        assert before < after
        assert after.minor == before.minor or (
            after.minor == before.minor + 1 and before == max(patches_by_then)
        )


@pytest.mark.parametrize(
    "name", ["ec-all-types", "ec-minimal", "kots-needsconfig", "kots-on-off", "onlineboutique", "wg-easy"]
)
def test_a_real_config_values_file_is_saved_read_back_whole_and_deployed(
    cli, product, acme, publish, deployed, name
):
    file = public_data(f"config-values/{name}.yaml")
    items = yaml.safe_load(file.read_bytes())["spec"]["values"]
    expected = {key: item.get("value") or item.get("default", "") for key, item in items.items()}
    publish("1.0.0", "".join(f'  {key}: repl{{{{ ConfigOption "{key}" | toJson }}}}\n' for key in items))
    cli(f"versions set {product} 1.0.0")
    cli(f"instance onboard {product} {acme} --window always --wait")

    cli(f"config set {acme} --current --deploy --wait --config-file", file)

    assert cli(f"config get {acme} --current --decrypt -o json").json["values"] == expected
    assert deployed() == expected

"""Other people's files, through the command line."""

import csv
import json
from itertools import groupby, pairwise

import pytest
import yaml
from semver import Version

from fleetline.contracts.policy import GetInstance
from fleetline.contracts.stage import ListStageVersions
from fleetline_cli.main import run
from tests.support.machine import eventually, public_data

CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n"


@pytest.fixture
def cli(stack, capsys):
    def cli(*arguments):
        code = run([*map(str, arguments), "--nats-url", stack.url, "-o", "json"])
        printed = capsys.readouterr()
        assert code == 0, printed
        return json.loads(printed.out)

    return cli


@pytest.fixture
def publish(cli, tmp_path):
    def publish(product, version, data):
        (tmp_path / "app.yaml").write_text(CONFIG_MAP + data)
        cli("release", "publish", product, version, tmp_path)

    return publish


def deployed(stack, instance):
    return yaml.safe_load((stack.data_dir / "deployed" / instance / "current" / "app.yaml").read_bytes())[
        "data"
    ]


async def test_istios_history_carries_an_instance_from_first_to_last_by_legal_steps(stack, cli, publish):
    with public_data("releases/istio.csv").open() as file:
        rows = [(row["date"], Version.parse(row["version"])) for row in csv.DictReader(file)]
    history = sorted((day, version) for day, version in rows if version >= "1.27.0")
    lines, offered = {}, []

    with stack.client() as fleet:
        for _, releases in groupby(history, key=lambda release: release[0]):
            for _, version in releases:
                publish("istio", version, f'  release: "{version}"\n')
                lines[version.minor] = version
                cli("versions", "set", "istio", *lines.values())
                offered.append(version)
            if len(offered) == 1:
                cli("instance", "onboard", "istio", "mesh", "--window", "always", "--auto-minor", "--wait")
            await eventually(lambda: fleet.send(GetInstance(instance="mesh")).version == str(max(offered)))
        taken = [Version.parse(step.version) for step in fleet.items(ListStageVersions(instance="mesh"))]

    assert (taken[0], taken[-1]) == (offered[0], max(offered))
    assert deployed(stack, "mesh") == {"release": str(max(offered))}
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
def test_a_real_config_values_file_is_saved_read_back_whole_and_deployed(stack, cli, publish, name):
    file = public_data(f"config-values/{name}.yaml")
    items = yaml.safe_load(file.read_bytes())["spec"]["values"]
    expected = {key: item.get("value") or item.get("default", "") for key, item in items.items()}
    publish(
        name, "1.0.0", "".join(f'  {key}: repl{{{{ ConfigOption "{key}" | toJson }}}}\n' for key in items)
    )
    cli("versions", "set", name, "1.0.0")
    cli("instance", "onboard", name, name, "--window", "always", "--wait")

    cli("config", "set", name, "--config-file", file, "--current", "--deploy", "--wait")

    assert cli("config", "get", name, "--current", "--decrypt")["values"] == expected
    assert deployed(stack, name) == expected

"""The hooks of Fleetline's own chart, as Helm renders them. The cluster tests run the Job."""

import subprocess

import pytest
import yaml

from fleetline_server.services import NAMES
from tests.support.machine import ROOT
from tests.support.programs import program


@pytest.mark.parametrize("hook", ["pre-upgrade", "pre-rollback"])
def test_a_job_stops_every_service_of_another_image_first(hook):
    chart = ROOT / "deploy/helm/fleetline"
    command = [program("helm"), "template", "own", chart, "--namespace=ops", "--set=image=fleetline:2"]
    objects = filter(None, yaml.safe_load_all(subprocess.check_output(command)))
    parts = {
        each["kind"]: each
        for each in objects
        if each["metadata"].get("annotations", {}).get("helm.sh/hook") == hook
    }
    pod, stateful_sets = parts["Job"]["spec"]["template"]["spec"], sorted(f"own-{name}" for name in NAMES)

    assert pod["containers"][0]["args"] == ["ops", "fleetline:2", *stateful_sets]
    assert parts["Role"]["rules"][0]["resourceNames"] == stateful_sets
    assert parts["RoleBinding"]["roleRef"]["name"] == parts["Role"]["metadata"]["name"]
    account = parts["ServiceAccount"]["metadata"]["name"]
    assert pod["serviceAccountName"] == parts["RoleBinding"]["subjects"][0]["name"] == account

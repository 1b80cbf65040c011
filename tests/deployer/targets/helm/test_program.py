import signal
from time import monotonic

import pytest

from fleetline_deployer.domain.faults import TransientFault
from fleetline_deployer.targets.helm import program
from fleetline_deployer.targets.helm.program import run_leased
from tests.support.programs import hanging_program


async def test_a_command_gets_its_input_and_none_of_the_stacks_or_helms_variables(monkeypatch):
    monkeypatch.setenv("FLEETLINE_NATS_PASSWORD", "hunter2")
    monkeypatch.setenv("HELM_KUBECONTEXT", "other")
    script = 'cat; echo "[$FLEETLINE_NATS_PASSWORD$HELM_KUBECONTEXT]" >&2; exit 3'
    assert await run_leased(["/bin/sh", "-c", script], "values", lambda: monotonic() + 60) == (
        3,
        "values",
        "[]\n",
    )


async def test_a_command_and_its_children_are_killed_when_the_lease_is_not_renewed():
    ends = monotonic() + 0.2
    code, _, _ = await run_leased(["/bin/sh", "-c", "sleep 600 & wait"], "", lambda: ends)
    assert code == -signal.SIGKILL


async def test_a_helm_that_never_tells_its_version_is_given_up(tmp_path, monkeypatch):
    hanging_program(tmp_path / "helm")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(program, "VERSION_SECONDS", 0.1)
    with pytest.raises(TransientFault, match="did not end"):
        await program.Installation().find()

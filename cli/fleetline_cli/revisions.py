"""What the commands that save or deploy a revision have in common."""

from contextlib import suppress

from fleetline.contracts.config import (
    DeployVersion,
    GetConfig,
    RestoreConfig,
    Revision,
    SaveConfig,
    UploadVersion,
)
from fleetline.contracts.errors import Unavailable
from fleetline_cli import goals
from fleetline_cli.failures import WrongUsage
from fleetline_cli.invocation import fleet
from fleetline_cli.output import note, say
from fleetline_cli.waiting import carry_out

Revising = SaveConfig | UploadVersion | RestoreConfig | DeployVersion


def revise(command: Revising, wait: bool, timeout: float | None) -> None:
    deploys = isinstance(command, DeployVersion) or command.deploy
    if (wait or timeout is not None) and not deploys:
        raise WrongUsage("saving deploys nothing, so there is nothing to wait for: add --deploy")

    def view(revision: Revision) -> None:
        state = "is being deployed" if revision.deploying else "is saved"
        say(f"{command.instance}: {describe(revision)} {state}.")

    revision = carry_out(command, view, goals.deployed, wait, timeout)
    if not (deploys or command.deployed):
        _say_if_not_deployed(command.instance, revision)


def describe(revision: Revision) -> str:
    return f"sequence {revision.sequence} ({revision.version}), revision {revision.config_sequence}"


def _say_if_not_deployed(instance: str, revision: Revision) -> None:
    """The classic mistake is to edit the latest app version, and to expect the running one to change."""
    with suppress(Unavailable):  # The save is done, and must not look as if it had failed.
        deployed = fleet().send(GetConfig(instance=instance, deployed=True))
        if deployed.sequence != revision.sequence:
            note(
                f"note: this is sequence {revision.sequence} ({revision.version}), but the deployed one "
                f"is sequence {deployed.sequence} ({deployed.version}). To change that one, give --current.",
                style="yellow",
            )

"""What the commands that save or deploy a revision have in common."""

from fleetline.contracts.config import (
    Config,
    DeployVersion,
    Diff,
    RestoreConfig,
    Revision,
    SaveConfig,
    UploadVersion,
)
from fleetline.contracts.deployer import Preview
from fleetline_cli import goals
from fleetline_cli.failures import WrongUsage
from fleetline_cli.output import note, plain, say
from fleetline_cli.waiting import carry_out

Revising = SaveConfig | UploadVersion | RestoreConfig | DeployVersion

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def revise(command: Revising, wait: bool, timeout: float | None) -> None:
    deploys = isinstance(command, DeployVersion) or command.deploy
    if (wait or timeout is not None) and not deploys:
        raise WrongUsage("saving deploys nothing, so there is nothing to wait for: add --deploy")

    revision = carry_out(command, lambda done: say(_summary(command, done)), goals.deployed, wait, timeout)
    if deploys:
        return
    say_what_is_missing(revision.missing)
    if revision.sequence != revision.deployed_sequence:
        note(
            f"note: this is sequence {revision.sequence}, and the deployed app version is sequence "
            f"{revision.deployed_sequence}. To change that one, give --current.",
            style="yellow",
        )


def describe(revision: Revision | Config | Preview) -> str:
    return f"sequence {revision.sequence} ({revision.version}), revision {revision.config_sequence}"


def view_diff(diff: Diff) -> None:
    for line in (diff.values + diff.rendered or "No differences.").removesuffix("\n").split("\n"):
        say(line, style=_DIFF_COLOURS.get(line[:1]))


def say_what_is_missing(missing: list[str]) -> None:
    if missing:
        note(f"note: this cannot be deployed until these have valid values: {plain(missing)}", style="yellow")


def _summary(command: Revising, revision: Revision) -> str:
    where = f"{command.instance}, {describe(revision)}"
    match command:
        case DeployVersion():
            return f"Deploying {where}."
        case RestoreConfig():
            done = f"Restored {where}."
        case _ if revision.changed:
            names = revision.changed
            done = f"Changed {plain(names) if len(names) <= 5 else f'{len(names)} values'} in {where}."
        case _:
            done = f"No value changed in {where}."
    return f"{done} Deploying it." if revision.deploying else done

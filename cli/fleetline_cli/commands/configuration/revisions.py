"""What the commands that save or deploy a revision have in common."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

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
from fleetline.contracts.errors import Error, Refusal
from fleetline.contracts.messages import Record
from fleetline_cli.failures import Failure, WrongUsage
from fleetline_cli.inputs.arguments import waits
from fleetline_cli.invocation import fleet, wants_json
from fleetline_cli.views.output import answer, note, plain, say, say_diff, warn
from fleetline_cli.wait import goals
from fleetline_cli.wait.waiting import send_and_wait

Revising = SaveConfig | UploadVersion | RestoreConfig | DeployVersion

KotsKeyFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Holds the encryptionKey, for passwords that KOTS encrypted."),
]

_AT_ONCE = 8


class Outcome(Record):
    instance: str
    result: Revision | None = None
    error: Error | None = None


class Outcomes(Record):
    items: list[Outcome]


def revise(command: Revising, wait: bool, timeout: float | None) -> None:
    deploys = isinstance(command, DeployVersion) or command.deploy
    check_wait(deploys, wait, timeout)
    revision = send_and_wait(
        command, lambda done: say(_summary(command, done)), goals.deployed, wait, timeout
    )
    if deploys or revision.deploying:
        return
    say_what_is_missing(revision.missing)
    if revision.sequence != revision.deployed_sequence:
        note(
            f"note: this is sequence {revision.sequence}, and the deployed app version is sequence "
            f"{revision.deployed_sequence}. To change that one, give --current.",
            style="yellow",
        )


def check_wait(deploys: bool, wait: bool, timeout: float | None) -> None:
    if waits(wait, timeout) and not deploys:
        raise WrongUsage("saving deploys nothing, so there is nothing to wait for: add --deploy")


def revise_each(commands: list[SaveConfig]) -> None:
    """Save to each instance separately, so that one refusal does not stop the others."""
    client = fleet()

    def attempt(command: SaveConfig) -> Outcome:
        try:
            return Outcome(instance=command.instance, result=client.send(command))
        except Refusal as refusal:
            return Outcome(instance=command.instance, error=refusal.to_error())

    items = []
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for command, outcome in zip(commands, pool.map(attempt, commands), strict=True):
            items.append(outcome)
            if not wants_json():
                _tell(command, outcome)
    saved = [outcome.result for outcome in items if outcome.result]
    is_dry_run = commands[0].dry_run
    if not is_dry_run and (
        beside := sum(each.sequence != each.deployed_sequence and not each.deploying for each in saved)
    ):
        note(
            f"note: {beside} of these are not the deployed app version. For that, give --current.",
            style="yellow",
        )
    if refused := len(items) - len(saved):
        raise Failure(
            "refused",
            f"{refused} of {len(items)} {'would be refused' if is_dry_run else 'were not saved'}",
            result=Outcomes(items=items),
        )
    done = (
        "Nothing was saved: this was a dry run." if is_dry_run else f"Saved for {len(items)} of {len(items)}."
    )
    answer(Outcomes(items=items), done)


def _tell(command: SaveConfig, outcome: Outcome) -> None:
    if outcome.error:
        note(f"{outcome.instance}: {outcome.error.message}", style="red")
    elif outcome.result:
        say(_summary(command, outcome.result))
        if replaced := outcome.result.replaced:
            verb = "would replace" if command.dry_run else "replaced"
            say(f"  This {verb} its own value of {plain(replaced)}.", style="yellow")
        for warning in outcome.result.warnings:
            warn(warning)


def describe(revision: Revision | Config | Preview) -> str:
    return f"sequence {revision.sequence} ({revision.version}), revision {revision.config_sequence}"


def view_diff(diff: Diff) -> None:
    causes = {"Settings changed since the deployment": diff.settings, "Profiles that differ": diff.profiles}
    notes = "".join(f"# {cause}: {plain(names)}\n" for cause, names in causes.items() if names)
    say_diff(notes + diff.values + diff.rendered or "No differences.")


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
            verb = "Would change" if isinstance(command, SaveConfig) and command.dry_run else "Changed"
            done = f"{verb} {plain(names) if len(names) <= 5 else f'{len(names)} values'} in {where}."
        case _:
            done = f"No value changed in {where}."
    return f"{done} Deploying it." if revision.deploying else done

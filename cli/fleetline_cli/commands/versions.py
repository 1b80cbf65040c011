from pathlib import Path
from typing import Annotated

import typer

from fleetline.contracts.policy import (
    GetSupportedVersions,
    ScheduleRemoval,
    SetSupportedVersions,
    SupportedVersions,
)
from fleetline_cli.arguments import ProductName, VersionText, moment, pairs
from fleetline_cli.documents import read_versions
from fleetline_cli.failures import WrongUsage
from fleetline_cli.invocation import send
from fleetline_cli.output import answer, note, table

app = typer.Typer()


@app.command("set")
def set_versions(
    product: ProductName,
    versions: Annotated[list[str] | None, typer.Argument(metavar="VERSION", help="The whole list.")] = None,
    file: Annotated[
        Path | None,
        typer.Option("--file", "-f", help="A YAML or JSON list, or a version on each line. - is stdin."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check the list, and change nothing.")] = False,
    deprecated_since: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION=TIME", help="In a first list: when a line was deprecated. Repeatable."),
    ] = None,
) -> None:
    """Replace a product's supported list, or learn every rule that the new one breaks.

    $ fleetline versions set shop 1.4.2 1.5.0
    $ fleetline versions set shop --file supported.yaml --dry-run
    """
    if bool(versions) == bool(file):
        raise WrongUsage("give the versions either as arguments or with --file")
    typed = [version for word in versions or [] for version in word.replace(",", " ").split()]
    since = {version: moment(time) for version, time in pairs(deprecated_since, "--deprecated-since").items()}
    update = SetSupportedVersions(
        product=product,
        versions=read_versions(file) if file else typed,
        dry_run=dry_run,
        deprecated_since=since or None,
    )
    answer(send(update), _view)
    if dry_run:
        note("Dry run: this list would be accepted. Nothing was changed.")


@app.command("list")
def list_versions(product: ProductName) -> None:
    """Show a product's supported list.

    $ fleetline versions list shop
    """
    answer(send(GetSupportedVersions(product=product)), _view)


@app.command()
def schedule_removal(
    product: ProductName,
    version: VersionText,
    at: Annotated[str, typer.Option(metavar="TIME", help="A date or a time. UTC unless it has an offset.")],
) -> None:
    """Announce when a deprecated line leaves the list, and remove it then.

    $ fleetline versions schedule-removal shop 1.4.2 --at 2027-06-30
    """
    answer(send(ScheduleRemoval(product=product, version=version, at=moment(at))), _view)


def _view(supported: SupportedVersions) -> None:
    rows = (
        {
            "version": entry.version,
            "status": "deprecated" if entry.deprecated else "supported",
            "removable from": entry.removable_from,
            "removal at": entry.removal_at,
        }
        for entry in supported.versions
    )
    table(rows, empty=f"{supported.product} has no supported versions yet.")

from pathlib import Path
from typing import Annotated

import typer

from fleetline.contracts.config import DownloadVersion, UploadVersion
from fleetline.contracts.messages import Record
from fleetline_cli.arguments import (
    Current,
    Decrypt,
    Deploy,
    InstanceName,
    Message,
    Sequence,
    Timeout,
    Wait,
    choice,
)
from fleetline_cli.files import read_download, write_download
from fleetline_cli.invocation import send
from fleetline_cli.output import answer
from fleetline_cli.revisions import revise

app = typer.Typer()


class Download(Record):
    sequence: int
    folder: Path
    files: list[str]


@app.command()
def download(
    instance: InstanceName,
    dest: Annotated[Path, typer.Option(metavar="DIR", help="The archive goes to DIR/INSTANCE/.")] = Path(),
    sequence: Sequence = None,
    current: Current = False,
    decrypt: Decrypt = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier download.")] = False,
) -> None:
    """Write an app version to a folder: its release, its values with their history, and what they render.

    $ fleetline download acme --dest ./archives --current
    """
    archive = send(DownloadVersion(**choice(instance, sequence, current), decrypt=decrypt))
    written = Download(sequence=archive.sequence, folder=dest / instance, files=sorted(archive.files))
    write_download(archive.files, written.folder, overwrite=overwrite)
    answer(written, f"Sequence {written.sequence} is in {written.folder}, as {len(written.files)} files.")


@app.command()
def upload(
    instance: InstanceName,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `download` wrote.")],
    sequence: Sequence = None,
    current: Current = False,
    message: Message = None,
    deploy: Deploy = False,
    wait: Wait = False,
    timeout: Timeout = None,
) -> None:
    """Save the upstream/userdata/config.yaml of a downloaded folder.

    With neither --current nor --sequence, this starts a new app version from the latest one.

    $ fleetline upload acme ./archives/acme --current --deploy
    """
    chosen, files = choice(instance, sequence, current), read_download(folder, instance)
    revise(UploadVersion(**chosen, files=files, message=message, deploy=deploy), wait, timeout)

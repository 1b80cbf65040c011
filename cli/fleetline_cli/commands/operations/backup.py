"""`backup`, `restore` and `reset`, which open the stores directly and do not use the bus."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import IO, Annotated

import typer

from fleetline.client.connection import latest_stack_link
from fleetline.contracts.causes import Cause
from fleetline.contracts.cloudevents import ANONYMOUS
from fleetline.contracts.messages import SERVICES, Record
from fleetline.runtime.backup import Stack, moved
from fleetline.runtime.backup.file import Header
from fleetline.runtime.backup.resetting import check_can_reset, reset_stores
from fleetline.runtime.backup.restoring import restore_backup
from fleetline.runtime.backup.taking import take_backup
from fleetline.runtime.secrets.files import atomic_write
from fleetline.runtime.settings import CannotStart, Settings
from fleetline_cli.commands.operations.stack import DatabaseUrl, DataDir, read_settings
from fleetline_cli.failures import Failure, WrongUsage
from fleetline_cli.inputs.arguments import KeyFile
from fleetline_cli.inputs.local import check_is_local
from fleetline_cli.inputs.questions import confirm
from fleetline_cli.invocation import invocation
from fleetline_cli.views.output import answer, note, plain, say, table, warn

app = typer.Typer()

File = Annotated[str, typer.Argument(metavar="FILE", help="The backup file, or - for a pipe.")]


class Reset(Record):
    stores: list[str]


@app.command()
def backup(
    file: File,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    key_file: KeyFile = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy every store into one file, while the services run. It holds no key: keep the key file too.

    Where each service has its own, write {service} in the folder, URL or key file.

    $ fleetline backup fleet.backup --data-dir ./fleet
    """
    with _stack(data_dir, database_url, key_file) as stack:
        _refuse_stale_sqlite(stack)
        if file == "-":
            header = take_backup(stack, sys.stdout.buffer)
        else:
            with atomic_write(_destination(Path(file), overwrite), overwrite=overwrite) as draft:
                header = take_backup(stack, draft)
            answer(header, _stores)
    if absent := [name for name in SERVICES if name not in header.stores]:
        warn(f"no store was found for {', '.join(absent)}: has it never run?")
    keys = sorted({str(settings.key_path) for service, settings in stack if service.keeps_secrets})
    note(f"A restore needs {', '.join(keys)}. Keep a copy, apart from the backup.")


@app.command()
def restore(
    file: File,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    key_file: KeyFile = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite stores that are not empty.")] = False,
) -> None:
    """Replace every store with a backup. Stop the services first. They will start paused.

    $ fleetline restore fleet.backup --data-dir ./fleet --key-file keys.json
    """
    with _stack(data_dir, database_url, key_file) as stack, _seekable(file) as source:
        cause = Cause.claimed("RestoreBackup", invocation().who or ANONYMOUS)
        header = restore_backup(stack, source, cause, replace=replace)
        for folder in {latest_stack_link().resolve(), *(settings.data_dir for _, settings in stack)}:
            moved.note_restore(stack, folder)
    answer(header, _stores)
    note("Start the services with the same folder, database and key file. Then run `fleetline resume`.")


@app.command()
def reset(
    services: Annotated[
        list[str] | None, typer.Argument(metavar="[SERVICE]...", help="Whose stores to empty.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Empty every store.")] = False,
    data_dir: DataDir = None,
    database_url: DatabaseUrl = None,
    key_file: KeyFile = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Go on with an empty store in place of one that is lost and has no backup. Stop the services first.

    The store of routing, notifier or dashboard can be reset alone. The others are built on each other: save
    what is left as docs/backup.md describes, use --all, and adopt the instances again. No target is touched.

    $ fleetline reset notifier --data-dir ./fleet
    """
    if bool(services) == everything or not {*(services or ())} <= {*SERVICES}:
        raise WrongUsage(f"give either --all, or some of {', '.join(SERVICES)}")
    names = [name for name in SERVICES if everything or name in (services or ())]
    with _stack(data_dir, database_url, key_file) as stack:
        _refuse_stale_sqlite(stack)
        check_can_reset(stack, names)
        if not yes:
            confirm(f"Erase for good all that is stored by {', '.join(names)}?")
        reset_stores(stack, names, Cause.claimed("ResetStores", invocation().who or ANONYMOUS))
    answer(Reset(stores=names), f"Emptied: {', '.join(names)}.")
    note("Start the services with the same folder, database and key file. Then run `fleetline resume`.")


@contextmanager
def _stack(data_dir: Path | None, database_url: str | None, key_file: Path | None) -> Iterator[Stack]:
    if not (data_dir or database_url):
        check_is_local("this works on the stores", "--data-dir or --database-url")
        if invocation().nats_url or os.environ.get("FLEETLINE_NATS_URL"):
            raise WrongUsage("this works on the stores, not over NATS: give --data-dir or --database-url")
        data_dir = latest_stack_link().resolve() if latest_stack_link().exists() else None
    places = {"data_dir": data_dir, "database_url": database_url, "key_file": key_file}

    def settings_of(service: str) -> Settings:
        def own(place: object) -> str | None:
            return str(place).replace("{service}", service) if place else None

        flags = {name: own(place) for name, place in places.items()}
        return read_settings(own(os.environ.get("FLEETLINE_SECRETS_DIR")), **flags)

    try:
        yield [(import_module(f"fleetline_{name}.service").service, settings_of(name)) for name in SERVICES]
    except CannotStart as error:
        raise Failure("conflict", str(error)) from None


def _refuse_stale_sqlite(stack: Stack) -> None:
    if marks := moved.stale_marks(stack):
        folders = ", ".join(sorted({str(mark.parent) for mark in marks}))
        raise WrongUsage(
            f"the SQLite files in {folders} are stale, since the services have moved to PostgreSQL: "
            f"give --database-url. To use the old files all the same, delete *{marks[0].suffix} there"
        )


@contextmanager
def _seekable(file: str) -> Iterator[IO[bytes]]:
    """Copy piped input to a file, because a backup is read twice: to verify it, and to load it."""
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
        if source.seekable():
            yield source
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            yield copy


def _destination(path: Path, overwrite: bool) -> Path:
    if not path.parent.is_dir():
        raise WrongUsage(f"there is no folder {path.parent}")
    if path.exists() and not (overwrite and path.is_file()):
        raise WrongUsage(f"{path} exists: choose another name" + ", or add --overwrite" * path.is_file())
    return path


def _stores(header: Header) -> None:
    say(f"The stores as of {plain(header.taken_at)}:")
    table({"store": name, "events": store.events} for name, store in header.stores.items())

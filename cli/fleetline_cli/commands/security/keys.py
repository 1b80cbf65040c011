"""The `keys` commands change the key file on this machine, then tell the services to use it."""

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock

from fleetline.client.connection import latest_stack_link
from fleetline.contracts.common import GetKeys, Keys, RotateKey
from fleetline.contracts.errors import Unavailable
from fleetline.contracts.messages import FOLLOWERS, SERVICES, Record
from fleetline.runtime.secrets.keyring import Keyring
from fleetline.runtime.settings import CannotStart, Settings
from fleetline_cli.failures import Failure
from fleetline_cli.inputs.arguments import KeyFile
from fleetline_cli.inputs.local import check_is_local
from fleetline_cli.invocation import send
from fleetline_cli.views.output import answer, note, plain, table, warn
from fleetline_cli.wait.waiting import DEFAULT_TIMEOUT

app = typer.Typer()

_LOCK_SECONDS = 30

_PAUSE = 0.2


class Stores(Record):
    services: dict[str, Keys]

    @property
    def rotating(self) -> bool:
        return any(len(keys.needed) > 1 for keys in self.services.values())

    @property
    def needed(self) -> set[str]:
        return {key for keys in self.services.values() for key in keys.needed}


class Changed(Record):
    key_file: Path
    keys: list[str]
    kept_in: Path | None = None
    """A copy of the file as it was, if keys were dropped from it."""


@app.command()
def create(key_file: Annotated[Path, typer.Argument(help="Where to write it.")]) -> None:
    """Make the first key file of a new stack, to hand it to every replica before they start.

    $ fleetline keys create keys.json
    """
    if key_file.exists():
        raise Failure("conflict", f"{key_file} exists, and a store may need its keys: choose another name")
    try:
        Keyring.create(key_file)
    except CannotStart as error:
        raise Failure("invalid", str(error)) from None
    created = Changed(key_file=key_file, keys=Keyring.load(key_file).key_ids)
    answer(
        created, f"Wrote {key_file}. Keep a copy apart from your backups: without it, no config can be read."
    )


@app.command("list")
def list_keys() -> None:
    """Show which keys each service's store needs, and which its key file has.

    $ fleetline keys list
    """
    answer(_stores(), _view)


@app.command()
def rotate(key_file: KeyFile = None) -> None:
    """Encrypt every stored secret with a new key, while the services run.

    That is the key from `keys add`, if one is waiting, or else one that this adds. If it is cut short,
    run it again.

    $ fleetline keys rotate
    """
    stores = _stores()
    if all(keys.needed == keys.available[:1] for keys in stores.services.values()):
        _change(key_file, Keyring.with_new_key, of=stores)
    for service, keys in _stores(stores.services).services.items():
        send(RotateKey(key=keys.available[0]), to=service)
    deadline = time.monotonic() + DEFAULT_TIMEOUT
    while (stores := _stores(stores.services)).rotating:
        if time.monotonic() > deadline:
            raise Failure(
                "timeout", "the rotation goes on, unless the stack is paused: see `fleetline keys list`"
            )
        time.sleep(_PAUSE)
    answer(stores, _view)
    note("Copy the key file to where you keep it. `fleetline keys retire` drops the old key from it.")


@app.command()
def add(key_file: KeyFile = None) -> None:
    """Only put a new key in a key file, to hand it to every replica before `keys rotate`.

    $ fleetline keys add --key-file keys.json
    """
    added = _change(key_file, Keyring.with_new_key)
    answer(added, f"{added.key_file} has the new key {plain(added.keys)}.")


@app.command()
def retire(key_file: KeyFile = None) -> None:
    """Drop the old keys that no store needs from a key file.

    Earlier backups still need them, so the file as it was is put beside it, for you to move away.

    $ fleetline keys retire
    """
    stores = _stores()
    dropped = _change(key_file, lambda keyring: keyring.back_to(stores.needed), of=stores)
    answer(dropped, f"Dropped from {dropped.key_file}: {plain(dropped.keys or 'nothing')}.")
    if dropped.kept_in:
        note(f"Earlier backups need {dropped.kept_in}. Move it to where you keep keys, or delete it.")


def _stores(services: Iterable[str] = SERVICES) -> Stores:
    answers = {}
    for service in services:
        try:
            answers[service] = send(GetKeys(), to=service)
        except Unavailable:
            if service in FOLLOWERS:
                raise
            warn(f"{service} does not answer. If you run one, it still needs the keys that it has now")
    return Stores(services={service: keys for service, keys in answers.items() if keys.needed})


def _change(path: Path | None, change: Callable[[Keyring], Keyring], of: Stores | None = None) -> Changed:
    path = (path or _usual_key_file()).resolve()
    if not path.is_file():
        raise Failure("not-found", f"there is no key file {path}: give --key-file, or run this where it is")
    with FileLock(f"{path}.lock", timeout=_LOCK_SECONDS):
        try:
            before = Keyring.load(path)
        except CannotStart as error:
            raise Failure("invalid", str(error)) from None
        if of and of.needed.isdisjoint(before.key_ids):
            raise Failure("conflict", f"{path} is not a key file of this stack: give --key-file")
        owner, after, copy = path.stat(), change(before), None
        if before.key_ids[-1] not in after.key_ids:
            copy = path.with_stem(f"{path.stem}-retired-{before.key_ids[-1]}-{before.key_ids[0]}")
            before.save(copy)
        after.save(path)
        if os.geteuid() == 0:  # Or the services could no longer read it.
            os.chown(path, owner.st_uid, owner.st_gid)
    return Changed(key_file=path, keys=sorted({*before.key_ids} ^ {*after.key_ids}), kept_in=copy)


def _usual_key_file() -> Path:
    check_is_local("this changes the key file", "--key-file")
    settings = Settings()
    is_chosen = "data_dir" in settings.model_fields_set or not latest_stack_link().exists()
    return (settings if is_chosen else Settings(data_dir=latest_stack_link())).key_path


def _view(stores: Stores) -> None:
    table(
        {
            "service": name,
            "encrypts with": keys.needed[0],
            "also needs": keys.needed[1:],
            "has": keys.available,
        }
        for name, keys in stores.services.items()
    )

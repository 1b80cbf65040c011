"""An app version as a KOTS archive: the release under `upstream/`, its config history, and `base/`."""

import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import cache

from fleetline.contracts.config import Files, as_content
from fleetline.contracts.errors import Conflict, Invalid
from fleetline.runtime.keyring import Keyring, Undecryptable
from fleetline_config.config_values import ConfigValues, write_config_values
from fleetline_config.history import AppVersion
from fleetline_config.masking import masked_files, masked_manifests
from fleetline_config.releases import USERDATA, Contents, Release, as_bytes
from fleetline_config.rendering import render
from fleetline_config.resolution import Context, resolve
from fleetline_config.values import Entry, Values

UPSTREAM = "upstream/"
CONFIG = f"{UPSTREAM}{USERDATA}config.yaml"

_REVISION = re.compile(rf"{UPSTREAM}{USERDATA}config-(\d{{1,9}})\.yaml")
_SEALED = "fleetline:encrypted:"


def pack(
    release: Release,
    contents: Contents,
    app: AppVersion,
    history: Mapping[int, Values],
    context: Context,
    keyring: Keyring | None,
) -> Files:
    """Secrets are encrypted with the keyring and masked in `base/`. With no keyring they are in the clear."""
    schema = release.schema or {}

    @cache  # One ciphertext for one secret, so that `diff` on two revisions shows only what changed.
    def sealed(name: str, text: str) -> str:
        if not (keyring and text):
            return text
        return _SEALED + b64encode(keyring.encrypt(text.encode(), _context(app.uid, name))).decode()

    def secret_fields(name: str, entry: Entry) -> dict[str, str]:
        in_value = keyring or (name in schema and schema[name].type == "file")
        field = "value" if in_value else "valuePlaintext"
        return {"default": sealed(name, entry.default), field: sealed(name, entry.value)}

    files = {UPSTREAM + path: as_content(content) for path, content in contents.items()}
    for number, values in history.items():
        file = ConfigValues(release.with_secrets_marked(values), app.sequence, number)
        files[_revision_path(number)] = write_config_values(context.facts.product, file, secret_fields)
    files[CONFIG] = files[_revision_path(app.current)]
    if keyring:
        in_effect = resolve(release, history[app.current], context).in_effect
        base = masked_files(masked_manifests(release, in_effect, context.facts, in_effect))
    else:
        base = render(release, history[app.current], context).files
    return files | {f"base/{path}": text for path, text in base.items()}


def unseal(values: Values, uid: str, keyring: Keyring) -> Values:
    """Decrypt what `pack` encrypted."""

    def opened(name: str, text: str) -> str:
        if not text.startswith(_SEALED):
            return text
        try:
            return keyring.decrypt(b64decode(text.removeprefix(_SEALED)), _context(uid, name)).decode()
        except (Undecryptable, ValueError):
            raise Invalid(
                f"{name} was encrypted for another instance or item, or was altered: "
                "give it as valuePlaintext, or download with decrypt"
            ) from None

    return {
        name: entry._replace(
            value=opened(name, entry.value), default=opened(name, entry.default), secret=True
        )
        if entry.value.startswith(_SEALED) or entry.default.startswith(_SEALED)
        else entry
        for name, entry in values.items()
    }


def check_release_untouched(files: Files, version: str, contents: Contents) -> None:
    """An upload may leave the release out altogether, but may not change it."""
    given = {
        path.removeprefix(UPSTREAM): as_bytes(content)
        for path, content in files.items()
        if path.startswith(UPSTREAM) and not path.startswith(UPSTREAM + USERDATA)
    }
    if given and (changed := sorted(p for p in {*given, *contents} if given.get(p) != contents.get(p))):
        raise Conflict(
            f"{UPSTREAM}{changed[0]} is not as in release {version}, and a release never changes: "
            "publish a new version with PublishRelease, or upload to the app version that this came from"
        )


def check_fresh(files: Files, config: ConfigValues, app: AppVersion, *, chosen: bool) -> None:
    """Refuse an upload that would undo what was saved since its download."""
    if config.sequence is None:
        return
    if config.sequence != app.sequence:
        if chosen:
            return
        raise Conflict(
            f"this archive is of app version {config.sequence}, and the latest is {app.sequence}: "
            "name the sequence to upload to, or download again"
        )
    known = [int(match[1]) for path in files if (match := _REVISION.fullmatch(path))]
    if max(known) < app.highest if known else config.config_sequence not in (None, app.current):
        raise Conflict(f"app version {app.sequence} has been saved since this download: download it again")


def _revision_path(number: int) -> str:
    return f"{UPSTREAM}{USERDATA}config-{number}.yaml"


def _context(uid: str, name: str) -> str:
    return f"archive/{uid}/{name}"

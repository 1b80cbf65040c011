"""Finding the bus, and the options for connecting to it."""

import os
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import nats.errors
import platformdirs

from fleetline.contracts.errors import Invalid, Unavailable

URL_FILE = "nats-url"
"""The file in a data folder where `fleetline up` leaves its address, credential included."""

DISCONNECTED = (nats.errors.Error, OSError, RuntimeError)
"""What writing to a server that has just gone can raise. uvloop raises the last, for a closed socket."""


class Unreachable(Unavailable):
    """No answer came: NATS, the dashboard or the service is not there, or turned the credential away."""


def default_data_dir() -> Path:
    return platformdirs.user_data_path("fleetline")


def postgresql_mark(data_dir: Path, service: str) -> Path:
    """An empty file that says that a service has moved to PostgreSQL, so its SQLite file is stale."""
    return data_dir / f"{service}.on-postgresql"


def latest_stack_link() -> Path:
    """A link to the data folder of the stack that this user started last."""
    return platformdirs.user_state_path("fleetline") / "stack"


def find_url() -> str:
    """`FLEETLINE_NATS_URL`, or the address of the stack in `FLEETLINE_DATA_DIR`, or of the latest one."""
    return _find()[0]


def _find() -> tuple[str, Path | None]:
    if url := os.environ.get("FLEETLINE_NATS_URL"):
        return url, None
    chosen = os.environ.get("FLEETLINE_DATA_DIR")
    for folder in [Path(chosen)] if chosen else [latest_stack_link(), default_data_dir()]:
        if (folder / URL_FILE).exists():
            return _read_url(folder / URL_FILE), folder.resolve()
    raise Unreachable(
        "no stack is running here: run `fleetline up` or `fleetline login URL`, or give --nats-url"
    )


def _read_url(file: Path) -> str:
    try:
        url = file.read_text().strip()
        _split(url.strip(", ").partition(",")[0])
    except OSError as error:
        raise Unreachable(f"cannot read {file}: {error.strerror}") from None
    except (UnicodeDecodeError, Invalid):
        raise Unreachable(f"{file} is damaged: start the stack again, which writes it anew") from None
    return url


@dataclass(frozen=True)
class Address:
    """One or more NATS URLs, separated by commas, and the files that TLS or an NKey credential need."""

    url: str = field(repr=False)
    ca_file: Path | None = None
    cert_file: Path | None = None
    key_file: Path | None = None
    creds_file: Path | None = None
    found_in: Path | None = field(default=None, compare=False, kw_only=True)
    """The data folder that the URL was read from. It stays there after its stack has stopped."""

    @classmethod
    def find(cls, url: str | None = None) -> "Address":
        """Fill in from the `FLEETLINE_NATS_*` variables, and from the local stack."""
        files = (os.environ.get(f"FLEETLINE_NATS_{name}") for name in ("CA", "CERT", "KEY", "CREDS"))
        url, folder = (url, None) if url else _find()
        return cls(url, *(Path(file) if file else None for file in files), found_in=folder)

    def __str__(self) -> str:
        return ",".join(self.servers)

    @property
    def servers(self) -> list[str]:
        """The URLs, without their credentials."""
        return [f"{url.scheme}://{url.netloc.rpartition('@')[2]}" for url in self._urls]

    @property
    def user(self) -> str | None:
        first = self._urls[0]
        return unquote(first.username) if first.username and first.password else None

    @property
    def password(self) -> str | None:
        return unquote(self._urls[0].password or "") or None

    @property
    def token(self) -> str | None:
        return None if self.user else unquote(self._urls[0].username or "") or None

    @property
    def inbox_prefix(self) -> str:
        """Each user has an inbox of their own, so that NATS can keep others from reading it."""
        return f"_INBOX_{self.user}" if self.user and self.user.isidentifier() else "_INBOX"

    def tls(self) -> ssl.SSLContext | None:
        if not (self.ca_file or self.cert_file or self._urls[0].scheme == "tls"):
            return None
        context = ssl.create_default_context(cafile=self.ca_file)
        if self.cert_file:
            context.load_cert_chain(self.cert_file, self.key_file)
        return context

    def options(self) -> dict[str, Any]:
        """Arguments for `nats.connect`."""
        return {
            "servers": self.servers,
            "user": self.user,
            "password": self.password,
            "token": self.token,
            "user_credentials": self.creds_file and str(self.creds_file),
            "tls": self.tls(),
            "inbox_prefix": self.inbox_prefix,
        }

    @property
    def _urls(self) -> list[SplitResult]:
        return [_split(part.strip()) for part in self.url.strip(", ").split(",")]


def _split(text: str) -> SplitResult:
    wrong = Invalid("a NATS URL looks like nats://USER:PASSWORD@HOST:PORT, or tls://… for TLS")
    try:
        url = urlsplit(text if "://" in text else f"nats://{text}")
        port = url.port or 4222
    except ValueError:
        raise wrong from None
    if url.scheme not in ("nats", "tls") or not url.hostname:
        raise wrong
    return url if url.port else url._replace(netloc=f"{url.netloc.rstrip(':')}:{port}")

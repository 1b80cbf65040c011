"""A process's settings. Each has a `FLEETLINE_*` variable."""

from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from fleetline.client.connection import Address, default_data_dir
from fleetline.contracts.fields import Duration

Port = Annotated[int, Field(ge=0, le=65535)]
"""Zero takes any free port."""

Retention = Annotated[timedelta, Field(ge=timedelta(seconds=1), le=timedelta(days=36_525))]

LogLevel = Literal["debug", "info", "warning", "error"]


def _networks(text: str) -> str:
    return ",".join(str(ip_network(part.strip())) for part in text.split(","))


class ProcessSettings(BaseSettings):
    """What the services have in common with a site's agent."""

    model_config = SettingsConfigDict(env_prefix="FLEETLINE_", env_ignore_empty=True, frozen=True)

    log_format: Literal["text", "json"] = "text"
    log_level: LogLevel = "warning"
    monitor_host: str = "127.0.0.1"
    monitor_port: Port | None = None
    """Where `/livez`, `/readyz` and `/metrics` are served. Without one, they are not."""


class Settings(ProcessSettings):
    data_dir: Path = Field(default_factory=default_data_dir)
    nats_url: str | None = Field(default=None, repr=False)
    database_url: str | None = Field(default=None, repr=False)
    """A PostgreSQL or SQLite URL. Without one, each service has a SQLite file in the data folder."""
    key_file: Path | None = None
    """The encryption keys. Without one, `keys.json` in the data folder."""
    stream_replicas: int = Field(default=1, ge=1, le=5)
    poll_interval: float = Field(default=3, gt=0)
    """Seconds between an idle service's checks for what it may have missed."""
    lock_timeout: float = Field(default=10, gt=0)
    """Seconds after which PostgreSQL takes the writer's lock from a replica that has gone silent."""
    database_timeout: float = Field(default=15, gt=0, le=86_400)
    """Seconds that PostgreSQL has to answer a statement or a commit."""
    maintenance_timeout: float = Field(default=600, gt=0, le=86_400)
    """The same, for a statement of a migration, a backup or a restore."""
    reply_retention: Retention = timedelta(days=7)
    """How long a repeated command gets its first reply."""
    event_retention: Retention = timedelta(days=90)
    """How long the stream keeps an event. A service's own log keeps it for good."""
    queue_retention: Retention = timedelta(days=30)
    """How long a queued command waits for its service."""
    bundle_retention: Retention = timedelta(days=30)
    """How long a rendered bundle outlives the last StageVersion that used it."""
    notice_retention: Retention = timedelta(days=400)
    render_workers: int = Field(default=4, ge=2, le=256)
    """The most worker processes that a replica of config renders in."""
    render_cpu_seconds: float = Field(default=10, gt=0, le=3600)
    """The CPU time that one render may use."""
    render_megabytes: int = Field(default=1024, ge=128)
    """The memory, in MiB, that one render worker may use."""
    http_host: str = "127.0.0.1"
    http_port: Port | None = None
    """The dashboard's port. By default its usual one or, if that is taken, any free port."""
    http_url: str | None = Field(default=None, pattern=r"^https?://[^/?#@\s]+/?$")
    """Where browsers reach the dashboard, if that is not where it listens."""
    agent_image: str | None = Field(default=None, pattern=r"^\S+$")
    """The image in the manifests of a site's agent."""
    sign_in_ttl: Annotated[Literal["off"] | Duration, Field(union_mode="left_to_right")] = "PT12H"
    """How long the link that is printed at the start signs an operator in."""
    trusted_proxies: Annotated[str, AfterValidator(_networks)] | None = None
    """The addresses or networks whose `X-Forwarded-For` is believed, with commas between them."""
    request_rate: float = Field(default=250, gt=0)
    """The HTTP requests per second that a replica takes from one token or person."""
    session_ttl: timedelta = Field(
        default=timedelta(hours=12), ge=timedelta(minutes=1), le=timedelta(days=90)
    )
    """How long a single sign-on or a command line's login lasts."""
    oidc_issuer: str | None = Field(default=None, pattern=r"^https?://[^?#@\s\[\]]+$")
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(default=None, repr=False)
    oidc_ca_file: Path | None = None
    oidc_scopes: str | None = None
    oidc_name_claim: str = "email"
    oidc_groups_claim: str = "groups"
    oidc_groups: str | None = None
    """YAML or JSON that maps each of the provider's groups to a role."""
    oidc_groups_file: Path | None = None
    oidc_recheck: timedelta = Field(
        default=timedelta(minutes=5), ge=timedelta(seconds=10), le=timedelta(days=1)
    )
    """How old the provider's word on a person's groups may be before it is asked again."""

    @property
    def address(self) -> Address:
        return Address.find(self.nats_url)

    @property
    def key_path(self) -> Path:
        return self.key_file or self.data_dir / "keys.json"

    def sqlite_path(self, service: str) -> Path:
        return self.data_dir / f"{service}.sqlite"


class CannotStart(Exception):
    """Something that only the operator can mend. The message says what."""

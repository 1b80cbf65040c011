"""config: what each version of an instance is configured with, and what changed."""

from base64 import b64decode, b64encode
from typing import Annotated, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema, model_validator

from fleetline.contracts.fields import Count, Name, Text, Time, Version, Word
from fleetline.contracts.messages import (
    Command,
    InstanceEvent,
    Page,
    PageQuery,
    ProductEvent,
    Query,
    Record,
    WorkRequest,
)
from fleetline.contracts.vectors import PlannedMigration, Purpose, Vector

MASK = "********"
"""Stands for a secret in a query's reply."""

MAX_ARCHIVE_BYTES = 100 * 2**20
MAX_RELEASE_FILES = 5_000


def as_content(content: bytes) -> str | bytes:
    """Text wherever it can be, since that is what people and other programs expect."""
    try:
        return content if b"\0" in content else content.decode()
    except UnicodeDecodeError:
        return content


def _read_content(given: object) -> str | bytes:
    match given:
        case str() | bytes():
            return given
        case {"base64": str(encoded), **rest} if not rest:
            return b64decode(encoded, validate=True)
    raise ValueError('a file is its text, or {"base64": "..."}')


def _write_content(content: str | bytes) -> str | dict[str, str]:
    return content if isinstance(content, str) else {"base64": b64encode(content).decode()}


_BINARY = {"type": "object", "properties": {"base64": {"type": "string"}}, "required": ["base64"]}

Content = Annotated[
    str | bytes,
    PlainValidator(_read_content),
    PlainSerializer(_write_content, when_used="json"),
    WithJsonSchema({"anyOf": [{"type": "string"}, _BINARY]}),
]
Files = dict[Text, Content]

ItemType = Literal[
    "text", "textarea", "password", "bool", "file", "select_one", "radio", "dropdown", "label", "heading"
]


class Choice(Record):
    """An instance, and one of its app versions: by `sequence`, the `deployed` one, or else the latest."""

    instance: Name
    sequence: Count | None = None
    deployed: bool = False

    @model_validator(mode="after")
    def _one_choice(self) -> Self:
        if self.deployed and self.sequence is not None:
            raise ValueError("give sequence or deployed, not both")
        return self

    @property
    def is_explicit(self) -> bool:
        return self.deployed or self.sequence is not None


class ValueFile(Record):
    """A value that comes as a file. A `file` item takes it as it is, and any other takes its text."""

    filename: Text = ""
    content: Content


KotsKey = Annotated[Text | None, Field(repr=False)]
"""The `encryptionKey` of the KOTS installation that encrypted the passwords."""


# Results


class Release(Record):
    product: Name
    version: Version
    digest: str
    warnings: list[str] = Field(default_factory=list)


class Revision(Record):
    """The revision that a command made or chose."""

    version: Version
    sequence: int
    config_sequence: int
    deploying: bool = False
    """Whether this command led to a deployment."""
    deployed_sequence: int = 0
    """The app version that `deployed` means."""
    changed: list[str] = Field(default_factory=list)
    """The items that a save changed. If none, it added no revision."""
    missing: list[str] = Field(default_factory=list)
    """The items that need a value, or another value, before this can be deployed."""
    warnings: list[str] = Field(default_factory=list)


class Archive(Record):
    sequence: int
    files: Files


class Config(Record):
    version: Version
    sequence: int
    config_sequence: int
    values: dict[str, str]
    missing: list[str]
    """The items that need a value, or another value, before this can be deployed."""


class AppVersion(Record):
    sequence: int | None
    """Null for a newer release that has no app version yet."""
    version: Version
    config_sequence: int | None
    status: Literal["pending", "deploying", "deployed", "failed", "past"]


class HistoryEntry(Record):
    config_sequence: int
    actor: str
    time: Time
    message: str | None
    changed: list[str]
    current: bool


class RevisionRef(Record):
    sequence: Count
    config_sequence: Count | None = None


class Diff(Record):
    values: str
    rendered: str


class FormOption(Record):
    name: str
    title: str


class FormItem(Record):
    """An item of the schema, with its templates run. A `label` or a `heading` has no value."""

    name: str
    type: ItemType
    title: str = ""
    help_text: str = ""
    value: str = ""
    """What is in effect. A secret that has a value is masked."""
    is_set: bool = False
    """Whether `value` was saved or given, rather than computed from the schema."""
    default: str = ""
    """What is in effect once the item is unset. It is masked like `value`."""
    filename: str = ""
    secret: bool = False
    required: bool = False
    readonly: bool = False
    hidden: bool = False
    repeatable: bool = False
    applies: bool = True
    """Whether its own and its group's `when` hold."""
    options: list[FormOption] = Field(default_factory=list)
    problem: str | None = None
    """Why the value is not valid, or that one is needed."""


class FormGroup(Record):
    name: str
    title: str = ""
    description: str = ""
    applies: bool = True
    items: list[FormItem]


class Form(Record):
    """Values that the schema lacks, as all do if there is no schema, are in a last group with no name."""

    version: Version
    sequence: int | None
    """Null for a newer release that has no app version yet."""
    config_sequence: int | None
    has_schema: bool
    groups: list[FormGroup]
    missing: list[str]
    """The items that need a value, or another value, before this can be deployed."""


class ConfigPreview(Record):
    """What an upgrade would make of an instance's config, were it to start now."""

    from_version: Version
    version: Version
    values: dict[str, str]
    """What would be in effect, with secrets masked."""
    added: list[str]
    dropped: list[str]
    changed: list[str]
    """The items of both releases that would get another value: by a new default, or by an edit made ahead."""
    missing: list[str]
    """The items that need a value, or another value, before the upgrade can start."""
    left_behind: list[str]
    """The items whose edits are not carried, because they were saved and never deployed."""


class Bundle(Record):
    files: dict[Text, str]


class Draft(Record):
    version: Version
    sequence: int
    config_sequence: int
    files: dict[Text, str]
    masked: dict[Text, str]
    """Those of `files` that hold a secret, rendered with masks in its place."""
    migrations: list[PlannedMigration]


# Requests


class PublishRelease(Command[Release]):
    """Store a release for good. `files` are relative to `upstream/`."""

    sensitive = bulky = slow = True

    product: Name
    version: Version
    files: Files


class PrepareVersion(Command[Revision]):
    """Make the app version of a newer release early, so that it can be configured before the upgrade."""

    instance: Name
    version: Version


class SaveConfig(Choice, Command[Revision]):
    """Add a revision to the chosen app version or, with no choice, start a new one from the latest."""

    sensitive = True

    values: dict[Word, str] | None = None
    value_files: dict[Word, ValueFile] | None = None
    config_values: str | None = None
    filename: Text = "config_values"
    """What a refusal calls that file."""
    kots_key: KotsKey = None
    merge: bool = True
    expected_config_sequence: Count | None = None
    deploy: bool = False
    message: Text | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.values is None and self.value_files is None) == (self.config_values is None):
            raise ValueError("give either values or config_values")
        return self


class RestoreConfig(Choice, Command[Revision]):
    """Make an earlier revision the current one."""

    config_sequence: Count
    deploy: bool = False


class DeployVersion(Choice, Command[Revision]):
    """Deploy the current revision of an app version of the desired or the running release."""


class DownloadVersion(Choice, Command[Archive]):
    """An app version as a KOTS archive. It is a command, since it can reveal secrets."""

    sensitive = bulky = slow = True

    decrypt: bool = False
    for_kots: bool = False
    """Write what KOTS itself can read: no history, and the secrets in the clear."""


class UploadVersion(Choice, Command[Revision]):
    """Save the `config.yaml` of a downloaded archive."""

    sensitive = bulky = slow = True

    files: Files
    kots_key: KotsKey = None
    deploy: bool = False
    message: Text | None = None


class RevealConfig(Choice, Command[Config]):
    """As `GetConfig`, with the secrets in the clear."""

    sensitive = True

    config_sequence: Count | None = None


class GetConfig(Choice, Query[Config]):
    """The values in effect, with secrets masked."""

    config_sequence: Count | None = None


class GetConfigForm(Choice, Query[Form]):
    """The schema, resolved against the chosen app version's values, for a form to be built from."""

    config_sequence: Count | None = None
    version: Version | None = None
    """In place of the choice: a newer release, with the values that an upgrade would carry to it."""
    values: dict[Word, str] = Field(default_factory=dict)
    """Edits that are not saved yet. They count as a save would count them, and a bad one gets a `problem`."""

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.version and (self.is_explicit or self.config_sequence is not None):
            raise ValueError("give a version or choose an app version, not both")
        return self


class PreviewConfig(Query[ConfigPreview]):
    """What a newer release adds, drops and requires. With no `version`, that is the instance's next step."""

    instance: Name
    version: Version | None = None


class ListVersions(PageQuery[Page[AppVersion]]):
    """An instance's app versions, oldest first, then the newer releases that are pending."""

    instance: Name


class ListConfigHistory(Choice, PageQuery[Page[HistoryEntry]]):
    """An app version's revisions, oldest first."""


class DiffConfig(Query[Diff]):
    """Unified diffs of the values and of the rendered YAML, between any two revisions."""

    slow = True

    instance: Name
    from_: RevisionRef = Field(alias="from")
    to: RevisionRef
    expand: bool = False
    """Compare the manifests that helm makes of each chart, in place of the chart's values."""


class FetchBundle(WorkRequest[Bundle]):
    """The rendered manifests of a deployment, secrets included."""

    bulky = True

    digest: Word


class FetchDraft(Choice, WorkRequest[Draft]):
    """The manifests that deploying a revision would give, secrets included, for an executor's dry run."""

    bulky = slow = True

    config_sequence: Count | None = None


# Events


class ReleasePublished(ProductEvent):
    """A release can now be deployed."""

    version: Version
    digest: str
    requires_values: bool = False
    """Whether an instance could lack a value for it. If so, an upgrade waits for `ConfigSatisfied`."""


class RevisionEvent(InstanceEvent):
    version: Version
    sequence: int
    config_sequence: int


class AppVersionCreated(RevisionEvent):
    """An instance has a new app version."""


class ConfigSaved(RevisionEvent):
    """A revision was saved."""

    changed: list[str]
    message: str | None = None


class ConfigRestored(RevisionEvent):
    """An earlier revision is current again."""


class ConfigRequired(InstanceEvent):
    """An instance's first install, or its next step, lacks required values."""

    version: Version
    missing: list[str]


class ConfigSatisfied(InstanceEvent):
    """An instance has all that this release requires."""

    version: Version


class DeploymentRequested(Vector, InstanceEvent):
    """stage is to run this vector."""

    purpose: Purpose
    upgrade_id: str | None = None
    migrations: list[PlannedMigration] = Field(default_factory=list)
    left_behind: list[str] = Field(default_factory=list)
    """The items whose edits an upgrade does not carry, because they were saved and never deployed."""


class DeploymentRefused(InstanceEvent):
    """An install or an upgrade could not be rendered."""

    version: Version
    upgrade_id: str | None = None
    reason: str
    missing: list[str] = Field(default_factory=list)
    """If any, this is no failure: the step goes on when these have values."""


class MigrationsAdopted(InstanceEvent):
    """The release that an instance was adopted on has since been published. Its migrations count as done."""

    version: Version
    migrations: list[PlannedMigration]

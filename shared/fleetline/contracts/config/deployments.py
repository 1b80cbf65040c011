"""Deploying a revision, and what stands in the way."""

from pydantic import Field

from fleetline.contracts.config.revisions import Choice, Revision
from fleetline.contracts.fields import Count, Text, Version, Word
from fleetline.contracts.messages import Command, InstanceEvent, Record, WorkRequest
from fleetline.contracts.vectors import PlannedMigration, Purpose, Vector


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


class DeployVersion(Choice, Command[Revision]):
    """Deploy the current revision of an app version of the desired or the running release."""


class FetchBundle(WorkRequest[Bundle]):
    """The rendered manifests of a deployment, secrets included."""

    bulky = True

    digest: Word


class FetchDraft(Choice, WorkRequest[Draft]):
    """The manifests that deploying a revision would give, secrets included, for an executor's dry run."""

    bulky = slow = True

    config_sequence: Count | None = None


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

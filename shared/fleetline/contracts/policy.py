"""policy: which versions are supported, and when each instance moves."""

from typing import Annotated, Literal

from pydantic import Field

from fleetline.contracts.fields import Duration, Name, Text, Time, Version, Word
from fleetline.contracts.messages import (
    Command,
    Done,
    InstanceEvent,
    Page,
    PageQuery,
    ProductEvent,
    Query,
    Record,
)
from fleetline.contracts.placement import DirectoryPlacement, Placement

Kind = Literal["patch", "minor", "major"]
Status = Literal[
    "onboarding", "current", "waiting", "needs-config", "upgrading", "failed", "blocked", "removing"
]
Labels = Annotated[dict[Word, Text], Field(max_length=64)]
Facts = Annotated[dict[Word, Text], Field(max_length=128)]
"""An instance's `settings`: what templates may know of its cluster, registry and licence. Never secrets."""


# Products and the supported list


class Product(Record):
    product: Name
    deprecation_period: Duration
    force_major: bool


class SupportedVersion(Record):
    version: Version
    deprecated: bool
    removable_from: Time | None
    removal_at: Time | None


class SupportedVersions(Record):
    product: Name
    versions: list[SupportedVersion]


class ListUpdate(SupportedVersions):
    warnings: list[str]


class ConfigureProduct(Command[Product]):
    """Create a product, or change its settings."""

    product: Name
    deprecation_period: Duration = "P3M"
    force_major: bool = False


class SetSupportedVersions(Command[ListUpdate]):
    """Replace the whole supported list, or refuse with every rule that the new one breaks."""

    product: Name
    versions: Annotated[list[Version], Field(max_length=1000)]
    dry_run: bool = False
    deprecated_since: dict[Version, Time] | None = None


class ScheduleRemoval(Command[SupportedVersions]):
    """Announce when a deprecated line leaves the list, and remove it then."""

    product: Name
    version: Version
    at: Time


class ListProducts(PageQuery[Page[Product]]):
    """Every product, by name."""


class GetSupportedVersions(Query[SupportedVersions]):
    """A product's supported list, ascending."""

    product: Name


class ProductConfigured(ProductEvent):
    """A product was created, or its settings changed."""

    deprecation_period: Duration
    force_major: bool


class VersionSupported(ProductEvent):
    """A version joined the list, as a new line or in place of a lower patch."""

    version: Version
    replaces: Version | None = None


class VersionDeprecated(ProductEvent):
    """A line is no longer the latest."""

    version: Version
    removable_from: Time


class RemovalScheduled(ProductEvent):
    """A deprecated line has a date for its removal."""

    version: Version
    at: Time


class VersionRemoved(ProductEvent):
    """A line left the list."""

    version: Version


class SupportedVersionsChanged(ProductEvent):
    """The last event of an update: the whole list as it now stands."""

    versions: list[SupportedVersion]


# Instances


class Step(Record):
    version: Version
    kind: Kind
    automatic: bool
    forced: bool


class Opening(Record):
    start: Time
    end: Time


class Upgrade(Record):
    """An upgrade that is scheduled or under way."""

    upgrade_id: str
    to_version: Version
    kind: Kind
    forced: bool
    manual: bool
    started: bool
    starts_at: Time | None


class Instance(Record):
    product: Name
    instance: Name
    uid: str
    version: Version | None
    desired_version: Version
    status: Status
    reason: str | None
    hold: bool
    forced_upgrade_at: Time | None
    path: list[Step]
    upgrade: Upgrade | None
    window: str
    next_opening: Opening | None = None
    """The opening that is under way, or else the next one. Null if the window is `always`."""
    auto_minor: bool
    labels: Labels
    settings: Facts
    placement: Placement
    warnings: list[str] = Field(default_factory=list)


class InstancePage(Page[Instance]):
    total: int


class InstanceCount(Record):
    product: Name
    version: Version | None
    status: Status
    count: int


class InstanceCounts(Record):
    items: list[InstanceCount]


class WindowPreview(Record):
    window: str
    openings: list[Opening]


class OnboardInstance(Command[Instance]):
    """Install the product for a customer or, with `adopt`, register an instance that already runs."""

    product: Name
    instance: Name
    window: Word
    version: Version | None = None
    auto_minor: bool = False
    adopt: bool = False
    hold: bool | None = None
    deploy: bool = True
    labels: Labels | None = None
    settings: Facts | None = None
    placement: Placement | None = None


class UpdateInstance(Command[Instance]):
    """Change the fields that are given. `labels` and `settings` are each replaced whole."""

    instance: Name
    window: Word | None = None
    auto_minor: bool | None = None
    hold: bool | None = None
    labels: Labels | None = None
    settings: Facts | None = None


class RequestUpgrade(Command[Instance]):
    """Take the next step of the path: now, in the next window, or at a given time."""

    instance: Name
    version: Version | None = None
    when: Literal["now", "window"] | Time = "now"


class CancelUpgrade(Command[Instance]):
    """Withdraw a requested upgrade that has not started."""

    instance: Name


class RemoveInstance(Command[Done]):
    """Stop managing an instance. Its name stays taken until `InstanceRemoved`."""

    instance: Name
    resources: Literal["keep", "delete"] = "keep"
    purge: bool = False


class GetInstance(Query[Instance]):
    """What an instance runs, where it is going, and why it is not moving."""

    instance: Name


class ListInstances(PageQuery[InstancePage]):
    """A product's instances, by name."""

    product: Name
    version: Version | None = None


class CountInstances(Query[InstanceCounts]):
    """How many instances there are of each product, running version and status."""

    product: Name | None = None


class PreviewWindow(Query[WindowPreview]):
    """How a window is read, and its next openings."""

    window: Word
    after: Time | None = None
    count: Annotated[int, Field(ge=1, le=1000)] = 3


class InstanceOnboarded(InstanceEvent):
    """An instance joined the fleet. If `adopt` is set, it already runs `version`."""

    version: Version
    adopt: bool = False
    deploy: bool = True
    hold: bool = False
    window: str
    auto_minor: bool = False
    labels: Labels = Field(default_factory=dict)
    settings: Facts = Field(default_factory=dict)
    placement: Placement = DirectoryPlacement()


class InstanceUpdated(InstanceEvent):
    """An instance's own choices changed. Holds all of them, as they now stand."""

    window: str
    auto_minor: bool
    hold: bool
    labels: Labels
    settings: Facts


class InstanceStatusChanged(InstanceEvent):
    """What an instance runs, is moving to, or waits for has changed."""

    version: Version | None
    desired_version: Version
    status: Status
    reason: str | None = None
    forced_upgrade_at: Time | None = None


class NextStepChanged(InstanceEvent):
    """The release that an instance would take next. config answers whether it has the values for it."""

    version: Version | None


class InstanceRemovalStarted(InstanceEvent):
    """An instance is leaving. stage winds it down, and answers with `StageRemoved`."""

    resources: Literal["keep", "delete"]
    purge: bool


class InstanceRemoved(InstanceEvent):
    """An instance is gone, and its name is free."""

    purge: bool
    left: list[str]
    """What was deployed and is still there."""


class UpgradeEvent(InstanceEvent):
    upgrade_id: str
    from_version: Version
    to_version: Version
    kind: Kind
    forced: bool = False
    reason: str | None = None


class UpgradeScheduled(UpgradeEvent):
    """An upgrade will start at a known time. If that changes, this comes again with the same `upgrade_id`."""

    at: Time


class UpgradeStarted(UpgradeEvent):
    """config is to deploy the new release. Exactly one outcome follows."""


class UpgradeCompleted(UpgradeEvent):
    """The new release is active."""


class UpgradeFailed(UpgradeEvent):
    """The new release did not become active, and the instance is on hold."""


class UpgradeCancelled(UpgradeEvent):
    """An upgrade was withdrawn or overtaken."""


class UpgradeBlocked(UpgradeEvent):
    """An instance must leave its unsupported line, and cannot until somebody acts."""

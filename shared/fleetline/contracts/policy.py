"""policy: which versions are supported, and when each instance moves."""

from datetime import date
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
from fleetline.contracts.selectors import Selector

Kind = Literal["patch", "minor", "major"]
Status = Literal[
    "onboarding", "current", "waiting", "needs-config", "upgrading", "failed", "blocked", "removing"
]
HoldCause = Literal["adoption", "request", "failure", "rollback"]
Labels = Annotated[dict[Word, Text], Field(max_length=64)]
Facts = Annotated[dict[Word, Text], Field(max_length=128)]
"""An instance's `settings`: what templates may know of its cluster, registry and licence. Never secrets."""
Leaders = Annotated[list[Name], Field(max_length=16)]
"""Instances of the same product that must have run a version before this one takes it automatically."""
Threshold = Annotated[int, Field(ge=1, le=10_000)]

DEFAULT_SOAK = "P3D"
DEFAULT_UPGRADE_TIME = "PT5M"


# Products and the supported list


class Product(Record):
    product: Name
    deprecation_period: Duration
    force_major: bool
    max_concurrent_upgrades: Threshold | None = None
    pause_after_failures: Threshold | None = None


class SupportedVersion(Record):
    version: Version
    deprecated: bool
    removable_from: Time | None
    removal_at: Time | None
    supported_since: Time | None = None
    """When its line joined the list."""
    deprecated_since: Time | None = None
    paused: bool = False


class SupportedVersions(Record):
    product: Name
    versions: list[SupportedVersion]


class ListUpdate(SupportedVersions):
    warnings: list[str]


class ConfigureProduct(Command[Product]):
    """Create a product, or replace its settings. One that is left out goes back to its default."""

    product: Name
    deprecation_period: Duration = "P3M"
    force_major: bool = False
    max_concurrent_upgrades: Threshold | None = None
    pause_after_failures: Threshold | None = None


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
    max_concurrent_upgrades: Threshold | None = None
    pause_after_failures: Threshold | None = None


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


class Freeze(Record):
    """A time in which no upgrade starts. It is over at `end`."""

    name: Name
    start: Time
    end: Time
    reason: str | None = None
    instance: Name | None = None
    """Null if it is the product's."""
    selector: Selector | None = None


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
    hold_cause: HoldCause | None = None
    forced_upgrade_at: Time | None
    path: list[Step]
    upgrade: Upgrade | None
    window: str
    next_opening: Opening | None = None
    """The opening that is under way, or else the next one. Null if the window is `always`."""
    next_openings: list[Opening] = Field(default_factory=list)
    """That opening, and the two after it."""
    auto_minor: bool
    follows: Leaders = Field(default_factory=list)
    soak: Duration = DEFAULT_SOAK
    waits_for: Leaders = Field(default_factory=list)
    """Those of `follows` on which its next step has not soaked yet. `reason` never names another instance."""
    freezes: list[Freeze] = Field(default_factory=list)
    """Its own and its product's, as far as they apply to it and are not over."""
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
    follows: Leaders | None = None
    soak: Duration = DEFAULT_SOAK


class UpdateInstance(Command[Instance]):
    """Change the fields that are given. `labels`, `settings` and `follows` are each replaced whole."""

    instance: Name
    window: Word | None = None
    auto_minor: bool | None = None
    hold: bool | None = None
    labels: Labels | None = None
    settings: Facts | None = None
    follows: Leaders | None = None
    soak: Duration | None = None


class Selection(Record):
    """Instances that meet all the conditions that are given."""

    product: Name | None = None
    version: Version | None = None
    selector: Selector | None = None
    status: Annotated[list[Status], Field(min_length=1, max_length=8)] | None = None
    search: Word | None = None
    """A part of the name."""
    forced_before: Time | None = None


class Selected(Record):
    matched: int
    finished: bool
    """If not, the rest follows in the background, and ends with `InstancesUpdated`."""


class UpdateInstances(Selection, Command[Selected]):
    """Change the fields that are given, in every selected instance of a product."""

    product: Name
    window: Word | None = None
    auto_minor: bool | None = None
    hold: bool | None = None
    add_labels: Labels | None = None
    remove_labels: Annotated[list[Word], Field(max_length=64)] | None = None
    follows: Leaders | None = None
    soak: Duration | None = None
    dry_run: bool = False


class RequestUpgrade(Command[Instance]):
    """Take the next step of the path: now, in the next window, or at a given time."""

    instance: Name
    version: Version | None = None
    when: Literal["now", "window"] | Time = "now"
    override: bool = False
    """Start in spite of a pause, a freeze and the product's limit. For operators only."""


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


class ListInstances(Selection, PageQuery[InstancePage]):
    """The selected instances, by name. With no `product`, those of all products."""


class CountInstances(Selection, Query[InstanceCounts]):
    """How many of the selected instances there are of each product, running version and status."""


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
    follows: Leaders = Field(default_factory=list)
    soak: Duration = DEFAULT_SOAK


class InstanceUpdated(InstanceEvent):
    """An instance's own choices changed. Holds all of them, as they now stand."""

    window: str
    auto_minor: bool
    hold: bool
    labels: Labels
    settings: Facts
    follows: Leaders = Field(default_factory=list)
    soak: Duration = DEFAULT_SOAK


class InstancesUpdated(ProductEvent):
    """An `UpdateInstances` has been through all its instances."""

    updated: int
    skipped: int
    """Those for which the change would have made a cycle, or too many labels."""


class InstallRetargeted(InstanceEvent):
    """An instance that runs nothing yet is to install a newer release instead, with the same values."""

    version: Version
    replaces: Version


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


# What a customer is told. Each piece of news is emitted once, and names no other instance.


class Advice(InstanceEvent):
    version: Version
    """The version that the news is of."""
    running: Version
    """What the instance runs, or is about to install."""
    meaning: str
    """What follows for this instance, and what its owner can do, in whole sentences."""
    act_by: Time | None = None
    """From then on it is out of the owner's hands. Null if nothing happens by itself."""


class VersionOffered(Advice):
    """A version above the instance's own is newly supported."""

    kind: Kind


class DeprecationAnnounced(Advice):
    """The instance's line is deprecated, or it has come to a line that is."""

    removable_from: Time
    forced_upgrade_at: Time | None = None


class RemovalAnnounced(Advice):
    """The instance's line has a date for its removal. Comes again if that, or `forced_upgrade_at`, moves."""

    removal_at: Time
    forced_upgrade_at: Time | None = None


class RemovalApproaching(RemovalAnnounced):
    """A reminder, 30, 7 and 1 days before the instance's line is removed."""

    days: int


class RemovalCalledOff(Advice):
    """The date that was announced for the removal of the instance's line no longer holds."""


class WindowMissed(Advice):
    """An upgrade to `version` did not start when announced. `act_by` is its new time, if it has one."""

    upgrade_id: str
    missed_at: Time
    cause: Literal["outage", "limit"]


# Rollouts


class Rollout(Record):
    """How far a supported version has come. `pending` counts those whose next step it is, by status."""

    version: Version
    running: int
    pending: dict[Status, int]
    behind: int
    """Instances that have other steps to take first."""
    failures: int
    """Failed upgrades to it since it was supported, or last resumed."""
    paused_since: Time | None
    pause_reason: str | None


class Rollouts(Product):
    upgrading: int
    """Slots in use."""
    queued: int
    """Upgrades that are due, and wait for a slot."""
    versions: list[Rollout]


class Freezes(Record):
    items: list[Freeze]


class PauseVersion(Command[Rollouts]):
    """Start no more upgrades to a supported version, and onboard nobody on it. Those under way go on."""

    product: Name
    version: Version
    reason: Word | None = None


class ResumeVersion(Command[Rollouts]):
    """Lift a version's pause, and count its failures from zero."""

    product: Name
    version: Version


class FreezeScope(Record):
    """Name a product or an instance."""

    product: Name | None = None
    instance: Name | None = None


class SetFreeze(FreezeScope, Command[Freezes]):
    """Start no upgrade from `start`, or now, until `end`. It replaces a freeze of the same name."""

    name: Name
    start: Time | None = None
    end: Time
    reason: Word | None = None
    selector: Selector | None = None
    """Narrows a product's freeze to the instances whose labels match."""


class LiftFreeze(FreezeScope, Command[Freezes]):
    """End a freeze, or call it off."""

    name: Name


class ListFreezes(FreezeScope, Query[Freezes]):
    """A product's freezes, or all that apply to an instance, unless they are over."""


class GetRollouts(Query[Rollouts]):
    """How far each supported version of a product has come, and how its slots are used."""

    product: Name


class VersionPaused(ProductEvent):
    """No more upgrades to a version start."""

    version: Version
    reason: str
    automatic: bool


class VersionResumed(ProductEvent):
    """Upgrades to a version go on."""

    version: Version


class ProductFreezesChanged(ProductEvent):
    """A product's freeze was set or lifted. Holds all of them, as they now stand."""

    freezes: list[Freeze]


class InstanceFreezesChanged(InstanceEvent):
    """An instance's own freeze was set or lifted. Holds all of them, as they now stand."""

    freezes: list[Freeze]


# Seeing ahead


class ForecastUpgrade(Record):
    at: Time
    instance: Name
    from_version: Version
    to_version: Version
    kind: Kind
    forced: bool
    manual: bool


class Wave(Record):
    """All the upgrades of one sort to one version."""

    to_version: Version
    kind: Kind
    forced: bool
    instances: int
    first: Time
    last: Time


class ForecastDay(Record):
    day: date
    """In UTC."""
    upgrades: int
    forced: int


class Stall(Record):
    """Instances that, when the forecast ends, have a step to take and no time for it."""

    status: Status
    reason: str
    since: Time
    instances: int
    examples: list[Name]


class ListChange(Record):
    at: Time
    version: Version
    change: Literal["supported", "deprecated", "removed"]


class Forecast(Page[ForecastUpgrade]):
    """`items` is one page of the upgrades, in order of time. All else covers the whole forecast."""

    product: Name
    until: Time
    """Earlier than was asked for, with a warning, if there was too much to work out."""
    total: int
    changes: list[ListChange]
    waves: list[Wave]
    days: list[ForecastDay]
    stalls: list[Stall]
    warnings: list[str]


class GetForecast(PageQuery[Forecast]):
    """Every upgrade to come, if each succeeds and nobody steps in. With `versions`, under that list."""

    product: Name
    until: Time | None = None
    """A year from now, unless given."""
    since: Time | None = None
    """Leaves earlier upgrades out of the reply."""
    selector: Selector | None = None
    versions: Annotated[list[Version], Field(max_length=1000)] | None = None
    deprecated_since: dict[Version, Time] | None = None
    upgrade_takes: Duration = DEFAULT_UPGRADE_TIME


class GraphVersion(SupportedVersion):
    supported: bool
    running: bool


class GraphStep(Step):
    from_version: Version
    expected_at: Time | None
    """The earliest that it starts if nobody steps in. Null if it needs somebody to."""


class UpgradeGraph(Record):
    product: Name
    instance: Name
    versions: list[GraphVersion]
    """The supported list and the instance's own version, ascending."""
    steps: list[GraphStep]
    recommended: Version | None
    """Where the steps end: the version that is not deprecated. Null if there are none, or it is paused."""
    forced_upgrade_at: Time | None


class Calendar(Record):
    ics: str
    """The text of an iCalendar file, to be served as `text/calendar`."""


class GetUpgradeGraph(Query[UpgradeGraph]):
    """What a customer may see: their version, the supported ones with their dates, and the way up."""

    instance: Name


class GetCalendar(Query[Calendar]):
    """An instance's coming upgrades, deadlines and freezes. It names no other instance."""

    instance: Name

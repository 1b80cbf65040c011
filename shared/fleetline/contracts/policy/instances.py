"""An instance as callers see it, and the questions about instances."""

from typing import Annotated, Literal

from pydantic import Field

from fleetline.contracts.access import Access
from fleetline.contracts.fields import Name, Text, Time, Version, VersionOrLine, Word
from fleetline.contracts.grants import Narrowable
from fleetline.contracts.health import HealthState
from fleetline.contracts.messages import InstanceEvent, Page, PageQuery, Query, Record
from fleetline.contracts.placement import Placement, site_name_of
from fleetline.contracts.policy.freezes import Freeze
from fleetline.contracts.policy.options import DEFAULT_SOAK as DEFAULT_SOAK  # Released under this module.
from fleetline.contracts.policy.options import ReportedOptions
from fleetline.contracts.problems import Problem
from fleetline.contracts.selectors import Selector

MAX_NAMES = 200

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


class Step(Record):
    version: Version
    kind: Kind
    automatic: bool
    forced: bool
    irreversible: bool = False
    """Whether it is known to run a migration after which the instance cannot be rolled back."""
    trial: bool = False
    """The version is not on the supported list. A trial offers it to this instance."""


class ForcedUpgrade(Record):
    """What the end of its line's support means for an instance. Its customer may read all of it."""

    state: str
    """`scheduled`, `unscheduled` (the line has no removal date) or `blocked`. Later releases may add more."""
    at: Time | None
    """The start if it is `scheduled`. If `unscheduled`, the earliest start while that is still ahead."""
    message: str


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


class PlacementCheck(Record):
    """A placement that was asked for, and is not in effect."""

    placement: Placement
    refusal: str | None = None
    """Why it was not taken. Null while it is still being checked."""


class Instance(ReportedOptions):
    product: Name
    instance: Name
    uid: str
    version: Version | None
    desired_version: Version
    status: Status
    reason: str | None
    hold: bool
    hold_cause: HoldCause | None = None
    hold_warning: str | None = None
    """After a failure or a rollback, the upgrade that lifting the hold would set off."""
    forced_upgrade_at: Time | None
    """The first opening in which it could be forced. `forced_upgrade` says whether it will be."""
    forced_upgrade: ForcedUpgrade | None = None
    path: list[Step]
    upgrade: Upgrade | None
    upgrade_due: bool = False
    """An upgrade's time has come, and it waits only for a check or for its turn."""
    window: str
    next_opening: Opening | None = None
    """The opening that is under way, or else the next one. Null if the window is `always`."""
    next_openings: list[Opening] = Field(default_factory=list)
    """That opening, and the two after it."""
    follows: Leaders = Field(default_factory=list)
    waits_for: Leaders = Field(default_factory=list)
    """Those of `follows` on which its next step has not soaked yet. `reason` never names another instance."""
    freezes: list[Freeze] = Field(default_factory=list)
    """Its own and its product's, as far as they apply to it and are not over."""
    labels: Labels
    settings: Facts
    placement: Placement
    placement_check: PlacementCheck | None = None
    warnings: list[str] = Field(default_factory=list)
    attention: list[Problem] = Field(default_factory=list)
    """All that is wrong with it, whichever service knows of it, with one entry for each code."""
    health: str = "unknown"
    """`healthy`, `unhealthy` or `unknown`. stage's `GetHealth` has the signals behind it."""
    health_reason: str | None = None
    health_since: Time | None = None
    observed: bool = False
    """Whether anything reports on its health. If not, `unknown` is no cause for concern."""
    drifted: bool = False
    verifying: bool = False
    """Its last deployment is active, and is being watched for the product's `verify_for`."""
    barred_version: Version | None = None
    """The version that an automatic rollback left. The instance takes it again only on request."""
    on_trial: bool = False
    """The version that it runs came from a trial, and is not on the supported list."""

    @property
    def site(self) -> str | None:
        return site_name_of(self.placement)


class InstancePage(Page[Instance]):
    total: int
    unreadable: list[Name] = Field(default_factory=list)
    """The instances that this page leaves out, because their stored record cannot be read."""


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


class Selection(Narrowable):
    """Instances that meet all the conditions that are given."""

    product: Name | None = None
    version: VersionOrLine | None = None
    """The version that they run, or its line."""
    selector: Selector | None = None
    status: Annotated[list[Status], Field(min_length=1, max_length=8)] | None = None
    names: Annotated[list[Name], Field(min_length=1, max_length=MAX_NAMES)] | None = None
    search: Word | None = None
    """A part of the name."""
    starts_with: Word | None = None
    """The beginning of the name. Unlike `search`, it is found by an index."""
    forced_before: Time | None = None
    attention: bool | None = None
    """Whether anything is wrong with them."""
    attention_code: Name | None = None
    """A code that is in their `attention`."""
    health: HealthState | None = None
    drifted: bool | None = None
    cluster: Text | None = None
    """Where they go: `kubernetes`, `kubernetes/CONTEXT`, `site-NAME`, `custom/NAME` or `directory`."""
    namespace: Name | None = None
    """The namespace of their placement."""


class GetInstance(Query[Instance]):
    """What an instance runs, where it is going, and why it is not moving."""

    access = Access("viewer", "instance")

    instance: Name


class ListInstances(Selection, PageQuery[InstancePage]):
    """The selected instances, by name. With no `product`, those of all products."""

    access = Access("viewer", "narrowed")

    count_up_to: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Where `total` stops, with a filter by labels, names, places, deadlines, health or attention."""


class CountInstances(Selection, Query[InstanceCounts]):
    """How many of the selected instances there are of each product, running version and status."""

    access = Access("viewer", "narrowed")


class PreviewWindow(Query[WindowPreview]):
    """How a window is read, and its next openings."""

    access = Access("viewer", "nothing")

    window: Word
    after: Time | None = None
    count: Annotated[int, Field(ge=1, le=1000)] = 3


class InstanceStatusChanged(InstanceEvent):
    """What an instance runs, is moving to, or waits for has changed."""

    version: Version | None
    desired_version: Version
    status: Status
    reason: str | None = None
    forced_upgrade_at: Time | None = None

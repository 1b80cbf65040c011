"""stage: what exactly runs on an instance, and what ran before."""

from typing import Literal

from pydantic import Field

from fleetline.contracts.fields import Count, Duration, Name, Text, Time, Version, Word
from fleetline.contracts.messages import (
    Command,
    Done,
    InstanceEvent,
    Page,
    PageQuery,
    Query,
    Record,
    WorkRequest,
)
from fleetline.contracts.placement import Placement
from fleetline.contracts.vectors import PlannedMigration, Purpose, Vector
from fleetline.contracts.work import Sighting, StageTask

State = Literal[
    "pending",
    "deploying",
    "migrating",
    "activating",
    "active",
    "retired",
    "collected",
    "failed",
    "superseded",
]
StepState = Literal["pending", "running", "succeeded", "exported", "skipped", "failed", "stopped"]
MigrationState = Literal["running", "succeeded", "exported", "adopted", "failed"]
Finding = Literal["pending", "same", "ahead", "behind", "drifted", "taken", "unknown"]
"""`taken`: the target holds another instance of the same name. `unknown`: it could not be read."""


class StepRecord(Record):
    """A StageVersion's VectorDeployment, Migration or Activation."""

    state: StepState
    attempts: int
    reason: str | None = None


class Usage(Record):
    owner: str
    reason: str | None
    expires_at: Time | None


class StageVersion(Vector):
    number: int
    purpose: Purpose
    upgrade_id: str | None
    adopted: bool
    created_at: Time
    actor: str
    state: State
    reason: str | None
    deployment: StepRecord | None
    migration: StepRecord | None
    activation: StepRecord | None
    usages: list[Usage]
    collected: bool = False
    """Nothing uses it any more. One that was never active keeps the state that it ended in."""
    migrations: list[PlannedMigration] = Field(default_factory=list)
    """All that its release has, in the order in which they run."""


class LedgerEntry(Record):
    """What became of one migration on one stage."""

    migration: str
    state: MigrationState
    done: bool
    """It will not run again. An exported one is done once the StageVersion that exported it is active."""
    attempts: int
    number: int
    """The StageVersion that last tried it."""
    version: Version
    """The release that first tried it."""
    irreversible: bool


class Stage(Record):
    instance: Name
    desired: int | None
    active: int | None
    state: State | None
    """That of the desired StageVersion."""
    degraded: bool
    reason: str | None
    location: str | None
    """Where the objects are, as an executor last said."""
    previous: int | None = None
    """The one that was active before."""
    removing: bool = False


class Failure(Record):
    number: int
    reason: str | None
    output: str | None


class Standing(StageTask):
    placement: Placement
    active: Vector | None
    migrated: list[str]
    """The IDs that will not run again."""


class Numbered(Record):
    number: int


class RollBack(Command[Numbered]):
    """Run an earlier StageVersion's vector again, as a new StageVersion.

    By default that is the last one active before the desired one: after a failure, the one that still is.
    """

    instance: Name
    number: Count | None = None


class RetryStage(Command[Numbered]):
    """Make a new attempt at the step that failed."""

    instance: Name


class ConfirmActivation(Command[Done]):
    """Say how a hand-over went, for a placement with `confirm`."""

    instance: Name
    number: Count
    ok: bool
    reason: Text | None = None


class AcquireUsage(Command[Done]):
    """Keep a StageVersion from being collected. Sent again, it renews the owner's usage."""

    instance: Name
    number: Count
    owner: Word
    reason: Text | None = None
    ttl: Duration | None = None


class ReleaseUsage(Command[Done]):
    """Give up a usage."""

    instance: Name
    number: Count
    owner: Word


class RevealFailure(Command[Failure]):
    """What the executor saw when a StageVersion last failed. A command, since a log can echo secrets."""

    sensitive = True

    instance: Name
    number: Count | None = None


class GetStageVersion(Query[StageVersion]):
    """One StageVersion: by default the desired one."""

    instance: Name
    number: Count | None = None


class ListMigrations(PageQuery[Page[LedgerEntry]]):
    """An instance's migration ledger, in the order of first tries."""

    instance: Name


class GetStage(Query[Stage]):
    """Which StageVersion is desired, and which is active."""

    instance: Name


class ListStageVersions(PageQuery[Page[StageVersion]]):
    """An instance's whole deployment history, oldest first."""

    instance: Name


class Comparison(Record):
    """An instance's record, beside what its target holds."""

    instance: Name
    finding: Finding
    active: int | None
    version: Version | None
    """The release that the record has as active."""
    found: Sighting | None = None
    """Less its migrations and drift, which `differences` tells of."""
    differences: list[str] = Field(default_factory=list)


class Begun(Record):
    next_cursor: str | None


class CompareTargets(Command[Begun]):
    """While paused after a restore, have executors look at the targets. Repeat it with each `next_cursor`."""

    cursor: Word | None = None


class ComparisonPage(Page[Comparison]):
    counts: dict[Finding, int]


class ListComparisons(PageQuery[ComparisonPage]):
    """What `CompareTargets` has found since the last restore, for the targets that are not the `same`."""


class TargetCompared(Comparison, InstanceEvent):
    """An executor has looked at a target, and stage will do nothing that sets it back."""


class FetchStanding(WorkRequest[Standing]):
    """Where an instance is placed, and what it runs: what an executor needs for a dry run."""

    instance: Name


class StageCreated(InstanceEvent):
    """A new instance has its stage, with no StageVersion yet."""


class StageVersionEvent(Vector, InstanceEvent):
    number: int
    purpose: Purpose
    upgrade_id: str | None = None


class StageVersionCreated(StageVersionEvent):
    """A new StageVersion is the desired one."""


class StageVersionActivated(StageVersionEvent):
    """A StageVersion runs."""


class StageVersionFailed(StageVersionEvent):
    """A step failed, or stage refused the vector. What was active stays so."""

    reason: str


class StageVersionRetried(StageVersionEvent):
    """A failed StageVersion is under way again."""


class StageVersionSuperseded(StageVersionEvent):
    """A newer StageVersion was created before this one became active."""


class StageVersionRetired(StageVersionEvent):
    """A newer StageVersion is active in this one's place."""


class StageVersionCollected(StageVersionEvent):
    """Nothing uses a StageVersion any more, and it can no longer be rolled back to."""

    last_use: bool = False
    """No StageVersion that is kept has the same bundle."""


class StepEvent(StepRecord, StageVersionEvent):
    version_state: State
    """That of the StageVersion, as it now stands."""


class VectorDeploymentChanged(StepEvent):
    """A StageVersion's VectorDeployment was created, or has moved on."""


class MigrationChanged(StepEvent):
    """A StageVersion's Migration was created, or has moved on."""


class ActivationChanged(StepEvent):
    """A StageVersion's Activation was created, or has moved on."""


class MigrationRecorded(LedgerEntry, InstanceEvent):
    """One migration's entry in the ledger has changed."""


class ActivationConfirmed(StageVersionEvent):
    """`ConfirmActivation` has said how a hand-over went."""

    ok: bool


class UsageAcquired(Usage, StageVersionEvent):
    """A usage was added or renewed. Those that follow from a StageVersion's state have no event."""


class UsageReleased(StageVersionEvent):
    """A usage was given up, or has expired."""

    owner: str


class StageDegraded(InstanceEvent):
    """A failure has left objects partly changed."""


class StageRepaired(InstanceEvent):
    """A degraded stage runs one whole StageVersion again."""


class CleanUpFinished(InstanceEvent):
    """What only these collected StageVersions had deployed is gone."""

    numbers: list[int]


class CleanUpFailed(InstanceEvent):
    """Deleting the objects of collected StageVersions, or of a leaving instance, will be tried again."""

    reason: str


class StageRemoved(InstanceEvent):
    """A leaving instance's stage is wound down."""

    left: list[str]
    """What was deployed and is still there."""

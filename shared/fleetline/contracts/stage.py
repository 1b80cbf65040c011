"""stage: what exactly runs on an instance, and what ran before."""

from typing import Literal

from fleetline.contracts.fields import Count, Duration, Name, Text, Time, Word
from fleetline.contracts.messages import Command, Done, InstanceEvent, Page, PageQuery, Query, Record
from fleetline.contracts.vectors import Purpose, Vector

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
StepState = Literal["pending", "running", "succeeded", "exported", "skipped", "failed"]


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


class Stage(Record):
    instance: Name
    desired: int | None
    active: int | None
    state: State | None
    """That of the desired StageVersion."""
    degraded: bool
    reason: str | None
    location: str | None
    """Where the deployer put the active StageVersion."""


class Numbered(Record):
    number: int


class RollBack(Command[Numbered]):
    """Run an earlier StageVersion's vector again, as a new StageVersion."""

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
    """Keep a StageVersion from being collected."""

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


class GetStage(Query[Stage]):
    """Which StageVersion is desired, and which is active."""

    instance: Name


class ListStageVersions(PageQuery[Page[StageVersion]]):
    """An instance's whole deployment history, oldest first."""

    instance: Name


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


class StageVersionCollected(StageVersionEvent):
    """Nothing uses a StageVersion any more, and it can no longer be rolled back to."""


class StageRemoved(InstanceEvent):
    """A leaving instance's stage is wound down."""

    left: list[str]
    """What was deployed and is still there."""

"""What policy stores of profiles: their rollouts in a product, and how far each instance has taken them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from fleetline.contracts.profiles import ProfileScope
from fleetline_policy.domain.waves import Waves


@dataclass(frozen=True)
class Revision:
    number: int
    scope: ProfileScope


@dataclass(frozen=True)
class RolloutState:
    number: int
    revision: Revision
    waves: Waves
    started_at: datetime
    started_by: str
    state: Literal["running", "deployed", "stopped"] = "running"
    counted: bool = False
    """Whether every instance has been reviewed since it started. Until then no wave can pass."""
    failed_site: str | None = None
    """The one site at which it has failed, which is not enough to stop it."""
    roll_back: bool = False
    reason: str | None = None
    ended_at: datetime | None = None


@dataclass(frozen=True)
class ProfileState:
    name: str
    newest: Revision
    deployed: Revision | None = None
    rollout: RolloutState | None = None
    """The latest one."""

    @property
    def deployed_number(self) -> int:
        return self.deployed.number if self.deployed else 0

    @property
    def running(self) -> RolloutState | None:
        return self.rollout if self.rollout and self.rollout.state == "running" else None

    @property
    def stopped(self) -> RolloutState | None:
        return self.rollout if self.rollout and self.rollout.state == "stopped" else None


@dataclass(frozen=True)
class Assignment:
    """A revision on its way to an instance, from `ProfileAssigned` until its outcome."""

    id: str
    profile: str
    revision: int
    previous: int
    """The revision that the instance had."""
    was_member: bool
    applies: bool
    """False if the revision takes the instance out of the profile."""
    rollout: int | None
    """None for an instance that catches up with the deployed revision after a later one has stopped."""
    stage_version: int | None = None
    config_revision: tuple[int, int] | None = None
    """The `sequence` and `config_sequence` of its first deployment."""

    @property
    def is_return(self) -> bool:
        return self.revision < self.previous

    @property
    def state(self) -> str:
        """How its instance stands in a wave meanwhile."""
        return "rolling-back" if self.is_return else "upgrading"


OutcomeState = Literal["taken", "unchanged", "failed", "rolling-back", "rolled-back", "not-rolled-back"]


@dataclass(frozen=True)
class Outcome:
    assignment: Assignment
    state: OutcomeState
    at: datetime
    reason: str | None = None

    @property
    def is_success(self) -> bool:
        return self.state in ("taken", "unchanged")


@dataclass(frozen=True)
class Membership:
    """What an instance has of one profile."""

    is_member: bool = False
    revision: int = 0
    """The revision that it has, or that its next deployment joins. Zero for none."""
    offered: int = 0
    """The revision of the last rollout that was for it."""
    wave: int | None = None
    """Its wave in the profile's latest rollout."""
    outcome: Outcome | None = None
    """Of its last assignment."""

    def outcome_in(self, rollout: RolloutState) -> Outcome | None:
        return self.outcome if self.outcome and self.outcome.assignment.rollout == rollout.number else None

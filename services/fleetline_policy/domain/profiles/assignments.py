"""Which revision of which profile an instance takes next, and when.

An instance takes one at a time, and never during an upgrade. It waits for no window.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from fleetline.contracts.policy import ProfileAssigned
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.catalog.profile_state import Assignment, Membership, ProfileState, Revision
from fleetline_policy.domain.instances import InstanceChange, InstanceState, QueuePosition
from fleetline_policy.domain.scheduling import adoption
from fleetline_policy.domain.scheduling.constraints import freezes, silence
from fleetline_policy.domain.scheduling.plans import FleetContext
from fleetline_policy.domain.scheduling.scheduler import decide


class Wait(NamedTuple):
    """What a revision that is due waits for. A review knows only of upgrades, so this is applied after it."""

    until: datetime | None = None
    queue_position: QueuePosition | None = None

    def applied_to(self, change: InstanceChange) -> InstanceChange:
        if self.queue_position and not (change.instance.queued or change.instance.holds_slot):
            change = change.set(queue_position=self.queue_position)
        return change.review_by(self.until)


def place(instance: InstanceState, product: ProductState) -> InstanceState:
    """Note the profiles that the instance has joined, and its wave in each rollout that is for it."""
    placed = {name: _placed(instance, profile) for name, profile in product.profiles.items()}
    known = {name: each for name, each in placed.items() if name in instance.profiles or each != Membership()}
    return replace(instance, profiles=known)


def start(
    change: InstanceChange, product: ProductState, context: FleetContext, now: datetime
) -> tuple[InstanceChange, Wait]:
    """Going back from a stopped revision comes first, whatever a hold or a freeze says. Then upgrades do."""
    instance = change.instance
    due = min(_due(instance, product), key=lambda each: not each.is_return, default=None)
    if due is None or is_busy(instance) or instance.site_silence or context.awaits_comparison:
        return change, Wait()
    if instance.profiles_deferred_until and instance.profiles_deferred_until > now:
        return change, Wait(instance.profiles_deferred_until)
    next_freeze = None
    if not due.is_return:
        plan = decide(instance, product, context, now)
        if obstacle(instance) or plan.is_due(now) or plan.queued:
            return change, Wait()
        if freeze := freezes.covering(instance, product, now):
            return change, Wait(freeze.end)
        next_freeze = min((each.start for each in freezes.applying(instance, product, now)), default=None)
    if product.max_concurrent_upgrades:
        since = min(instance.queue_position.at, now) if instance.queue_position else now
        position = QueuePosition(since, forced=due.is_return, closes=next_freeze)
        if not context.admits(position):
            return change, Wait(next_freeze, position)
    change = change.set(assignment=due, attempts=instance.attempts + 1, profiles_deferred_until=None)
    assigned = change.emit(ProfileAssigned, profile=due.profile, revision=due.revision, assignment_id=due.id)
    return assigned, Wait()


def is_busy(instance: InstanceState) -> bool:
    is_moving = instance.version != instance.desired_version or instance.running or instance.is_going_back
    return bool(is_moving or instance.assignment or instance.verifying or instance.removal)


def obstacle(instance: InstanceState) -> str | None:
    """Why a wave does not wait for the instance. It takes the revision once this is out of the way."""
    return "it is on hold" if instance.hold else adoption.obstacle(instance) or silence.obstacle(instance)


def must_return(membership: Membership, profile: ProfileState) -> bool:
    """A stopped revision that changed no manifest is always taken back, or an upgrade could put it to use."""
    rollout, last = profile.stopped, membership.outcome
    if rollout is None or membership.revision <= profile.deployed_number:
        return False
    if last and last.state == "not-rolled-back" and membership.outcome_in(rollout):
        return False
    return rollout.roll_back or (last is not None and last.state == "unchanged")


def joined(
    membership: Membership, profile: ProfileState, labels: Mapping[str, str], version: str
) -> Membership:
    """An instance becomes a member once the deployed revision is for it."""
    if (deployed := profile.deployed) and not membership.is_member:
        if membership.revision < membership.offered == deployed.number:  # The rollout skipped it.
            return replace(membership, is_member=True)
        if membership.revision <= deployed.number and deployed.scope.includes(labels, version):
            return replace(membership, is_member=True, revision=deployed.number)
    return membership


def _placed(instance: InstanceState, profile: ProfileState) -> Membership:
    stored = instance.profiles.get(profile.name, Membership())
    membership = joined(stored, profile, instance.labels, instance.base_version)
    rollout = profile.rollout
    if rollout is None or membership.outcome_in(rollout):
        return membership
    under_way = instance.assignment
    if under_way and (under_way.profile, under_way.rollout) == (profile.name, rollout.number):
        return membership  # Once it has started it stays in its wave, even if its labels change.
    is_for_it = membership.is_member or _includes(rollout.revision, instance)
    if profile.running and is_for_it:
        wave = rollout.waves.number_of(instance.name, instance.labels)
        return replace(membership, offered=rollout.revision.number, wave=wave)
    if profile.running:
        return replace(membership, offered=0, wave=None)
    return membership if membership.offered == rollout.revision.number else replace(membership, wave=None)


def _due(instance: InstanceState, product: ProductState) -> list[Assignment]:
    found = (_due_of(instance, product.profiles[name], each) for name, each in instance.profiles.items())
    return [each for each in found if each]


def _due_of(instance: InstanceState, profile: ProfileState, membership: Membership) -> Assignment | None:
    def assign(revision: Revision | None, rollout: int | None) -> Assignment:
        return Assignment(
            id=f"{instance.uid}-{instance.attempts + 1}",
            profile=profile.name,
            revision=revision.number if revision else 0,
            previous=membership.revision,
            was_member=membership.is_member,
            applies=revision is not None and _includes(revision, instance),
            rollout=rollout,
        )

    if rollout := profile.running:
        is_open = membership.wave is not None and membership.wave <= rollout.waves.current
        is_due = is_open and not membership.outcome_in(rollout)
        return assign(rollout.revision, rollout.number) if is_due else None
    if profile.stopped and must_return(membership, profile):
        return assign(profile.deployed, profile.stopped.number)
    last = membership.outcome
    has_failed = last and not last.is_success and last.assignment.revision == profile.deployed_number
    if membership.is_member and membership.revision < profile.deployed_number and not has_failed:
        own_rollout = None if profile.stopped else profile.rollout
        return assign(profile.deployed, own_rollout.number if own_rollout else None)
    return None


def _includes(revision: Revision, instance: InstanceState) -> bool:
    return revision.scope.includes(instance.labels, instance.base_version)

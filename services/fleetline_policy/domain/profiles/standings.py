"""How an instance stands in a profile's rollout, and what of that needs a person."""

from collections.abc import Iterator
from datetime import datetime

from fleetline.contracts.policy import OperatorsAlerted, ProfileAssignmentEnded
from fleetline.contracts.problems import Problem
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.catalog.profile_state import Outcome, ProfileState
from fleetline_policy.domain.instances import InstanceChange, InstanceState
from fleetline_policy.domain.profiles import assignments
from fleetline_policy.domain.scheduling.constraints import freezes
from fleetline_policy.domain.waves import Standing


def of_instance(
    instance: InstanceState, product: ProductState, profile: ProfileState, now: datetime
) -> Standing | None:
    """None if it is in no wave. One that runs nothing yet is in none: it may await the profile."""
    membership, rollout = instance.profiles.get(profile.name), profile.rollout
    if not (membership and membership.wave and rollout and instance.version) or instance.removal:
        return None
    wave, assignment = membership.wave, instance.assignment
    if assignment and assignment.profile == profile.name:
        return Standing(wave, assignment.state)
    if assignments.must_return(membership, profile):
        if instance.failure:
            return Standing(wave, "not-rolled-back", "its failed upgrade has to be dealt with first")
        return Standing(wave, "rolling-back")
    if outcome := membership.outcome_in(rollout):
        return _after(instance, outcome, wave)
    if obstacle := assignments.obstacle(instance):
        return Standing(wave, "skipped", obstacle)
    if profile.stopped or wave > rollout.waves.current:
        return Standing(wave, "waiting")
    if freeze := freezes.covering(instance, product, now):
        return Standing(wave, "waiting", freezes.phrase(freeze))
    is_busy = assignments.is_busy(instance) or instance.profiles_deferred_until
    return Standing(wave, "waiting", "another deployment comes first" if is_busy else "it waits for its turn")


def failures(instance: InstanceState, product: ProductState) -> Iterator[tuple[ProfileState, str]]:
    """The profiles whose running rollout has failed on this instance, each with the reason."""
    for name, membership in instance.profiles.items():
        profile = product.profiles[name]
        outcome = membership.outcome_in(profile.running) if profile.running else None
        if outcome and not outcome.is_success:
            yield profile, f"it failed on {instance.name}: {outcome.reason}"


def late_failures(change: InstanceChange, product: ProductState) -> Iterator[OperatorsAlerted]:
    """A failure to catch up or to go back stops no rollout, so it needs a notice of its own."""
    for event in change.events:
        if isinstance(event, ProfileAssignmentEnded) and event.outcome == "failed":
            profile = product.profiles[event.profile]
            if event.revision == profile.deployed_number and not profile.running:
                yield OperatorsAlerted(
                    product=product.name,
                    topic="profile-failed",
                    headline=f"{event.instance} could not take what is deployed of {event.profile}",
                    detail=f"It is not tried again by itself. The cause: {event.reason}",
                )


def problems(instance: InstanceState, product: ProductState) -> Iterator[Problem]:
    for name, membership in instance.profiles.items():
        profile, last = product.profiles[name], membership.outcome
        is_recent = last and profile.rollout and last.assignment.rollout in (None, profile.rollout.number)
        if last and is_recent and not last.is_success:
            taken = last.assignment
            what = (
                f"going back from revision {taken.previous}"
                if taken.is_return
                else f"revision {taken.revision}"
            )
            yield Problem(code="profile-failed", message=f"{what} of {name} failed on it: {last.reason}")
        elif profile.stopped and membership.revision > profile.deployed_number:
            advice = "roll that back, or deploy a later revision"
            message = f"it has revision {membership.revision} of {name}, whose rollout was stopped: {advice}"
            yield Problem(code="profile-stopped", message=message)


def _after(instance: InstanceState, outcome: Outcome, wave: int) -> Standing:
    """Only an instance whose manifests have changed shows anything about the revision, so only it soaks."""
    health = instance.health
    if outcome.is_success and outcome.assignment.is_return:
        return Standing(wave, "rolled-back", outcome.reason)
    if outcome.state != "taken":
        return Standing(wave, outcome.state, outcome.reason)
    if not health.observed:
        return Standing(wave, "unobserved", since=outcome.at)
    if health.state == "healthy":
        return Standing(wave, "healthy", since=max(outcome.at, health.since or outcome.at))
    return Standing(wave, "unhealthy" if health.state == "unhealthy" else "unknown", health.reason)

"""Cohorts: instances that a profile's next rollout would treat alike. Its dry run counts these.

`foresee` must agree with what `assignments.place` and `standings.of_instance` say once the rollout starts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from fleetline.contracts.policy import parts_of
from fleetline.contracts.selectors import Term, terms_of
from fleetline_policy.domain.catalog.profile_state import Membership, ProfileState
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.profiles import assignments, lifecycle
from fleetline_policy.domain.waves import Tallies, Tally


@dataclass(frozen=True)
class Cohort:
    labels: dict[str, str]
    version: str
    has_obstacle: bool
    profiles: dict[str, Membership]
    """Without the wave and the outcome, which are those of an earlier rollout."""
    under_way: dict[str, str]
    """`upgrading` or `rolling-back`, for the profile that its instances are taking a revision of."""

    @classmethod
    def of(cls, instance: InstanceState) -> Self | None:
        """None for an instance that would be in no wave."""
        if not instance.version or instance.removal:
            return None
        taking = instance.assignment
        return cls(
            instance.labels,
            instance.version,
            has_obstacle=assignments.obstacle(instance) is not None,
            profiles={name: replace(m, wave=None, outcome=None) for name, m in instance.profiles.items()},
            under_way={taking.profile: taking.state} if taking else {},
        )


class Group(NamedTuple):
    cohort: Cohort
    size: int
    names: Sequence[str] = ()
    """They are needed if a wave is a share, since that is drawn by name."""


def terms_in(profile: ProfileState) -> list[Term]:
    """All that `foresee` asks of a cohort's labels."""
    rollout = lifecycle.latest(profile)
    selectors = [parts_of(wave.text).selector for wave in rollout.waves.each]
    selectors += [each.scope.selector for each in (rollout.revision, profile.deployed) if each]
    return [term for selector in selectors if selector for term in terms_of(selector)]


def foresee(groups: Iterable[Group], profile: ProfileState) -> Tallies:
    """The tallies of a rollout that no instance has been told of yet."""
    rollout = lifecycle.latest(profile)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for cohort, size, names in groups:
        stored = cohort.profiles.get(profile.name, Membership())
        membership = assignments.joined(stored, profile, cohort.labels, cohort.version)
        if membership.is_member or rollout.revision.scope.includes(cohort.labels, cohort.version):
            state = cohort.under_way.get(profile.name, "skipped" if cohort.has_obstacle else "waiting")
            for wave, taken in rollout.waves.divide(cohort.labels, size, names).items():
                counts[wave][state] += taken
    return {wave: Tally(states) for wave, states in counts.items()}

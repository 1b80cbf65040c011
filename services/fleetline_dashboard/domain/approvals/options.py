"""The rules for a protected instance's options, labels, placement, freezes and membership."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from fleetline.contracts.dashboard import Protection, ReviewedChange
from fleetline.contracts.patches import with_key_changes
from fleetline.contracts.policy import (
    Freeze,
    Instance,
    InstanceChanges,
    LiftFreeze,
    MoveToHelmReleases,
    OnboardInstance,
    PatchInstance,
    PatchPlacement,
    PlacementChanges,
    RemoveInstance,
    SetFreeze,
    UpdateInstance,
    UpdateInstances,
)
from fleetline.contracts.policy.options import INSTANCE_OPTIONS
from fleetline.contracts.selectors import selects
from fleetline_dashboard.domain.approvals.verdicts import (
    NoWait,
    Review,
    Verdict,
    change,
    changes_between,
    expecting,
)

Update = UpdateInstance | PatchInstance | UpdateInstances

_CAUTIOUS = [
    ("hold", "yes"),
    *((name, "no") for name, option in INSTANCE_OPTIONS.items() if option.cautious is False),
]
"""Changes after which less happens by itself."""
_DEADLINES = ("deadline", "migration_deadline")
_MOST_LISTED = 200


def update(command: UpdateInstance | PatchInstance, instance: Instance, protection: Protection) -> Verdict:
    """Options decide when it upgrades, and labels and settings go into its next deployment."""
    changes = _changes(command, instance)
    if _are_cautious(changes):
        return NoWait()
    lifts_hold = instance.hold and command.hold is False
    warnings = [instance.hold_warning] if lifts_hold and instance.hold_warning else []
    if not selects(protection.selector, _wanted(command, instance).get("labels", instance.labels)):
        warnings.append(f"{instance.instance} would no longer be protected")
    names = sorted({each.what.partition(".")[0] for each in changes})
    action = "Lift the hold on" if names == ["hold"] else f"Change {', '.join(names)} of"
    pins = dict(expecting(command, dict(instance), changes))
    if lifts_hold and isinstance(command, PatchInstance):
        pins["expected_hold_cause"] = instance.hold_cause
    return Review(
        f"{action} {instance.instance}",
        [instance],
        changes,
        warnings=warnings,
        pins=pins,
        basis=[instance.uid, lifts_hold and [instance.hold_cause, instance.hold_warning]],
    )


def update_many(command: UpdateInstances, selected: Sequence[Instance], protection: Protection) -> Verdict:
    """`selected` are the protected ones among the instances that the command selects."""
    reached = [(each, found) for each in selected if not _are_cautious(found := _changes(command, each))]
    if not reached:
        return NoWait()
    changes = [
        each.model_copy(update={"what": f"{instance.instance}: {each.what}"})
        for instance, found in reached
        for each in found
    ]
    shown = {"selector", "version", "status", "search", "starts_with", "cluster", "namespace"}
    selection = command.model_dump(include=shown)
    leaving = sum(not selects(protection.selector, _wanted(command, each)["labels"]) for each, _ in reached)
    return Review(
        f"Update instances of {command.product}",
        [instance for instance, _ in reached],
        [*changes_between({}, selection), *changes[:_MOST_LISTED]],
        warnings=[f"{leaving:,} of them would no longer be protected"] if leaving else [],
        basis=changes,
    )


def onboarding_acts(command: OnboardInstance, protection: Protection) -> bool:
    """Whether it would install a protected instance, or adopt one and leave it free to upgrade."""
    is_held = command.adopt if command.hold is None else command.hold
    acts_by_itself = not is_held if command.adopt else command.deploy
    return acts_by_itself and selects(protection.selector, command.labels or {})


def onboard(command: OnboardInstance, version: str | None) -> Verdict:
    """`version` is the one that policy would choose."""
    given = command.model_dump(exclude={"id", "actor", "product", "instance", "version"}, exclude_none=True)
    return Review(
        f"{'Adopt' if command.adopt else 'Install'} {command.product} {version} as {command.instance}",
        changes=changes_between({}, given),
        pins={} if command.adopt else {"version": version},
    )


def remove(command: RemoveInstance, instance: Instance) -> Verdict:
    return Review(
        f"Remove {instance.instance}",
        [instance],
        changes_between({}, command.model_dump(include={"resources", "purge"})),
        warnings=["all that it runs would be deleted"] if command.resources == "delete" else [],
        basis=instance.uid,
    )


def patch_placement(command: PatchPlacement, instance: Instance) -> Verdict:
    wanted = command.model_dump(include=set(PlacementChanges.model_fields), exclude_unset=True)
    changes = changes_between(current := instance.placement.model_dump(), wanted)
    if all(each.what in _DEADLINES for each in changes):
        return NoWait()
    summary, pins = f"Change the placement of {instance.instance}", expecting(command, current, changes)
    return Review(summary, [instance], changes, pins=pins, basis=instance.uid)


def move_to_helm(command: MoveToHelmReleases, instance: Instance) -> Verdict:
    return Review(
        f"Move {instance.instance} to real Helm releases",
        [instance],
        changes_between(instance.placement.model_dump(), {"helm": "release"}),
        basis=[instance.uid, instance.version, instance.settings, instance.labels],
    )


def freeze(
    command: SetFreeze | LiftFreeze, freezes: Sequence[Freeze], protected: Sequence[Instance], now: datetime
) -> Verdict:
    """Replacing a freeze with a shorter or a narrower one lifts a part of it."""
    old = next(
        (each for each in freezes if (each.name, each.instance) == (command.name, command.instance)), None
    )
    if old is None:
        return NoWait()
    reached = [each for each in protected if selects(old.selector, each.labels)]
    if isinstance(command, LiftFreeze):
        verb, pins, changes = "Lift", {"expected_end": old.end}, [change("end", old.end, None)]
    else:
        if command.end >= old.end and (command.start or now) <= max(old.start, now):
            reached = [each for each in reached if not selects(command.selector, each.labels)]
        wanted = {"start": command.start or old.start, "end": command.end, "selector": command.selector}
        verb, pins, changes = "Reduce", {}, changes_between(dict(old), wanted)
    summary = f"{verb} the freeze {old.name} of {command.instance or command.product}"
    return Review(summary, reached, changes, pins=pins, basis=old) if reached else NoWait()


def _changes(command: Update, instance: Instance) -> list[ReviewedChange]:
    return changes_between(dict(instance), _wanted(command, instance))


def _wanted(command: Update, instance: Instance) -> dict[str, Any]:
    """The fields that the command gives, as the instance would then have them."""
    wanted = command.model_dump(include=set(InstanceChanges.model_fields), exclude_none=True)
    if "follows" in wanted:
        wanted["follows"] = sorted(set(wanted["follows"]))
    if isinstance(command, PatchInstance):
        for name in wanted.keys() & {"labels", "settings"}:
            wanted[name] = with_key_changes(getattr(instance, name), wanted[name])
    if isinstance(command, UpdateInstances):
        edits = {**dict.fromkeys(command.remove_labels or ()), **(command.add_labels or {})}
        wanted["labels"] = with_key_changes(instance.labels, edits)
    return wanted


def _are_cautious(changes: Sequence[ReviewedChange]) -> bool:
    return all((each.what, each.after) in _CAUTIOUS for each in changes)

"""The events of config and stage that policy handles."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fleetline.contracts.config import (
    ConfigRequired,
    ConfigSatisfied,
    DeploymentRefused,
    IrreversibleMigrationsFound,
    ProfileRefused,
    ProfileUnchanged,
    ReleasePublished,
)
from fleetline.contracts.messages import InstanceEvent
from fleetline.contracts.policy import InstanceRemoved
from fleetline.contracts.stage import (
    AdoptionCheckChanged,
    AutomaticRollbackStarted,
    DriftDetected,
    DriftResolved,
    HealthChanged,
    PlacementChecked,
    RepairFinished,
    RollbackDecided,
    StageProblemsChanged,
    StageRemoved,
    StageVersionActivated,
    StageVersionCreated,
    StageVersionFailed,
    StageVersionRetried,
    VerificationChanged,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain import health, outcomes, placements
from fleetline_policy.domain.catalog.products import Release
from fleetline_policy.domain.instance_commands import announce_options
from fleetline_policy.domain.instances import InstanceChange, InstanceState
from fleetline_policy.domain.profiles import outcomes as profile_outcomes
from fleetline_policy.domain.scheduling import adoption, rollbacks
from fleetline_policy.handlers.committing import attention
from fleetline_policy.handlers.committing.commits import Sweep, commit_instance, current_product
from fleetline_policy.store import instances, products, release_notes

E = TypeVar("E", bound=InstanceEvent)

handlers = Handlers()


@handlers.event
def note_release(tx: Transaction, event: ReleasePublished) -> None:
    product, declared = products.get_or_new(tx.db, event.product)
    release = Release(event.requires_values, tuple(event.irreversible), event.digest)
    releases = {**product.releases, event.version: release}
    products.save(tx.db, replace(product, releases=releases), declared=declared)
    release_notes.save(tx.db, event.product, event.version, event.notes)
    if any(entry.version == event.version for entry in product.supported):
        tx.set_timer(Sweep(product=product.name), tx.now)


@handlers.event
def note_irreversible_migrations(tx: Transaction, event: IrreversibleMigrationsFound) -> None:
    product, declared = products.get_or_new(tx.db, event.product)
    if release := product.releases.get(event.version):
        releases = {
            **product.releases,
            event.version: replace(release, irreversible=tuple(event.irreversible)),
        }
        products.save(tx.db, replace(product, releases=releases), declared=declared)


@handlers.event
def note_config_check(tx: Transaction, event: ConfigRequired | ConfigSatisfied) -> None:
    _apply(tx, outcomes.checked, event)


@handlers.event
def note_refusal(tx: Transaction, event: DeploymentRefused) -> None:
    _apply(tx, outcomes.refused, event)


@handlers.event
def note_profile_answer(tx: Transaction, event: ProfileUnchanged | ProfileRefused) -> None:
    _apply(tx, lambda instance, _: InstanceChange(instance), event)


@handlers.event
def note_deployment(tx: Transaction, event: StageVersionCreated | StageVersionRetried) -> None:
    _apply(tx, outcomes.under_way, event)


@handlers.event
def note_activation(tx: Transaction, event: StageVersionActivated) -> None:
    _apply(tx, outcomes.activated, event)


@handlers.event
def note_failure(tx: Transaction, event: StageVersionFailed) -> None:
    _apply(tx, outcomes.failed, event)


@handlers.event
def note_stage_problems(tx: Transaction, event: StageProblemsChanged) -> None:
    if instance := _instance_of(tx, event):
        attention.report(tx, instance, "stage", event.problems)
        stuck = any(problem.code == "deployment-stuck" for problem in event.problems)
        _apply(tx, lambda found, _: InstanceChange(found).set(stuck=stuck), event)


@handlers.event
def note_verification(tx: Transaction, event: VerificationChanged) -> None:
    _apply(tx, outcomes.verified, event)


@handlers.event
def note_automatic_rollback(tx: Transaction, event: AutomaticRollbackStarted) -> None:
    _apply(tx, outcomes.rolling_back, event)


@handlers.event
def note_rollback_decision(tx: Transaction, event: RollbackDecided) -> None:
    _apply(tx, rollbacks.decided, event)


@handlers.event
def note_health(tx: Transaction, event: HealthChanged) -> None:
    _apply(tx, health.changed, event)


@handlers.event
def note_drift(tx: Transaction, event: DriftDetected | DriftResolved) -> None:
    _apply(tx, health.drifted, event)


@handlers.event
def note_repair(tx: Transaction, event: RepairFinished) -> None:
    _apply(tx, health.repaired, event)


@handlers.event
def note_adoption_check(tx: Transaction, event: AdoptionCheckChanged) -> None:
    _apply(tx, adoption.checked, event)


@handlers.event
def note_placement_check(tx: Transaction, event: PlacementChecked) -> None:
    _apply(tx, placements.checked, event)


@handlers.event
def finish_removal(tx: Transaction, event: StageRemoved) -> None:
    instance = _instance_of(tx, event)
    if instance and instance.removal:
        instances.delete(tx.db, instance)
        tx.emit(InstanceRemoved(**dict(event), purge=instance.removal.purge))


def _apply(tx: Transaction, rule: Callable[[InstanceState, E], InstanceChange], event: E) -> None:
    if instance := _instance_of(tx, event):
        change = announce_options(instance, profile_outcomes.follow(rule(instance, event), event, tx.now))
        if change.instance != instance or change.events:
            commit_instance(tx, current_product(tx, instance.product), instance, change)


def _instance_of(tx: Transaction, event: InstanceEvent) -> InstanceState | None:
    """None if the event is about an instance that is gone, even if another now has its name."""
    instance = instances.find(tx.db, event.instance)
    return instance if instance and instance.uid == event.uid else None

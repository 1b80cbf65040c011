"""The commands and queries for rollouts: pauses, freezes and progress."""

from collections import Counter
from dataclasses import replace

from fleetline.contracts.errors import Invalid
from fleetline.contracts.patches import check_unchanged
from fleetline.contracts.policy import (
    Freezes,
    FreezeScope,
    GetRollouts,
    HealthCount,
    InstanceFreezesChanged,
    LiftFreeze,
    ListFreezes,
    PauseVersion,
    ProductFreezesChanged,
    ResumeVersion,
    Rollout,
    Rollouts,
    Selection,
    SetFreeze,
    Status,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_policy.domain.catalog import pauses
from fleetline_policy.domain.catalog.paths import next_version
from fleetline_policy.domain.catalog.products import ProductChange, ProductState, SupportedLine
from fleetline_policy.domain.catalog.versions import line_of, rank
from fleetline_policy.domain.instances import InstanceChange, InstanceState
from fleetline_policy.domain.scheduling.constraints import freezes
from fleetline_policy.handlers.committing.commits import commit_instance, commit_product
from fleetline_policy.store import instances, products
from fleetline_policy.store.rollouts import counts, upgrade_queue
from fleetline_policy.store.selecting import selections

handlers = Handlers()


@handlers.command
def pause_version(tx: Transaction, command: PauseVersion) -> Rollouts:
    update = pauses.pause(products.get(tx.db, command.product), command.version, command.reason, tx.now)
    commit_product(tx, update)
    return _progress(tx, update.product)


@handlers.command
def resume_version(tx: Transaction, command: ResumeVersion) -> Rollouts:
    product = products.get(tx.db, command.product)
    if pause := product.pause_of(command.version):
        check_unchanged(f"the pause of {command.version}", pause.since, command.expected_paused_since)
    update = pauses.resume(product, command.version)
    commit_product(tx, update)
    return _progress(tx, update.product)


@handlers.query
def get_rollouts(view: View, query: GetRollouts) -> Rollouts:
    return _progress(view, products.get(view.db, query.product))


@handlers.command
def amend_freezes(tx: Transaction, command: SetFreeze | LiftFreeze) -> Freezes:
    product, instance = _scope(tx, command)
    before = (instance or product).freezes
    if (after := freezes.amended(before, command, tx.now)) != before:
        if instance:
            change = InstanceChange(instance).set(freezes=after).emit(InstanceFreezesChanged, freezes=after)
            commit_instance(tx, product, instance, change)
        else:
            announced = ProductFreezesChanged(product=product.name, freezes=list(after))
            commit_product(tx, ProductChange(replace(product, freezes=after), (announced,)))
    return _in_force(tx, command)


@handlers.query
def list_freezes(view: View, query: ListFreezes) -> Freezes:
    return _in_force(view, query)


def _scope(view: View, scope: FreezeScope) -> tuple[ProductState, InstanceState | None]:
    if scope.product and not scope.instance:
        return products.get(view.db, scope.product), None
    if scope.instance and not scope.product:
        instance = instances.get(view.db, scope.instance)
        return products.get(view.db, instance.product), instance
    raise Invalid("name either a product or an instance")


def _in_force(view: View, scope: FreezeScope) -> Freezes:
    product, instance = _scope(view, scope)
    if instance:
        return Freezes(items=list(freezes.applying(instance, product, view.now)))
    remaining = freezes.remaining(product.freezes, view.now)
    everyone = Selection(product=product.name)
    matched = {
        selector: selections.total(view.db, everyone.model_copy(update={"selector": selector}))
        for selector in {freeze.selector for freeze in remaining if freeze.selector}
    }
    return Freezes(items=list(remaining), matched=matched)


def _progress(view: View, product: ProductState) -> Rollouts:
    """An instance that is rolling back has the status `upgrading`, but it waits for its next version."""
    rolling_back = counts.rolling_back(view.db, product.name)
    groups = Counter(counts.of_product(view.db, product.name)) - rolling_back
    groups += Counter({group._replace(status="waiting"): count for group, count in rolling_back.items()})
    health = selections.by_health(view.db, Selection(product=product.name))
    return Rollouts(
        **dict(product.configured()),
        upgrading=counts.upgrading(view.db, product.name),
        rolling_back=rolling_back.total(),
        queued=upgrade_queue.length(view.db, product.name, view.now),
        versions=[_rollout(product, entry, groups, health) for entry in product.supported],
    )


def _rollout(
    product: ProductState, entry: SupportedLine, groups: dict[counts.Group, int], health: list[HealthCount]
) -> Rollout:
    pending: Counter[Status] = Counter()
    running = behind = 0
    for group, count in groups.items():
        if group.version and rank(group.version) == rank(entry.version):
            running += count
        elif _is_next(product, entry, group):
            pending[group.status] += count
        elif group.version and rank(group.version) < rank(entry.version):
            behind += count
    return Rollout(
        version=entry.version,
        running=running,
        pending=dict(sorted(pending.items())),
        behind=behind,
        failures=entry.failures,
        paused_since=entry.pause.since if entry.pause else None,
        pause_reason=entry.pause.reason if entry.pause else None,
        published=entry.version in product.releases,
        health={each.health: each.count for each in health if each.version == entry.version},
    )


def _is_next(product: ProductState, entry: SupportedLine, group: counts.Group) -> bool:
    """A group's target may be a patch that has since been replaced, as after a failure."""
    if group.target and line_of(group.target) == entry.line:
        return True
    return bool(group.version) and next_version(product, group.version) == entry.version

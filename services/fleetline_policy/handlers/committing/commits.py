"""Committing what the rules decided: the new state, its events, and the timers that follow from it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial

from fleetline.contracts.policy import UpgradeFailed, VersionOffered
from fleetline.runtime.store.database import is_transient
from fleetline.runtime.store.transaction import Timer, Transaction
from fleetline_policy.domain import health
from fleetline_policy.domain.attention import OWN_SOURCE, Situation, own_problems
from fleetline_policy.domain.catalog import pauses, removals
from fleetline_policy.domain.catalog.products import ProductChange, ProductState
from fleetline_policy.domain.instance_commands import hold_diverged
from fleetline_policy.domain.instances import InstanceChange, InstanceState
from fleetline_policy.domain.profiles import assignments
from fleetline_policy.domain.profiles import lifecycle as profile_lifecycle
from fleetline_policy.domain.profiles import standings as profile_standings
from fleetline_policy.domain.scheduling import participation
from fleetline_policy.domain.scheduling.advice import advise
from fleetline_policy.domain.scheduling.constraints import silence, soak
from fleetline_policy.domain.scheduling.plans import FleetContext
from fleetline_policy.domain.scheduling.review import review
from fleetline_policy.domain.scheduling.scheduler import decide
from fleetline_policy.domain.trials import lifecycle, standings
from fleetline_policy.domain.wording import excerpt
from fleetline_policy.handlers.committing import attention, attribution, profile_members, trial_members
from fleetline_policy.store import instances, products, release_notes, restores, sites
from fleetline_policy.store.rollouts import upgrade_queue

log = logging.getLogger(__name__)

BATCH = 50
"""Instances per transaction: few enough that a command waiting for the write lock is answered soon."""


class InstanceDue(Timer):
    impersonal = True

    instance: str


class RetryReview(Timer):
    """Review an instance whose last review raised. While it keeps raising, only this timer fails."""

    impersonal = True

    product: str
    instance: str


class RemovalDue(Timer):
    impersonal = True

    product: str


class SlotFree(Timer):
    impersonal = True

    product: str


class Sweep(Timer):
    """Review a product's instances in name order, starting after the name `after`."""

    product: str
    after: str = ""


class LeaderMoved(Timer):
    """Review an instance's followers in name order, starting after the name `after`."""

    impersonal = True

    product: str
    leader: str
    after: str = ""


def current_product(tx: Transaction, name: str) -> ProductState:
    """Load a product, first removing any line whose removal date has come, so timer order does not matter."""
    update = removals.carry_out(products.get(tx.db, name), tx.now)
    commit_product(attribution.by_itself(tx, update), update)
    return update.product


def commit_product(tx: Transaction, update: ProductChange, *, sweep: bool = True) -> None:
    """Save a product. A `Sweep` reviews its instances later, so the cost is the same for any fleet."""
    if not update.events:
        return
    product = update.product
    tx = attribution.emit_for_product(tx, update)
    products.save(tx.db, product)
    if sweep:
        tx.set_timer(Sweep(product=product.name), tx.now)
    if at := removals.next_removal(product):
        tx.set_timer(RemovalDue(product=product.name), at)
    else:
        tx.cancel_timer(RemovalDue(product=product.name))


def commit_instance(
    tx: Transaction, product: ProductState, before: InstanceState | None, change: InstanceChange
) -> InstanceState:
    name, follows = change.instance.name, change.instance.follows
    if follows != (before.follows if before else ()):
        soak.check_leaders(product.name, name, follows, partial(instances.get, tx.db))
    if restores.take_pending_hold(tx, change.instance.uid):
        change = hold_diverged(change)
    context = FleetContext(
        leaders=instances.histories(tx.db, follows),
        admits=partial(upgrade_queue.admits, tx.db, product, before, name),
        awaits_comparison=restores.awaits_comparison(tx),
    )
    change = silence.note(change, sites.silence_of(tx.db, change.instance.site), tx.now)
    asked = attribution.note_request(tx, before, change.instance)
    change = participation.place(change, product)
    product = _stop_failed_trials(tx, product, change)
    change = replace(change, instance=assignments.place(change.instance, product))
    product = _stop_failed_profiles(tx, product, change)
    change, wait = assignments.start(change, product, context, tx.now)
    change = wait.applied_to(advise(review(change, product, context, tx.now), product, tx.now))
    change = health.follow_up(change, product, context, tx.now)
    after = _with_problems(change.instance, product, context, tx.now)
    if after != before:
        instances.save(tx.db, before, after)
    for event in change.events:
        event = _with_notes(tx, event) if isinstance(event, VersionOffered) else event
        attribution.emit_for_instance(tx, product.name, before, event)
        if isinstance(event, UpgradeFailed) and event.counts_against_version:
            _count_failure(tx, product, event, after.site)
    attribution.forget_requests(tx, after, asked)
    trial_members.record(tx, product, before, after, context.leaders)
    profile_members.record(tx, product, after)
    if after.problems != (before.problems if before else ()):
        attention.report(tx, after, OWN_SOURCE, after.problems)
    if after.review_at != (before.review_at if before else None):
        if after.review_at:
            tx.set_timer(InstanceDue(instance=name), after.review_at)
        else:
            tx.cancel_timer(InstanceDue(instance=name))
    if before:
        _schedule_other_reviews(tx, product, before, after)
    return after


def review_each(tx: Transaction, product: ProductState, names: Iterable[str]) -> None:
    for name in names:
        with isolated(tx, product, name):
            instance = instances.get(tx.db, name)
            commit_instance(tx, product, instance, InstanceChange(instance))


@contextmanager
def isolated(tx: Transaction, product: ProductState, name: str) -> Iterator[None]:
    """Keep a failure in one instance's change from stopping the other instances.

    The change is undone, and a `RetryReview` takes over. The instance also leaves the upgrade queue until
    that succeeds, because its place at the head would otherwise block everyone behind it.
    """
    try:
        with tx.batch.savepoint():
            yield
    except Exception as error:
        if is_transient(error):
            raise
        log.exception("the review of %s failed", name, extra={"correlation_id": tx.cause.correlation_id})
        tx.set_timer(RetryReview(product=product.name, instance=name), tx.now)
        if upgrade_queue.remove(tx.db, name):
            tx.set_timer(SlotFree(product=product.name), tx.now)


def _with_notes(tx: Transaction, offer: VersionOffered) -> VersionOffered:
    notes = release_notes.find(tx.db, offer.product, offer.version)
    return offer.model_copy(update={"notes": notes and excerpt(notes)})


def _with_problems(
    instance: InstanceState, product: ProductState, context: FleetContext, now: datetime
) -> InstanceState:
    """The review has already decided on a slot, so the queue is not asked again."""
    plan = decide(instance, product, replace(context, admits=lambda _: not instance.queued), now)
    return replace(instance, problems=own_problems(Situation(instance, product, plan, now)))


def _stop_failed_trials(tx: Transaction, product: ProductState, change: InstanceChange) -> ProductState:
    """A trial stops with the failure, before the slot can go to the next instance of its wave."""
    for trial, reason in standings.failures(change, product):
        update = lifecycle.fail(product, trial, reason, change.instance.site, tx.now)
        commit_product(tx, update)
        product = update.product
    return product


def _stop_failed_profiles(tx: Transaction, product: ProductState, change: InstanceChange) -> ProductState:
    """As with a trial, the rollout of a profile stops before the slot is free."""
    for alert in profile_standings.late_failures(change, product):
        tx.emit(alert)
    for profile, reason in profile_standings.failures(change.instance, product):
        update = profile_lifecycle.fail(product, profile, reason, change.instance.site, tx.now)
        commit_product(tx, update)
        product = update.product
    return product


def _count_failure(tx: Transaction, product: ProductState, failed: UpgradeFailed, site: str | None) -> None:
    """Count a failed upgrade. A pause that it causes is committed with it, before its slot can be reused."""
    update = pauses.count_failure(product, failed.to_version, tx.now, site=site, cause=failed.reason)
    products.save(tx.db, update.product)
    commit_product(tx, update)


def _schedule_other_reviews(
    tx: Transaction, product: ProductState, before: InstanceState, after: InstanceState
) -> None:
    left_slot = before.holds_slot and not after.holds_slot
    left_queue = (
        before.queue_position
        and before.queue_position.at <= tx.now
        and after.queue_position != before.queue_position
    )
    if product.max_concurrent_upgrades and (left_slot or left_queue):
        tx.set_timer(SlotFree(product=product.name), tx.now)
    if after.history != before.history and instances.followers(tx.db, after.name, "", 1):
        tx.set_timer(LeaderMoved(product=product.name, leader=after.name), tx.now)

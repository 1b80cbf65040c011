"""Changing many instances: the first batch with the command, and the rest in the background."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from fleetline.contracts.errors import Invalid, Refusal
from fleetline.contracts.policy import InstancesUpdated, Selected, Selection, UpdateInstances
from fleetline.contracts.selectors import refuse_colons
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Cause, Timer, Transaction
from fleetline_policy.domain import instance_commands
from fleetline_policy.domain.instance_commands import BulkUpdate
from fleetline_policy.domain.scheduling.constraints import soak
from fleetline_policy.domain.scheduling.constraints.window_parser import read_window
from fleetline_policy.domain.wording import breach, violation
from fleetline_policy.handlers.committing.commits import BATCH, commit_instance, current_product, isolated
from fleetline_policy.store import bulk_updates, instances, products
from fleetline_policy.store.selecting import selections

handlers = Handlers()


class BatchDue(Timer):
    product: str


@handlers.command
def update_instances(tx: Transaction, command: UpdateInstances) -> Selected:
    _check(tx, command)
    matched = selections.total(tx.db, command)
    if command.dry_run:
        return Selected(matched=matched, finished=True)
    number = bulk_updates.next_number(tx.db, command.product)
    job = BulkUpdate(number, command, tx.cause.actor, tx.cause.correlation_id, cause=tx.cause.later())
    bulk_updates.save(tx.db, job)
    update_batch(tx, BatchDue(product=command.product))
    return Selected(matched=matched, finished=bulk_updates.first(tx.db, command.product) is None)


@handlers.timer
def update_batch(tx: Transaction, timer: BatchDue) -> None:
    if job := bulk_updates.first(tx.db, timer.product):
        _update_next_batch(replace(tx, cause=job.cause or Cause(job.actor, job.correlation_id)), job)
    if bulk_updates.first(tx.db, timer.product):
        tx.set_timer(timer, tx.now)


def _update_next_batch(tx: Transaction, job: BulkUpdate) -> None:
    product = current_product(tx, job.order.product)
    names = selections.page_of_names(tx.db, job.order, job.after, BATCH)
    for name in names:
        progress = replace(job, skipped=job.skipped + 1)
        with isolated(tx, product, name), suppress(Refusal), tx.batch.savepoint():
            instance = instances.get(tx.db, name)
            if instance.removal:
                continue
            change = instance_commands.update(
                instance, instance_commands.for_one_instance(job.order, instance)
            )
            commit_instance(tx, product, instance, change)
            progress = replace(job, updated=job.updated + 1)
        job = progress
    if len(names) == BATCH:
        bulk_updates.save(tx.db, replace(job, after=names[-1]))
    else:
        bulk_updates.delete(tx.db, job)
        tx.emit(InstancesUpdated(product=product.name, updated=job.updated, skipped=job.skipped))


def _check(tx: Transaction, order: UpdateInstances) -> None:
    """Refuse every foreseeable error now, because later batches have no caller to report to."""
    products.get(tx.db, order.product)
    if not order.model_dump(exclude={*Selection.model_fields, "id", "actor", "dry_run"}, exclude_none=True):
        raise Invalid("name something to change, such as window or hold")
    if order.selector:
        try:
            refuse_colons(order.selector)
        except ValueError as error:
            raise Invalid(f"selector: {error}") from None
    if order.window:
        read_window(order.window)
    look_up = partial(instances.get, tx.db)
    soak.check_leaders(order.product, None, order.follows or (), look_up)
    for name in soak.ancestors(order.follows or (), look_up):
        if selections.includes(tx.db, order, name):
            message = f"{name} is selected too, and would wait for itself: narrow the selection"
            raise violation(breach("cycle", message))

"""Committing what the rules decided: the new state, its events, and the timers that follow from it."""

from fleetline.runtime.transaction import Timer, Transaction
from fleetline_policy import store
from fleetline_policy.instances import Change, InstanceState
from fleetline_policy.products import ProductState, Update
from fleetline_policy.removals import next_removal
from fleetline_policy.review import review


class InstanceDue(Timer):
    instance: str


class RemovalDue(Timer):
    product: str


class Sweep(Timer):
    """Review a product's instances, from the name after this one on."""

    product: str
    after: str = ""


def commit_product(tx: Transaction, update: Update) -> None:
    """The instances follow in the background, so this costs the same for any number of them."""
    if not update.events:
        return
    product = update.product
    store.save_product(tx.db, product)
    for event in update.events:
        tx.emit(event)
    tx.set_timer(Sweep(product=product.name), tx.now)
    if at := next_removal(product):
        tx.set_timer(RemovalDue(product=product.name), at)
    else:
        tx.cancel_timer(RemovalDue(product=product.name))


def commit_instance(
    tx: Transaction, product: ProductState, before: InstanceState | None, change: Change
) -> InstanceState:
    change = review(change, product, tx.now)
    after = change.instance
    if after != before:
        store.save_instance(tx.db, before, after)
    for event in change.events:
        tx.emit(event)
    if after.wake_at != (before.wake_at if before else None):
        if after.wake_at:
            tx.set_timer(InstanceDue(instance=after.name), after.wake_at)
        else:
            tx.cancel_timer(InstanceDue(instance=after.name))
    return after

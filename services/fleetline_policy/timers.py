"""What policy does when its time comes."""

from fleetline.runtime.service import Handlers
from fleetline.runtime.transaction import Transaction
from fleetline_policy import store
from fleetline_policy.commits import InstanceDue, RemovalDue, Sweep, commit_instance, commit_product
from fleetline_policy.instances import Change
from fleetline_policy.removals import remove_oldest

SWEEP_BATCH = 50
"""Few enough that a command which waits behind a batch is still answered soon."""

handlers = Handlers()


@handlers.timer
def review_instance(tx: Transaction, timer: InstanceDue) -> None:
    instance = store.instance(tx.db, timer.instance)
    commit_instance(tx, store.product(tx.db, instance.product), instance, Change(instance))


@handlers.timer
def remove_line(tx: Transaction, timer: RemovalDue) -> None:
    commit_product(tx, remove_oldest(store.product(tx.db, timer.product), tx.now))


@handlers.timer
def sweep(tx: Transaction, timer: Sweep) -> None:
    product = store.product(tx.db, timer.product)
    batch = store.instances_after(tx.db, product.name, timer.after, SWEEP_BATCH)
    for instance in batch:
        commit_instance(tx, product, instance, Change(instance))
    if len(batch) == SWEEP_BATCH:
        tx.set_timer(Sweep(product=product.name, after=batch[-1].name), tx.now)

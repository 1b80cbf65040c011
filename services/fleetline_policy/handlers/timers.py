"""policy's timers."""

from fleetline.contracts.policy import Selection
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain.instances import InstanceChange
from fleetline_policy.handlers.committing.commits import (
    BATCH,
    InstanceDue,
    LeaderMoved,
    RemovalDue,
    RetryReview,
    SlotFree,
    Sweep,
    commit_instance,
    current_product,
    review_each,
)
from fleetline_policy.store import instances, products
from fleetline_policy.store.rollouts import upgrade_queue
from fleetline_policy.store.selecting import selections

handlers = Handlers()


def replan(tx: Transaction) -> None:
    """Review every instance, which moves the timers that were set by a wrong clock."""
    for product in products.names(tx.db):
        tx.set_timer(Sweep(product=product), tx.now)


@handlers.timer
def review_instance(tx: Transaction, timer: InstanceDue) -> None:
    if product := instances.product_of(tx.db, timer.instance):
        review_each(tx, current_product(tx, product), [timer.instance])


@handlers.timer
def retry_review(tx: Transaction, timer: RetryReview) -> None:
    """A failure is not caught here: the runtime retries the timer, and parks it if it keeps failing."""
    if instance := instances.find(tx.db, timer.instance):
        upgrade_queue.save(tx.db, instance)
        commit_instance(tx, current_product(tx, instance.product), instance, InstanceChange(instance))


@handlers.timer
def remove_line(tx: Transaction, timer: RemovalDue) -> None:
    current_product(tx, timer.product)


@handlers.timer
def admit(tx: Transaction, timer: SlotFree) -> None:
    """Start queued upgrades. Each one that leaves the queue sets this timer again, for the next."""
    product = current_product(tx, timer.product)
    if (free := upgrade_queue.free_slots(tx.db, product)) > 0:
        names = upgrade_queue.head(tx.db, product.name, tx.now, min(free, BATCH))
        review_each(tx, product, names)


@handlers.timer
def sweep(tx: Transaction, timer: Sweep) -> None:
    names = selections.page_of_names(tx.db, Selection(product=timer.product), timer.after, BATCH)
    review_each(tx, current_product(tx, timer.product), names)
    if len(names) == BATCH:
        tx.set_timer(Sweep(product=timer.product, after=names[-1]), tx.now)


@handlers.timer
def review_followers(tx: Transaction, timer: LeaderMoved) -> None:
    names = instances.followers(tx.db, timer.leader, timer.after, BATCH)
    review_each(tx, current_product(tx, timer.product), names)
    if len(names) == BATCH:
        tx.set_timer(timer.model_copy(update={"after": names[-1]}), tx.now)

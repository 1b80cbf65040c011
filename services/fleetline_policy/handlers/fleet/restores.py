"""Holding the instances that have diverged from a restored record.

From the restore until stage's `ComparisonFinished`, no automatic upgrade starts, even if policy itself has
been resumed. stage logs every `TargetsDiverged` before that event, so the holds are in place by then.
"""

from fleetline.contracts.common import Resume
from fleetline.contracts.stage import ComparisonFinished, TargetsDiverged
from fleetline.runtime.events import log
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.handlers.committing.commits import Sweep, current_product, review_each
from fleetline_policy.store import instances, products, restores

handlers = Handlers()


def remember_comparison(tx: Transaction, command: Resume) -> None:
    """Record whether the comparison is still awaited, since the pause that implied it is about to end."""
    restores.save(tx, compared=not restores.awaits_comparison(tx))


@handlers.event
def hold_diverged(tx: Transaction, event: TargetsDiverged) -> None:
    for target in event.targets:
        if product := instances.product_of(tx.db, target.instance):
            restores.add_pending_hold(tx.db, target.uid)
            review_each(tx, current_product(tx, product), [target.instance])


@handlers.event
def allow_automatic_upgrades(tx: Transaction, event: ComparisonFinished) -> None:
    """A backup can hold this event from an earlier restore, still unread. That one is ignored."""
    if event.backup_taken_at == log.restored_backup(tx):
        restores.save(tx, compared=True)
        for product in products.names(tx.db):
            tx.set_timer(Sweep(product=product), tx.now)

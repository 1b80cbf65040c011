"""Deleting a release or a product, and following config's answer."""

from fleetline.contracts.config import ReleaseDeleted, ReleaseDeletionRefused
from fleetline.contracts.errors import no_product
from fleetline.contracts.messages import Done
from fleetline.contracts.policy import DeletedProduct, DeleteProduct, DeleteRelease
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain.catalog import deletions
from fleetline_policy.domain.catalog.versions import rank
from fleetline_policy.handlers.committing.commits import Sweep
from fleetline_policy.store import products, release_notes
from fleetline_policy.store.rollouts import counts

handlers = Handlers()


@handlers.command
def delete_release(tx: Transaction, command: DeleteRelease) -> Done:
    tx.catch_up("config")
    product, declared = products.get_or_new(tx.db, command.product)
    groups = counts.of_product(tx.db, product.name)
    users = sum(count for group, count in groups.items() if command.version in (group.version, group.target))
    update = deletions.delete_release(product, command.version, users, command.expected_digest)
    if not command.dry_run:
        products.save(tx.db, update.product, declared=declared)
        for event in update.events:
            tx.emit(event)
    return Done()


@handlers.event
def forget_release(tx: Transaction, event: ReleaseDeleted) -> None:
    product, declared = products.get_or_new(tx.db, event.product)
    if event.version in (*product.releases, *product.deleting):
        products.save(tx.db, deletions.release_deleted(product, event.version), declared=declared)
        release_notes.delete(tx.db, event.product, event.version)


@handlers.event
def keep_release(tx: Transaction, event: ReleaseDeletionRefused) -> None:
    product, declared = products.get_or_new(tx.db, event.product)
    if event.version in product.deleting:
        products.save(tx.db, deletions.release_kept(product, event.version), declared=declared)
        if declared:
            tx.set_timer(Sweep(product=product.name), tx.now)


@handlers.command
def delete_product(tx: Transaction, command: DeleteProduct) -> DeletedProduct:
    """A product that has only releases, as after a slip in `release publish`, can be deleted too."""
    tx.catch_up("config")
    product, declared = products.get_or_new(tx.db, command.product)
    if not (declared or product.releases):
        raise no_product(product.name, products.names(tx.db))
    update = deletions.delete_product(product, sum(counts.of_product(tx.db, product.name).values()))
    if not command.dry_run:
        products.delete(tx.db, product.name)
        tx.cancel_timers_of(product.name)
        for event in update.events:
            tx.emit(event)
    return DeletedProduct(product=product.name, releases=sorted(product.releases, key=rank))

"""Tells config, once, the labels of the instances that were stored before it kept any. Profiles need them."""

from fleetline.contracts.policy import LabelsAnnounced, Selection
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Timer, Transaction
from fleetline_policy.handlers.committing.commits import BATCH
from fleetline_policy.store import instances
from fleetline_policy.store.selecting import selections

handlers = Handlers()


class AnnounceLabels(Timer):
    """A migration sets this for each product."""

    product: str
    after: str = ""


@handlers.timer
def announce_labels(tx: Transaction, timer: AnnounceLabels) -> None:
    names = selections.page_of_names(tx.db, Selection(product=timer.product), timer.after, BATCH)
    for name in names:
        if (instance := instances.get(tx.db, name)).labels:
            identity = {"product": timer.product, "instance": name, "uid": instance.uid}
            tx.emit(LabelsAnnounced(**identity, labels=dict(instance.labels)))
    if len(names) == BATCH:
        tx.set_timer(AnnounceLabels(product=timer.product, after=names[-1]), tx.now)

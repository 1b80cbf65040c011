"""Health across the fleet, the repair command, and what operators are told of a dark cluster."""

from fleetline.contracts.messages import Done
from fleetline.contracts.policy import (
    CountHealth,
    HealthCounts,
    OperatorsAlerted,
    RepairDrift,
)
from fleetline.contracts.stage import ClusterWentDark
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_policy.domain import health
from fleetline_policy.domain.scheduling.plans import FleetContext
from fleetline_policy.handlers.committing.commits import commit_instance, current_product
from fleetline_policy.store import instances, restores
from fleetline_policy.store.selecting import selections

handlers = Handlers()


@handlers.query
def count_health(view: View, query: CountHealth) -> HealthCounts:
    return HealthCounts(items=selections.by_health(view.db, query))


@handlers.command
def repair_drift(tx: Transaction, command: RepairDrift) -> Done:
    instance = instances.get(tx.db, command.instance)
    if not instance.drift:
        tx.catch_up("stage")
    product = current_product(tx, instance.product)
    context = FleetContext(awaits_comparison=restores.awaits_comparison(tx))
    commit_instance(tx, product, instance, health.request_repair(instance, product, context, tx.now))
    return Done()


@handlers.event
def tell_of_dark_cluster(tx: Transaction, event: ClusterWentDark) -> None:
    for product, count in () if event.again else event.products.items():
        detail = (
            f"The health of {count:,} of its instances on {event.cluster} is unknown: {event.reason}. "
            "Nothing is rolled back for this, and soaks and verifications wait."
        )
        tx.emit(
            OperatorsAlerted(
                product=product, topic="cluster-dark", headline="a cluster is dark", detail=detail
            )
        )

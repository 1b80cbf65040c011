"""Emitting policy's events for the audit trail: under the right person's name, and with what they replace."""

from dataclasses import replace

from fleetline.contracts import policy
from fleetline.contracts.causes import Cause
from fleetline.contracts.messages import Event
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain import origins
from fleetline_policy.domain.catalog.products import ProductChange, ProductState
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store import causes, products


def by_itself(tx: Transaction, update: ProductChange) -> Transaction:
    """For a change that was due anyway, whoever's request it happens to be made in."""
    return replace(tx, cause=Cause()) if update.events and tx.cause.person else tx


def emit_for_product(tx: Transaction, update: ProductChange) -> Transaction:
    """Call it before the product is saved. Return the transaction for all that follows from the change."""
    name = update.product.name
    before, declared = products.get_or_new(tx.db, name)
    if not tx.cause.command:
        tx = causes.on_behalf(
            tx, name, [topic for each in update.events for topic in origins.carried_out_by(each)]
        )
    for event in update.events:
        creates = isinstance(event, policy.ProductConfigured) and not declared
        tx.emit(event if creates else _replacing_product(before, event))
        if topic := origins.decided_by(event):
            causes.remember(tx, name, topic)
    return tx


def emit_for_instance(tx: Transaction, product: str, before: InstanceState | None, event: Event) -> None:
    tx = causes.on_behalf(tx, product, origins.carried_out_by(event))
    tx.emit(_replacing_instance(before, event) if before else event)


def note_request(tx: Transaction, before: InstanceState | None, asked: InstanceState) -> set[str]:
    """Remember who requests an upgrade. Return the IDs of the requests from before the review."""
    if asked.requested and asked.requested is not (before and before.requested) and tx.cause.command:
        causes.remember(tx, asked.product, origins.request_for(asked.requested.upgrade_id))
    return _requests(before) | _requests(asked)


def forget_requests(tx: Transaction, reviewed: InstanceState, earlier: set[str]) -> None:
    for upgrade_id in earlier - _requests(reviewed):
        causes.forget(tx, reviewed.product, origins.request_for(upgrade_id))


def _requests(instance: InstanceState | None) -> set[str]:
    return {instance.requested.upgrade_id} if instance and instance.requested else set()


def _replacing_product(before: ProductState, event: Event) -> Event:
    match event:
        case policy.ProductConfigured():
            return event.replacing(**dict(before.configured()))
        case policy.SupportedVersionsChanged():
            return event.replacing(versions=before.listed())
        case policy.ProductFreezesChanged():
            return event.replacing(freezes=before.freezes)
    return event


def _replacing_instance(before: InstanceState, event: Event) -> Event:
    match event:
        case policy.InstanceUpdated():
            return event.replacing(**before.options)
        case policy.PlacementChanged():
            return event.replacing(placement=before.placement)
        case policy.InstanceFreezesChanged():
            return event.replacing(freezes=before.freezes)
    return event

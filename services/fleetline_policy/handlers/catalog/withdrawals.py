"""Withdrawing a version, and what that means for the instances."""

from fleetline.contracts.errors import Conflict
from fleetline.contracts.policy import (
    AffectedInstances,
    ListAffectedInstances,
    ListWithdrawals,
    WithdrawalOutcome,
    Withdrawals,
    WithdrawnVersion,
    WithdrawVersion,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_policy.domain.catalog import withdrawals
from fleetline_policy.domain.catalog.supported import fingerprint_of
from fleetline_policy.domain.catalog.versions import rank
from fleetline_policy.domain.scheduling.withdrawn_instances import affected
from fleetline_policy.handlers.committing.commits import commit_product, current_product
from fleetline_policy.store import instances, products

handlers = Handlers()


@handlers.command
def withdraw_version(tx: Transaction, command: WithdrawVersion) -> WithdrawalOutcome:
    product = current_product(tx, command.product)
    if command.version not in (*product.releases, *(entry.version for entry in product.supported)):
        tx.try_to_catch_up("config")
    update = withdrawals.withdraw(
        product, command.version, command.reason, tx.now, roll_back=command.roll_back
    )
    fingerprint = fingerprint_of(product, update)
    if command.expected_fingerprint not in (None, fingerprint):
        raise Conflict(f"{product.name} has changed since that dry run: look at a new one, then withdraw")
    if not command.dry_run:
        commit_product(tx, update)
    return WithdrawalOutcome(
        **dict(withdrawals.effect_of(product, update.product, command.version)),
        product=product.name,
        version=command.version,
        versions=update.product.listed(),
        warnings=list(update.warnings),
        fingerprint=fingerprint,
    )


@handlers.query
def list_withdrawals(view: View, query: ListWithdrawals) -> Withdrawals:
    found = sorted(products.get(view.db, query.product).withdrawals, key=lambda each: rank(each.version))
    return Withdrawals(
        items=[
            WithdrawnVersion(
                version=each.version,
                reason=each.reason,
                withdrawn_at=each.at,
                roll_back=each.roll_back,
                supported_since=each.supported_at,
            )
            for each in found
        ]
    )


@handlers.query
def list_affected_instances(view: View, query: ListAffectedInstances) -> AffectedInstances:
    product = withdrawals.withdraw(products.get(view.db, query.product), query.version, "", view.now).product
    found, total = instances.with_version(
        view.db, product.name, query.version, query.cursor or "", query.limit + 1
    )
    names = list(found)[: query.limit]
    states = filter(None, (found[name] for name in names))
    return AffectedInstances(
        items=list(filter(None, (affected(each, product, query.version) for each in states))),
        next_cursor=names[-1] if len(found) > query.limit else None,
        total=total,
        unreadable=[name for name in names if not found[name]],
    )

"""The commands, queries and timers of trials."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from fleetline.contracts.errors import Conflict, Invalid
from fleetline.contracts.messages import Page
from fleetline.contracts.patches import check_unchanged
from fleetline.contracts.policy import (
    AdvanceTrial,
    GetTrial,
    ListTrialInstances,
    ListTrials,
    PreviewPromotion,
    PromoteTrial,
    Promotion,
    Selection,
    StartTrial,
    StopTrial,
    Trial,
    TrialChoice,
    WaveMember,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.columns import page_of
from fleetline.runtime.store.transaction import Timer, Transaction, View
from fleetline_policy.domain.catalog.products import ProductChange, ProductState
from fleetline_policy.domain.catalog.supported import fingerprint_of
from fleetline_policy.domain.catalog.trial_state import TrialState
from fleetline_policy.domain.trials import lifecycle, reports
from fleetline_policy.handlers.committing.commits import BATCH, commit_product, current_product, review_each
from fleetline_policy.handlers.committing.trial_members import WaveDue, key_of
from fleetline_policy.store import products, restores
from fleetline_policy.store.rollouts import counts, hops, wave_members
from fleetline_policy.store.selecting import selections

handlers = Handlers()

_AFTER_RESTORE = timedelta(minutes=1)
"""How often a trial looks whether the targets have been compared with a restored record."""


class CountTrial(Timer):
    """Review a product's instances in name order for a new trial, starting after the name `after`."""

    product: str
    number: int
    after: str = ""


@handlers.command
def start_trial(tx: Transaction, command: StartTrial) -> Trial:
    before = current_product(tx, command.product)
    if command.version not in before.releases:
        tx.catch_up("config")
    selected = partial(selections.names, tx.db, before.name)
    update = lifecycle.start(before, command, selected, tx.cause.actor, tx.now)
    trial, kept = update.product.trials[-1], {each.number for each in update.product.trials}
    # A deleted product of the same name may have left rows under the new trial's number.
    for gone in (trial, *(each for each in before.trials if each.number not in kept)):
        wave_members.delete(tx.db, key_of(before, gone))
    commit_product(tx, update, sweep=False)
    count_trial(tx, CountTrial(product=before.name, number=trial.number))
    product, trial = _chosen(tx, command)
    shown = _describe(tx, product, trial)
    empty = reports.empty_waves(shown) if trial.counted else ()
    return shown.model_copy(update={"warnings": [*update.warnings, *empty]})


@handlers.command
def advance_trial(tx: Transaction, command: AdvanceTrial) -> Trial:
    update = lifecycle.advance(*_seen(tx, command), command.expected_wave, tx.now)
    tx.set_timer(WaveDue(product=command.product), tx.now)
    return _commit(tx, command, update)


@handlers.command
def promote_trial(tx: Transaction, command: PromoteTrial) -> Trial:
    product, trial = _current(tx, command)
    if trial.ending == "promoted":
        return _describe(tx, product, trial)
    update = lifecycle.promote(product, trial, tx.now)
    if command.expected_fingerprint not in (None, _fingerprint(product, update)):
        raise Conflict(f"{product.name} has changed since that dry run: look at a new one, then promote")
    return _commit(tx, command, update)


@handlers.command
def stop_trial(tx: Transaction, command: StopTrial) -> Trial:
    update = lifecycle.stop(*_seen(tx, command), command.reason, tx.now, roll_back=command.roll_back)
    return _commit(tx, command, update)


@handlers.query
def get_trial(view: View, query: GetTrial) -> Trial:
    return _describe(view, *_chosen(view, query))


@handlers.query
def list_trials(view: View, query: ListTrials) -> Page[Trial]:
    if query.cursor and not query.cursor.isdecimal():
        raise Invalid("cursor: not one that this list returned")
    product = products.get(view.db, query.product)
    listed = product.open_trials if query.open_only else product.trials
    found = [t for t in reversed(listed) if not query.cursor or t.number < int(query.cursor)]
    items = [_describe(view, product, trial) for trial in found[: query.limit + 1]]
    return page_of(items, query.limit, lambda trial: trial.number)


@handlers.query
def list_trial_instances(view: View, query: ListTrialInstances) -> Page[WaveMember]:
    key, after = key_of(*_chosen(view, query)), query.cursor or ""
    found = wave_members.page(view.db, key, query.wave, query.states, after, query.limit + 1)
    return page_of(found, query.limit, lambda member: member.instance)


@handlers.query
def preview_promotion(view: View, query: PreviewPromotion) -> Promotion:
    product, trial = _chosen(view, query)
    update = lifecycle.promote(product, trial, view.now)
    running, witness = counts.running(view.db, product.name), partial(hops.witness, view.db, product.name)
    return Promotion(
        product=product.name,
        versions=update.product.listed(),
        warnings=list(update.warnings),
        fingerprint=_fingerprint(product, update),
        steps=reports.promotion_steps(update.product, running, witness),
    )


@handlers.timer
def count_trial(tx: Transaction, timer: CountTrial) -> None:
    names = selections.page_of_names(tx.db, Selection(product=timer.product), timer.after, BATCH)
    review_each(tx, current_product(tx, timer.product), names)
    if len(names) == BATCH:
        tx.set_timer(timer.model_copy(update={"after": names[-1]}), tx.now)
        return
    product = products.get(tx.db, timer.product)
    for trial in product.trials:
        if trial.number == timer.number:
            products.save(tx.db, product.with_trial(replace(trial, counted=True)))
            tx.set_timer(WaveDue(product=product.name), tx.now)


@handlers.timer
def pass_waves(tx: Transaction, timer: WaveDue) -> None:
    if restores.awaits_comparison(tx):
        tx.set_timer(timer, tx.now + _AFTER_RESTORE)
        return
    product, times = current_product(tx, timer.product), []
    for trial in product.open_trials:
        tallies = wave_members.tallies(tx.db, key_of(product, trial))
        update, at = lifecycle.progress(product, trial, tallies, tx.now)
        if update.events:  # A promotion can end the other trials, so they are judged afresh.
            commit_product(tx, update)
            times = [tx.now]
            break
        times += [at] if at else []
    if times:
        tx.set_timer(timer, min(times))


def _chosen(view: View, choice: TrialChoice) -> tuple[ProductState, TrialState]:
    product = products.get(view.db, choice.product)
    return product, lifecycle.latest(product, choice.version)


def _current(tx: Transaction, choice: TrialChoice) -> tuple[ProductState, TrialState]:
    product = current_product(tx, choice.product)
    return product, lifecycle.latest(product, choice.version)


def _seen(tx: Transaction, command: AdvanceTrial | StopTrial) -> tuple[ProductState, TrialState]:
    product, trial = _current(tx, command)
    check_unchanged(f"the trial of {trial.version}", trial.number, command.expected_number)
    return product, trial


def _commit(tx: Transaction, choice: TrialChoice, update: ProductChange) -> Trial:
    commit_product(tx, update)
    return _describe(tx, *_chosen(tx, choice)).model_copy(update={"warnings": list(update.warnings)})


def _describe(view: View, product: ProductState, trial: TrialState) -> Trial:
    return reports.describe(product, trial, wave_members.tallies(view.db, key_of(product, trial)))


def _fingerprint(product: ProductState, update: ProductChange) -> str:
    """The warnings are left out, so that a wave that passes meanwhile is no conflict."""
    return fingerprint_of(product, replace(update, warnings=()))

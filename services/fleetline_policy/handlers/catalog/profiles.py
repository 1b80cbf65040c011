"""The commands, queries and timers that roll a profile out."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from fleetline.contracts.config import ProfileSaved
from fleetline.contracts.messages import Page
from fleetline.contracts.patches import check_unchanged
from fleetline.contracts.policy import (
    AdvanceProfileRollout,
    DeployProfile,
    GetProfileRollout,
    ListProfileRolloutInstances,
    PreviewProfileRollout,
    ProfileChoice,
    ProfileRollout,
    Selection,
    StopProfileRollout,
    WaveMember,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.columns import page_of
from fleetline.runtime.store.transaction import Timer, Transaction, View
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.catalog.profile_state import ProfileState
from fleetline_policy.domain.profiles import lifecycle
from fleetline_policy.domain.profiles.cohorts import foresee, terms_in
from fleetline_policy.handlers.committing.commits import BATCH, commit_product, current_product, review_each
from fleetline_policy.handlers.committing.profile_members import ProfileWaveDue, key_of
from fleetline_policy.store import products, restores
from fleetline_policy.store.rollouts import cohorts, wave_members
from fleetline_policy.store.selecting import selections

handlers = Handlers()

_AFTER_RESTORE = timedelta(minutes=1)
"""How often a rollout looks whether the targets have been compared with a restored record."""


class CountProfileRollout(Timer):
    """Review a product's instances in name order for a new rollout, starting after the name `after`."""

    product: str
    profile: str
    number: int
    after: str = ""


@handlers.event
def note_profile(tx: Transaction, event: ProfileSaved) -> None:
    product, declared = products.get_or_new(tx.db, event.product)
    products.save(tx.db, lifecycle.saved(product, event), declared=declared)


@handlers.command
def deploy_profile(tx: Transaction, command: DeployProfile) -> ProfileRollout:
    tx.catch_up("config")
    product, name = current_product(tx, command.product), command.profile
    selected = partial(selections.names, tx.db, product.name)
    update = lifecycle.start(product, command, selected, tx.cause.actor, tx.now)
    commit_product(tx, update, sweep=False)
    if update.events:
        number = lifecycle.latest(update.product.profiles[name]).number
        count_rollout(tx, CountProfileRollout(product=product.name, profile=name, number=number))
    shown = _describe(tx, command)
    is_counted = lifecycle.latest(products.get(tx.db, product.name).profiles[name]).counted
    return shown.model_copy(update={"warnings": list(lifecycle.empty_waves(shown)) if is_counted else []})


@handlers.query
def preview_profile_rollout(view: View, query: PreviewProfileRollout) -> ProfileRollout:
    view.catch_up("config")
    selected = partial(selections.names, view.db, query.product)
    change = lifecycle.start(products.get(view.db, query.product), query, selected, "", view.now)
    product, profile = change.product, change.product.profiles[query.profile]
    if change.events:
        has_shares = lifecycle.latest(profile).waves.have_shares
        groups = cohorts.groups(view.db, product.name, terms_in(profile), with_names=has_shares)
        tallies = foresee(groups, profile)
    else:  # It runs already, and deploying it again changes nothing.
        tallies = wave_members.tallies(view.db, key_of(product.name, profile.name))
    shown = lifecycle.describe(product, profile, tallies)
    warnings = list(lifecycle.empty_waves(shown))
    return shown.model_copy(update={"state": "planned", "reason": None, "warnings": warnings})


@handlers.command
def advance_profile_rollout(tx: Transaction, command: AdvanceProfileRollout) -> ProfileRollout:
    product, profile = _seen(tx, command)
    commit_product(tx, lifecycle.advance(product, profile, command.expected_wave, tx.now))
    tx.set_timer(ProfileWaveDue(product=product.name, profile=profile.name), tx.now)
    return _describe(tx, command)


@handlers.command
def stop_profile_rollout(tx: Transaction, command: StopProfileRollout) -> ProfileRollout:
    product, profile = _seen(tx, command)
    reason = command.reason or f"{tx.cause.actor} stopped it"
    commit_product(tx, lifecycle.stop(product, profile, reason, tx.now, roll_back=command.roll_back))
    return _describe(tx, command)


@handlers.query
def get_profile_rollout(view: View, query: GetProfileRollout) -> ProfileRollout:
    if query.profile not in products.get(view.db, query.product).profiles:
        view.catch_up("config")
    return _describe(view, query)


@handlers.query
def list_profile_rollout_instances(view: View, query: ListProfileRolloutInstances) -> Page[WaveMember]:
    lifecycle.latest(lifecycle.named(products.get(view.db, query.product), query.profile))
    key, after = key_of(query.product, query.profile), query.cursor or ""
    found = wave_members.page(view.db, key, query.wave, query.states, after, query.limit + 1)
    return page_of(found, query.limit, lambda member: member.instance)


@handlers.timer
def count_rollout(tx: Transaction, timer: CountProfileRollout) -> None:
    names = selections.page_of_names(tx.db, Selection(product=timer.product), timer.after, BATCH)
    review_each(tx, current_product(tx, timer.product), names)
    if len(names) == BATCH:
        tx.set_timer(timer.model_copy(update={"after": names[-1]}), tx.now)
        return
    product = products.get(tx.db, timer.product)
    profile = product.profiles[timer.profile]
    if (rollout := profile.running) and rollout.number == timer.number:
        products.save(tx.db, product.with_profile(replace(profile, rollout=replace(rollout, counted=True))))
        tx.set_timer(ProfileWaveDue(product=product.name, profile=profile.name), tx.now)


@handlers.timer
def pass_profile_wave(tx: Transaction, timer: ProfileWaveDue) -> None:
    if restores.awaits_comparison(tx):
        tx.set_timer(timer, tx.now + _AFTER_RESTORE)
        return
    product, _ = products.get_or_new(tx.db, timer.product)
    if profile := product.profiles.get(timer.profile):
        tallies = wave_members.tallies(tx.db, key_of(product.name, profile.name))
        update, at = lifecycle.progress(product, profile, tallies, tx.now)
        commit_product(tx, update)
        if at:
            tx.set_timer(timer, at)


def _seen(
    tx: Transaction, command: AdvanceProfileRollout | StopProfileRollout
) -> tuple[ProductState, ProfileState]:
    product = current_product(tx, command.product)
    profile = lifecycle.named(product, command.profile)
    number = lifecycle.latest(profile).number
    check_unchanged(f"the rollout of {profile.name}", number, command.expected_number)
    return product, profile


def _describe(view: View, choice: ProfileChoice) -> ProfileRollout:
    product = products.get(view.db, choice.product)
    tallies = wave_members.tallies(view.db, key_of(choice.product, choice.profile))
    return lifecycle.describe(product, lifecycle.named(product, choice.profile), tallies)

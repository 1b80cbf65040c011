"""Recording how an instance stands in its product's trials, whenever the instance is committed."""

from collections.abc import Sequence

from fleetline.contracts.policy import TrialInstanceChanged
from fleetline.runtime.store.transaction import Timer, Transaction
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.catalog.trial_state import TrialState
from fleetline_policy.domain.instances import History, InstanceState
from fleetline_policy.domain.trials import standings
from fleetline_policy.store.rollouts import wave_members


class WaveDue(Timer):
    """See whether the current wave of each running trial has soaked."""

    impersonal = True

    product: str


def key_of(product: ProductState, trial: TrialState) -> wave_members.RolloutKey:
    return wave_members.RolloutKey(product.name, f"trial/{trial.number}")


def record(
    tx: Transaction,
    product: ProductState,
    before: InstanceState | None,
    instance: InstanceState,
    leaders: Sequence[History],
) -> None:
    found = standings.left_behind(before, instance, product) | standings.of_instance(
        instance, product, leaders
    )
    for trial in (each for each in product.trials if each.number in found):
        key, standing, current = key_of(product, trial), found[trial.number], trial.waves.current
        if not wave_members.save(tx.db, key, instance.name, standing):
            continue
        if standing and standing.wave <= current:
            about = {"product": product.name, "instance": instance.name, "uid": instance.uid}
            fields = {"version": trial.version, "number": trial.number, **standing._asdict()}
            tx.emit(TrialInstanceChanged.model_validate(about | fields))
        if trial.is_running and trial.counted and not wave_members.is_blocked(tx.db, key, current):
            tx.set_timer(WaveDue(product=product.name), tx.now)

"""Recording how an instance stands in the rollouts of profiles, whenever the instance is committed."""

from fleetline.runtime.store.transaction import Timer, Transaction
from fleetline_policy.domain.catalog.products import ProductState
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.domain.profiles import standings
from fleetline_policy.store.rollouts import wave_members


class ProfileWaveDue(Timer):
    """See whether the current wave of a profile's rollout has soaked."""

    impersonal = True

    product: str
    profile: str


def key_of(product: str, profile: str) -> wave_members.RolloutKey:
    """A profile's rollouts share one key: each overwrites the last one's rows as it counts its instances."""
    return wave_members.RolloutKey(product, f"profile/{profile}")


def record(tx: Transaction, product: ProductState, instance: InstanceState) -> None:
    for name in instance.profiles:
        key, profile = key_of(product.name, name), product.profiles[name]
        standing, rollout = standings.of_instance(instance, product, profile, tx.now), profile.running
        has_changed = wave_members.save(tx.db, key, instance.name, standing)
        if has_changed and rollout and not wave_members.is_blocked(tx.db, key, rollout.waves.current):
            tx.set_timer(ProfileWaveDue(product=product.name, profile=name), tx.now)

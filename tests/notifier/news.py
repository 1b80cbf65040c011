"""policy's events, as the notifier's tests play them."""

from datetime import UTC, datetime

from fleetline.contracts.policy import InstanceOnboarded, UpgradeCompleted

SOON = datetime(2026, 4, 18, 2, tzinfo=UTC)


def about(instance="acme", uid=None):
    return {"product": "shop", "instance": instance, "uid": uid or f"uid-{instance}"}


def onboarded(instance="acme", uid=None, **labels):
    return InstanceOnboarded(**about(instance, uid), version="1.4.2", window="always", labels=labels)


def upgrade(event, instance="acme", **fields):
    usual = {"upgrade_id": "first", "from_version": "1.4.2", "to_version": "1.5.0", "kind": "minor"}
    return event(**about(instance) | usual | fields)


def completed(version, instance="acme"):
    return upgrade(UpgradeCompleted, instance, to_version=version)


def advice(event, **fields):
    return event(**about() | {"version": "1.4.2", "running": "1.4.2", "meaning": "It moves."} | fields)

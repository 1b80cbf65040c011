"""Instances, as people read them."""

from fleetline.contracts.policy import Instance, InstancePage, Step, Upgrade
from fleetline_cli.output import Row, facts, plain, say, table


def status(instance: Instance) -> str:
    return f"{instance.instance}: {instance.status}" + (f" ({instance.reason})" if instance.reason else "")


def brief(instance: Instance) -> None:
    say(status(instance))


def one(instance: Instance) -> None:
    facts(
        {
            **_row(instance),
            "upgrade": instance.upgrade and _upgrade(instance.upgrade),
            "path": " -> ".join(map(_step, instance.path)),
            "next opening": instance.next_opening and instance.next_opening.start,
            "forced upgrade at": instance.forced_upgrade_at,
            "auto minor": instance.auto_minor,
            "placement": {"target": instance.placement.target}
            | instance.placement.model_dump(exclude_defaults=True),
            "labels": instance.labels,
            "settings": instance.settings,
        }
    )


def many(page: InstancePage) -> None:
    table(map(_row, page.items), empty="No instances.")
    if page.total > len(page.items):
        say(f"{len(page.items):,} of {page.total:,}")


def _row(instance: Instance) -> Row:
    return {
        "instance": instance.instance,
        "product": instance.product,
        "version": instance.version,
        "desired": instance.desired_version,
        "status": instance.status,
        "hold": instance.hold,
        "window": instance.window,
        "reason": instance.reason,
    }


def _step(step: Step) -> str:
    how = "forced" if step.forced else "automatic" if step.automatic else "manual"
    return f"{step.version} ({step.kind}, {how})"


def _upgrade(upgrade: Upgrade) -> str:
    start = f"starts {plain(upgrade.starts_at)}" if upgrade.starts_at else "not yet started"
    return f"to {upgrade.to_version}, {'under way' if upgrade.started else start}"

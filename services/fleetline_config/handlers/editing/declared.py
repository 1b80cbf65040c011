"""The requests that fleet files need: dry runs of their saves, the values for an export, and an install."""

from fleetline.contracts.config import (
    GetOwnValues,
    InstallWhenReady,
    OwnValues,
    PlanProfile,
    PlanValues,
    ProfilePlan,
    ValuesPlan,
)
from fleetline.contracts.errors import Conflict
from fleetline.contracts.messages import Done
from fleetline.contracts.placement import adopted_release_of, for_new_instance
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction, View
from fleetline_config.domain.history import AppVersion
from fleetline_config.domain.instances import Instance
from fleetline_config.domain.profiles import Stack
from fleetline_config.domain.values import changed_names
from fleetline_config.handlers.profiles.commands import draft_of
from fleetline_config.handlers.profiles.previews import preview
from fleetline_config.handlers.steps import deploying, layering, lookup, saving
from fleetline_config.handlers.steps.offload import evaluate, keyring_for_worker
from fleetline_config.store import history, instances, profiles, releases
from fleetline_config.workers import declared_tasks

handlers = Handlers()


@handlers.query
def plan_values(view: View, command: PlanValues) -> ValuesPlan:
    instance, app = _starting_point(view, command)
    release = lookup.release_of(instance, app)
    later = instance.but(**command.model_dump(include={"settings", "labels"}, exclude_none=True))
    after = layering.with_due_layers(view, later, app)
    changed, warnings, missing = list[str](), list[str](), list[str]()
    if command.declared:
        arguments = command.declared, instance.uid, keyring_for_worker(view)
        outcome = evaluate(view, declared_tasks.save, later, release, after, *arguments)
        after = after._replace(values=outcome.values) if outcome.changed else after
        changed, warnings, missing = outcome.changed, outcome.warnings, outcome.rendering.resolution.missing
    deployed = _deployed(view, instance, app)
    if command.from_deployed:
        earlier, before = instance.as_deployed, deployed
    else:
        earlier, before = instance, layering.with_due_layers(view, instance, app)
    context = instances.context(view, later, layers=after.layers)
    comparison = evaluate(
        view, declared_tasks.compare, earlier, release, before, after.values, context, command.diff
    )
    return ValuesPlan(
        sequence=app.sequence,
        config_sequence=app.config_sequence,
        changed=changed,
        missing=missing,
        warnings=warnings,
        undeployed=bool(changed_names(deployed.values, after.values))
        or later.settings != (instance if instance.requested else instance.as_deployed).settings,
        awaits_deploy=_awaits_deploy(instance),
        **comparison._asdict(),
    )


@handlers.query
def plan_profile(view: View, command: PlanProfile) -> ProfilePlan:
    before = profiles.find(view, command.save.product, command.save.profile)
    after, layer = draft_of(view, command.save, command.actor or "")
    effects = None
    if command.renders is not None:
        view.catch_up("policy")
        effects = preview(view, after, layer, command.cursor, command.renders)
    return ProfilePlan(
        before=None if before is None or before.removed else before, after=after, preview=effects
    )


@handlers.query
def get_own_values(view: View, query: GetOwnValues) -> OwnValues:
    instance = lookup.instance_named(view, query.instance)
    app = history.get(view, instance, instance.desired_sequence)
    release = lookup.release_of(instance, app)
    values = evaluate(view, declared_tasks.own_values, instance, release, app) if app.values else {}
    return OwnValues(values=values, awaits_deploy=_awaits_deploy(instance))


@handlers.command
def install_when_ready(tx: Transaction, command: InstallWhenReady) -> Done:
    instance = lookup.instance_named(tx, command.instance, to_change=True)
    if _awaits_deploy(instance):
        instances.update(tx, instance, deploying.review(tx, instance.but(installs_itself=True)))
    return Done()


def _deployed(view: View, instance: Instance, app: AppVersion) -> AppVersion:
    """The revision that was last sent, even if it failed, so that a file does not send it again and again."""
    pin = instance.requested or instance.running
    if pin is None or pin.version != app.version:
        return app
    return history.get(view, instance, pin.sequence, pin.config_sequence)


def _awaits_deploy(instance: Instance) -> bool:
    return instance.awaits_install and not (instance.installs_itself or instance.untouched)


def _starting_point(view: View, command: PlanValues) -> tuple[Instance, AppVersion]:
    if (new := command.new) is None:
        instance = lookup.instance_named(view, command.instance, to_change=True)
        return instance, history.get(view, instance, instance.desired_sequence)
    if new.adopt and (name := adopted_release_of(new.placement)):
        raise Conflict(f"the values of {command.instance} are first read from its Helm release {name}")
    instance = Instance.placed(
        for_new_instance(new.placement),
        product=new.product,
        name=command.instance,
        uid="",
        settings=command.settings or {},
        labels=command.labels or {},
        desired=new.version,
        untouched=new.adopt,
    )
    return instance, saving.first_revision(
        instance, 0, releases.find(view, new.product, new.version), Stack({})
    )

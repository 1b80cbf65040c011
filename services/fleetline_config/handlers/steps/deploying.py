"""The steps that hand a revision to stage, and that tell policy what is missing.

Each returns the instance as it now stands, for the handler to store once.
"""

from contextlib import suppress

from fleetline.contracts.config import (
    Bundle,
    ConfigRequired,
    ConfigSatisfied,
    DeploymentRefused,
    DeploymentRequested,
    MigrationsAdopted,
)
from fleetline.contracts.errors import Conflict, Detail, Invalid, TooLarge
from fleetline.runtime.store.transaction import Transaction
from fleetline_config.domain.history import AppVersion
from fleetline_config.domain.instances import Instance, Pin
from fleetline_config.domain.jobs import CheckNextStep, Job, Upgrade
from fleetline_config.domain.profiles import Stack
from fleetline_config.domain.releases import ReleaseRef
from fleetline_config.handlers.steps import layering
from fleetline_config.handlers.steps.lookup import check_not_withdrawn, release_of
from fleetline_config.handlers.steps.offload import (
    evaluate,
    with_release,
)
from fleetline_config.handlers.steps.saving import carried_to, record_carried, record_layers, revision_fields
from fleetline_config.render.bundling import deployable
from fleetline_config.render.helm.emptiness import charts_have_objects
from fleetline_config.render.kots.functions import Facts
from fleetline_config.render.manifests import has_lasting_object
from fleetline_config.render.publishing.inspection import all_migrations
from fleetline_config.render.rendering import Rendering, render
from fleetline_config.render.resolution import Resolution
from fleetline_config.render.resolving import resolve
from fleetline_config.store import bundles, history, instances, releases, sites


def deploy(
    tx: Transaction,
    instance: Instance,
    app: AppVersion,
    rendering: Rendering | None = None,
    *,
    allow_empty: bool = False,
) -> Instance:
    """Deploy a revision that a command asks for, or refuse the command."""
    try:
        instance.purpose_of_deploying(app.version)
    except Conflict:
        tx.catch_up("policy")
        tx.catch_up("stage")
        raise
    if not instance.running or instance.running.version != app.version:
        tx.try_to_catch_up("policy")
        check_not_withdrawn(tx, instance, app.version)
    if app.release_digest is None:
        raise Conflict(f"{instance.product} {app.version} is not published: publish it first")
    if rendering is None:
        app = layering.with_due_layers(tx, instance, app)
    rendering = rendering or evaluate(tx, render, instance, release_of(instance, app), app)
    if missing := rendering.resolution.missing:
        violations = rendering.resolution.violations
        details = [
            Detail(field=name, message=f"{name}: {violations.get(name, 'needs a value')}") for name in missing
        ]
        causes = "; ".join(detail.message for detail in details)
        raise Invalid(
            f"{app.version} cannot be deployed until its required values are set: {causes}", details
        )
    if site := _undescribed_site(tx, instance):
        tx.catch_up("stage")
        return _install_later(tx, instance, app, site)
    return request(tx, instance, app, rendering, allow_empty=allow_empty)


def _install_later(tx: Transaction, instance: Instance, app: AppVersion, site: str) -> Instance:
    """What installs by itself is the newest app version, so no other deployment can be put off."""
    if not (instance.awaits_install and app.sequence == instance.latest):
        raise Conflict(f"the agent of {site} has not described its cluster yet: start it, and deploy then")
    sites.wait_for(tx, site, instance.uid)
    return _satisfied(tx, instance.but(installs_itself=True), app.version)


def onboard(tx: Transaction, instance: Instance, *, adopt: bool) -> Instance:
    """Complete the first revision with the schema's initial values, then adopt or install."""
    app = history.get(tx, instance, 0)
    if _undescribed_site(tx, instance) and not adopt:
        return review(tx, instance, app)  # Initial values may depend on the cluster. The install adds them.
    try:
        resolution = evaluate(tx, resolve, instance, release_of(instance, app), app)
    except (Invalid, TooLarge):
        if not adopt:
            raise
        resolution = Resolution()  # The instance runs already, and must be known to stage all the same.
    instances.keep_generated(tx, instance.uid, resolution.generated)
    history.add_seeds(tx, app, resolution.seeds)
    app = app._replace(values={**resolution.seeds, **app.values})
    return review(tx, _adopt(tx, instance, app) if adopt else instance, app)


def give_up(tx: Transaction, instance: Instance, job: Job, reason: str) -> Instance:
    """A render job failed. Give policy the answer that it waits for, so that the failure is visible."""
    if isinstance(job, Upgrade):
        return _refuse(tx, instance.but(desired=job.version, upgrade_id=job.upgrade_id), reason)
    if instance.awaits_install and not isinstance(job, CheckNextStep):
        return _refuse(tx, instance, reason) if instance.installs_itself or instance.untouched else instance
    # No value is known to be missing. The upgrade will fail in the same way, and report it.
    return _announce(tx, instance, instance.next_step, []) if instance.next_step else instance


def upgrade(tx: Transaction, instance: Instance, version: str, upgrade_id: str) -> Instance:
    if instance.running and version == instance.version:
        return instance  # An earlier attempt succeeded. policy ends this upgrade when it sees that.
    release = releases.find(tx, instance.product, version)
    upgrading = instance.but(desired=version, upgrade_id=upgrade_id)
    if release.digest is None:
        return _refuse(tx, upgrading, f"{instance.product} {version} is not published")
    if instance.awaits_live_values:
        return _refuse(
            tx, upgrading, f"the values of its Helm release {instance.helm_release} are not read yet"
        )
    carried = carried_to(tx, instance, release)
    try:
        rendering = evaluate(tx, render, instance, release, carried)
        if missing := carried.awaited + rendering.resolution.missing:
            instance = _announce(tx, instance, version, missing)
            _refuse(tx, upgrading, f"{version} needs a value for {', '.join(missing)}", missing)
            return instance.but(next_version=version)
        with tx.batch.savepoint():
            recorded, app = record_carried(tx, upgrading, release, carried, rendering.resolution)
            return request(tx, recorded, app, rendering, carried.left_behind)
    except (Conflict, Invalid, TooLarge) as refusal:
        return _refuse(tx, upgrading, refusal.message)


def redeploy(tx: Transaction, instance: Instance) -> Instance:
    """Deploy what runs, and no edit that is only saved. What was never deployed waits for its deployment."""
    pin = instance.under_way or instance.running
    if pin is None or instance.untouched or instance.upgrade_id:
        return instance
    try:
        with tx.batch.savepoint():
            return deploy(tx, instance, history.get(tx, instance, pin.sequence, pin.config_sequence))
    except (Conflict, Invalid, TooLarge) as refusal:
        return _refuse(tx, instance, refusal.message)


def retarget(tx: Transaction, instance: Instance, version: str) -> Instance:
    """Move a first install to a newer release, with the values that were saved last."""
    release = releases.find(tx, instance.product, version)
    carried = carried_to(tx, instance.but(requested=None), release)
    try:
        resolution = evaluate(tx, resolve, instance, release, carried)
    except (Invalid, TooLarge):
        resolution = Resolution()  # The install below fails in the same way, and reports it.
    instance, app = record_carried(tx, instance, release, carried, resolution)
    installs = instance.installs_itself or instance.requested is not None
    moved = instance.but(desired=version, first=app.sequence, requested=None, failed=False)
    return review(tx, moved.but(installs_itself=installs, verdicts={}), app)


def _adopt(tx: Transaction, instance: Instance, app: AppVersion) -> Instance:
    """If the release is unpublished or does not render, stage is told its migrations later."""
    migrations, complete = [], False
    with suppress(Invalid, TooLarge):
        migrations = evaluate(tx, all_migrations, instance, release_of(instance, app), Stack({}))
        complete = app.release_digest is not None
    fields = revision_fields(instance, app)
    tx.emit(DeploymentRequested(**fields, digest=None, purpose="adoption", migrations=migrations))
    return instance.but(running=Pin(app.version, 0, 0), adopted_on=None if complete else app.version)


def _adopt_migrations(tx: Transaction, instance: Instance) -> Instance:
    """Tell stage which migrations an adopted instance has run, if that is still to do and can be done."""
    if instance.adopted_on and (release := _published(tx, instance, instance.adopted_on)):
        migrations = evaluate(tx, all_migrations, instance, release, Stack({}))
        tx.emit(MigrationsAdopted(**instance.identity, version=release.version, migrations=migrations))
        return instance.but(adopted_on=None)
    return instance


def review(tx: Transaction, instance: Instance, saved: AppVersion | None = None) -> Instance:
    """Do what an instance was waiting to do, now that its values, settings or releases have changed."""
    if instance.removing or instance.awaits_live_values:
        return instance
    with suppress(Invalid, TooLarge):  # `request` tries again, and refuses to deploy without them.
        instance = _adopt_migrations(tx, instance)
    if site := _undescribed_site(tx, instance):
        sites.wait_for(tx, site, instance.uid)
    if instance.awaits_install and (release := _published(tx, instance, instance.desired)):
        if saved is None or saved.version != instance.desired:
            saved = history.get(tx, instance, history.newest(tx, instance.uid)[instance.desired])
        instance = _install(tx, instance, release, saved)
    return check_next_step(tx, instance)


def check_next_step(tx: Transaction, instance: Instance) -> Instance:
    if (version := instance.next_step) and (release := _published(tx, instance, version)):
        return _announce(tx, instance, version, _missing_for(tx, instance, release))
    return instance


def _undescribed_site(tx: Transaction, instance: Instance) -> str | None:
    """The instance's site, if templates cannot be told yet what its cluster is like."""
    return None if instance.cluster or sites.cluster(tx, instance.site) else instance.site


def _published(tx: Transaction, instance: Instance, version: str) -> ReleaseRef | None:
    """The release if it is published. Otherwise None, and the instance is reviewed once it is."""
    release = releases.find(tx, instance.product, version)
    if release.digest is None:
        instances.wait_for(tx, instance, version)
        return None
    return release


def _missing_for(tx: Transaction, instance: Instance, release: ReleaseRef) -> list[str]:
    try:
        carried = carried_to(tx, instance, release)
        return carried.awaited + evaluate(tx, resolve, instance, release, carried).missing
    except (Invalid, TooLarge):
        return []  # No value is known to mend this, so the upgrade itself reports it.


def _install(tx: Transaction, instance: Instance, release: ReleaseRef, app: AppVersion) -> Instance:
    if releases.withdrawn_among(tx, instance.product, [app.version]):  # policy then chooses another version.
        return _refuse(tx, instance, f"{app.version} is withdrawn") if instance.installs_itself else instance
    installs = instance.installs_itself and not _undescribed_site(tx, instance)
    try:
        app = layering.with_due_layers(tx, instance, app)
        rendering = evaluate(tx, render, instance, release, app)
        if missing := rendering.resolution.missing:
            return _announce(tx, instance, app.version, missing)
        if installs:
            with tx.batch.savepoint():
                return request(tx, instance, app, rendering)
    except (Invalid, TooLarge) as refusal:
        return _refuse(tx, instance, refusal.message) if installs else instance
    return _satisfied(tx, instance, app.version)


def request(
    tx: Transaction,
    instance: Instance,
    app: AppVersion,
    rendering: Rendering,
    left_behind: list[str] | None = None,
    *,
    allow_empty: bool = False,
    assignment_id: str | None = None,
) -> Instance:
    """Bundle a complete rendering, and hand it to stage."""
    release, purpose = release_of(instance, app), instance.purpose_of_deploying(app.version)
    if rendering.sequence not in (None, app.sequence):  # It was rendered before the app version had a number.
        rendering = evaluate(tx, render, instance, release, app, sequence=app.sequence)
    facts = instances.facts(tx, instance, app.sequence)
    bundle, migrations = with_release(tx, deployable, release, rendering, facts, purpose)
    is_checked = instance.running is not None and not allow_empty
    if is_checked and not _has_objects(tx, release, rendering, facts, bundle) and _runs_objects(tx, instance):
        raise Conflict(
            f"{app.version} has no objects with these values, so deploying it would delete all that "
            f"{instance.name} runs: to do that, use `fleetline deploy {instance.name} --allow-empty`, "
            "after `fleetline config prepare` if it is an upgrade"
        )
    packed = bundles.pack(tx, instance.uid, bundle)
    instance = _satisfied(tx, _adopt_migrations(tx, instance), app.version)
    instances.keep_generated(tx, instance.uid, rendering.resolution.generated)
    if app.is_relayered:
        app = record_layers(tx, instance, app)
    history.add_seeds(tx, app, rendering.resolution.seeds)
    tx.emit(
        DeploymentRequested(
            **revision_fields(instance, app),
            digest=bundles.add(tx, instance.uid, packed, instance.settings),
            purpose=purpose,
            upgrade_id=assignment_id or instance.upgrade_id,
            migrations=migrations,
            left_behind=left_behind or [],
            helm_releases=[chart.release_name for chart in bundle.charts],
        )
    )
    return instance.but(requested=Pin(app.version, app.sequence, app.config_sequence), failed=False)


def _has_objects(
    tx: Transaction, release: ReleaseRef, rendering: Rendering, facts: Facts, bundle: Bundle
) -> bool:
    if has_lasting_object(bundle.files):
        return True
    return bool(bundle.charts) and with_release(tx, charts_have_objects, release, rendering.manifests, facts)


def _runs_objects(tx: Transaction, instance: Instance) -> bool:
    """Whether the running revision has any object. One that cannot be rendered is assumed to."""
    if instance.running is None:
        return False
    app = history.get(tx, instance, instance.running.sequence, instance.running.config_sequence)
    if app.release_digest is None:
        return True
    release = release_of(instance, app)
    try:
        rendering = evaluate(tx, render, instance, release, app)
        facts = instances.facts(tx, instance)
        bundle, _ = with_release(tx, deployable, release, rendering, facts, "config")
    except (Invalid, TooLarge):
        return True
    return bool(rendering.resolution.missing) or _has_objects(tx, release, rendering, facts, bundle)


def _refuse(tx: Transaction, instance: Instance, reason: str, missing: list[str] | None = None) -> Instance:
    tx.emit(
        DeploymentRefused(
            **instance.identity,
            version=instance.desired,
            upgrade_id=instance.upgrade_id,
            reason=reason,
            missing=missing or [],
        )
    )
    return instance.but(upgrade_id=None)


def _satisfied(tx: Transaction, instance: Instance, version: str) -> Instance:
    """Withdraw a `ConfigRequired`, if there was one."""
    return _announce(tx, instance, version, []) if instance.verdicts.get(version) else instance


def _announce(tx: Transaction, instance: Instance, version: str, missing: list[str]) -> Instance:
    if instance.verdicts.get(version) == missing:
        return instance
    if missing:
        tx.emit(ConfigRequired(**instance.identity, version=version, missing=missing))
    else:
        tx.emit(ConfigSatisfied(**instance.identity, version=version))
    return instance.but(verdicts=instance.verdicts | {version: missing})

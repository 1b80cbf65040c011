"""policy's commands."""

from functools import partial
from uuid import uuid4

from fleetline.contracts.errors import Conflict
from fleetline.contracts.messages import Done
from fleetline.contracts.patches import check_unchanged
from fleetline.contracts.placement import DEFAULT_PLACEMENT, site_name_of
from fleetline.contracts.policy import (
    CancelUpgrade,
    ConfigureProduct,
    Instance,
    ListUpdate,
    MoveToHelmReleases,
    OnboardInstance,
    PatchInstance,
    PatchPlacement,
    PatchProduct,
    Product,
    ProductChanges,
    RemoveInstance,
    RequestUpgrade,
    ScheduleRemoval,
    SetSupportedVersions,
    SupportedVersions,
    UpdateInstance,
)
from fleetline.runtime.service import Handlers
from fleetline.runtime.store.transaction import Transaction
from fleetline_policy.domain import instance_commands, patches, placements
from fleetline_policy.domain.catalog import pauses, removals
from fleetline_policy.domain.catalog.products import ProductChange, ProductState
from fleetline_policy.domain.catalog.supported import fingerprint_of, replace_list
from fleetline_policy.domain.instances import InstanceState, Removal
from fleetline_policy.domain.scheduling.constraints import silence
from fleetline_policy.domain.wording import join_names
from fleetline_policy.handlers.committing.commits import commit_instance, commit_product, current_product
from fleetline_policy.handlers.fleet import sites
from fleetline_policy.handlers.queries import show
from fleetline_policy.store import instances, products

handlers = Handlers()


@handlers.command
def configure_product(tx: Transaction, command: ConfigureProduct) -> Product:
    before, declared = products.get_or_new(tx.db, command.product)
    given = command.model_dump(include=set(ProductChanges.model_fields), exclude_unset=True)
    replaced = command.model_dump(include={"product", "deprecation_period", "force_major"})
    product = patches.patch_product(before, PatchProduct(**given | replaced))
    return _configure(tx, product, changed=product != before or not declared)


@handlers.command
def patch_product(tx: Transaction, command: PatchProduct) -> Product:
    before, declared = products.get_or_new(tx.db, command.product)
    product = patches.patch_product(before, command)
    return _configure(tx, product, changed=product != before or not declared)


@handlers.command
def set_supported_versions(tx: Transaction, command: SetSupportedVersions) -> ListUpdate:
    product, declared = products.get_or_new(tx.db, command.product)
    update = replace_list(product, command.versions, tx.now, command.deprecated_since)
    update = pauses.pause_all(update, command.pause or (), tx.now)
    fingerprint = fingerprint_of(product, update)
    if command.expected_fingerprint not in (None, fingerprint):
        raise Conflict(f"{product.name} has changed since that dry run: look at a new one, then apply it")
    if not command.dry_run:
        if not declared:
            tx.emit(product.configured())
        commit_product(tx, update)
    versions, warnings = update.product.listed(), list(update.warnings)
    return ListUpdate(product=product.name, versions=versions, warnings=warnings, fingerprint=fingerprint)


@handlers.command
def schedule_removal(tx: Transaction, command: ScheduleRemoval) -> SupportedVersions:
    product = products.get(tx.db, command.product)
    announced = [entry.removal_at for entry in product.supported if entry.removal_at]
    check_unchanged("a removal's date", announced, command.expected_removals)
    update = removals.schedule(product, command.version, command.at, tx.now)
    commit_product(tx, update)
    return SupportedVersions(product=command.product, versions=update.product.listed())


@handlers.command
def onboard_instance(tx: Transaction, command: OnboardInstance) -> Instance:
    product = products.get(tx.db, command.product)
    instance_commands.check_name_is_free(instances.find(tx.db, command.instance))
    instance_commands.check_helm_release_is_free(command, partial(instances.at_helm_address, tx.db))
    sites.check_exists(tx, site_name_of(command.placement or DEFAULT_PLACEMENT))
    instance = commit_instance(tx, product, None, instance_commands.onboard(command, product, uuid4().hex))
    warnings = instance_commands.onboarding_warnings(product, instance.base_version)
    return show(tx, instance, product).model_copy(update={"warnings": warnings})


@handlers.command
def update_instance(tx: Transaction, command: UpdateInstance | PatchInstance) -> Instance:
    instance, product = _load_changeable(tx, command.instance)
    warning = show(tx, instance, product).hold_warning if command.hold is False else None
    if isinstance(command, PatchInstance):
        change = patches.patch_instance(instance, command)
    else:
        change = instance_commands.update(instance, command)
    return _with_warning(show(tx, commit_instance(tx, product, instance, change), product), warning)


@handlers.command
def move_to_helm_releases(tx: Transaction, command: MoveToHelmReleases) -> Instance:
    instance, product = _load_changeable(tx, command.instance)
    change = instance_commands.move_to_helm_releases(instance)
    return show(tx, commit_instance(tx, product, instance, change), product)


@handlers.command
def patch_placement(tx: Transaction, command: PatchPlacement) -> Instance:
    instance, product = _load_changeable(tx, command.instance)
    change = placements.patch(instance, command)
    sites.check_exists(tx, command.site)
    return show(tx, commit_instance(tx, product, instance, change), product)


@handlers.command
def request_upgrade(tx: Transaction, command: RequestUpgrade) -> Instance:
    instance, product = _load_changeable(tx, command.instance)
    change = instance_commands.request_upgrade(instance, command, product, tx.now)
    with tx.batch.savepoint(keep=not command.dry_run):
        shown = show(tx, commit_instance(tx, product, instance, change), product)
    if (cause := silence.obstacle(instance)) and command.when == "now":
        shown = _with_warning(shown, f"{cause}: the upgrade runs once its agent connects, whatever the hour")
    step = shown.path[0]
    warning = f"{step.version} runs an irreversible migration: once that starts, there is no rollback"
    return _with_warning(shown, warning if step.irreversible else None)


@handlers.command
def cancel_upgrade(tx: Transaction, command: CancelUpgrade) -> Instance:
    instance, product = _load_changeable(tx, command.instance)
    if instance.requested:
        check_unchanged("the upgrade", instance.requested.upgrade_id, command.expected_upgrade_id)
    change = instance_commands.cancel_upgrade(instance)
    return show(tx, commit_instance(tx, product, instance, change), product)


@handlers.command
def remove_instance(tx: Transaction, command: RemoveInstance) -> Done:
    instance = instances.get(tx.db, command.instance)
    if followers := instances.followers(tx.db, instance.name, "", 3):
        raise Conflict(
            f"{instance.name} is followed by instances that would then upgrade untested, such as "
            f"{join_names(followers)}: change what they follow, or remove them first"
        )
    change = instance_commands.remove(instance, Removal(command.resources, command.purge))
    if not command.dry_run:
        commit_instance(tx, products.get(tx.db, instance.product), instance, change)
    return Done()


def _with_warning(shown: Instance, warning: str | None) -> Instance:
    return shown.model_copy(update={"warnings": [*shown.warnings, warning]}) if warning else shown


def _configure(tx: Transaction, product: ProductState, *, changed: bool) -> Product:
    if changed:
        commit_product(tx, ProductChange(product, (product.configured(),)))
    return Product(**dict(product.configured()))


def _load_changeable(tx: Transaction, name: str) -> tuple[InstanceState, ProductState]:
    instance = instances.get(tx.db, name)
    instance_commands.check_changeable(instance)
    return instance, current_product(tx, instance.product)

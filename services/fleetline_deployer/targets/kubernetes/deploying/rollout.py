"""A StageVersion's VectorDeployment and its Activation."""

from collections.abc import Awaitable, Callable, Sequence

from fleetline.contracts.work import Activate, Deploy
from fleetline_deployer.domain.applying import ordering
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, migration_id
from fleetline_deployer.domain.readiness import conditions
from fleetline_deployer.targets.kubernetes import waiting
from fleetline_deployer.targets.kubernetes.deploying.migrations import manifests_for, until_none_runs
from fleetline_deployer.targets.kubernetes.inventory import Activation
from fleetline_deployer.targets.kubernetes.manifest_builder import with_namespaces
from fleetline_deployer.targets.kubernetes.writer import Writer


async def prepare(writer: Writer, task: Deploy, bundle: Sequence[Manifest]) -> None:
    """Check everything, and apply what the migrations need."""
    objects = _without_migrations(bundle)
    jobs = [each for id in task.migrations for each in manifests_for(id, 0, task, bundle)]
    shared = [each for each in objects if kinds.kind_of(each) in kinds.SHARED]
    owned = [each for each in objects if each not in shared]

    await until_none_runs(writer)
    if shared:
        await writer.builder.dry_run_all([*objects, *jobs], created_first=shared)
        await writer.until_healthy(await writer.deploy(shared, task.number))
    dry_runs = await writer.builder.dry_run_all([*owned, *jobs], created_first=[])
    deferred, migrates = ordering.deferred(bundle), bool(task.migrations)
    needed = [
        manifest
        for manifest, dry_run in zip(owned, dry_runs, strict=False)
        if ordering.is_prepared(
            manifest,
            exists=dry_run.live is not None,
            is_deferred=Ref.of(manifest) in deferred,
            migrates=migrates,
        )
    ]
    if needed:
        await writer.until_healthy(await writer.deploy(needed, task.number))


async def activate(
    writer: Writer,
    task: Activate,
    bundle: Sequence[Manifest],
    meanwhile: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Apply every object, prepared ones included: their ConfigMaps and Secrets may have changed since.

    `meanwhile` is called once the first wave is applied, and before the wait for it.
    """
    writer.inventory.contents.activation = Activation(task.number, task.version, task.digest)
    for wave in ordering.waves_of(bundle) or [[[]]]:
        applied = []
        for step in wave:
            applied += await writer.deploy(await _with_known_kinds(writer, step), task.number)
            if step and conditions.is_awaited(step[-1]):
                await writer.until_conditions_hold(applied[-1])
        if meanwhile:
            await meanwhile()
            meanwhile = None
        await writer.until_healthy(applied)


async def _with_known_kinds(writer: Writer, step: ordering.Step) -> list[Manifest]:
    """Wait for the CRDs that an earlier step's operator installs. They say which kinds have a namespace."""
    placed = []
    for manifest in step:
        await waiting.until_served(writer.cluster, writer.claim, Ref.of(manifest))
        placed += await with_namespaces(writer.cluster, [manifest], "")
    return placed


def _without_migrations(bundle: Sequence[Manifest]) -> list[Manifest]:
    return [each for each in bundle if migration_id(each) is None]

"""Runs each kind of task for an instance that has real Helm releases, and perhaps plain manifests too."""

import asyncio
import gzip
import tarfile
from collections.abc import Sequence
from io import BytesIO

from fleetline.contracts.config import AdoptHelmValues, Bundle, BundledChart
from fleetline.contracts.helm import HelmPlan, HelmReport
from fleetline.contracts.placement import KubernetesPlacement
from fleetline.contracts.vectors import IRREVERSIBLE
from fleetline.contracts.work import (
    NO_BUNDLE,
    Activate,
    Adopt,
    Collect,
    Deploy,
    LetGo,
    Migrate,
    Outcome,
    Remove,
    Sighting,
    StageTask,
)
from fleetline_deployer.domain.faults import Failed, TransientFault
from fleetline_deployer.domain.helm import helm_releases
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, is_check, read_objects, without_checks
from fleetline_deployer.domain.readiness import health
from fleetline_deployer.targets.helm import comparison, handover, storage
from fleetline_deployer.targets.helm.program import Helm, HelmFailed, Installation
from fleetline_deployer.targets.helm.release import Release
from fleetline_deployer.targets.kubernetes import waiting
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.deploying import migrations, rollout
from fleetline_deployer.targets.kubernetes.inventory import Activation, address_of
from fleetline_deployer.targets.kubernetes.manifest_builder import with_namespaces
from fleetline_deployer.targets.kubernetes.removing import leftovers, pruning
from fleetline_deployer.targets.kubernetes.work import ClusterWork
from fleetline_deployer.targets.kubernetes.writer import Writer
from fleetline_deployer.targets.protocol import Claim


class HelmWork(ClusterWork):
    def __init__(self, claim: Claim, placement: KubernetesPlacement, installation: Installation) -> None:
        super().__init__(claim, placement)
        assert isinstance(claim.work.task, StageTask)
        self._plan = claim.work.task.helm or HelmPlan()
        self._helm = Helm(
            installation, placement.context, lambda: claim.lease_ends, claim.work.timeout_seconds
        )
        self._releases: list[Release] = []
        self._plain_changed = False

    async def carry_out(self) -> Outcome:
        return (await super().carry_out()).model_copy(update={"helm": self._claim.helm_report})

    async def _do(self, cluster: Cluster) -> list[str]:
        task = self._claim.work.task
        has_inventory = isinstance(task, Collect | LetGo | Remove) and await cluster.get(
            address_of(self._owner, self._namespace)
        )
        match task:
            case Adopt():
                await self._adopt(cluster, task)
            case Deploy() | Migrate() | Activate():
                await self._roll_out(cluster, task)
            case Collect() if has_inventory:
                await self._collect(await self._begin(cluster), task)
            case LetGo() if has_inventory:
                await self._known_releases(await self._begin(cluster))
            case Remove():
                is_installed = [
                    await storage.history_of(cluster, each.name, each.namespace) for each in self._plan.kept
                ]
                left = (
                    await self._uninstall(await self._begin(cluster))
                    if has_inventory or any(is_installed)
                    else []
                )
                return list(dict.fromkeys([*left, *await super()._do(cluster)]))
            case _ if not isinstance(task, Collect | LetGo):
                return await super()._do(cluster)
        return []

    async def _inspect(self, cluster: Cluster) -> Sighting:
        found, drift = await super()._inspect(cluster), []
        for revision in self._plan.active:
            history = await storage.history_of(cluster, revision.name, revision.namespace)
            if not history or (history[-1].address, history[-1].status) != (revision, "deployed"):
                now = f"at revision {history[-1].number}, {history[-1].status}" if history else "missing"
                drift.append(
                    f"the Helm release {revision.name} is {now}, and the record has {revision.revision}"
                )
                continue
            for manifest in await storage.placed(cluster, history[-1].release.objects, revision.namespace):
                live = await cluster.get(Ref.of(manifest))
                if unready := health.unready_reason(live) if live else "missing":
                    drift.append(f"{Ref.of(manifest)}: {unready}")
        return found.model_copy(update={"drift": [*found.drift, *drift][:100]})

    async def _adopt(self, cluster: Cluster, task: Adopt) -> None:
        history = await storage.history_of(cluster, task.helm_release, self._namespace)
        if history and history[-1].is_pending:
            raise TransientFault(f"the Helm release {task.helm_release} is {history[-1].status}")
        if not (deployed := helm_releases.last_deployed(history)):
            raise Failed(
                f"{cluster.name} has no deployed Helm release {task.helm_release} in {self._namespace}"
            )
        assert self._claim.send_values
        await self._claim.send_values(
            AdoptHelmValues(instance=task.instance, uid=task.uid, values=deployed.release.values)
        )
        self._claim.helm_report = HelmReport(revisions=[deployed.address])

    async def _roll_out(self, cluster: Cluster, task: Deploy | Migrate | Activate) -> None:
        bundle = Bundle(files={}) if task.digest == NO_BUNDLE else await self._claim.fetch_bundle(task.digest)
        objects = await asyncio.to_thread(read_objects, bundle.files)
        served, unserved = await comparison.by_served_kind(cluster, without_checks(objects))
        plain = await with_namespaces(cluster, served, self._namespace)
        writer = await self._begin(cluster, task.version)
        writer.builder.release = plain
        match task:
            case Deploy():
                await self._check_charts(writer, task, bundle)
                await self._take_back(writer, bundle, plain)
                await rollout.prepare(writer, task, plain)
            case Migrate():
                await migrations.migrate(writer, task, plain)
            case Activate() if task.digest == NO_BUNDLE:
                await self._return_to_adopted(writer, task)
            case Activate():
                self._plain_changed = bool(plain)
                if task.adopted and task.active:
                    earlier = await leftovers.to_prune(cluster, self._namespace, plain, task.adopted_objects)
                    names = {chart.release_name for chart in bundle.charts}
                    not_helms = [live for live in earlier if helm_releases.release_of(live) not in names]
                    await writer.inventory.record_adopted(not_helms, task.active)
                await rollout.activate(
                    writer, task, plain, lambda: self._activate_charts(writer, task, bundle.charts)
                )
                if unserved:
                    await rollout.activate(
                        writer, task, await with_namespaces(cluster, unserved, self._namespace)
                    )
                await self._finish_activation(cluster, objects)

    async def _finish_activation(self, cluster: Cluster, plain: list[Manifest]) -> None:
        """Wait for the routes and custom resources, which helm does not judge, and look for checks."""
        objects = await storage.placed(cluster, plain, self._namespace)
        for release in self._releases:
            objects += await _objects_of(release)
        await waiting.until_accepted(cluster, self._claim, objects)
        tests = (
            each.history[-1].release.hooks(helm_releases.TEST) for each in self._releases if each.history
        )
        self._has_checks = any(map(is_check, plain)) or any(tests)

    async def _check_charts(self, writer: Writer, task: Deploy, bundle: Bundle) -> None:
        """Dry-run the charts, and report their irreversible hooks.

        A lone chart with no such hook needs no dry run, since helm renders and checks it before any change.
        """
        if self._plan.rollback_to is not None:
            return
        irreversible = []
        for chart in bundle.charts:
            is_marked = await asyncio.to_thread(_mentions_irreversible, chart)
            if bundle.files or len(bundle.charts) > 1 or is_marked:
                names = await self._check_chart(writer, task, bundle, chart, is_marked=is_marked)
                irreversible += [f"{chart.release_name}/{name}"[:120] for name in names]
        self._claim.helm_report = HelmReport(irreversible=irreversible)

    async def _check_chart(
        self, writer: Writer, task: Deploy, bundle: Bundle, chart: BundledChart, *, is_marked: bool
    ) -> list[str]:
        """Return the names of the irreversible hooks that deploying it will run."""
        release = await self._open(writer, chart.release_name, chart.namespace)
        release.check_is_ours(self._plan, adopted=task.adopted)
        await self._claim.confirm()
        is_first = chart is bundle.charts[0]
        try:
            is_final = is_first and not bundle.files
            action, rendered = await comparison.render(self._helm, chart, release.history, is_final=is_final)
        except HelmFailed:
            if is_first:
                raise
            # It may render only once the earlier charts are there, so its hooks cannot be told apart yet.
            return ["hooks"] if is_marked else []
        hooks = [] if "--no-hooks" in chart.flags else rendered.hooks(*helm_releases.events_of(action))
        return [hook.key[1] for hook in hooks if hook.is_irreversible]

    async def _activate_charts(self, writer: Writer, task: Activate, charts: Sequence[BundledChart]) -> None:
        earlier = {(each.name, each.namespace): each for each in self._plan.rollback_to or []}
        for chart in charts:
            release = await self._open(writer, chart.release_name, chart.namespace)
            try:
                if revision := release.revision(earlier.get((release.name, release.namespace))):
                    await release.roll_back(revision, task)
                else:
                    await release.claim_namespaces(chart, writer.builder.release)
                    await release.deploy(chart, task, self._plan)
            finally:
                self._note(release.report(task))

    async def _return_to_adopted(self, writer: Writer, task: Activate) -> None:
        """Only the adopted release is known, so all else stays as it is, and is not pruned."""
        inventory = writer.inventory
        inventory.contents.activation = Activation(task.number, task.version, None)
        inventory.keep_all_for(task.number)
        for address in self._plan.rollback_to or []:
            release = await self._open(writer, address.name, address.namespace)
            if not (revision := release.revision(address)):
                raise Failed(
                    f"Helm no longer has revision {address.revision} of {address.name}: deploy app version 0"
                )
            try:
                await release.roll_back(revision, task)
            finally:
                self._note(release.report(task))

    async def _take_back(self, writer: Writer, bundle: Bundle, plain: Sequence[Manifest]) -> None:
        staying = {(chart.release_name, chart.namespace) for chart in bundle.charts}
        for address in self._addresses(writer) if plain else []:
            if address not in staying:
                await handover.take_from_helm(
                    writer, await _objects_of(await self._open(writer, *address)), plain
                )

    async def _collect(self, writer: Writer, task: Collect) -> None:
        """Uninstall the releases that no standing StageVersion has, and trim the history of the others."""
        activation = writer.inventory.contents.activation
        if not activation or activation.number != task.active:
            return
        standing = {(each.name, each.namespace) for each in self._plan.standing}
        kept = {(each.name, each.namespace) for each in self._plan.kept}
        for address in reversed(self._addresses(writer)):
            if address in standing or activation.digest is None:
                history = await storage.history_of(writer.cluster, *address)
                release = Release(writer, self._helm, *address, history)
                if history and history[-1].status == "deployed":
                    await release.delete_strays()
                await release.delete_revisions(helm_releases.expired(history, self._plan.kept))
                continue
            release = await self._open(writer, *address)
            if not await self._dissolve(writer, release, task):
                await release.uninstall(keep_history=address in kept)
            if address not in kept:
                writer.inventory.contents.helm_runs.pop(f"{release.namespace}/{release.name}", None)
        await pruning.prune(writer, task)

    async def _dissolve(self, writer: Writer, release: Release, task: Collect) -> bool:
        """End a release whose objects are plain manifests again. `helm uninstall` would delete them."""
        objects, entries = await _objects_of(release), writer.inventory.entries
        plain = [
            each
            for each in objects
            if Ref.of(each) in entries and task.active in entries[Ref.of(each)].numbers
        ]
        if all(kinds.kind_of(each) in kinds.SHARED for each in plain):
            return False
        for manifest in objects:
            live = None if manifest in plain else await writer.cluster.get(Ref.of(manifest))
            if live and release.may_delete(live):
                await writer.delete(live)
        await release.delete_strays()
        await release.delete_revisions(release.history)
        return True

    async def _uninstall(self, writer: Writer) -> list[str]:
        """Return what Helm leaves: objects marked to be kept, and StatefulSets' volume claims."""
        left = []
        for release in reversed(await self._known_releases(writer)):
            objects = await _objects_of(release)
            await release.uninstall(keep_history=False)
            for manifest in objects:
                found = [
                    await writer.cluster.get(Ref.of(manifest)),
                    *await pruning.claims_of(writer.cluster, manifest),
                ]
                left += [
                    str(Ref.of(live))
                    for live in found
                    if live and "deletionTimestamp" not in live["metadata"]
                ]
        return left

    async def _known_releases(self, writer: Writer) -> list[Release]:
        return [await self._open(writer, *address) for address in self._addresses(writer)]

    def _addresses(self, writer: Writer) -> list[tuple[str, str]]:
        """The name and namespace of each release that the instance has had, in the order of deployment."""
        recorded = [(each.name, each.namespace) for each in (*self._plan.active, *self._plan.kept)]
        begun = [(run.name, run.namespace) for run in writer.inventory.contents.helm_runs.values()]
        return list(dict.fromkeys([*recorded, *begun]))

    async def _open(self, writer: Writer, name: str, namespace: str) -> Release:
        self._releases.append(release := Release(writer, self._helm, name, namespace))
        await release.recover()
        return release

    def _note(self, report: HelmReport) -> None:
        so_far = self._claim.helm_report or HelmReport()
        hooks = [*so_far.hooks, *report.hooks][-500:]
        self._claim.helm_report = HelmReport(revisions=[*so_far.revisions, *report.revisions], hooks=hooks)

    def _has_changed(self) -> bool:
        altered = self._writer is not None and self._writer.altered
        return altered or self._plain_changed or any(release.changed for release in self._releases)


async def _objects_of(release: Release) -> list[Manifest]:
    objects = release.history[-1].objects if release.is_installed else []
    return await storage.placed(release.writer.cluster, objects, release.namespace)


def _mentions_irreversible(chart: BundledChart) -> bool:
    return IRREVERSIBLE in chart.values or (isinstance(chart.package, bytes) and _holds_mark(chart.package))


def _holds_mark(package: bytes) -> bool:
    """Search a package and its subcharts. config has checked their size and depth."""
    if IRREVERSIBLE.encode() in (tarball := gzip.decompress(package)):
        return True
    with tarfile.open(fileobj=BytesIO(tarball)) as archive:
        packed = [each for each in archive if each.name.endswith(".tgz") and "/charts/" in each.name]
        return any(_holds_mark(file.read()) for file in map(archive.extractfile, packed) if file)

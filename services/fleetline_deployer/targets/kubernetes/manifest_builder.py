"""Builds the objects to apply from a release's manifests, and dry-runs them. Nothing here writes.

When the data of a ConfigMap or Secret changes, it is annotated with the claim's token. A workload's Pod
template carries the highest token among those that it reads. So Pods restart exactly when their data has
changed, even if the deployer crashed in between, and no hash of a secret is exposed.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from semver import Version

from fleetline_deployer.domain.applying import managed_fields, ordering
from fleetline_deployer.domain.applying.ownership import MANAGER, Owner
from fleetline_deployer.domain.faults import Rejected, WebhookUnreachable
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.inputs import DATA_CHANGED, inputs_of
from fleetline_deployer.domain.objects.kinds import RELEASE, kind_of
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, annotation, at, check_distinct, merged
from fleetline_deployer.domain.readiness import health
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.reading import read_together


@dataclass(frozen=True)
class DryRun:
    live: Manifest | None
    result: Manifest | None
    """None if the cluster cannot judge it before the release's namespaces, CRDs or roles are there."""


async def with_namespaces(cluster: Cluster, manifests: Sequence[Manifest], namespace: str) -> list[Manifest]:
    """Sort manifests into apply order, and give `namespace` to namespaced ones that name none.

    The kind of a deferred object may be unknown so far, because an operator can install its own CRDs.
    """
    defined, deferred, placed = kinds.defined_by(manifests), ordering.deferred(manifests), []
    for manifest in kinds.in_order(manifests):
        ref = Ref.of(manifest)
        if kind_of(manifest) in defined:
            namespaced = defined[kind_of(manifest)]
        elif resource := await cluster.resource(ref):
            namespaced = resource.namespaced
        elif ref in deferred:
            namespaced = True
        else:
            raise cluster.missing_kind(ref)
        metadata = manifest["metadata"] | {"namespace": ref.namespace or namespace}
        if not namespaced:
            del metadata["namespace"]
        placed.append(manifest | {"metadata": metadata})
    check_distinct(placed)
    return placed


@dataclass
class ManifestBuilder:
    cluster: Cluster
    owner: Owner
    token: int
    version: str | None = None
    """The release that the manifests are of."""
    release: Sequence[Manifest] = ()
    """All of its objects, with their namespaces."""
    since: str | None = None
    """When the owner's inventory was created."""
    _dry_run_config: dict[Ref, Manifest] = field(default_factory=dict)

    def manager_of(self, manifest: Manifest) -> str:
        """Each owner manages its own fields of a shared namespace, so that none removes another's labels."""
        shared = kind_of(manifest) == kinds.NAMESPACE
        return f"{MANAGER}.{self.owner.role}.{self.owner.name}" if shared else MANAGER

    async def draft(self, manifest: Manifest, live: Manifest | None, *, for_real: bool) -> Manifest | None:
        """The object to apply. None for a CRD from a later release, whose downgrade could lose data."""
        kind = kind_of(manifest)
        if kind == kinds.CRD and self.version:
            theirs = annotation(live, RELEASE) or ""
            if Version.is_valid(theirs) and Version.parse(theirs) > self.version:
                return None
            return merged(manifest, _annotations(RELEASE, self.version))
        if kind in kinds.SHARED:
            return manifest
        if live:
            self.owner.check_may_take(live)
        manifest = self.owner.stamp(manifest, self.token)
        if live and await self._must_keep_replicas(manifest, live):
            manifest = merged(manifest, {"spec": {"replicas": live["spec"]["replicas"]}})
        if kind in kinds.CONFIG and (mark := await self._data_mark(manifest, live)):
            return merged(manifest, _annotations(DATA_CHANGED, mark))
        if kind in kinds.ROLLING and (mark := await self._inputs_mark(manifest, for_real)):
            return merged(manifest, {"spec": {"template": _annotations(DATA_CHANGED, mark)}})
        return manifest

    def managers_for(self, draft: Manifest, live: Manifest) -> list[Manifest] | None:
        """The `managedFields` to set before the draft is applied, if they must change."""
        is_shared = kind_of(draft) in kinds.SHARED
        return None if is_shared else managed_fields.taken_over(live, draft, self.since)

    async def list_owned(self, manifests: Sequence[Manifest]) -> dict[Ref, Manifest]:
        """The live objects that `read_together` finds by the owner's label alone."""
        labelled = (self.owner.stamp(Ref.of(each).stub(), self.token) for each in manifests)
        return await read_together(self.cluster, labelled)

    async def dry_run_all(
        self, manifests: Sequence[Manifest], *, created_first: Sequence[Manifest]
    ) -> list[DryRun]:
        """Dry-run each manifest, and raise at the first rejection. `created_first` is assumed to exist."""
        defined = kinds.defined_by(created_first)
        namespaces = {Ref.of(each).name for each in created_first if kind_of(each) == kinds.NAMESPACE}
        deferred, absent, dry_runs = ordering.deferred(self.release), set(), []
        listed = await self.list_owned(manifests)
        for manifest in manifests:
            ref, kind = Ref.of(manifest), kind_of(manifest)
            live = listed.get(ref) or await self.cluster.get(ref)
            if live is None:
                absent.add((ref.kind, ref.name))
            try:
                result = await self._dry_run_one(manifest, live, kind in defined or ref in deferred)
            except WebhookUnreachable:
                if ref not in deferred:
                    raise
                result = None
            except Rejected as rejection:
                awaits_namespace_or_role = ref.namespace in namespaces or kind in kinds.BINDINGS
                awaits = {404: awaits_namespace_or_role, 403: absent & kinds.needed_for_admission(manifest)}
                if not (kind in defined or awaits.get(rejection.status)):
                    raise
                result = None
            dry_runs.append(DryRun(live, result))
        return dry_runs

    async def needs_replacing(self, draft: Manifest, live: Manifest) -> bool:
        """Whether a Job must be recreated: its template is immutable, and a failed Job cannot restart."""
        if kind_of(draft) != kinds.JOB:
            return False
        try:
            await self._dry_run_apply(draft, live)
        except Rejected as rejection:
            if rejection.status != 422:
                raise
            return True
        return health.failure_of(live, live) is not None

    async def _dry_run_one(
        self, manifest: Manifest, live: Manifest | None, may_lack_crd: bool
    ) -> Manifest | None:
        draft, ref = await self.draft(manifest, live, for_real=False), Ref.of(manifest)
        if draft is None:
            return live
        if kind_of(draft) in kinds.CONFIG:
            self._dry_run_config[ref] = draft
        if may_lack_crd and not await self.cluster.resource(ref):
            return None
        if live and await self.needs_replacing(draft, live):
            await self.cluster.apply(merged(draft, {"metadata": {"name": "dry-run"}}), MANAGER, dry_run=True)
            return merged(live, draft)
        return await self._dry_run_apply(draft, live)

    async def _dry_run_apply(self, draft: Manifest, live: Manifest | None) -> Manifest:
        if live and (managers := self.managers_for(draft, live)):
            return await self.cluster.dry_run_update(live, managed_fields.predicted(live, draft, managers))
        return await self.cluster.apply(draft, self.manager_of(draft), dry_run=True)

    async def _must_keep_replicas(self, manifest: Manifest, live: Manifest) -> bool:
        """Dropping `replicas` resets it to one. So it is kept until an autoscaler has first set it."""
        if at(manifest, "spec", "replicas") is not None or at(live, "spec", "replicas") in (None, 1):
            return False
        if managed_fields.is_set_by_controller(live, "spec", "replicas"):
            return False
        ref, candidates = Ref.of(live), list(self.release)
        with suppress(Rejected):  # A deployer that deploys no autoscaler may lack the right to list them.
            candidates += await self.cluster.find(
                Ref("autoscaling", "v2", "HorizontalPodAutoscaler", ref.namespace, ""), {}
            )
        return any(kinds.scales(each, ref) for each in candidates)

    async def _data_mark(self, draft: Manifest, live: Manifest | None) -> str | None:
        """Only a dry run shows what comes of data that differs as written, such as `stringData`."""
        if live and (
            _has_same_data(draft, live) or _has_same_data(await self._dry_run_apply(draft, live), live)
        ):
            return annotation(live, DATA_CHANGED)
        return str(self.token)

    async def _inputs_mark(self, workload: Manifest, for_real: bool) -> str | None:
        known = {} if for_real else self._dry_run_config
        read = [
            known.get(ref) or await self.cluster.get(ref) for ref in inputs_of(workload, pull_secrets=False)
        ]
        marks = [annotation(each, DATA_CHANGED) or "" for each in read]
        return max(filter(str.isdecimal, marks), key=int, default=None)


def _has_same_data(manifest: Manifest, live: Manifest) -> bool:
    return all(manifest.get(part) == live.get(part) for part in ("data", "binaryData", "stringData"))


def _annotations(key: str, value: str) -> Manifest:
    return {"metadata": {"annotations": {key: value}}}

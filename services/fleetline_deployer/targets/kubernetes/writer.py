"""Every write to a cluster goes through here, and checks the owner, the fence and the resourceVersion."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from fleetline_deployer.domain.applying.changes import fields_of
from fleetline_deployer.domain.applying.ownership import check_token, is_unowned
from fleetline_deployer.domain.faults import Rejected, TransientFault
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, at
from fleetline_deployer.targets.kubernetes import waiting
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.inventory import Inventory
from fleetline_deployer.targets.kubernetes.manifest_builder import ManifestBuilder
from fleetline_deployer.targets.protocol import Claim

_TRIES = 20
"""Conditional writes are retried, because a controller's status update also causes a conflict."""


@dataclass
class Writer:
    cluster: Cluster
    claim: Claim
    builder: ManifestBuilder
    inventory: Inventory
    altered: bool = False
    """Whether an object that was already there has changed."""

    async def deploy(self, manifests: Sequence[Manifest], number: int) -> list[Manifest]:
        """Apply a StageVersion's objects, and keep the record of them."""
        await self.inventory.record(manifests, number)
        listed = await self.builder.list_owned(manifests)
        applied = [await self.apply(manifest, listed.get(Ref.of(manifest))) for manifest in manifests]
        if applied:
            await self.inventory.identify(applied)
        return applied

    async def apply(self, manifest: Manifest, seen: Manifest | None = None) -> Manifest:
        """`seen` is the object as it was read earlier. If it has changed since, the first try is rejected."""
        ref = Ref.of(manifest)
        for _ in range(_TRIES):
            live, seen = seen or await self.cluster.get(ref), None
            draft = await self.builder.draft(manifest, live, for_real=True)
            if live and at(live, "metadata", "deletionTimestamp"):
                await waiting.until_gone(self.cluster, self.claim, ref)
            elif live and draft and await self.builder.needs_replacing(draft, live):
                await self._delete_once(live, pods_first=True)
            elif live and not draft:
                return live  # A later release's CRD stays as it is.
            elif draft and (applied := await self._write(draft, live)):
                return applied
        raise TransientFault(f"something else keeps changing {ref}")

    async def start(self, job: Manifest) -> Manifest:
        """Create a Job, and never change or replace one."""
        draft = self.builder.owner.stamp(job, self.builder.token)
        if started := await self._write(draft, None):
            return started
        raise TransientFault(f"something else has just created {Ref.of(job)}")

    async def delete(self, live: Manifest, *, pods_first: bool = False) -> None:
        """Delete the object with this UID, unless it has been replaced or has another owner."""
        ref, uid = Ref.of(live), live["metadata"]["uid"]
        for _ in range(_TRIES):
            if await self._delete_once(live, pods_first=pods_first):
                return
            now = await self.cluster.get(ref)
            if not (now and now["metadata"]["uid"] == uid and self._may_delete(now, live)):
                return
            live = now
        raise TransientFault(f"something else keeps changing {ref}")

    async def until_healthy(self, applied: Sequence[Manifest]) -> None:
        await waiting.until_healthy(self.cluster, self.claim, applied, self._replace_pod)

    async def until_conditions_hold(self, applied: Manifest) -> None:
        await waiting.until_conditions_hold(self.cluster, self.claim, applied, self._replace_pod)

    async def _replace_pod(self, pod: Manifest) -> None:
        with suppress(Rejected):  # Without the right to delete Pods, the wait goes on and names the problem.
            await self._delete_once(pod, pods_first=False)

    def _may_delete(self, now: Manifest, before: Manifest) -> bool:
        return self.builder.owner.owns(now) or (is_unowned(now) and is_unowned(before))

    async def _write(self, draft: Manifest, live: Manifest | None) -> Manifest | None:
        await self._check_fence(live)
        if live and (managers := self.builder.managers_for(draft, live)):
            live = await self.cluster.set_managers(live, managers)
            if live is None:
                return None
        applied = await self.cluster.apply_over(live, draft, self.builder.manager_of(draft))
        self.altered = self.altered or bool(live and applied and fields_of(live) != fields_of(applied))
        return applied

    async def _delete_once(self, live: Manifest, *, pods_first: bool) -> bool:
        await self._check_fence(live)
        return await self.cluster.delete(live, pods_first=pods_first)

    async def _check_fence(self, live: Manifest | None) -> None:
        if live and kinds.kind_of(live) not in kinds.SHARED:
            check_token(live, self.builder.token)
        await self.inventory.check()

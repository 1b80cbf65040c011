"""Runs each kind of task on a cluster."""

import asyncio

from fleetline.contracts.placement import KubernetesPlacement
from fleetline.contracts.work import (
    Activate,
    ApplyPlan,
    Collect,
    Deploy,
    Inspect,
    Migrate,
    Outcome,
    Remove,
    Sighting,
)
from fleetline_deployer.domain.applying.ownership import Owner
from fleetline_deployer.domain.faults import Fault, TransientFault
from fleetline_deployer.domain.objects.manifests import Ref, is_check, read_objects, without_checks
from fleetline_deployer.targets.kubernetes import waiting
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.connections import shared_connection
from fleetline_deployer.targets.kubernetes.deploying import migrations, plans, rollout
from fleetline_deployer.targets.kubernetes.inspecting.inspection import describe, inspect
from fleetline_deployer.targets.kubernetes.inventory import Inventory, address_of
from fleetline_deployer.targets.kubernetes.manifest_builder import ManifestBuilder, with_namespaces
from fleetline_deployer.targets.kubernetes.removing import leftovers, pruning
from fleetline_deployer.targets.kubernetes.writer import Writer
from fleetline_deployer.targets.protocol import Claim

RETRY_SECONDS = 10


class ClusterWork:
    def __init__(self, claim: Claim, placement: KubernetesPlacement) -> None:
        task = claim.work.task
        self._claim = claim
        self._context = placement.context
        self._writer: Writer | None = None
        self._has_checks = False
        if isinstance(task, ApplyPlan):
            self._owner = Owner("product", task.product, uid=task.product)
            self._namespace = plans.namespace_of(task)
        else:
            self._owner = Owner.of(task)
            self._namespace = placement.namespace_of(task.instance)

    async def carry_out(self) -> Outcome:
        try:
            async with shared_connection(self._context) as cluster:
                if isinstance(self._claim.work.task, Inspect):
                    facts = await describe(cluster)
                    found = await self._inspect(cluster)
                    return Outcome(state="succeeded", changed=False, found=found, cluster=facts)
                left = await self._do(cluster)
                facts = await describe(cluster) if isinstance(self._claim.work.task, Deploy) else None
        except Fault as fault:
            can_wait = isinstance(fault, TransientFault) and not isinstance(self._claim.work.task, Inspect)
            return Outcome(
                state="postponed" if can_wait else "failed",
                reason=fault.reason,
                output=fault.output,
                changed=self._has_changed(),
                retry_seconds=RETRY_SECONDS,
            )
        location = f"the namespace {self._namespace} of {cluster.name}"
        return Outcome(
            state="succeeded",
            changed=self._has_changed(),
            location=location,
            left=left[:1000],
            cluster=facts,
            has_checks=self._has_checks,
        )

    async def _do(self, cluster: Cluster) -> list[str]:
        task = self._claim.work.task
        match task:
            case ApplyPlan():
                await plans.follow(await self._begin(cluster), task)
            case Deploy() | Migrate() | Activate():
                await self._roll_out(cluster, task)
            case _ if not await cluster.get(address_of(self._owner, self._namespace)):
                # There is nothing to delete, and taking the inventory would recreate a deleted namespace.
                pass
            case Collect():
                await pruning.prune(await self._begin(cluster), task)
            case Remove():
                left = await pruning.remove(await self._begin(cluster))
                if task.was_adopted:
                    left += (str(Ref.of(live)) for live in await leftovers.to_name(cluster, self._namespace))
                return list(dict.fromkeys([*left, f"Namespace/{self._namespace}"]))
        return []

    async def _inspect(self, cluster: Cluster) -> Sighting:
        return await inspect(cluster, address_of(self._owner, self._namespace))

    async def _roll_out(self, cluster: Cluster, task: Deploy | Migrate | Activate) -> None:
        objects = await asyncio.to_thread(read_objects, (await self._claim.fetch_bundle(task.digest)).files)
        bundle = await with_namespaces(cluster, without_checks(objects), self._namespace)
        writer = await self._begin(cluster, task.version)
        writer.builder.release = bundle
        match task:
            case Deploy():
                await rollout.prepare(writer, task, bundle)
            case Migrate():
                await migrations.migrate(writer, task, bundle)
            case Activate():
                if task.adopted and task.active:
                    earlier = await leftovers.to_prune(cluster, self._namespace, bundle, task.adopted_objects)
                    await writer.inventory.record_adopted(earlier, task.active)
                await rollout.activate(writer, task, bundle)
                await waiting.until_accepted(cluster, self._claim, bundle)
                self._has_checks = any(map(is_check, objects))

    async def _begin(self, cluster: Cluster, version: str | None = None) -> Writer:
        claim, owner = self._claim, self._owner
        inventory = await Inventory.take(cluster, claim, owner, self._namespace)
        self._writer = Writer(
            cluster,
            claim,
            ManifestBuilder(cluster, owner, claim.work.token, version, since=inventory.created_at),
            inventory,
        )
        return self._writer

    def _has_changed(self) -> bool:
        """Whether running objects may have changed. Objects created before the Activation do not count."""
        return self._writer is not None and (self._writer.altered or self._claim.work.task.kind == "activate")

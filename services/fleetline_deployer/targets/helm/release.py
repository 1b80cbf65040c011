"""One Helm release under one claim: recovering it, and then changing it with helm."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from fleetline.contracts.config import BundledChart
from fleetline.contracts.helm import HelmPlan, HelmReport, HelmRevision, HookRun
from fleetline.contracts.work import Activate
from fleetline.runtime.loops import cancel
from fleetline_deployer.domain.applying.ownership import UID, is_unowned
from fleetline_deployer.domain.faults import Failed, Fault, TransientFault
from fleetline_deployer.domain.helm import helm_releases
from fleetline_deployer.domain.helm.helm_releases import REVISION_LABEL, Action, HelmRun, Revision, events_of
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, annotation, merged
from fleetline_deployer.targets.helm import comparison, handover, hooks, storage
from fleetline_deployer.targets.helm.hooks import Hooks
from fleetline_deployer.targets.helm.program import Helm, HelmFailed
from fleetline_deployer.targets.kubernetes import waiting
from fleetline_deployer.targets.kubernetes.inventory import lacks_namespace
from fleetline_deployer.targets.kubernetes.writer import Writer

_CLEAN_UP_SECONDS = 10
_DESCRIBE_EVERY = 3

Operation = Callable[[Sequence[str]], Awaitable[None]]
"""Runs helm, with some more flags."""


@dataclass
class Release:
    writer: Writer
    helm: Helm
    name: str
    namespace: str
    history: list[Revision] = field(default_factory=list)
    changed: bool = False
    """Whether helm has made a revision under this claim."""

    @property
    def run(self) -> HelmRun | None:
        return self.writer.inventory.contents.helm_runs.get(f"{self.namespace}/{self.name}")

    @property
    def is_installed(self) -> bool:
        return bool(self.history) and self.history[-1].status != "uninstalled"

    async def recover(self) -> None:
        """Read the history, and mark the last revision failed if an earlier claim left it pending.

        The inventory's token shows that the earlier claim is over, so its watchdog has killed its helm.
        """
        while await self._read() and (last := self.history[-1]).is_pending:
            if not last.is_own(self.writer.builder.owner.uid, self.run):
                raise TransientFault(
                    f"revision {last.number} of the Helm release {self.name} is {last.status}, and is not "
                    "Fleetline's: wait for its helm or, if that has died, run `helm rollback`"
                )
            await self.writer.inventory.check()
            await self.writer.cluster.apply_over(last.secret, last.as_interrupted(), "helm")
        run, made = self.run, self._made()
        if made and made.status == "deployed":
            await self._supersede(self.history[:-1])
        if run and made and run.interrupted is None and made.was_interrupted:
            run.hooks = made.release.hook_runs(run.action)
            run.interrupted = made.number if run.hooks else None

    async def deploy(self, chart: BundledChart, task: Activate, plan: HelmPlan) -> None:
        """Install or upgrade. In a rollback whose revision Helm no longer has, that runs no hook."""
        self.check_is_ours(plan, adopted=task.adopted)
        earlier = self.run
        is_retry = earlier is not None and (earlier.number, earlier.action) == (task.number, "install")
        is_taking_over = earlier is not None and earlier.takes_over and not self._was_ever_deployed
        action = helm_releases.next_action(self.history, resuming_install=is_retry or is_taking_over)
        if not (run := await self._begin(task, action)):
            return
        self._check_takeover(task, plan, is_taking_over)
        if not self.is_installed:
            await self._take_over(chart, run, task, plan)
        skips_hooks = run.takes_over or plan.rollback_to is not None
        server_side = action == "install" or self.history[-1].release.is_server_side

        async def operation(flags: Sequence[str]) -> None:
            labels = f"--labels={UID}={task.uid},{REVISION_LABEL}={run.revision}"
            flags = [labels, *flags, *["--no-hooks"] * skips_hooks]
            if action == "install" and await lacks_namespace(self.writer.cluster, self.namespace):
                flags.append("--create-namespace")  # It needs the right, even if the namespace exists.
            await self.helm.deploy(chart, action, flags, server_side=server_side)

        await self._carry_out(run, operation)

    async def claim_namespaces(self, chart: BundledChart, plain: Sequence[Manifest]) -> None:
        """Helm refuses an object that is not marked as its own, such as one of `additionalNamespaces`."""
        cluster = self.writer.cluster
        found = [await cluster.get(Ref.of(each)) for each in plain if kinds.kind_of(each) == kinds.NAMESPACE]
        if unmarked := {Ref.of(live) for live in found if live and not helm_releases.release_of(live)}:
            await self.writer.claim.confirm()
            _, release = await comparison.render(self.helm, chart, self.history, is_final=True)
            objects = await storage.placed(cluster, release.objects, self.namespace)
            marks = helm_releases.ownership_marks(self.name, self.namespace)
            for ref in unmarked.intersection(map(Ref.of, objects)):
                await self.writer.inventory.check()
                await cluster.apply(merged(ref.stub(), marks), "helm")

    async def roll_back(self, to: Revision, task: Activate) -> None:
        """Helm applies the revision's own manifests, and runs its rollback hooks only."""
        if run := await self._begin(task, "rollback"):
            server_side = to.release.is_server_side
            await self._carry_out(
                run,
                partial(self.helm.roll_back, self.name, self.namespace, to.number, server_side=server_side),
            )

    async def uninstall(self, *, keep_history: bool) -> None:
        if self.is_installed or (self.history and not keep_history):
            await self._abandon_hooks()
            await self.delete_strays()
            await self._save(HelmRun(self.name, self.namespace, 0, 0, "delete", self.history[-1].number))
            await self._watched(
                partial(self.helm.uninstall, self.name, self.namespace, keep_history=keep_history)
            )

    async def delete_strays(self) -> None:
        """Delete the objects that a failed revision has left, and that are in use nowhere now."""
        if not (unsettled := helm_releases.unsettled(self.history, self.writer.builder.owner.uid)):
            return
        known = {*await self._refs_in(self.history[-1:]), *self.writer.inventory.entries}
        for ref in await self._refs_in(unsettled) - known:
            live = await self.writer.cluster.get(ref)
            if live and self.may_delete(live):
                await self.writer.delete(live)

    def may_delete(self, live: Manifest) -> bool:
        """Helm's marks stay on an object that another instance has adopted."""
        home = annotation(live, "meta.helm.sh/release-namespace")
        is_marked = (helm_releases.release_of(live), home) == (self.name, self.namespace)
        is_ours = is_unowned(live) or self.writer.builder.owner.owns(live)
        return is_marked and is_ours and not kinds.is_never_deleted(live)

    async def delete_revisions(self, revisions: Sequence[Revision]) -> None:
        for revision in revisions:
            await self.writer.inventory.check()
            await self.writer.cluster.delete(revision.secret)

    def check_is_ours(self, plan: HelmPlan, *, adopted: bool) -> None:
        is_recorded = any((each.name, each.namespace) == (self.name, self.namespace) for each in plan.kept)
        is_labelled = any(each.label(UID) == self.writer.builder.owner.uid for each in self.history)
        if self.is_installed and not (adopted or is_recorded or is_labelled or self.run):
            raise Failed(
                f"the Helm release {self.name} exists in {self.namespace}, and is not this instance's: "
                "uninstall it, or remove the instance and onboard it with --adopt --helm-release"
            )

    def revision(self, address: HelmRevision | None) -> Revision | None:
        return next((each for each in self.history if each.address == address), None)

    def report(self, task: Activate) -> HelmReport:
        run, made = self.run, self._made()
        if run is None or run.number != task.number:
            return HelmReport()
        return HelmReport(revisions=[made.address] if made else [], hooks=self._hook_runs(run))

    @property
    def _was_ever_deployed(self) -> bool:
        return any(each.status in ("deployed", "superseded") for each in self.history)

    async def _refs_in(self, revisions: Sequence[Revision]) -> set[Ref]:
        objects = [each for revision in revisions for each in revision.objects]
        return set(map(Ref.of, await storage.placed(self.writer.cluster, objects, self.namespace)))

    async def _supersede(self, earlier: Sequence[Revision]) -> None:
        """helm leaves a revision marked as deployed if that one write of its own is lost."""
        for revision in earlier:
            if revision.status == "deployed":
                await self.writer.inventory.check()
                await self.writer.cluster.apply_over(revision.secret, revision.as_superseded(), "helm")

    async def _begin(self, task: Activate, action: Action) -> HelmRun | None:
        """The run to start or to go on with. None if this StageVersion has deployed the release already."""
        earlier, made = self.run, self._made()
        if earlier and earlier.number == task.number:
            if made and made.status == "deployed" and earlier.interrupted is None:
                return None
            if earlier.attempt == task.attempt:
                if made and made.status == "failed" and not made.was_interrupted:
                    reason = f"revision {made.number} of the Helm release {self.name} failed"
                    said = made.release.record["info"].get("description")
                    raise await self._explained(earlier, Failed(reason, said))
                return earlier
        await self._abandon_hooks()
        takes_over = earlier is not None and earlier.takes_over and not self._was_ever_deployed
        return HelmRun(self.name, self.namespace, task.number, task.attempt, action, takes_over=takes_over)

    async def _carry_out(self, run: HelmRun, operation: Operation) -> None:
        if not (remaining := self._interrupted_hooks(run)):
            await self._make_revision(run, partial(operation, []))
            return
        before, after = events_of(run.action)
        if not ((made := self._made()) and made.status == "deployed"):
            await remaining.finish(before)
            await self._make_revision(run, partial(operation, ["--no-hooks"]))
        await remaining.finish(after)
        await self._save(replace(run, interrupted=None))

    async def _make_revision(self, run: HelmRun, operation: Callable[[], Awaitable[None]]) -> None:
        run.revision = self.history[-1].number + 1 if self.history else 1
        await self._save(run)
        try:
            await self._watched(operation)
        except HelmFailed as failure:
            raise await self._explained(run, failure) from None
        finally:
            self.changed |= self._made() is not None

    async def _watched(self, operation: Callable[[], Awaitable[None]]) -> None:
        """Run helm under a lease that was just confirmed. However it ends, leave no revision pending."""
        claim = self.writer.claim
        await claim.confirm()
        claim.waiting_for = f"helm, which is changing the release {self.name}"
        describing = asyncio.create_task(self._describe_waiting())
        try:
            await operation()
        except BaseException as error:
            if not await self._clean_up() and isinstance(error, HelmFailed):
                reason = f"helm failed on the release {self.name} while the cluster was out of reach"
                raise TransientFault(reason, error.output) from None
            raise
        finally:
            await cancel(describing)
            claim.obstacle = None
        await self._check_record()

    async def _clean_up(self) -> bool:
        """Return whether the cluster is serving. If this fails, the next claim does it."""
        try:
            async with asyncio.timeout(_CLEAN_UP_SECONDS):
                await self.recover()
                return not await self.writer.cluster.is_starting()
        except (Fault, TimeoutError) as fault:
            return isinstance(fault, Failed)

    async def _check_record(self) -> None:
        """helm ends well even if it could not write its record, so the record decides."""
        await self.recover()
        status = self.history[-1].status if self.history else "uninstalled"
        if status != ("uninstalled" if self.run and self.run.action == "delete" else "deployed"):
            raise TransientFault(f"helm could not record what it did to the release {self.name}")

    async def _describe_waiting(self) -> None:
        """helm does not say what it waits for, so look at the objects of the revision that it is making."""
        cluster, claim = self.writer.cluster, self.writer.claim
        workloads: list[Ref] | None = None
        while workloads is None or workloads:
            await asyncio.sleep(_DESCRIBE_EVERY)
            with suppress(Fault, TimeoutError):
                workloads = workloads or await self._workloads_under_way()
                found = [await cluster.get(ref) for ref in workloads or []]
                async with asyncio.timeout(_DESCRIBE_EVERY):
                    await waiting.until_healthy(cluster, claim, filter(None, found))

    async def _workloads_under_way(self) -> list[Ref] | None:
        """Those of the revision that helm is making, and of its hooks. None until helm has recorded it."""
        cluster, run = self.writer.cluster, self.run
        history = await storage.history_of(cluster, self.name, self.namespace)
        if not (run and history and history[-1].number == run.revision):
            return None
        release = history[-1].release
        of_hooks = [each for hook in release.hooks(*events_of(run.action)) for each in hook.manifests]
        objects = await storage.placed(cluster, [*of_hooks, *release.objects], self.namespace)
        return [Ref.of(each) for each in objects if kinds.kind_of(each) in kinds.WORKLOADS]

    async def _explained(self, run: HelmRun, failure: Failed) -> Failed:
        """Name the hook that failed, if one did, and add its log to the secret output."""
        failed, made = [each for each in self._hook_runs(run) if each.state == "failed"], self._made()
        if not (failed and made):
            return failure
        log = await Hooks(self.writer, run, made.release).logs(failed[0])
        return Failed(hooks.failure_of(failed[0]), "\n".join(filter(None, [failure.output, log])))

    async def _take_over(self, chart: BundledChart, run: HelmRun, task: Activate, plan: HelmPlan) -> None:
        """Hand Helm the chart's objects that already run, as expanded manifests or adopted ones."""
        if plan.active_version is None:
            return
        await self.writer.claim.confirm()
        _, release = await comparison.render(self.helm, chart, self.history, is_final=True)
        if not (
            objects := await handover.running_already(self.writer.cluster, self.writer.builder.owner, release)
        ):
            return
        has_hooks = release.hooks(*events_of("install"), *events_of("upgrade"))
        has_workloads = any(kinds.kind_of(each) in kinds.WORKLOADS for each in objects)
        self._check_takeover(task, plan, bool(has_hooks) and has_workloads)
        run.takes_over = task.version == plan.active_version
        await self._save(run)
        await handover.give_to_helm(self.writer, release, objects)

    def _check_takeover(self, task: Activate, plan: HelmPlan, would_lose_hooks: bool) -> None:
        if would_lose_hooks and task.version != plan.active_version:
            raise Failed(
                f"the objects of {self.name} run, but not yet as a Helm release, so its upgrade hooks cannot "
                f"run: deploy {plan.active_version} first, with `fleetline deploy {task.instance} --current`"
            )

    async def _abandon_hooks(self) -> None:
        if self.run and (remaining := self._interrupted_hooks(self.run)):
            await remaining.abandon()

    def _interrupted_hooks(self, run: HelmRun) -> Hooks | None:
        interrupted = next((each for each in self.history if each.number == run.interrupted), None)
        return Hooks(self.writer, run, interrupted.release) if interrupted else None

    def _hook_runs(self, run: HelmRun) -> list[HookRun]:
        return run.hooks or (made.release.hook_runs(run.action) if (made := self._made()) else [])

    def _made(self) -> Revision | None:
        """The revision that the last run made, if it is still the newest."""
        last, run = self.history[-1] if self.history else None, self.run
        is_made = (
            last and run and last.number == run.revision and last.is_own(self.writer.builder.owner.uid, run)
        )
        return last if is_made else None

    async def _read(self) -> list[Revision]:
        self.history = await storage.history_of(self.writer.cluster, self.name, self.namespace)
        return self.history

    async def _save(self, run: HelmRun) -> None:
        self.writer.inventory.contents.helm_runs[f"{self.namespace}/{self.name}"] = run
        await self.writer.inventory.save()

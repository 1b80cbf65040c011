"""Judges one instance against its active StageVersion, whenever a watch or a timer gives cause."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import time

from fleetline.contracts.config import Bundle, FetchBundle
from fleetline.contracts.errors import Refusal
from fleetline.contracts.health import CLUSTER_SOURCE, MAX_DRIFTED_OBJECTS, Reading
from fleetline.contracts.placement import namespace_of
from fleetline.contracts.stage import FetchStanding, ObservedInstance
from fleetline_deployer.domain.applying.changes import SecretFields
from fleetline_deployer.domain.faults import Failed, Fault, TransientFault
from fleetline_deployer.domain.objects import kinds
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, at
from fleetline_deployer.domain.observing import drift, verdicts
from fleetline_deployer.links.protocol import Link, active_drafts
from fleetline_deployer.observer.connection import Connection
from fleetline_deployer.observer.objects import Objects, Tracked
from fleetline_deployer.observer.reports import Reports
from fleetline_deployer.observer.watches import Watches
from fleetline_deployer.targets.health.expected import expected_objects
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.reading import read_together

RETRY_SECONDS = 5.0
_PATIENCE = 3
"""How many transient faults in a row are retried before the instance is `unknown`."""
_LONGEST_RETRY_SECONDS = 60


@dataclass(frozen=True)
class Shared:
    """What the instances of one cluster have in common."""

    link: Link
    connection: Connection
    watches: Watches
    reports: Reports
    enqueue: Callable[["InstanceObserver"], None]
    """Has `reconcile` called soon, and never twice at once."""


class InstanceObserver:
    def __init__(self, instance: ObservedInstance, shared: Shared) -> None:
        self.instance = instance
        self._shared = shared
        self._objects: Objects | None = None
        self._heard: dict[Ref, Manifest | None] = {}
        """What has changed since the last judgement. None is an object that a watch no longer shows."""
        self._needs_reading = True
        self._was_healthy = False
        self._drift_seen: object = None
        self._secrets: SecretFields | None = None
        """Kept only while some field has drifted."""
        self._faults = 0
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False

    def is_for(self, instance: ObservedInstance) -> bool:
        fields = ("uid", "number", "digest", "placement", "adopted_objects")
        is_same = all(getattr(instance, name) == getattr(self.instance, name) for name in fields)
        return is_same and _revisions(instance) == _revisions(self.instance)

    def update(self, instance: ObservedInstance) -> None:
        """Drift is not looked for during a deployment, so every object is compared again once it is over."""
        self.instance, self._drift_seen = instance, None
        self._needs_reading |= instance.settled
        self._shared.enqueue(self)

    def stop(self) -> None:
        self._is_stopped = True
        self._shared.watches.subscribe(self, [])
        self._wake_in(None)

    def hear(self, live: Manifest, *, is_gone: bool) -> None:
        if self._objects and self._objects.is_own(live):
            self._heard[Ref.of(live)] = None if is_gone else live
            self._shared.enqueue(self)

    def resync(self) -> None:
        self._needs_reading = True
        self._shared.enqueue(self)

    async def reconcile(self) -> None:
        if self._is_stopped:
            return
        try:
            cluster = await self._shared.connection.cluster()
            objects = self._objects = self._objects or await self._load(cluster)
            if self._needs_reading and not await self._read(cluster, objects):
                return
            await self._judge(cluster, objects)
            await self._report(objects)
            self._faults = 0
        except (Fault, Refusal) as fault:
            is_transient = isinstance(fault, TransientFault | Refusal)
            self.fail(fault.reason if isinstance(fault, Fault) else fault.message, is_transient=is_transient)

    def fail(self, reason: str, *, is_transient: bool) -> None:
        """An outage of the whole cluster is reported once, by the lease, and not for each instance."""
        self._needs_reading, self._faults = True, self._faults + 1
        if is_transient:
            self._shared.connection.check_soon()
        if self._faults > _PATIENCE or not is_transient:
            self._say(Reading(health="unknown", reason=f"it cannot be observed: {reason}"[:2000]))
        self._wake_in(min(self._faults * RETRY_SECONDS, _LONGEST_RETRY_SECONDS))

    async def _load(self, cluster: Cluster) -> Objects:
        instance = self.instance
        namespace = namespace_of(instance.placement, instance.instance) or ""
        manifests = await expected_objects(cluster, instance, namespace, instance.digest, self._fetch_bundle)
        has_record = bool(instance.digest or _revisions(instance))
        if not has_record:
            manifests = await _adopted_workloads(cluster, instance)
        own_names = [instance.instance, namespace]
        tracked = {Ref.of(each): Tracked.of(each, own_names, can_drift=has_record) for each in manifests}
        return Objects(tracked, observed_since=time())

    async def _fetch_bundle(self, digest: str) -> Bundle:
        return await self._shared.link.ask(FetchBundle(digest=digest, instance=self.instance.instance))

    async def _read(self, cluster: Cluster, objects: Objects) -> bool:
        """Read all objects once every watch runs. An event that arrives meanwhile wins over what is read."""
        scopes = [scope for each in objects.tracked.values() for scope in each.scopes]
        watches = self._shared.watches.subscribe(self, [] if self._is_stopped else scopes)
        if fault := next((watch.fault for watch in watches if watch.fault), None):
            raise Failed(fault.reason)
        if not all(watch.is_running for watch in watches):
            return False
        self._needs_reading = False
        self._heard.clear()
        found: dict[Ref, Manifest | None] = dict.fromkeys(objects.troubled_pods)
        listed = await read_together(cluster, (each.manifest for each in objects.tracked.values()))
        for ref in objects.tracked:
            found[ref] = live = listed.get(ref) or await cluster.get(ref)
            if live and kinds.kind_of(live) in kinds.ROLLING:
                labels = at(live, "spec", "selector", "matchLabels") or {}
                pods = await cluster.find(Ref("", "v1", "Pod", ref.namespace, ""), labels)
                found |= {Ref.of(pod): pod for pod in pods if objects.is_own(pod)}
        self._heard = found | self._heard
        return True

    async def _judge(self, cluster: Cluster, objects: Objects) -> None:
        heard, self._heard = self._heard, {}
        for ref, live in heard.items():
            if tracked := objects.tracked.get(ref):
                live = live or await cluster.get(ref)  # A watch also loses an object whose label is removed.
                tracked.judge(live, time())
                try:
                    if self.instance.settled:
                        await tracked.compare(cluster, live)
                except TransientFault:
                    # A webhook that is down, perhaps the instance's own, must not hide the instance's health.
                    self._heard.setdefault(ref, None)
            if (ref.group, ref.kind) == ("", "Pod"):
                objects.judge_pod(ref, live)

    async def _report(self, objects: Objects) -> None:
        findings, now = list(objects.findings()), time()
        self._say(verdicts.reading_of(findings, now, was_healthy=self._was_healthy))
        change = verdicts.next_change(findings, now)
        self._wake_in(RETRY_SECONDS if self._heard else change and change - now)
        is_compared = self.instance.settled and not self._needs_reading
        if is_compared and (found := objects.drift()) != self._drift_seen:
            instance = self.instance
            self._secrets = self._secrets or await self._secret_fields() if any(found.values()) else None
            secrets = self._secrets or _all_secret()
            changes = [drift.described(ref, fields, secrets) for ref, fields in found.items()]
            if instance is self.instance and not self._is_stopped:
                self._drift_seen = found
                self._shared.reports.note_drift(instance, changes[:MAX_DRIFTED_OBJECTS])

    async def _secret_fields(self) -> SecretFields | None:
        with suppress(Refusal):
            stage = await self._shared.link.ask(FetchStanding(instance=self.instance.instance))
            if drafts := await active_drafts(self._shared.link, stage):
                return await asyncio.to_thread(SecretFields.of, drafts)
        return None

    def _say(self, reading: Reading) -> None:
        self._was_healthy = reading.health == "healthy"
        if not self._is_stopped:
            self._shared.reports.note_reading(self.instance, CLUSTER_SOURCE, reading)

    def _wake_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self._is_stopped:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._shared.enqueue, self)


def _revisions(instance: ObservedInstance) -> object:
    return instance.helm.active if instance.helm else []


def _all_secret() -> SecretFields:
    return SecretFields(places=set(), public=set(), plain=set())


async def _adopted_workloads(cluster: Cluster, instance: ObservedInstance) -> list[Manifest]:
    """An instance that was adopted and never deployed has no manifests, so it has health and no drift."""
    refs = [
        Ref("apps", "v1", each.kind, each.namespace or "", each.name)
        for each in instance.adopted_objects
        if ("apps", each.kind) in kinds.ROLLING
    ]
    found = [await cluster.get(ref) or ref.stub() for ref in refs]
    if not found:
        raise Failed("none of its workloads is known yet, since it was adopted and has not been deployed")
    return found

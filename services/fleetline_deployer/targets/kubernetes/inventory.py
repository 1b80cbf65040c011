"""The inventory: a ConfigMap that lists the objects deployed for one owner. It is also the fence.

A claim first writes its token to the inventory. Before each write it reads the object, checks the inventory's
token, and writes only if the object is unchanged. An executor that froze before the check sees the higher
token. One that froze after the check has its write rejected, because later claims annotate every object that
they apply.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import TypeAdapter, ValidationError

from fleetline.contracts.work import SeenMigration
from fleetline_deployer.domain.applying.ownership import MANAGER, TOKEN, UID, Owner, check_token
from fleetline_deployer.domain.faults import Failed, Rejected, TransientFault
from fleetline_deployer.domain.helm.helm_releases import HelmRun
from fleetline_deployer.domain.objects.manifests import Manifest, Ref, annotation, at
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.protocol import Claim

_KEY = "inventory.json"


@dataclass(frozen=True)
class InventoryEntry:
    ref: Ref
    numbers: frozenset[int]
    """The StageVersions that deployed it."""
    uid: str | None = None
    """None until the object is known to have been applied."""
    adopted: bool = False
    """It ran before the adoption and no deployment has applied it, so it has no owner's label."""


@dataclass(frozen=True)
class Activation:
    number: int
    version: str
    digest: str | None
    """None after a rollback to an adopted Helm release."""


@dataclass
class InventoryData:
    entries: list[InventoryEntry] = field(default_factory=list)
    highest: int = 0
    """The highest StageVersion that has recorded anything."""
    activation: Activation | None = None
    """The last activation that started. All of its objects were recorded with it."""
    migrations: dict[str, SeenMigration] = field(default_factory=dict)
    """Kept for good, since Jobs are pruned and the stage's ledger may be restored from a backup."""
    removing: bool = False
    """The pre-delete hooks have run, and must not run again on what is left."""
    helm_runs: dict[str, HelmRun] = field(default_factory=dict)
    """By `NAMESPACE/NAME`, for each real Helm release."""
    own_uid: str | None = None
    """The ConfigMap's own UID when it was last written. A copy in another cluster has a different one."""


_CONTENTS = TypeAdapter(InventoryData)


def address_of(owner: Owner, namespace: str) -> Ref:
    return Ref("", "v1", "ConfigMap", namespace, f"fleetline.{owner.role}.{owner.name}")


def contents_of(live: Manifest | None, uid: str | None) -> InventoryData:
    """What an earlier instance of the same name recorded is not inherited."""
    if live is None or annotation(live, UID) != uid:
        return InventoryData()
    try:
        return _CONTENTS.validate_json(at(live, "data", _KEY) or "")
    except ValidationError:
        raise Failed(f"{Ref.of(live)} is not as the deployer wrote it: delete it to start anew") from None


class Inventory:
    def __init__(self, cluster: Cluster, owner: Owner, ref: Ref, token: int, contents: InventoryData) -> None:
        self.entries = {entry.ref: entry for entry in contents.entries}
        self.contents = contents
        self.created_at: str | None = None
        self._cluster = cluster
        self._owner = owner
        self._ref = ref
        self._token = token
        self._written: Manifest | None = None
        """The ConfigMap as this claim last wrote it."""

    @classmethod
    async def take(cls, cluster: Cluster, claim: Claim, owner: Owner, namespace: str) -> Self:
        """Take over the inventory, fencing off earlier claims.

        It and its namespace are created if missing.
        """
        ref, token = address_of(owner, namespace), claim.work.token
        while True:
            live = await cluster.get(ref)
            if live:
                check_token(live, token)
            else:
                await claim.confirm()  # With no inventory, as after a removal, no token fences a stale claim.
                if await lacks_namespace(cluster, namespace):
                    await cluster.apply_over(None, _namespace(namespace).stub(), MANAGER)
            inventory = cls(cluster, owner, ref, token, contents_of(live, owner.uid))
            if await inventory._write_over(live):
                return inventory

    async def check(self) -> Manifest:
        live = await self._cluster.get_metadata(self._ref)
        if live is None or annotation(live, TOKEN) != str(self._token):
            raise TransientFault(f"{self._ref} no longer bears this claim's token")
        return live

    async def record(self, manifests: Iterable[Manifest], number: int) -> None:
        """Call this before applying them, so that a crash leaves nothing unrecorded."""
        for ref in map(Ref.of, manifests):
            earlier = self.entries.pop(ref, InventoryEntry(ref, frozenset()))
            self.entries[ref] = InventoryEntry(ref, earlier.numbers | {number})
        self.contents.highest = max(self.contents.highest, number)
        await self.save()

    async def record_adopted(self, found: Iterable[Manifest], number: int) -> None:
        """Count these live objects as deployed by the adopted StageVersion, so that they are pruned."""
        for live in found:
            entry = InventoryEntry(Ref.of(live), frozenset({number}), live["metadata"]["uid"], adopted=True)
            self.entries[entry.ref] = entry
        await self.save()

    def keep_all_for(self, number: int) -> None:
        """Count every recorded object as deployed by this StageVersion too."""
        self.entries = {
            ref: replace(each, numbers=each.numbers | {number}) for ref, each in self.entries.items()
        }
        self.contents.highest = max(self.contents.highest, number)

    async def identify(self, applied: Iterable[Manifest]) -> None:
        for live in applied:
            entry = self.entries[Ref.of(live)]
            self.entries[entry.ref] = InventoryEntry(entry.ref, entry.numbers, live["metadata"]["uid"])
        await self.save()

    async def save(self) -> None:
        """A ConfigMap that is still as this claim wrote it still bears its token, so it is not read first."""
        live = self._written
        while not await self._write_over(live):
            live = await self.check()

    async def discard(self) -> None:
        while not await self._cluster.delete(await self.check()):
            pass

    async def _write_over(self, live: Manifest | None) -> bool:
        self.contents.own_uid = at(live, "metadata", "uid")
        text = _CONTENTS.dump_json(replace(self.contents, entries=list(self.entries.values()))).decode()
        manifest = self._owner.stamp(self._ref.stub() | {"data": {_KEY: text}}, self._token)
        if written := await self._cluster.apply_over(live, manifest, MANAGER):
            self._written, self.created_at = written, written["metadata"]["creationTimestamp"]
        return written is not None


async def lacks_namespace(cluster: Cluster, name: str) -> bool:
    """Whether it is known to be missing. A deployer that is confined to it may not be allowed to read it."""
    try:
        return not await cluster.get(_namespace(name))
    except Rejected:
        return False


def _namespace(name: str) -> Ref:
    return Ref("", "v1", "Namespace", "", name)

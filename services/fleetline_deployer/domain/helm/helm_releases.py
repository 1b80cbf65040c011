"""Helm's own record of a release's revisions, and the deployer's record of what it started."""

import gzip
import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, Self

from fleetline.contracts.helm import HelmRevision, HookRun
from fleetline.contracts.vectors import IRREVERSIBLE
from fleetline_deployer.domain.applying.ownership import UID
from fleetline_deployer.domain.helm.helm_errors import may_tell_of_outage
from fleetline_deployer.domain.objects.manifests import (
    Manifest,
    Ref,
    annotation,
    at,
    read_objects,
    well_formed_objects,
)

Action = Literal["install", "upgrade", "rollback", "delete"]

REVISION_LABEL = "fleetline/revision"
"""Helm copies labels to the next revision, whoever makes it. So the label says which revision it is for."""
INTERRUPTED = "Interrupted: Fleetline stopped helm before it had finished"
TEST = "test"
"""The event of the hooks that `helm test` runs."""
HISTORY_KEPT = 10
"""How many of the newest revisions stay besides those in use. It is Helm's own default."""


@dataclass
class HelmRun:
    """The last thing that the deployer began to do to a release. It is saved before helm starts."""

    name: str
    namespace: str
    number: int
    """With `attempt`: the StageVersion that it is for."""
    attempt: int
    action: Action
    revision: int = 0
    """The revision that helm was last started to make."""
    takes_over: bool = False
    """The release's objects ran before it did, so its install runs no hook."""
    interrupted: int | None = None
    """The revision in which helm was stopped after a hook had begun. Its other hooks are still to run."""
    hooks: list[HookRun] = field(default_factory=list)
    """The runs of that revision's hooks so far."""


@dataclass(frozen=True)
class Hook:
    record: Manifest

    @property
    def key(self) -> tuple[str, str]:
        return self.record["kind"], self.record["name"]

    @property
    def manifests(self) -> list[Manifest]:
        return read_objects({self.record["path"]: self.record["manifest"]})

    @property
    def is_irreversible(self) -> bool:
        marks = (str(annotation(each, IRREVERSIBLE)).lower() for each in self.manifests)
        return any(mark in ("true", "1", "yes") for mark in marks)

    def is_deleted(self, policy: str) -> bool:
        return policy in (self.record.get("delete_policies") or ["before-hook-creation"])


@dataclass(frozen=True)
class Revision:
    """One revision, as Helm stores it in a Secret. It holds the values, so all of it is secret."""

    secret: Manifest = field(repr=False)

    @cached_property
    def release(self) -> "Rendered":
        packed = b64decode(b64decode(self.secret["data"]["release"]))
        return Rendered(json.loads(gzip.decompress(packed) if packed.startswith(b"\x1f\x8b") else packed))

    @property
    def objects(self) -> list[Manifest]:
        """A revision may have failed because one of its objects is malformed."""
        if self.status == "failed":
            return well_formed_objects(self.release.record.get("manifest", ""))
        return self.release.objects

    @property
    def address(self) -> HelmRevision:
        namespace = Ref.of(self.secret).namespace
        return HelmRevision(name=self.label("name"), namespace=namespace, revision=self.number)

    @property
    def number(self) -> int:
        return int(self.label("version"))

    @property
    def status(self) -> str:
        return self.label("status")

    @property
    def is_pending(self) -> bool:
        return self.status.startswith("pending-") or self.status == "uninstalling"

    @property
    def was_interrupted(self) -> bool:
        """helm was stopped, or may have lost the cluster. Its failure then says nothing against the chart."""
        if self.status != "failed":
            return False
        said = at(self.release.record, "info", "description") or ""
        return said == INTERRUPTED or may_tell_of_outage(said)

    def label(self, key: str) -> str:
        return str(at(self.secret, "metadata", "labels", key) or "")

    def is_own(self, uid: str, run: HelmRun | None) -> bool:
        """Whether this instance's deployer began it. A rollback or an uninstall cannot be given labels."""
        started = run.action if run and run.revision == self.number else None
        if self.status == "uninstalling":
            return started == "delete"
        is_labelled = (self.label(UID), self.label(REVISION_LABEL)) == (uid, str(self.number))
        return is_labelled or (
            started == "rollback" and self.status not in ("pending-install", "pending-upgrade")
        )

    def as_interrupted(self) -> Manifest:
        """The fields of its Secret that mark it failed, as Helm does when it is asked to stop."""
        return self._with_status("failed", description=INTERRUPTED)

    def as_superseded(self) -> Manifest:
        return self._with_status("superseded")

    def _with_status(self, status: str, **more: str) -> Manifest:
        record = self.release.record
        info = record["info"] | {"status": status, **more}
        packed = b64encode(b64encode(gzip.compress(json.dumps(record | {"info": info}).encode())))
        stub = Ref.of(self.secret).stub()
        metadata = stub["metadata"] | {"labels": {"status": status}}
        return stub | {"metadata": metadata, "data": {"release": packed.decode()}}


@dataclass(frozen=True)
class Rendered:
    """What Helm made of a chart and its values, in a stored revision or in a dry run."""

    record: Manifest = field(repr=False)

    @classmethod
    def of_objects(cls, name: str, namespace: str, objects: list[Manifest]) -> Self:
        """From the output of `helm template`, which has hooks among the other objects."""
        hooks = [
            {
                "kind": each["kind"],
                "name": each["metadata"]["name"],
                "path": name,
                "manifest": json.dumps(each, ensure_ascii=False),
                "events": events.replace(",", " ").split(),
            }
            for each in objects
            if (events := annotation(each, "helm.sh/hook"))
        ]
        others = (
            json.dumps(each, ensure_ascii=False) for each in objects if not annotation(each, "helm.sh/hook")
        )
        return cls({"name": name, "namespace": namespace, "manifest": "\n---\n".join(others), "hooks": hooks})

    @property
    def objects(self) -> list[Manifest]:
        """Hooks and `crds/` are not among them. Those that name no namespace go to the release's."""
        return read_objects({f"the Helm release {self.record['name']}": self.record.get("manifest", "")})

    @property
    def values(self) -> str:
        """The user-supplied ones."""
        return json.dumps(self.record.get("config") or {}, ensure_ascii=False)

    @property
    def is_server_side(self) -> bool:
        return self.record.get("apply_method") == "ssa"

    @property
    def all_hooks(self) -> list[Hook]:
        return list(map(Hook, self.record.get("hooks") or []))

    def hooks(self, *events: str) -> list[Hook]:
        """The hooks of any of these events, in Helm's order."""
        chosen = [hook for hook in self.all_hooks if set(events) & set(hook.record.get("events") or [])]
        return sorted(chosen, key=lambda hook: (hook.record.get("weight", 0), hook.record["name"]))

    def hook_runs(self, action: Action) -> list[HookRun]:
        """Helm keeps only each hook's last run, and a rollback copies those of the earlier revision."""
        runs, began = [], _time(at(self.record, "info", "last_deployed"))
        for hook in self.hooks(*events_of(action)):
            last = hook.record.get("last_run") or {}
            started_at = _time(last.get("started_at"))
            if started_at and not (began and started_at < began):
                phase = last.get("phase", "").lower()
                run = HookRun(
                    release=self.record["name"],
                    kind=hook.record["kind"],
                    name=hook.record["name"],
                    event=next(event for event in events_of(action) if event in hook.record["events"]),
                    state=phase if phase in ("succeeded", "failed") else "running",
                    started_at=started_at,
                    finished_at=_time(last.get("completed_at")),
                )
                runs.append(run)
        return sorted(runs, key=lambda run: run.started_at.timestamp() if run.started_at else 0)


def events_of(action: Action) -> tuple[str, str]:
    return f"pre-{action}", f"post-{action}"


def next_action(history: list[Revision], *, resuming_install: bool) -> Action:
    """As `helm upgrade --install` decides, except that an install that is tried again is still an install."""
    if not history or history[-1].status == "uninstalled":
        return "install"
    return "install" if resuming_install and history[-1].status == "failed" else "upgrade"


def last_deployed(history: list[Revision]) -> Revision | None:
    return next((each for each in reversed(history) if each.status == "deployed"), None)


def unsettled(history: list[Revision], uid: str) -> list[Revision]:
    """The revisions whose objects Helm may have lost track of, when one of this instance's failed.

    Helm deletes only what one earlier revision has. A failed one leaves objects of its own, and of the one
    before it.
    """
    failed = [
        index for index, each in enumerate(history) if (each.status, each.label(UID)) == ("failed", uid)
    ]
    return [each for index, each in enumerate(history) if index in failed or index + 1 in failed]


def expired(history: list[Revision], kept: list[HelmRevision]) -> list[Revision]:
    old = history[:-HISTORY_KEPT]
    return [each for each in old if each.address not in kept and each.status != "deployed"]


def ownership_marks(name: str, namespace: str) -> Manifest:
    """What Helm puts on each object of a release, and requires of one that it is to take over."""
    annotations = {"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": namespace}
    return {"metadata": {"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": annotations}}


def release_of(live: Manifest) -> str | None:
    return annotation(live, "meta.helm.sh/release-name")


def _time(text: str | None) -> datetime | None:
    """Helm writes a time that is not set as empty text, or as the year 1."""
    return datetime.fromisoformat(text) if text and not text.startswith("0001") else None

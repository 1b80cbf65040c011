"""A bundle's files as Kubernetes objects, read as kubectl would read them."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

import yaml

from fleetline.contracts.errors import Invalid
from fleetline.contracts.health import CHECK
from fleetline.contracts.vectors import MIGRATION
from fleetline_deployer.domain.objects.repeats import without_repeats
from fleetline_deployer.domain.objects.scalars import load_documents

Files = Mapping[str, str]
Manifest = dict[str, Any]

SERVER_FIELDS = ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink")
"""The parts of `metadata` that a cluster fills in."""

_API_VERSION = re.compile(r"([a-z0-9][a-z0-9.-]*/)?[a-z0-9]+")
_NAME = re.compile(r"(?!\.\.?$)[^/%\s]{1,253}")


@dataclass(frozen=True)
class Ref:
    """Names an object. Two versions of one API group serve the same object, so they compare equal."""

    group: str
    version: str = field(compare=False)
    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, manifest: Manifest) -> Self:
        group, _, version = manifest["apiVersion"].rpartition("/")
        metadata = manifest["metadata"]
        return cls(group, version, manifest["kind"], metadata.get("namespace", ""), metadata["name"])

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    def stub(self) -> Manifest:
        metadata = {"name": self.name} | ({"namespace": self.namespace} if self.namespace else {})
        return {"apiVersion": self.api_version, "kind": self.kind, "metadata": metadata}

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}"


@dataclass(frozen=True)
class Comparison:
    """One object, as it is and as it would be."""

    before: Manifest | None
    after: Manifest | None
    checked: bool = True


def at(tree: Any, *path: str) -> Any:
    """What is at a path of keys, or None."""
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def annotation(manifest: Manifest | None, key: str) -> str | None:
    value: str | None = at(manifest, "metadata", "annotations", key)
    return value


def merged(tree: Manifest, additions: Manifest) -> Manifest:
    """A copy with the additions in it, mapping by mapping."""
    return tree | {
        key: merged(tree[key], value)
        if isinstance(value, dict) and isinstance(tree.get(key), dict)
        else value
        for key, value in additions.items()
    }


def migration_id(manifest: Manifest) -> str | None:
    id = annotation(manifest, MIGRATION)
    return None if id is None else str(id)


def is_check(manifest: Manifest) -> bool:
    """Whether it is a Job that runs once the deployment is active, and so is not applied with the rest."""
    mark = annotation(manifest, CHECK)
    return manifest["kind"] == "Job" and mark is not None and str(mark).lower() != "false"


def without_checks(objects: Iterable[Manifest]) -> list[Manifest]:
    return [each for each in objects if not is_check(each)]


def read_objects(files: Files) -> list[Manifest]:
    """A refusal names the file and never quotes it, since it may hold a secret."""
    objects = []
    for path, text in files.items():
        try:
            documents = load_documents(text)
        except yaml.YAMLError:
            raise Invalid(f"{path} is not valid YAML") from None
        objects += [_normalized(path, document) for document in _flatten_lists(documents)]
    return objects


def well_formed_objects(text: str) -> list[Manifest]:
    """Leave out what `read_objects` would refuse."""
    objects = []
    with suppress(yaml.YAMLError):
        for document in _flatten_lists(load_documents(text)):
            with suppress(Invalid):
                objects.append(_normalized("", document))
    return objects


def check_distinct(objects: Iterable[Manifest]) -> None:
    """Migrations may share a name: each Job gets one of its own."""
    refs = Counter(Ref.of(each) for each in objects if migration_id(each) is None)
    if twice := [ref for ref, count in refs.items() if count > 1]:
        raise Invalid(f"the release has {twice[0]} more than once: remove one, or give it another name")


def _flatten_lists(documents: Iterable[Any]) -> Iterator[Any]:
    for document in documents:
        if str(at(document, "kind")).endswith("List") and "items" in document:
            yield from _flatten_lists(document["items"] or [])
        elif document is not None:
            yield document


def _normalized(path: str, document: Any) -> Manifest:
    if not (_fits(_API_VERSION, at(document, "apiVersion")) and isinstance(at(document, "kind"), str)):
        raise Invalid(f"{path} has an object with no valid apiVersion or kind")
    given = at(document, "metadata") if isinstance(at(document, "metadata"), dict) else {}
    metadata = {key: value for key, value in given.items() if value and key not in SERVER_FIELDS}
    if migration_id(document) is not None:
        metadata.setdefault("name", metadata.pop("generateName", "migration"))
    if not (_fits(_NAME, metadata.get("name")) and _fits(_NAME, metadata.get("namespace", "none"))):
        raise Invalid(f"{path} has a {document['kind']} with no valid metadata.name or metadata.namespace")
    manifest = {key: value for key, value in document.items() if key != "status"} | {"metadata": metadata}
    if (manifest["apiVersion"], manifest["kind"]) == ("v1", "Secret"):
        return _without_string_data(path, manifest)
    if at(manifest, "spec", "ttlSecondsAfterFinished") is not None and manifest["kind"] == "Job":
        del manifest["spec"]["ttlSecondsAfterFinished"]  # A Job that has vanished would be run again.
    is_built_in = Ref.of(manifest).group in ("", "apps", "batch")
    return without_repeats(manifest) if is_built_in else manifest


def _without_string_data(path: str, secret: Manifest) -> Manifest:
    """Server-side apply would never remove a key that was once written through `stringData`."""
    texts = secret.pop("stringData", None) or {}
    if not (isinstance(texts, dict) and all(isinstance(text, str | None) for text in texts.values())):
        raise Invalid(f"{path}: {Ref.of(secret)} has stringData that is not text: quote it in the template")
    encoded = {key: b64encode((text or "").encode()).decode() for key, text in texts.items()}
    return merged(secret, {"data": encoded}) if encoded else secret


def _fits(pattern: re.Pattern[str], value: object) -> bool:
    return isinstance(value, str) and pattern.fullmatch(value) is not None

"""A connection to a Kubernetes API server, through the official asyncio client.

Waiting uses no thread, so a stalled cluster does not slow down others, and calls can be cancelled.
"""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager
from copy import copy
from typing import Any, NamedTuple, Self
from urllib.parse import quote

import aiohttp
import yaml
from kubernetes.aio import config
from kubernetes.aio.client import ApiClient, Configuration
from yarl import URL

from fleetline_deployer.domain.faults import Failed, Rejected, TransientFault, fault_of
from fleetline_deployer.domain.objects.manifests import Manifest, Ref
from fleetline_deployer.domain.objects.scalars import as_apply_patch
from fleetline_deployer.proxies import proxy_for
from fleetline_deployer.targets.kubernetes import kubeconfig

MAX_ANSWER_BYTES = 256 * 2**20
TIMEOUT_SECONDS = 30.0
"""Seconds for one request. The client has no useful limit of its own."""
WATCH_SECONDS = 60
"""The server ends a watch after this long. So one that lasts much longer has silently lost its connection."""

_JSON = "application/json"
_ANY = f"{_JSON}, */*"
_JSON_PATCH = "application/json-patch+json"
_APPLY_PATCH = "application/apply-patch+yaml; charset=utf-8"
"""With the parameter, the client sends the body as it is given, and does not encode it as ASCII JSON."""
_METADATA = f"{_JSON};g=meta.k8s.io;v=v1;as=PartialObjectMetadata"
_DISCOVERY = f"{_JSON};g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


class ServedKind(NamedTuple):
    group: str
    version: str
    kind: str
    namespaced: bool
    is_listed: bool
    """Whether its objects can be listed and deleted, and this is the first version that serves it."""


class Resource(NamedTuple):
    plural: str
    namespaced: bool


class Cluster:
    def __init__(self, client: ApiClient, name: str) -> None:
        self.name = name
        self.address = str(client.configuration.host)
        self.is_closed = False
        self._client = client
        self._built_in: dict[tuple[str, str], Resource] = {}
        self._custom: dict[tuple[str, str], Resource] = {}

    def without_custom_kinds(self) -> Self:
        """The same connection, for work that must find out for itself which CRDs there are now."""
        cluster = copy(self)
        cluster._custom = {}
        return cluster

    def close(self) -> None:
        """Refuse further requests, for which the client would open a session that nobody closes."""
        self.is_closed = True

    async def resource(self, ref: Ref) -> Resource | None:
        """None if the cluster does not serve the kind. That is not cached, since its CRD may come soon."""
        known = self._custom if "." in ref.group else self._built_in  # A CRD's group must have a dot.
        if (ref.api_version, ref.kind) not in known:
            served = await self._read(_root(ref), f"the kinds of {ref.api_version}")
            for each in served["resources"] if served else []:
                if "/" not in each["name"]:
                    known[ref.api_version, each["kind"]] = Resource(each["name"], each["namespaced"])
        return known.get((ref.api_version, ref.kind))

    async def version(self) -> str:
        return str(json.loads(await self._call("GET", "/version", "its version"))["gitVersion"])

    async def is_starting(self) -> bool:
        """An API server listens before it has read the RBAC rules, and forbids every request until then.

        That includes `/version`, which Kubernetes lets everybody read.
        """
        return await self._status_of("/version") == 403 or await self._status_of("/readyz") >= 500

    async def served_kinds(self) -> list[ServedKind]:
        """Every kind in every version. Empty before Kubernetes 1.30, which lacks aggregated discovery."""
        served, seen = [], set()
        for root in ("/api", "/apis"):
            answer = await self._call("GET", root, "its kinds", accept=f"{_DISCOVERY}, {_JSON}")
            for group in json.loads(answer).get("items", []):
                name = group["metadata"].get("name", "")
                for version in group["versions"]:
                    for each in version.get("resources", []):
                        kind, can_list = (
                            (each.get("responseKind") or {}).get("kind"),
                            {"list", "delete"} <= set(each["verbs"] or []),
                        )
                        is_listed = (
                            can_list and (name, kind) not in seen and version.get("freshness") != "Stale"
                        )
                        seen.add((name, kind))
                        if kind:
                            served.append(
                                ServedKind(
                                    name, version["version"], kind, each["scope"] == "Namespaced", is_listed
                                )
                            )
        return served

    async def get(self, ref: Ref) -> Manifest | None:
        return await self._read(await self._path(ref), f"to show {ref}") if await self.resource(ref) else None

    async def get_metadata(self, ref: Ref) -> Manifest | None:
        """The object with only its metadata, which costs the same however large the rest is."""
        found = await self._read(await self._path(ref), f"to show {ref}", accept=f"{_METADATA}, {_JSON}")
        return found and ref.stub() | {"metadata": found["metadata"]}

    async def find(self, like: Ref, labels: Mapping[str, str]) -> list[Manifest]:
        """The objects of this kind and namespace that have these labels. With no namespace, those of all."""
        selector = ",".join(f"{key}={value}" for key, value in labels.items())
        path, subject = await self._collection(like), f"to list each {like.kind} in {like.namespace}"
        found = json.loads(await self._call("GET", path, subject, labelSelector=selector))
        return [item | {"apiVersion": like.api_version, "kind": like.kind} for item in found["items"]]

    async def apply(self, manifest: Manifest, manager: str, *, dry_run: bool = False) -> Manifest:
        ref = Ref.of(manifest)
        options = {"fieldManager": manager, "force": "true"} | ({"dryRun": "All"} if dry_run else {})
        return await self._patch(ref, _APPLY_PATCH, as_apply_patch(manifest), options)

    async def dry_run_update(self, live: Manifest, updated: Manifest) -> Manifest:
        """What the server would make of the updated object. As a patch, it needs no right to `update`."""
        patch = _json_patch(live, updated)
        return await self._patch(Ref.of(live), _JSON_PATCH, patch, {"dryRun": "All"}) if patch else live

    async def update(self, live: Manifest, updated: Manifest, manager: str) -> None:
        """Change the object, only if it is still as it was read."""
        version = {
            "op": "replace",
            "path": "/metadata/resourceVersion",
            "value": _unchanged(live)["resourceVersion"],
        }
        try:
            await self._patch(
                Ref.of(live), _JSON_PATCH, [*_json_patch(live, updated), version], {"fieldManager": manager}
            )
        except Rejected as rejection:
            if rejection.status not in (404, 409):
                raise

    async def set_managers(self, live: Manifest, entries: list[Manifest]) -> Manifest | None:
        """Replace `managedFields`, only if the object is still as it was read. None if it is not."""
        fields = {"managedFields": entries} | _unchanged(live)
        patch = [
            {"op": "replace", "path": f"/metadata/{key}", "value": value} for key, value in fields.items()
        ]
        try:
            return await self._patch(Ref.of(live), _JSON_PATCH, patch, {})
        except Rejected as rejection:
            if rejection.status not in (404, 409):
                raise
            return None

    async def apply_over(self, live: Manifest | None, manifest: Manifest, manager: str) -> Manifest | None:
        """Apply only if the object is still as it was read, or still absent. None if it is not.

        A creation ignores `resourceVersion`, and nothing that exists has the version 1.
        """
        condition = _unchanged(live) if live else {"resourceVersion": "1"}
        try:
            return await self.apply(manifest | {"metadata": manifest["metadata"] | condition}, manager)
        except Rejected as rejection:
            if rejection.status == 409:
                return None
            raise

    async def delete(self, live: Manifest, *, pods_first: bool = False) -> bool:
        """Delete only if the object is still as it was read. Return whether it is gone, or going."""
        ref, policy = Ref.of(live), "Foreground" if pods_first else "Background"
        options = {"preconditions": _unchanged(live), "propagationPolicy": policy}
        try:
            await self._call("DELETE", await self._path(ref), f"to delete {ref}", options)
        except Rejected as rejection:
            if rejection.status not in (404, 409):
                raise
            return rejection.status == 404
        return True

    async def log(self, pod: Ref, container: str, lines: int, *, previous: bool = False) -> str:
        path = f"{await self._path(pod)}/log"
        query = {"container": container, "tailLines": str(lines), "previous": str(previous).lower()}
        return await self._call("GET", path, f"the log of {pod}", **query)

    async def resource_version(self, like: Ref, selector: str) -> str:
        """The present, from which a watch of these objects can start."""
        path, subject = await self._collection(like), f"to list each {like.kind}"
        found = json.loads(await self._call("GET", path, subject, labelSelector=selector, limit="1"))
        return str(found["metadata"]["resourceVersion"])

    @asynccontextmanager
    async def watch(
        self, like: Ref, selector: str, since: str
    ) -> AsyncIterator[AsyncIterator[tuple[str, Manifest]]]:
        """Each change's type and object. A watch that has expired raises `Rejected`, with the status 410."""
        query = {"watch": "true", "labelSelector": selector, "resourceVersion": since}
        query |= {"allowWatchBookmarks": "true", "timeoutSeconds": str(WATCH_SECONDS)}
        subject = f"to watch each {like.kind}"
        stream = await self._send("GET", await self._collection(like), subject, None, _JSON, _JSON, query)
        with self._reaching():
            async with stream, asyncio.timeout(WATCH_SECONDS + TIMEOUT_SECONDS):
                yield self._events(stream, subject)

    async def _events(
        self, stream: aiohttp.ClientResponse, subject: str
    ) -> AsyncIterator[tuple[str, Manifest]]:
        async for line in stream.content:
            if not line.endswith(b"\n"):
                return  # The connection broke in the middle of an event.
            event = json.loads(line)
            if event["type"] == "ERROR":
                raise fault_of(
                    event["object"].get("code", 500), json.dumps(event["object"]), subject, self.name
                )
            yield event["type"], event["object"]

    def missing_kind(self, ref: Ref) -> Failed:
        return Failed(f"{self.name} has no kind {ref.kind} in {ref.api_version}, for {ref}: install its CRD")

    async def _collection(self, ref: Ref) -> str:
        if not (resource := await self.resource(ref)):
            raise self.missing_kind(ref)
        scope = f"/namespaces/{quote(ref.namespace)}" if resource.namespaced and ref.namespace else ""
        return f"{_root(ref)}{scope}/{resource.plural}"

    async def _path(self, ref: Ref) -> str:
        return f"{await self._collection(ref)}/{quote(ref.name)}"

    async def _read(self, path: str, subject: str, accept: str = _ANY) -> Manifest | None:
        """Only a 404 means that it is absent. Any other failure is raised."""
        try:
            found: Manifest = json.loads(await self._call("GET", path, subject, accept=accept))
        except Rejected as rejection:
            if rejection.status == 404:
                return None
            raise
        return found

    async def _patch(self, ref: Ref, content_type: str, body: Any, query: dict[str, str]) -> Manifest:
        answer = await self._call("PATCH", await self._path(ref), str(ref), body, content_type, **query)
        patched: Manifest = json.loads(answer)
        return patched

    async def _call(
        self,
        method: str,
        path: str,
        subject: str,
        body: Any = None,
        content_type: str = _JSON,
        /,
        accept: str = _ANY,
        **query: str,
    ) -> str:
        with self._reaching():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._send(method, path, subject, body, content_type, accept, query)
                return await self._text_of(response)

    async def _send(
        self,
        method: str,
        path: str,
        subject: str,
        body: Any,
        content_type: str,
        accept: str,
        query: dict[str, str],
    ) -> aiohttp.ClientResponse:
        """Return a successful response, with its body still to be read."""
        with self._reaching():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                headers = {"Accept": accept, "Content-Type": content_type}
                response = await self._request(method, path, headers, body, query)
                if response.status < 300:
                    return response
                fault = fault_of(response.status, await self._text_of(response), subject, self.name)
        if response.status == 403 and isinstance(fault, Rejected) and await self.is_starting():
            raise TransientFault(f"{self.name} is not ready (HTTP 403 for {subject})", fault.output)
        raise fault

    async def _status_of(self, path: str) -> int:
        with self._reaching():
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._request("GET", path, {"Accept": "*/*"}, None, {})
                await self._text_of(response)
        return response.status

    async def _request(
        self, method: str, path: str, headers: dict[str, str], body: Any, query: dict[str, str]
    ) -> aiohttp.ClientResponse:
        if self.is_closed:
            raise TransientFault(f"the connection to {self.name} was lost")
        request = await self._client.param_serialize(
            method,
            path,
            query_params=list(query.items()),
            header_params=headers,
            body=body,
            auth_settings=["BearerToken"],
        )
        response: aiohttp.ClientResponse = (await self._client.call_api(*request)).response
        return response

    async def _text_of(self, response: aiohttp.ClientResponse) -> str:
        body = bytearray()
        async with response:
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > MAX_ANSWER_BYTES:
                    raise Failed(f"{self.name} answers with over {MAX_ANSWER_BYTES:,} bytes")
        return body.decode(errors="replace")

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientError, OSError) as error:
            raise TransientFault(f"{self.name} is unreachable ({type(error).__name__})", str(error)) from None


def _json_patch(live: Manifest, updated: Manifest) -> list[Manifest]:
    patch: list[Manifest] = []
    for path, old, new in (("", live, updated), ("/metadata", live["metadata"], updated["metadata"])):
        patch += [{"op": "remove", "path": f"{path}/{key}"} for key in old.keys() - new.keys()]
        changed = [key for key in new if key != "metadata" and new[key] != old.get(key)]
        patch += [{"op": "add", "path": f"{path}/{key}", "value": new[key]} for key in changed]
    return patch


def _root(ref: Ref) -> str:
    return f"/apis/{ref.api_version}" if ref.group else f"/api/{ref.version}"


def _unchanged(live: Manifest) -> dict[str, str]:
    return {field: live["metadata"][field] for field in ("uid", "resourceVersion")}


@asynccontextmanager
async def connect(context: str | None) -> AsyncIterator[Cluster]:
    name = f"the cluster {context}" if context else "the cluster"
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            client = ApiClient(await _configuration(context))
    except (config.ConfigException, yaml.YAMLError, OSError, ValueError, TypeError) as error:
        wanted = f"context {context}" if context else "current context"
        raise TransientFault(
            f"the deployer's kubeconfig has no usable {wanted}: correct it", str(error)
        ) from None
    async with client:
        with closing(Cluster(client, name)) as cluster:
            yield cluster


async def _configuration(context: str | None) -> Configuration:
    """As for kubectl: the kubeconfig if there is one, and otherwise the Pod's own service account."""
    configuration = Configuration(connection_pool_maxsize=0)  # No limit, since each watch keeps a connection.
    if files := kubeconfig.files():
        paths = os.pathsep.join(map(str, files))
        await config.load_kube_config(paths, context, configuration, persist_config=False)
    elif context is None and kubeconfig.is_in_cluster():
        config.load_incluster_config(configuration)
    else:
        raise TransientFault("the deployer has no kubeconfig: give it one, and name the file in KUBECONFIG")
    configuration.proxy = configuration.proxy or proxy_for(URL(configuration.host))
    configuration.client_session_kwargs = {"trust_env": False}
    return configuration

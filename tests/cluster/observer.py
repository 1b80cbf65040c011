"""The tests' own way to the API server, sharing no code with the deployer's, and a stand-in kubelet."""

import asyncio
import json
import ssl
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

import aiohttp

from tests.support import machine

eventually = partial(machine.eventually, timeout=180, pause=0.1)

GROUPS = {
    **dict.fromkeys(["deployments", "statefulsets"], "apis/apps/v1"),
    **dict.fromkeys(["virtualservices", "destinationrules"], "apis/networking.istio.io/v1"),
    "jobs": "apis/batch/v1",
    "httproutes": "apis/gateway.networking.k8s.io/v1",
    "customresourcedefinitions": "apis/apiextensions.k8s.io/v1",
    "widgets": "apis/example.com/v1",
}


class Observer:
    def __init__(self, plane, namespace):
        self.namespace = namespace
        self.session = aiohttp.ClientSession(
            plane.url,
            timeout=aiohttp.ClientTimeout(),
            headers={"Authorization": f"Bearer {plane.token}"},
            connector=aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=plane.certificate)),
        )

    def path(self, plural, *rest):
        everywhere = plural in ("namespaces", "customresourcedefinitions")
        scope = [] if everywhere else ["namespaces", self.namespace]
        return "/".join(["", GROUPS.get(plural, "api/v1"), *scope, plural, *rest])

    async def call(self, method, *where, body=None):
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        options = {"json": body, "headers": {"Content-Type": kind}}
        async with self.session.request(method, self.path(*where), **options) as response:
            assert response.ok or response.status == 404, await response.text()
            return await response.json() if response.ok else None

    async def get(self, plural, name):
        return await self.call("GET", plural, name)

    async def all(self, plural):
        return {item["metadata"]["name"]: item for item in (await self.call("GET", plural))["items"]}

    async def create(self, plural, name, **fields):
        metadata = {"name": name} | fields.pop("metadata", {})
        created = await self.call("POST", plural, body=fields | {"metadata": metadata})
        assert created
        return created

    async def snapshot(self, *plurals):
        """What any write to these kinds would change."""
        return {
            (plural, name): item["metadata"]["resourceVersion"]
            for plural in plurals
            for name, item in (await self.all(plural)).items()
        }

    @asynccontextmanager
    async def watching(self, plural, hear):
        async def listen(response):
            async for line in response.content:
                event = json.loads(line)
                assert event["type"] != "ERROR", event
                await hear(event["type"], event["object"])

        async with self.session.get(
            self.path(plural), params={"watch": "1", "resourceVersion": "0"}
        ) as response:
            listening = asyncio.create_task(listen(response))
            try:
                yield
                assert not listening.done(), listening.result()
            finally:
                listening.cancel()


class Kubelet:
    """Reports each new Pod's status, and the real controllers do the rest. An image's name is its fate."""

    def __init__(self, observer):
        self.observer = observer
        self.pods = []
        self._in_turn = asyncio.Lock()

    async def hear(self, change, pod):
        if change != "ADDED":
            return
        self.pods.append(pod)
        image = pod["spec"]["containers"][0]["image"]
        if "missing" in image:
            await self._report(pod, "Pending", {"waiting": {"reason": "ImagePullBackOff"}})
        elif pod["spec"]["restartPolicy"] == "Always" or "slow" in image:
            await self._report(pod, "Running", {"running": {"startedAt": _now()}})
        else:
            await self.end(pod, ok="broken" not in image)

    async def end(self, pod, ok=True):
        ending = {"exitCode": 0} if ok else {"exitCode": 3, "message": "bad password hunter2"}
        await self._report(
            pod, "Succeeded" if ok else "Failed", {"terminated": ending | {"finishedAt": _now()}}
        )

    def of_jobs(self):
        return [pod for pod in self.pods if pod["spec"]["restartPolicy"] != "Always"]

    async def _report(self, pod, phase, state):
        ready = phase == "Running"
        containers = [
            {"name": each["name"], "image": each["image"], "ready": ready, "restartCount": 0, "state": state}
            for each in pod["spec"]["containers"]
        ]
        conditions = [{"type": "Ready", "status": str(ready), "lastTransitionTime": _now()}]
        status = {"phase": phase, "conditions": conditions, "containerStatuses": containers}
        async with self._in_turn:
            await self.observer.call(
                "PATCH", "pods", pod["metadata"]["name"], "status", body={"status": status}
            )


def _now():
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"

"""Objects of one kind are read by one list, which may miss one or be out of date by the time of the write."""

import json

import pytest

from fleetline_deployer.domain.faults import Rejected
from fleetline_deployer.targets.kubernetes.api import Cluster
from fleetline_deployer.targets.kubernetes.writer import Writer
from tests.cluster.shop import config_map

PAGES = [f"page-{n}" for n in range(4)]


def pages(version):
    return {"pages.yaml": "\n---\n".join(json.dumps(config_map(name, release=version)) for name in PAGES)}


async def releases_in(kube):
    return {
        name: live["data"]["release"]
        for name, live in (await kube.all("configmaps")).items()
        if name in PAGES
    }


@pytest.fixture
async def installed(shop):
    await shop.publish("1.0.0", files=pages("1.0.0"))
    await shop.onboard()
    await shop.active(1)


@pytest.mark.parametrize("may_list", [True, False])
async def test_an_upgrade_reads_no_object_by_name_unless_it_may_not_list(
    may_list, installed, shop, kube, monkeypatch
):
    read = set()

    async def get(cluster, ref, real=Cluster.get):
        read.add(ref.name)
        return await real(cluster, ref)

    async def forbidden(cluster, like, labels):
        raise Rejected(403, "no right to list them", "")

    monkeypatch.setattr(Cluster, "get", get)
    if not may_list:
        monkeypatch.setattr(Cluster, "find", forbidden)
    await shop.upgrade("1.1.0", files=pages("1.1.0"))
    await shop.active(2)
    assert await releases_in(kube) == dict.fromkeys(PAGES, "1.1.0")
    assert read.intersection(PAGES) == (set() if may_list else set(PAGES))


async def test_an_object_that_changes_after_the_list_is_read_again(installed, shop, kube, monkeypatch):
    async def apply(writer, manifest, seen, real=Writer.apply):
        if manifest["metadata"]["name"] == "page-0":
            await kube.call("PATCH", "configmaps", "page-1", body={"data": {"release": "edited"}})
            await kube.call("DELETE", "configmaps", "page-2")
            theirs = {"metadata": {"labels": {"fleetline/instance": "other"}}}
            await kube.call("PATCH", "configmaps", "page-3", body=theirs)
        return await real(writer, manifest, seen)

    monkeypatch.setattr(Writer, "apply", apply)
    await shop.upgrade("1.1.0", files=pages("1.1.0"))
    assert "page-3 belongs to another instance" in (await shop.failed(2)).reason
    assert await releases_in(kube) == dict.fromkeys(PAGES, "1.1.0") | {"page-3": "1.0.0"}

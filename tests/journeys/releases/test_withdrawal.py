"""A version is found bad after it was listed, and is taken back."""

import pytest

from fleetline.contracts.config import DeployVersion, ListVersions, PrepareVersion, PublishRelease
from fleetline.contracts.errors import Conflict
from fleetline.contracts.notifier import ListNotices
from fleetline.contracts.placement import DirectoryPlacement
from fleetline.contracts.policy import (
    GetCalendar,
    GetForecast,
    ListAffectedInstances,
    PatchInstance,
    PatchProduct,
    RequestUpgrade,
    UpgradeCancelled,
    WithdrawVersion,
)
from fleetline.contracts.routing import GetRouting
from fleetline.contracts.stage import ConfirmActivation, GetStage, PreviewRollbacks, RetryStage, RollBack
from tests.dashboard.site import MANIFESTS, SCHEMA, Site
from tests.support.postgres import sqlite_only

BY_HAND = DirectoryPlacement(confirm=True)
ONE_WAY = """\
apiVersion: batch/v1
kind: Job
metadata:
  name: drop
  annotations: {fleetline/migration: drop, fleetline/irreversible: "true"}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: run, image: migrate}]}}}
"""


@pytest.fixture
async def site(fleet):
    await fleet.start()
    site = Site(fleet)
    await site.publish("6.13.0")
    await site.support("6.13.0")
    return site


async def withdraw(fleet, version, **fields):
    return await fleet.do(
        WithdrawVersion(product="shop", version=version, reason="it loses orders", **fields)
    )


async def confirm(fleet, name, ok=True):
    await fleet.settle()
    number = (await fleet.send(GetStage(instance=name))).desired
    await fleet.do(ConfirmActivation(instance=name, number=number, ok=ok))


async def standing(site, name):
    found = await site.instance(name)
    return found.version, found.status, found.hold_cause, [each.code for each in found.attention]


async def subkinds(fleet, name):
    return [each.subkind or each.kind for each in reversed(await fleet.items(ListNotices(instance=name)))]


async def test_after_a_failed_patch_the_fleet_goes_back_and_onboarding_works_again(fleet, site):
    await fleet.do(PatchProduct(product="shop", pause_after_failures=1))
    await site.onboard("acme", placement=BY_HAND)
    await confirm(fleet, "acme")
    await site.publish("6.13.1")
    await site.support("6.13.1")
    await confirm(fleet, "acme", ok=False)
    with pytest.raises(Conflict):
        await site.onboard("globex")

    assert (await withdraw(fleet, "6.13.1")).falls_back_to == "6.13.0"
    await site.onboard("globex")
    for toward_it in (RetryStage(instance="acme"), DeployVersion(instance="acme")):
        with pytest.raises(Conflict):
            await fleet.send(toward_it)

    await withdraw(fleet, "6.13.1", roll_back=True)
    await confirm(fleet, "acme")
    for name in ("acme", "globex"):
        assert await standing(site, name) == ("6.13.0", "current", None, [])
    assert (await fleet.send(GetRouting(product="shop"))).consoles == ["6.13.0"]
    assert (await subkinds(fleet, "acme")).count("version-withdrawn") == 1
    assert await subkinds(fleet, "globex") == []


@sqlite_only
async def test_rollbacks_keep_to_the_limit_and_to_holds_and_the_next_patch_needs_no_help(fleet, site):
    for name in ("acme", "globex"):
        await site.onboard(name, placement=BY_HAND)
        await confirm(fleet, name)
    await site.publish("6.13.1")
    await site.support("6.13.1")
    for name in ("acme", "globex"):
        await confirm(fleet, name)
    await site.onboard("initech")
    await fleet.do(PatchInstance(instance="globex", hold=True))
    await fleet.do(PatchProduct(product="shop", max_concurrent_upgrades=1))

    await withdraw(fleet, "6.13.1", roll_back=True)
    assert [(await site.instance(name)).status for name in ("acme", "globex")] == ["upgrading", "waiting"]
    for name in ("acme", "globex"):
        await confirm(fleet, name)
    assert await standing(site, "acme") == ("6.13.0", "current", None, [])
    assert await standing(site, "globex") == ("6.13.0", "current", "request", [])
    assert await standing(site, "initech") == (
        "6.13.1",
        "current",
        None,
        ["version-withdrawn", "rollback-refused"],
    )
    with pytest.raises(Conflict):
        await fleet.send(RollBack(instance="acme"))

    await site.publish("6.13.2")
    await site.support("6.13.2")
    await confirm(fleet, "acme")
    for name in ("acme", "initech"):
        assert await standing(site, name) == ("6.13.2", "current", None, [])


@sqlite_only
async def test_an_upgrade_under_way_is_undone_and_the_bad_minor_is_skipped(fleet, site):
    for version in ("6.14.0", "6.15.0"):
        await site.publish(version)
    await site.onboard("acme", placement=BY_HAND)
    await confirm(fleet, "acme")
    await site.support("6.13.0", "6.14.0", "6.15.0")
    await fleet.do(RequestUpgrade(instance="acme"))

    await withdraw(fleet, "6.14.0", roll_back=True)
    await confirm(fleet, "acme")
    assert [each.to_version for each in await fleet.events(UpgradeCancelled)] == ["6.14.0"]
    with pytest.raises(Conflict):
        await fleet.send(PrepareVersion(instance="acme", version="6.14.0"))
    await fleet.do(RequestUpgrade(instance="acme"))
    await confirm(fleet, "acme")
    assert await standing(site, "acme") == ("6.15.0", "current", None, [])


@sqlite_only
async def test_the_dry_run_says_who_cannot_go_back_and_the_forecast_has_the_promised_date(fleet, site):
    files = {"config.yaml": SCHEMA, "shop.yaml": MANIFESTS, "drop.yaml": ONE_WAY}
    await fleet.send(PublishRelease(product="shop", version="6.14.0", files=files))
    await site.publish("6.15.0")
    await site.onboard("acme")
    await site.support("6.13.0", "6.14.0", "6.15.0")
    await fleet.do(RequestUpgrade(instance="acme"))
    promised = (await site.instance("acme")).forced_upgrade_at

    (affected,) = await fleet.items(ListAffectedInstances(product="shop", version="6.14.0"))
    assert (affected.relation, affected.next_version, affected.forced_from) == ("runs", "6.15.0", promised)
    (way,) = (await fleet.send(PreviewRollbacks(instances=["acme"], leaving="6.14.0"))).items
    assert (way.version, "drop" in way.refusal) == (None, True)

    await withdraw(fleet, "6.14.0", roll_back=True)
    assert [(each.at, each.to_version) for each in await fleet.items(GetForecast(product="shop"))] == [
        (promised, "6.15.0")
    ]
    assert f"DTSTART:{promised:%Y%m%dT%H%M%SZ}" in (await fleet.send(GetCalendar(instance="acme"))).ics
    await fleet.advance(days=89)
    assert (await site.instance("acme")).version == "6.14.0"
    await fleet.advance(to=promised)
    assert await standing(site, "acme") == ("6.15.0", "current", None, [])


@sqlite_only
async def test_the_typo_is_undone(fleet, site):
    await site.onboard("acme")
    await site.support("6.13.0", "61.4.0")
    await site.onboard("globex")
    await withdraw(fleet, "61.4.0")

    assert await subkinds(fleet, "acme") == [
        *("version-supported", "version-deprecated"),
        *("version-withdrawn", "removal-called-off"),
    ]
    assert await standing(site, "globex") == ("6.13.0", "current", None, [])
    routing = await fleet.send(GetRouting(product="shop"))
    assert (routing.consoles, routing.default) == (["6.13.0"], "6.13.0")

    for version in ("6.14.0", "61.4.0"):
        await site.publish(version)
    await site.support("6.13.0", "6.14.0")
    assert [step.version for step in (await site.instance("acme")).path] == ["6.14.0"]
    assert [each.version for each in await fleet.items(ListVersions(instance="acme"))] == ["6.13.0", "6.14.0"]

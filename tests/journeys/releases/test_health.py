"""A bad release stops and undoes itself, on health that a monitor reports."""

from collections import Counter

import pytest

from fleetline.contracts.config import GetConfig, PublishRelease, SaveConfig
from fleetline.contracts.notifier import ListDeliveries, ListNotices, PauseSending, SetDestination
from fleetline.contracts.policy import (
    ConfigureProduct,
    CountHealth,
    GetForecast,
    GetInstance,
    GetRollouts,
    ListInstances,
    OnboardInstance,
    RequestUpgrade,
    SetSupportedVersions,
    UpdateInstance,
    UpgradeCancelled,
    UpgradeCompleted,
    UpgradeFailed,
    UpgradeStarted,
    WithdrawVersion,
)
from fleetline.contracts.stage import (
    GetHealth,
    HealthChanged,
    ListStageVersions,
    ReportHealth,
    RetryStage,
)
from tests.support.postgres import sqlite_only

MANIFEST = """
apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data: {colour: 'repl{{ ConfigOption "colour" }}'}
"""
IRREVERSIBLE = """
apiVersion: batch/v1
kind: Job
metadata:
  name: drop
  annotations: {fleetline/migration: drop, fleetline/irreversible: "true"}
"""


class Shop:
    def __init__(self, fleet):
        self.fleet = fleet

    async def open(self, *names, **settings):
        await self.fleet.start("policy", "config", "stage", "deployer", "notifier")
        await self.release("1.0.0")
        await self.onboard(*names)
        await self.configure(**{"verify_for": "PT10M", "auto_rollback": True} | settings)

    async def configure(self, **settings):
        await self.fleet.do(ConfigureProduct(product="shop", **settings))

    async def onboard(self, *names, **options):
        for name in names:
            await self.fleet.send(OnboardInstance(product="shop", instance=name, window="always", **options))
        await self.fleet.settle()
        await self.report("healthy", *names)

    async def release(self, version, **files):
        await self.fleet.send(
            PublishRelease(product="shop", version=version, files={"web.yaml": MANIFEST} | files)
        )
        await self.fleet.do(SetSupportedVersions(product="shop", versions=[version]))

    async def report(self, health, *names):
        for name in names:
            await self.fleet.send(ReportHealth(instance=name, source="probe", health=health, ttl="P30D"))
        await self.fleet.settle()

    async def get(self, name):
        return await self.fleet.send(GetInstance(instance=name))

    async def codes(self, name):
        return [problem.code for problem in (await self.get(name)).attention]

    async def versions(self):
        return Counter(each.version for each in await self.fleet.items(ListInstances(product="shop")))

    async def outcomes(self):
        """How each started upgrade ended, having checked that none has two outcomes."""
        ended = [
            (event.upgrade_id, kind)
            for kind in (UpgradeCompleted, UpgradeFailed, UpgradeCancelled)
            for event in await self.fleet.events(kind)
        ]
        assert len(dict(ended)) == len(ended)
        started = await self.fleet.events(UpgradeStarted)
        return Counter((each.to_version, dict(ended).get(each.upgrade_id)) for each in started)


@pytest.fixture
def shop(fleet):
    return Shop(fleet)


async def test_a_bad_release_reaches_only_the_canaries_and_its_patch_reaches_everyone(fleet, shop):
    canaries, others = ["canary-a", "canary-b"], [f"customer-{number}" for number in range(18)]
    await shop.open(*canaries, verify_for=None)
    await shop.onboard(*others, follows=canaries, soak="PT1H")
    await shop.configure(verify_for="PT10M", pause_after_failures=2)
    await fleet.send(PauseSending())
    await fleet.send(SetDestination(product="shop", name="ops", url="json://127.0.0.1:9"))

    await shop.release("1.0.1")
    await shop.report("healthy", *canaries)
    await fleet.advance(minutes=9)
    assert await shop.outcomes() == {("1.0.1", None): 2}
    await fleet.restart("stage")
    await fleet.stop("policy")
    for name in canaries:
        await fleet.send(ReportHealth(instance=name, source="probe", health="unhealthy", ttl="P30D"))
    await fleet.start("policy")
    await fleet.settle()
    await shop.report("healthy", *canaries)
    await fleet.advance(days=1)

    assert await shop.versions() == {"1.0.0": 20}
    canary = await shop.get("canary-a")
    assert (canary.hold, canary.barred_version, await shop.codes("canary-a")) == (
        False,
        "1.0.1",
        ["rolled-back"],
    )
    (rollout,) = (await fleet.send(GetRollouts(product="shop"))).versions
    assert (rollout.failures, rollout.paused_since is not None) == (2, True)
    told = {(each.kind, each.subkind) for each in await fleet.items(ListNotices(instance="canary-a"))}
    assert {("upgrade-failed", None), ("upgrade-cancelled", "rollback-completed")} <= told
    alerts = [each for each in await fleet.items(ListDeliveries(product="shop")) if each.instance is None]
    assert ["1.0.1" in each.title for each in alerts] == [True]

    await shop.release("1.0.2")
    await shop.report("healthy", *canaries)
    await fleet.restart("policy", "stage")
    await fleet.advance(minutes=10)
    await fleet.advance(minutes=59)
    assert await shop.versions() == {"1.0.0": 18, "1.0.2": 2}
    await fleet.advance(minutes=1)
    await shop.report("healthy", *others)
    await fleet.advance(minutes=10)
    assert await shop.outcomes() == {("1.0.1", UpgradeFailed): 2, ("1.0.2", UpgradeCompleted): 20}
    (count,) = (await fleet.send(CountHealth(product="shop"))).items
    assert (count.version, count.health, count.count) == ("1.0.2", "healthy", 20)
    assert (await fleet.send(ListInstances(attention=True))).total == 0
    assert (await fleet.send(ListInstances(health="healthy", drifted=False))).total == 20


@sqlite_only
async def test_a_verification_keeps_its_slot_until_its_health_has_long_been_unknown(fleet, shop):
    await shop.open("acme", "globex", max_concurrent_upgrades=1)
    await shop.release("1.0.1")
    await fleet.advance(minutes=9)
    assert await shop.versions() == {"1.0.0": 1, "1.0.1": 1}
    await fleet.advance(minutes=1)
    assert await shop.versions() == {"1.0.1": 2}
    assert await shop.codes("acme") == ["health-unknown", "verification-stalled"]
    await shop.report("healthy", "acme", "globex")
    await fleet.advance(minutes=10)
    assert await shop.outcomes() == {("1.0.1", UpgradeCompleted): 2}


@sqlite_only
async def test_a_soak_starts_again_after_a_break_in_health(fleet, shop):
    await shop.open("canary", verify_for=None)
    await shop.onboard("acme", follows=["canary"], soak="PT1H")
    await shop.release("1.0.1")
    await shop.report("healthy", "canary")
    await fleet.advance(minutes=50)
    await shop.report("unhealthy", "canary")
    await fleet.advance(hours=2)
    await shop.report("healthy", "canary")
    await fleet.advance(minutes=59)
    assert (await shop.get("acme")).waits_for == ["canary"]
    await fleet.advance(minutes=1)
    assert (await shop.get("acme")).version == "1.0.1"


@sqlite_only
async def test_bad_values_are_rolled_back_and_a_hold_that_a_person_set_stays(fleet, shop):
    await shop.open("acme")
    await fleet.send(UpdateInstance(instance="acme", hold=True))
    await fleet.do(SaveConfig(instance="acme", deployed=True, values={"colour": "red"}, deploy=True))
    assert (await shop.get("acme")).verifying
    await shop.report("unhealthy", "acme")
    history = await fleet.items(ListStageVersions(instance="acme"))
    assert [(each.purpose, each.automatic) for each in history][1:] == [("config", False), ("rollback", True)]
    acme = await shop.get("acme")
    assert (acme.hold_cause, acme.barred_version, acme.status) == ("request", None, "current")
    assert "colour" not in (await fleet.send(GetConfig(instance="acme", deployed=True))).values


@sqlite_only
async def test_values_deployed_during_a_verification_go_back_to_the_last_version_that_passed(fleet, shop):
    await shop.open("acme")
    await shop.release("1.0.1")
    await fleet.do(SaveConfig(instance="acme", deployed=True, values={"colour": "red"}, deploy=True))
    await shop.report("unhealthy", "acme")
    acme = await shop.get("acme")
    assert (acme.version, acme.barred_version, acme.hold) == ("1.0.0", "1.0.1", False)
    assert await shop.outcomes() == {("1.0.1", UpgradeFailed): 1}


@sqlite_only
async def test_a_version_that_failed_stays_barred_when_a_later_one_fails_and_is_withdrawn(fleet, shop):
    await shop.open("acme")
    for version in ("1.0.1", "1.0.2"):
        await shop.release(version)
        await shop.report("unhealthy", "acme")
    await fleet.do(WithdrawVersion(product="shop", version="1.0.2", reason="it is no better"))
    acme = await shop.get("acme")
    assert (acme.version, acme.barred_version, acme.hold) == ("1.0.0", "1.0.1", False)
    assert "rolled-back" in await shop.codes("acme")
    assert await shop.outcomes() == {("1.0.1", UpgradeFailed): 1, ("1.0.2", UpgradeFailed): 1}


@sqlite_only
async def test_nothing_goes_back_past_an_irreversible_migration_and_a_retry_verifies_again(fleet, shop):
    await shop.open("acme")
    await shop.release("1.0.1", **{"drop.yaml": IRREVERSIBLE})
    await shop.report("unhealthy", "acme")
    acme = await shop.get("acme")
    assert (acme.version, acme.status, acme.hold_cause) == ("1.0.1", "failed", "failure")
    assert {"not-rolled-back", "verification-failed", "unhealthy"} <= set(await shop.codes("acme"))
    await shop.report("healthy", "acme")
    await fleet.do(RetryStage(instance="acme"))
    await fleet.advance(minutes=10)
    acme = await shop.get("acme")
    assert (acme.status, acme.hold, acme.attention) == ("current", False, [])
    assert await shop.outcomes() == {("1.0.1", UpgradeFailed): 1}


@sqlite_only
async def test_an_instance_that_was_unhealthy_before_does_not_count_against_the_version(fleet, shop):
    await shop.open("acme", pause_after_failures=1)
    await shop.report("unhealthy", "acme")
    await shop.release("1.0.1")
    await shop.report("unhealthy", "acme")
    assert await shop.outcomes() == {("1.0.1", UpgradeCompleted): 1}
    assert (await fleet.send(GetHealth(instance="acme"))).verification.state == "inconclusive"
    assert (await fleet.send(GetRollouts(product="shop"))).versions[0].failures == 0


@sqlite_only
async def test_a_requested_patch_overtakes_the_upgrade_that_it_mends(fleet, shop):
    await shop.open("acme")
    await shop.release("1.0.1")
    await shop.release("1.0.2")
    await fleet.do(RequestUpgrade(instance="acme"))
    await shop.report("healthy", "acme")
    await fleet.advance(minutes=10)
    assert await shop.outcomes() == {("1.0.1", UpgradeCancelled): 1, ("1.0.2", UpgradeCompleted): 1}


@sqlite_only
async def test_flapping_floods_neither_the_log_nor_an_inbox(fleet, shop):
    await shop.open("acme")
    for _ in range(10):
        await shop.report("unhealthy", "acme")
        await shop.report("healthy", "acme")
    assert len(await fleet.events(HealthChanged)) == 6
    assert (await shop.get("acme")).health == "unhealthy"
    await fleet.advance(minutes=10)
    assert (await shop.get("acme")).health == "healthy"
    await shop.report("unhealthy", "acme")

    async def told():
        return [each.subkind for each in await fleet.items(ListNotices(instance="acme"))][::-1]

    assert await told() == ["unhealthy", "recovered"]
    await fleet.advance(hours=6)
    assert await told() == ["unhealthy", "recovered", "unhealthy"]


@sqlite_only
async def test_the_forecast_allows_for_verification(fleet, shop):
    await shop.open("acme", "globex", max_concurrent_upgrades=1)
    await fleet.do(PublishRelease(product="shop", version="1.0.1", files={"web.yaml": MANIFEST}))
    first, second = await fleet.items(GetForecast(product="shop", versions=["1.0.1"], upgrade_takes="PT5M"))
    assert (second.at - first.at).total_seconds() == 15 * 60

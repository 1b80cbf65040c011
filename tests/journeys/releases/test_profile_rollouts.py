"""A profile's way through its waves, with every service taking part."""

from datetime import timedelta

import pytest

from fleetline.contracts import policy
from fleetline.contracts.config import GetConfig, PublishRelease, SaveConfig, SaveProfile
from fleetline.contracts.errors import Conflict
from fleetline.contracts.stage import StageVersionActivated
from fleetline_policy.handlers.catalog import profiles
from tests.cluster.shop import SCHEMA, SETTINGS
from tests.journeys.releases.probe import report
from tests.support.postgres import sqlite_only

pytestmark = sqlite_only

EU = {"product": "shop", "profile": "eu"}
TIERS = {"dev-1": "dev", "dev-2": "dev", "live": "live"}


class Shop:
    def __init__(self, fleet):
        self.fleet = fleet

    async def release(self, version):
        files = {"config.yaml": SCHEMA, "settings.yaml": SETTINGS}
        await self.fleet.send(PublishRelease(product="shop", version=version, files=files))
        await self.fleet.do(policy.SetSupportedVersions(product="shop", versions=[version]))

    async def onboard(self, name, tier="live"):
        labels = {"tier": tier, "region": "eu"}
        await self.fleet.do(
            policy.OnboardInstance(product="shop", instance=name, window="always", labels=labels)
        )

    async def deploy(self, title, *waves, **options):
        await self.fleet.send(SaveProfile(**EU, values={"title": title}, selector="region=eu"))
        return await self.fleet.do(policy.DeployProfile(**EU, waves=waves, **options))

    async def title(self, name):
        """In the revision that runs, which need not be what the next deployment would have."""
        active = (await self.fleet.events(StageVersionActivated, instance=name))[-1]
        query = GetConfig(instance=name, sequence=active.sequence, config_sequence=active.config_sequence)
        return (await self.fleet.send(query)).values["title"]

    async def titles(self, *names):
        return [await self.title(name) for name in names or TIERS]

    async def rollout(self):
        return await self.fleet.send(policy.GetProfileRollout(**EU))

    async def states(self):
        return [each.state for each in await self.fleet.items(policy.ListProfileRolloutInstances(**EU))]

    async def attention(self, name):
        return [each.code for each in (await self.fleet.send(policy.GetInstance(instance=name))).attention]


@pytest.fixture
async def shop(fleet):
    await fleet.start()
    shop = Shop(fleet)
    await shop.release("1.0.0")
    for name, tier in TIERS.items():
        await shop.onboard(name, tier)
    return shop


async def test_a_revision_soaks_in_waves_and_respects_freezes_and_holds(fleet, shop, monkeypatch):
    monkeypatch.setattr(profiles, "BATCH", 2)
    await fleet.do(policy.PatchInstance(instance="dev-2", hold=True))
    await fleet.do(policy.SetFreeze(instance="live", name="sale", end=fleet.clock.now + timedelta(hours=3)))
    await shop.deploy("Europe", "tier=dev", soak="PT1H")
    assert await shop.states() == ["unobserved", "skipped", "waiting"]
    await fleet.advance(hours=1)
    assert ((await shop.rollout()).wave, await shop.titles()) == (2, ["Europe", "Shop", "Shop"])
    await fleet.advance(hours=2)
    await fleet.advance(hours=1)
    assert ((await shop.rollout()).state, await shop.titles()) == ("deployed", ["Europe", "Shop", "Europe"])
    with pytest.raises(Conflict):
        await fleet.send(policy.StopProfileRollout(**EU))

    await fleet.do(policy.PatchInstance(instance="dev-2", hold=False))
    await shop.onboard("late")
    assert await shop.titles("dev-2", "late") == ["Europe", "Europe"]


async def test_a_failure_stops_a_revision_for_good_and_the_next_needs_no_hold_lifted(fleet, shop):
    await shop.deploy("good")
    await fleet.do(
        policy.PatchProduct(product="shop", verify_for="PT5M", auto_rollback=True, max_concurrent_upgrades=1)
    )
    await shop.deploy("bad", "tier=dev", soak="PT1H")
    assert await shop.states() == ["upgrading", "waiting", "waiting"]
    await fleet.advance(minutes=5)
    await report(shop.fleet, "dev-2", "unhealthy")
    await fleet.advance(minutes=5)
    await fleet.advance(minutes=5)
    assert await shop.states() == ["rolled-back", "rolled-back", "waiting"]
    rollout = await shop.rollout()
    assert (rollout.state, rollout.wave, rollout.returning) == ("stopped", 1, 0)
    assert "profile-failed" in await shop.attention("dev-2")
    assert await fleet.events(policy.OperatorsAlerted, topic="profile-stopped")

    await report(shop.fleet, "dev-2", "healthy")
    await fleet.do(policy.PatchProduct(product="shop", verify_for="PT0S"))
    await shop.release("1.0.1")
    await shop.onboard("late")
    assert len(await fleet.events(policy.UpgradeCompleted)) == 3
    assert await shop.titles(*TIERS, "late") == ["good"] * 4

    await shop.deploy("mended")
    assert await shop.titles(*TIERS, "late") == ["mended"] * 4
    assert "profile-failed" not in await shop.attention("dev-2")
    begun, ended = [
        await fleet.events(kind) for kind in (policy.ProfileAssigned, policy.ProfileAssignmentEnded)
    ]
    assert sorted(each.assignment_id for each in begun) == sorted(each.assignment_id for each in ended)


async def test_an_upgrade_waits_for_a_revision_and_a_first_revision_can_be_taken_back(fleet, shop):
    await fleet.do(SaveConfig(instance="dev-2", deployed=True, values={"title": "mine"}, deploy=True))
    await fleet.do(policy.PatchProduct(product="shop", verify_for="PT5M"))
    await shop.deploy("Europe", "tier=dev", soak="P1D")
    assert await shop.states() == ["upgrading", "unchanged", "waiting"]
    await shop.release("1.0.1")
    assert not await fleet.events(policy.UpgradeStarted, instance="dev-1")
    await fleet.advance(minutes=5)
    assert await fleet.events(policy.UpgradeStarted, instance="dev-1")
    await fleet.advance(minutes=5)

    await fleet.do(policy.StopProfileRollout(**EU))
    await fleet.advance(minutes=5)
    assert (await shop.attention("dev-1"), await shop.attention("dev-2")) == (["profile-stopped"], [])
    await fleet.do(policy.StopProfileRollout(**EU, roll_back=True))
    await fleet.advance(minutes=5)
    assert (await shop.titles(), await shop.attention("dev-1")) == (["Shop", "mine", "Shop"], [])


async def test_instances_that_go_back_from_a_withdrawn_version_take_their_profile_again(fleet, shop):
    await shop.deploy("old")
    await shop.release("1.0.1")
    await shop.deploy("new")
    await shop.deploy("stopped", "tier=dev", soak="P1D")
    await fleet.do(policy.StopProfileRollout(**EU))
    await fleet.do(policy.WithdrawVersion(product="shop", version="1.0.1", reason="bad", roll_back=True))
    for name in TIERS:
        assert (await fleet.send(policy.GetInstance(instance=name))).version == "1.0.0"
        assert (await shop.title(name), await shop.attention(name)) == ("new", [])

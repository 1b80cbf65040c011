"""policy over the bus, with the sites' stage played by the test."""

from dataclasses import dataclass

import pytest

from fleetline.contracts import policy, stage
from fleetline.contracts.config import ProfileRefused, ProfileSaved, ProfileUnchanged
from fleetline.contracts.errors import NotFound
from fleetline_policy.handlers.fleet import sites as site_handlers
from tests.policy.cases import TOMORROW, TONIGHT, stage_event
from tests.policy.shop import publish, support
from tests.support.fleet import Fleet
from tests.support.postgres import sqlite_only

SITES = {"a1": "a", "a2": "a", "b1": "b", "own": None}


@dataclass
class Sites:
    fleet: Fleet

    async def onboard(self, window="always"):
        await self.fleet.emit(*(kind(site=s) for s in "ab" for kind in (stage.SiteAdded, stage.SiteHeard)))
        for name, site in SITES.items():
            order = {"product": "shop", "instance": name, "version": "1.2.5", "window": window}
            placement = {"target": "kubernetes", "site": site}
            await self.fleet.send(policy.OnboardInstance(**order, placement=placement))
            await self.tell(name, stage.StageVersionActivated, "1.2.5", purpose="install")

    async def instance(self, name):
        return await self.fleet.send(policy.GetInstance(instance=name))

    async def tell(self, name, kind, version=None, **fields):
        found = await self.instance(name)
        upgrade = (version, None) if version else (found.upgrade.to_version, found.upgrade.upgrade_id)
        await self.fleet.emit(stage_event(kind, found.uid, *upgrade, instance=name, **fields))

    async def fail(self, *names):
        for name in names:
            await self.tell(name, stage.StageVersionFailed, reason="it crashes")

    async def fall_silent(self, site):
        await self.fleet.emit(stage.SiteSilent(site=site, last_heard=self.fleet.clock.now, instances=2))

    async def patch(self):
        await publish(self.fleet, "1.2.6")
        await support(self.fleet, "1.2.6 1.4.1 3.0.2")

    async def named_in(self, kind):
        return [event.instance for event in await self.fleet.events(kind)]

    async def alerts(self):
        return [alert.topic for alert in await self.fleet.events(policy.OperatorsAlerted)]


@pytest.fixture
def sites(shop):
    return Sites(shop)


async def test_when_all_sites_fall_silent_only_those_that_stay_so_are_announced(shop, sites):
    await sites.onboard()
    lost = {"last_heard": shop.clock.now, "instances": 1, "with_all_sites": True}
    await shop.emit(*(stage.SiteSilent(site=site, **lost) for site in "ab"))
    await shop.advance(minutes=14)
    await shop.emit(stage.SiteHeard(site="a"))
    assert await shop.events(policy.SiteSilenceAnnounced) == []
    await shop.advance(minutes=1)
    assert [event.site for event in await shop.events(policy.SiteSilenceAnnounced)] == ["b"]
    assert await shop.events(policy.SiteReturnAnnounced) == []


async def test_a_silent_site_frees_its_slot_and_the_forecast_agrees(shop, sites, monkeypatch):
    monkeypatch.setattr(site_handlers, "BATCH", 1)
    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=1))
    await sites.onboard("daily 22:00-23:00 UTC")
    await sites.patch()
    await shop.advance(to=TONIGHT)
    await sites.fall_silent("a")
    assert await sites.named_in(policy.UpgradeStarted) == ["a1", "b1"]
    forecast = await shop.send(policy.GetForecast(product="shop"))
    assert [each.instance for each in forecast.items] == ["own"]
    assert sorted(name for stall in forecast.stalls for name in stall.examples) == ["a1", "a2"]
    assert [each.code for each in (await sites.instance("a2")).attention] == ["site-silent"]

    for name in ("b1", "own"):
        await sites.tell(name, stage.StageVersionActivated)
    await shop.advance(hours=5)
    await shop.emit(stage.SiteHeard(site="a"))
    await sites.tell("a1", stage.StageVersionActivated)
    waiting = await sites.instance("a2")
    assert (waiting.upgrade.starts_at, waiting.attention) == (TOMORROW, [])
    assert await sites.named_in(policy.UpgradeCompleted) == ["b1", "own", "a1"]


@sqlite_only
async def test_an_unknown_site_is_refused_and_one_that_is_never_heard_is_waited_for(shop, sites):
    order = policy.OnboardInstance(
        product="shop", instance="new", window="always", placement={"target": "kubernetes", "site": "plant"}
    )
    with pytest.raises(NotFound):
        await shop.send(order)
    await shop.running["stage"].store.write(lambda tx: tx.emit(stage.SiteAdded(site="plant")))
    added = await shop.send(order)
    assert (added.status, [each.code for each in added.attention]) == ("onboarding", ["site-silent"])
    with pytest.raises(NotFound):
        await shop.send(policy.PatchPlacement(instance="new", site="plnat"))
    assert await shop.events(policy.SiteSilenceAnnounced) == []


@sqlite_only
async def test_a_site_that_flaps_is_announced_once_and_again_only_if_it_stays_silent(shop, sites):
    async def told():
        kinds = (policy.SiteSilenceAnnounced, policy.SiteReturnAnnounced)
        return [len(await shop.events(kind)) for kind in kinds]

    await shop.emit(stage.SiteAdded(site="a"))
    for _ in range(3):
        await shop.emit(stage.SiteHeard(site="a"))
        await sites.fall_silent("a")
        await shop.advance(hours=1)
    assert await told() == [1, 1]
    await shop.advance(hours=3)
    assert await told() == [2, 1]
    await shop.emit(stage.SiteHeard(site="a"))
    assert await told() == [2, 2]


@sqlite_only
@pytest.mark.parametrize(("threshold", "second", "alerts"), [(1, "b1", ["site-failure"]), (2, "own", [])])
async def test_a_site_counts_once_toward_a_pause_and_never_alone(shop, sites, threshold, second, alerts):
    async def rollout():
        found = (await shop.send(policy.GetRollouts(product="shop"))).versions[0]
        return found.failures, found.paused_since is not None

    await shop.do(policy.ConfigureProduct(product="shop", pause_after_failures=threshold))
    await sites.onboard()
    await sites.patch()
    await sites.fail("a1", "a2")
    assert (await rollout(), await sites.alerts()) == ((1, False), alerts)
    await sites.fail(second)
    assert await rollout() == (2, True)


@sqlite_only
async def test_failures_at_one_site_hold_their_wave_and_a_second_site_stops_the_trial(shop, sites):
    trial = {"product": "shop", "version": "1.2.6"}
    await sites.onboard()
    await sites.fall_silent("b")
    await publish(shop, "1.2.6")
    await shop.do(policy.StartTrial(**trial, waves=["100%"], auto_promote=True))
    await sites.fail("a1", "a2")
    await sites.tell("a2", stage.StageVersionCreated, "1.2.5", purpose="rollback")
    await sites.tell("a2", stage.StageVersionActivated, "1.2.5", purpose="rollback")
    await sites.tell("own", stage.StageVersionActivated)
    await shop.advance(days=1)
    held = await shop.send(policy.GetTrial(**trial))
    assert (held.state, await sites.alerts()) == ("running", ["site-failure"])
    assert held.waves[0].instances == {"failed": 1, "rolled-back": 1, "skipped": 1, "unobserved": 1}

    await shop.emit(stage.SiteHeard(site="b"))
    await sites.fail("b1")
    assert (await shop.send(policy.GetTrial(**trial))).state == "stopped"


@sqlite_only
async def test_a_profile_skips_a_silent_site_and_outlives_failures_at_one(shop, sites):
    profile = {"product": "shop", "profile": "eu"}

    async def answer(name, kind, **fields):
        (assigned,) = await shop.events(policy.ProfileAssigned, instance=name)
        await shop.emit(kind(**dict(assigned), **fields))

    await sites.onboard()
    await sites.fall_silent("b")
    await shop.emit(ProfileSaved(**profile, revision=1, changed=["title"]))
    await shop.do(policy.DeployProfile(**profile))
    assert await sites.named_in(policy.ProfileAssigned) == ["a1", "a2", "own"]
    for name in ("a1", "a2"):
        await answer(name, ProfileRefused, reason="it does not render")
    await answer("own", ProfileUnchanged)
    held = await shop.send(policy.GetProfileRollout(**profile))
    assert (held.state, await sites.alerts()) == ("running", ["site-failure"])

    await shop.emit(stage.SiteHeard(site="b"))
    await answer("b1", ProfileRefused, reason="it does not render")
    assert (await shop.send(policy.GetProfileRollout(**profile))).state == "stopped"

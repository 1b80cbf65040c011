"""A version's way through its waves, with every service taking part."""

from datetime import timedelta

import pytest

from fleetline.contracts import policy
from fleetline.contracts.config import PrepareVersion, PublishRelease, SaveConfig
from fleetline.contracts.errors import Conflict, Invalid, NotFound, PolicyViolation
from fleetline.contracts.notifier import ListNotices
from fleetline.contracts.routing import GetRouting
from fleetline_policy.handlers.catalog import trials
from tests.config.shop import REGION, schema
from tests.journeys.releases.probe import report
from tests.support.postgres import sqlite_only

MANIFEST = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n"
TIERS = {"dev-1": "dev", "dev-2": "dev", "beta": "beta", "live": "live"}
V = {"product": "shop", "version": "1.1.0"}


class Shop:
    def __init__(self, fleet):
        self.fleet = fleet

    async def publish(self, version, *items):
        files = {"web.yaml": MANIFEST} | ({"config.yaml": schema(*items)} if items else {})
        await self.fleet.send(PublishRelease(product="shop", version=version, files=files))

    async def start(self, version="1.1.0", *items, waves=("tier=dev", "tier=beta"), **options):
        await self.publish(version, *items)
        return await self.fleet.do(policy.StartTrial(product="shop", version=version, waves=waves, **options))

    async def trial(self, version="1.1.0"):
        return await self.fleet.send(policy.GetTrial(product="shop", version=version))

    async def instance(self, name):
        return await self.fleet.send(policy.GetInstance(instance=name))

    async def versions(self):
        return [(await self.instance(name)).version for name in TIERS]


@pytest.fixture
async def shop(fleet):
    await fleet.start()
    shop = Shop(fleet)
    await shop.publish("1.0.0")
    await fleet.send(policy.SetSupportedVersions(product="shop", versions=["1.0.0"]))
    for name, tier in TIERS.items():
        await fleet.send(
            policy.OnboardInstance(product="shop", instance=name, window="always", labels={"tier": tier})
        )
    await fleet.settle()
    return shop


async def test_a_version_soaks_wave_by_wave_in_private_and_ends_on_the_list(fleet, shop, monkeypatch):
    monkeypatch.setattr(trials, "BATCH", 3)
    await shop.start(auto_promote=True)
    assert await shop.versions() == ["1.1.0", "1.1.0", "1.0.0", "1.0.0"]
    dev = await shop.instance("dev-1")
    assert (dev.on_trial, dev.attention, dev.forced_upgrade, dev.status) == (True, [], None, "current")
    routing = await fleet.send(GetRouting(product="shop"))
    assert (routing.consoles, routing.default, routing.offered) == (["1.0.0", "1.1.0"], "1.0.0", ["1.0.0"])
    for name in ("beta", "live"):
        for query in (policy.GetInstance, policy.GetCalendar, policy.GetUpgradeGraph, ListNotices):
            assert "1.1" not in (await fleet.send(query(instance=name))).model_dump_json().replace(
                "127.0.0.1", ""
            )
    forecast = await fleet.send(policy.GetForecast(product="shop", upgrade_takes="PT0S"))
    hour, began = timedelta(hours=1), fleet.clock.now
    assert [(each.instance, each.at) for each in forecast.items] == [("beta", began + hour)]
    assert (forecast.changes[0].change, forecast.changes[0].at) == ("supported", began + 2 * hour)

    await fleet.advance(minutes=30)
    await report(shop.fleet, "dev-2", "unhealthy")
    await fleet.advance(hours=2)
    assert (await shop.trial()).waves[0].instances == {"unhealthy": 1, "unobserved": 1}
    await report(shop.fleet, "dev-2", "healthy")
    assert (await shop.trial()).waves[0].passes_at == fleet.clock.now + hour
    (step,) = (await fleet.send(policy.PreviewPromotion(**V))).steps
    assert (step.from_version, step.instances, step.tested, step.tested_by) == (
        "1.0.0",
        2,
        "healthy",
        "dev-2",
    )

    await fleet.advance(hours=1)
    assert await shop.versions() == ["1.1.0", "1.1.0", "1.1.0", "1.0.0"]
    await fleet.advance(hours=1)
    assert (await shop.trial()).state == "promoted"
    assert [step.version for step in (await shop.instance("live")).path] == ["1.1.0"]
    assert not (await shop.instance("dev-1")).on_trial
    told = [e.name for e in await fleet.log("policy") if e.name.startswith("Trial") and not e.instance]
    assert told == [
        "TrialStarted",
        *["TrialWaveOpened", "TrialWavePassed"] * 2,
        "TrialPassed",
        "TrialPromoted",
    ]


@sqlite_only
async def test_a_failure_stops_the_trial_and_the_next_candidate_needs_no_hold_lifted(fleet, shop):
    await fleet.do(policy.PatchProduct(product="shop", verify_for="PT5M", max_concurrent_upgrades=1))
    await shop.start("1.1.0-rc.1", waves=["tier in (dev,beta)"], roll_back=True)
    await fleet.advance(minutes=5)
    await report(shop.fleet, "dev-1", "unhealthy")
    stopped = await shop.trial("1.1.0-rc.1")
    assert (stopped.state, stopped.returning) == ("stopped", 0)
    assert stopped.waves[0].instances == {"rolled-back": 2, "waiting": 1}
    assert await shop.versions() == ["1.0.0"] * 4
    assert not await fleet.events(policy.UpgradeStarted, instance="dev-2")

    await fleet.do(policy.PatchProduct(product="shop", verify_for=None))
    await shop.start("1.1.0-rc.2", waves=["tier=dev"])
    with pytest.raises(PolicyViolation):
        await fleet.send(policy.PromoteTrial(product="shop", version="1.1.0-rc.2"))
    await shop.publish("1.1.0")
    await fleet.do(policy.SetSupportedVersions(product="shop", versions=["1.0.0", "1.1.0"]))
    assert await shop.versions() == ["1.1.0", "1.1.0", "1.0.0", "1.0.0"]
    assert (await fleet.events(policy.UpgradeCompleted, instance="dev-2"))[-1].kind == "patch"
    assert (await shop.trial("1.1.0-rc.2")).state == "superseded"


@sqlite_only
async def test_an_operator_steers_a_trial(fleet, shop):
    with pytest.raises(NotFound):
        await fleet.send(policy.StartTrial(**V, waves=["100%"]))
    with pytest.raises(Invalid):
        await shop.start("1.1.0", REGION, waves=None)
    started = await shop.start("1.1.0", REGION, waves=["tier=none", "tier=beta"])
    assert len(started.warnings) == 1
    await fleet.advance(days=1)
    assert (await shop.trial()).wave == 1

    await fleet.do(policy.AdvanceTrial(**V, expected_wave=1))
    with pytest.raises(Conflict):
        await fleet.send(policy.AdvanceTrial(**V, expected_wave=1))
    assert (await shop.instance("beta")).status == "needs-config"
    prepared = await fleet.send(PrepareVersion(instance="beta", version="1.1.0"))
    await fleet.do(SaveConfig(instance="beta", sequence=prepared.sequence, values={"region": "eu"}))

    await fleet.do(policy.StopTrial(**V))
    assert [problem.code for problem in (await shop.instance("beta")).attention] == ["trial-stopped"]
    with pytest.raises(Conflict):
        await fleet.send(policy.PromoteTrial(**V))
    assert (await fleet.do(policy.StopTrial(**V, roll_back=True))).returning == 1
    beta = await shop.instance("beta")
    assert (beta.version, beta.hold, beta.attention) == ("1.0.0", False, [])

    await shop.start("1.1.0", REGION, waves=["tier=beta"])
    assert (await shop.instance("beta")).version == "1.1.0"
    listed = await fleet.items(policy.ListTrials(product="shop", limit=1))
    assert [(each.number, each.state) for each in listed] == [(2, "running"), (1, "stopped")]

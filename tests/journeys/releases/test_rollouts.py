"""Rollouts through all the real services, on a virtual clock.

Each instance has a placement with `confirm`, so an upgrade lasts until the test says how it went.
"""

from datetime import UTC, datetime

import pytest

from fleetline.contracts import policy
from fleetline.contracts.config import PublishRelease, SaveConfig
from fleetline.contracts.placement import DirectoryPlacement
from fleetline.contracts.stage import ConfirmActivation, GetStage
from tests.support.postgres import sqlite_only

MANIFEST = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data: {release: VERSION, greeting: 'repl{{ ConfigOption "greeting" }}'}
"""


def january(day, hour, minute=0):
    return datetime(2026, 1, day, hour, minute, tzinfo=UTC)


@pytest.fixture
async def shop(fleet):
    await fleet.start()
    await release(fleet, "1.0.0")
    return fleet


async def release(fleet, version):
    files = {"app.yaml": MANIFEST.replace("VERSION", version)}
    await fleet.do(PublishRelease(product="shop", version=version, files=files))
    await fleet.do(policy.SetSupportedVersions(product="shop", versions=[version]))


async def onboard(fleet, name, window, **fields):
    fields = {"adopt": True, "hold": False, "version": "1.0.0"} | fields
    placement = DirectoryPlacement(confirm=True)
    await fleet.do(
        policy.OnboardInstance(product="shop", instance=name, window=window, placement=placement, **fields)
    )


async def names(fleet, **selection):
    return [each.instance for each in await fleet.items(policy.ListInstances(**selection))]


async def upgrading(fleet):
    return await names(fleet, status=["upgrading"])


async def finish(fleet, *instances, ok=True):
    for name in instances:
        number = (await fleet.send(GetStage(instance=name))).desired
        await fleet.do(
            ConfirmActivation(instance=name, number=number, ok=ok, reason=None if ok else "it crashes")
        )


def deployed(fleet, name):
    return (fleet.settings.data_dir / "deployed" / name / "current" / "app.yaml").read_text()


async def test_a_patch_reaches_each_in_its_window_development_first_and_within_the_limit(shop):
    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=2))
    await onboard(shop, "dev", "daily 09:00-10:00")
    for name in ("acme", "globex", "initech"):
        await onboard(shop, name, "daily 23:00-01:00 Europe/Berlin", labels={"tier": "production"})
    await onboard(shop, "umbrella", "Mon 02:00-04:00", labels={"tier": "production"})
    await shop.do(policy.UpdateInstances(product="shop", selector="tier=production", follows=["dev"]))
    await release(shop, "1.0.1")
    forecast = await shop.items(policy.GetForecast(product="shop", upgrade_takes="PT10M"))

    for moment, ending, under_way in [
        (january(15, 8, 59), [], []),
        (january(15, 9), [], ["dev"]),
        (january(15, 9, 10), ["dev"], []),
        (january(17, 22), [], []),
        (january(18, 22), [], ["acme", "globex"]),
        (january(18, 22, 10), ["acme"], ["globex", "initech"]),
        (january(18, 22, 20), ["globex", "initech"], []),
        (january(19, 2), [], ["umbrella"]),
        (january(19, 2, 10), ["umbrella"], []),
    ]:
        await shop.advance(to=moment)
        await finish(shop, *ending)
        assert await upgrading(shop) == under_way, moment

    log, running = await shop.log("policy"), 0
    for event in log:
        running += event.is_a(policy.UpgradeStarted) - event.is_a(policy.UpgradeCompleted)
        assert running <= 2
    started = [(event.time, event.instance) for event in log if event.is_a(policy.UpgradeStarted)]
    assert sorted(started) == [(each.at, each.instance) for each in forecast]
    assert ["1.0.1" in deployed(shop, name) for name in await names(shop, version="1.0.1")] == [True] * 5


@sqlite_only
async def test_a_bad_patch_pauses_itself_and_the_rest_stay_where_they_were_until_it_is_mended(shop):
    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=1, pause_after_failures=2))
    for name in ("acme", "globex", "initech", "umbrella"):
        await onboard(shop, name, "daily 22:00-23:00")
    await release(shop, "1.0.1")
    await shop.advance(to=january(15, 22))
    await finish(shop, "acme", "globex", ok=False)
    await shop.advance(days=7)

    [paused] = await shop.events(policy.VersionPaused)
    assert (paused.version, paused.automatic) == ("1.0.1", True)
    assert [event.instance for event in await shop.events(policy.UpgradeStarted)] == ["acme", "globex"]
    rollouts = await shop.send(policy.GetRollouts(product="shop"))
    assert (rollouts.upgrading, rollouts.queued) == (0, 0)
    assert rollouts.versions[0].pending == {"failed": 2, "waiting": 2}
    initech = await shop.send(policy.GetInstance(instance="initech"))
    assert (initech.version, (await shop.send(GetStage(instance="initech"))).desired) == ("1.0.0", 1)
    assert "1.0.1 is paused (after 2 failed upgrades)" in initech.reason

    await shop.advance(hours=2)
    await release(shop, "1.0.2")
    await shop.do(policy.UpdateInstances(product="shop", status=["failed"], hold=False))
    await shop.advance(hours=22)
    await finish(shop, "acme", "globex", "initech", "umbrella")
    assert len(await names(shop, version="1.0.2", status=["current"])) == 4


@sqlite_only
async def test_an_install_that_failed_takes_the_patch_that_mends_it_with_its_values(shop):
    await onboard(shop, "acme", "Sun 02:00-03:00", adopt=False)
    await shop.do(SaveConfig(instance="acme", deployed=True, values={"greeting": "howdy"}))
    await finish(shop, "acme", ok=False)
    await release(shop, "1.0.1")
    await finish(shop, "acme")
    assert await names(shop, version="1.0.1", status=["current"]) == ["acme"]
    assert "howdy" in deployed(shop, "acme")

"""policy over the bus, with the test playing config and stage."""

from dataclasses import replace
from functools import partial

import pytest

from fleetline.contracts import policy
from fleetline.contracts.config import ConfigRequired, ConfigSatisfied, DeploymentRefused, ReleasePublished
from fleetline.contracts.errors import Conflict, Invalid, NotFound, PolicyViolation
from fleetline.contracts.stage import (
    StageRemoved,
    StageVersionActivated,
    StageVersionCreated,
    StageVersionFailed,
)
from fleetline_policy.handlers.committing.commits import BATCH
from fleetline_policy.store import instances
from tests.policy.cases import MAY, START, Life, S, at, stage_event
from tests.policy.shop import adoption, publish, support
from tests.support.postgres import sqlite_only


async def show(fleet, instance="acme"):
    return await fleet.send(policy.GetInstance(instance=instance))


async def names(fleet, **selection):
    query = policy.ListInstances(limit=40, **selection)
    found = [each.instance for each in await fleet.items(query)]
    counted = await fleet.send(policy.CountInstances(**selection))
    assert len(found) == (await fleet.send(query)).total == sum(item.count for item in counted.items)
    return found


async def end_upgrade(fleet, kind=StageVersionActivated, instance="acme", **fields):
    shown = await show(fleet, instance)
    upgrade = shown.upgrade
    event = stage_event(kind, shown.uid, upgrade.to_version, upgrade.upgrade_id, instance=instance, **fields)
    await fleet.emit(event)
    return event


async def counts(fleet):
    return {
        (item.version, item.status): item.count for item in (await fleet.send(policy.CountInstances())).items
    }


async def test_only_an_accepted_change_of_a_product_leaves_a_trace(shop):
    log = await shop.log("policy")
    assert [event.name for event in log] == [
        "ProductConfigured",
        *["VersionSupported"] * 3,
        *["VersionDeprecated"] * 2,
        "SupportedVersionsChanged",
    ]
    await support(shop, "v3.0.2 1.4.1 1.2.5")
    await shop.do(policy.ConfigureProduct(product="shop"))
    preview = await support(shop, "1.2.5 1.4.1 1.5.0 3.0.2", dry_run=True)
    assert (len(preview.versions), len(preview.warnings)) == (4, 1)
    with pytest.raises(PolicyViolation) as refusal:
        await support(shop, "1.2.4 1.3.0 1.4.1 3.0.2")
    assert [detail.rule for detail in refusal.value.details] == ["patch-downgrade", "minor-below-highest"]
    await shop.do(policy.SetSupportedVersions(product="draft", versions=["1.0.0"], dry_run=True))
    await shop.emit(ReleasePublished(product="draft", version="1.0.0", digest="d"))
    with pytest.raises(NotFound, match="no product is named draft"):
        await shop.send(policy.GetSupportedVersions(product="draft"))
    assert await shop.changes("policy") == log
    assert (await shop.send(policy.GetSupportedVersions(product="shop"))).versions == S.listed()

    await shop.do(policy.ConfigureProduct(product="bank", deprecation_period="P1Y"))
    products = await shop.items(policy.ListProducts(limit=1))
    assert [(each.product, each.deprecation_period) for each in products] == [
        ("bank", "P1Y"),
        ("shop", "P3M"),
    ]

    window = await shop.send(policy.PreviewWindow(window="sat 2am-5am", count=2))
    assert window.window == "Sat 02:00-05:00 UTC"
    assert [opening.start for opening in window.openings] == [at("2026-01-17T02:00"), at("2026-01-24T02:00")]
    with pytest.raises(Invalid, match="Europe/Berlin"):
        await shop.send(adoption("1.2.5", window="22:00-23:00 Berlin"))


async def test_an_instance_takes_one_hop_a_night_across_restarts(shop):
    await shop.do(adoption("1.2.3", auto_minor=True))
    await shop.restart("policy")
    await shop.advance(hours=22)
    await end_upgrade(shop)
    await shop.restart("policy")
    await shop.advance(minutes=30)
    shown = await show(shop)
    assert (shown.version, shown.status, shown.upgrade.starts_at) == (
        "1.2.5",
        "waiting",
        at("2026-01-16T22:00"),
    )
    await shop.advance(to=shown.upgrade.starts_at)
    failure = await end_upgrade(shop, StageVersionFailed, reason="the pods crash")
    assert await counts(shop) == {("1.2.5", "failed"): 1}
    await shop.emit(failure, stage_event(StageVersionActivated, shown.uid, "1.4.1", failure.upgrade_id))
    assert [event.hold for event in await shop.events(policy.InstanceUpdated)] == [True, False]
    assert [event.to_version for event in await shop.events(policy.UpgradeCompleted)] == ["1.2.5"]
    assert [event.to_version for event in await shop.events(policy.UpgradeFailed)] == ["1.4.1"]
    assert await counts(shop) == {("1.4.1", "current"): 1}


async def test_instances_are_forced_at_the_time_that_they_were_told_or_blocked(shop):
    await shop.do(adoption("1.2.5", window="Sat 02:00-04:00 Europe/Berlin"))
    await shop.do(adoption("1.4.1", "globex", "always"))
    for version in ("1.2.5", "1.4.1"):
        await shop.do(policy.ScheduleRemoval(product="shop", version=version, at=MAY))
    await shop.do(policy.ScheduleRemoval(product="shop", version="1.4.1", at=at("2026-06-01")))
    told = (await shop.events(policy.InstanceStatusChanged, instance="acme"))[-1].forced_upgrade_at
    assert told == at("2026-05-02T00:00")

    await shop.advance(to=MAY)
    assert [event.version for event in await shop.events(policy.VersionRemoved)] == ["1.2.5"]
    assert [(event.at, event.forced) for event in await shop.events(policy.UpgradeScheduled)] == [
        (told, True)
    ]
    await shop.advance(to=told)
    await end_upgrade(shop)

    await shop.advance(to=at("2026-06-01"))
    assert sorted(event.instance for event in await shop.events(policy.UpgradeBlocked)) == ["acme", "globex"]
    await shop.do(policy.ConfigureProduct(product="shop", force_major=True))
    assert await counts(shop) == {("1.4.1", "upgrading"): 1, ("1.4.1", "waiting"): 1}


async def test_a_requested_upgrade_waits_for_its_release_and_values_and_ends_at_a_rollback(shop):
    uid = (await shop.do(adoption("3.0.2"))).uid
    about = {"product": "shop", "instance": "acme", "uid": uid, "version": "3.1.0"}
    await support(shop, "1.2.5 1.4.1 3.0.2 3.1.0")
    await shop.do(policy.RequestUpgrade(instance="acme", when="window"))
    assert (await shop.do(policy.CancelUpgrade(instance="acme"))).upgrade is None
    assert "not published" in (await shop.do(policy.RequestUpgrade(instance="acme"))).reason
    await publish(shop, "3.1.0", requires_values=True)
    await shop.emit(ConfigRequired(**about, missing=["smtp_host"]))
    assert await counts(shop) == {("3.0.2", "needs-config"): 1}
    await shop.emit(ConfigSatisfied(**about))
    first = (await show(shop)).upgrade.upgrade_id
    await shop.emit(DeploymentRefused(**about, upgrade_id=first, reason="missing", missing=["smtp_host"]))
    await shop.emit(ConfigSatisfied(**about))
    await shop.emit(stage_event(StageVersionCreated, uid, "3.0.2", purpose="rollback"))
    started = [event.upgrade_id for event in await shop.events(policy.UpgradeStarted)]
    assert len(started) == 2
    assert [event.upgrade_id for event in await shop.events(policy.UpgradeCancelled)][1:] == started
    assert (await show(shop)).hold


async def test_a_name_is_taken_until_removal_ends_and_then_inherits_nothing(shop):
    old = await shop.do(adoption("1.2.3", labels={"tier": "gold"}))
    for _ in range(2):
        changed = await shop.do(policy.UpdateInstance(instance="acme", window="fri 1-2", settings={"a": "b"}))
    assert (changed.window, changed.labels, changed.settings) == (
        "Fri 01:00-02:00 UTC",
        old.labels,
        {"a": "b"},
    )
    assert len(await shop.events(policy.InstanceUpdated)) == 1

    await shop.do(policy.RemoveInstance(instance="acme", purge=True))
    for command in (adoption("1.2.5"), policy.RequestUpgrade(instance="acme")):
        with pytest.raises(Conflict, match="remov"):
            await shop.send(command)
    await shop.emit(StageRemoved(product="shop", instance="acme", uid=old.uid, left=["Service/web"]))
    assert await shop.events(policy.InstanceRemoved, purge=True, left=["Service/web"])
    with pytest.raises(NotFound):
        await show(shop)
    await shop.advance(days=7)

    await shop.do(policy.OnboardInstance(product="shop", instance="acme", window="always"))
    await shop.emit(stage_event(StageVersionActivated, old.uid, "1.2.5"))
    assert await counts(shop) == {(None, "onboarding"): 1}
    assert not await shop.events(policy.UpgradeStarted)


async def test_a_patch_reaches_a_fleet_of_several_batches_which_is_listed_in_pages_that_fit(shop):
    size = 2 * BATCH + 1
    bulky = Life(S, "1.4.1", "always", settings=dict.fromkeys("abc", "x" * 4000)).state

    def fill(tx):
        for number in range(size):
            instances.save(tx.db, None, replace(bulky, name=f"n{number:03}", uid=f"u{number}"))

    await shop.running["policy"].store.write(fill)
    await shop.do(adoption("3.0.2"))
    await publish(shop, "1.4.2")
    await support(shop, "1.2.5 1.4.2 3.0.2")
    assert await counts(shop) == {("1.4.1", "upgrading"): size, ("3.0.2", "current"): 1}

    query = policy.ListInstances(product="shop", version="1.4.1", limit=1000)
    page = await shop.send(query)
    assert len(page.items) < page.total == size
    listed = await shop.items(query)
    assert [each.instance for each in listed] == [f"n{number:03}" for number in range(size)]
    assert {each.upgrade.starts_at for each in listed} == {START}
    assert (await shop.send(policy.ListInstances(product="shop", limit=1))).total == size + 1


async def test_instances_are_found_by_label_status_name_and_deadline_across_products(shop):
    await shop.do(policy.SetSupportedVersions(product="bank", versions=["1.0.0"]))
    await shop.do(
        policy.OnboardInstance(product="bank", instance="acme-bank", window="always", labels={"tier": "live"})
    )
    await shop.do(adoption("1.2.3", labels={"tier": "live", "region": "eu", "note": "x" * 4000}))
    await shop.do(adoption("3.0.2", "globex", labels={"tier": "live"}))
    await shop.do(policy.UpdateInstance(instance="globex", labels={"tier": "dev", "region": "us"}))
    for selection, found in [
        ({}, "acme acme-bank globex"),
        ({"selector": "tier=live"}, "acme acme-bank"),
        ({"selector": "tier=live", "product": "shop"}, "acme"),
        ({"selector": "tier=live,!region"}, "acme-bank"),
        ({"selector": "region in (eu,us),tier!=live"}, "globex"),
        ({"selector": "region=eu,tier=live,note", "version": "1.2.3"}, "acme"),
        ({"status": ["onboarding", "current"]}, "acme-bank globex"),
        ({"search": "ACME"}, "acme acme-bank"),
        ({"search": "%"}, ""),
        ({"forced_before": MAY}, "acme"),
    ]:
        assert await names(shop, **selection) == found.split(), selection
    with pytest.raises(NotFound):
        await names(shop, product="shoe")


async def test_changes_to_many_keep_their_order_and_their_author_and_a_leader_wakes_all_its_followers(shop):
    size = BATCH + 2
    await shop.do(adoption("1.2.3", window="always"))
    live = Life(S, "1.2.3", "always", hold=True, labels={"tier": "live", "old": ""}).state

    def fill(tx):
        for number in range(size):
            instances.save(tx.db, None, replace(live, name=f"n{number:03}", uid=f"u{number}"))

    await shop.running["policy"].store.write(fill)
    many = partial(policy.UpdateInstances, product="shop", selector="tier=live")
    for bad, refusal in [
        (many(), Invalid),
        (many(window="noon"), Invalid),
        (many(follows=["nobody"]), NotFound),
        (many(follows=["n051"]), PolicyViolation),
    ]:
        with pytest.raises(refusal):
            await shop.send(bad)
    await shop.do(
        policy.UpdateInstance(instance="n000", labels={"tier": "live"} | {f"k{n}": "" for n in range(63)})
    )
    first = await shop.send(many(follows=["acme"], soak="PT0S", hold=False, add_labels={"wave": "1"}))
    await shop.do(many(selector="wave", add_labels={"wave": "2"}, remove_labels=["old"]))
    assert (first.matched, first.finished) == (size, False)
    ends = await shop.events(policy.InstancesUpdated)
    assert [(end.updated, end.skipped) for end in ends] == [(size - 1, 1), (size - 1, 0)]
    assert len(await names(shop, selector="wave=2,!old", status=["waiting"])) == size - 1
    assert {event.actor for event in await shop.log("policy") if event.is_a(policy.InstanceUpdated)} == {
        "tester"
    }

    with pytest.raises(PolicyViolation, match="neither would ever move"):
        await shop.send(policy.UpdateInstance(instance="acme", follows=["n001"]))
    with pytest.raises(Conflict, match="followed by"):
        await shop.send(policy.RemoveInstance(instance="acme"))
    await end_upgrade(shop)
    assert len(await names(shop, status=["upgrading"])) == size - 1


async def test_however_an_upgrade_ends_its_slot_goes_to_the_next_in_line(shop):
    async def upgrading():
        return "".join(await names(shop, status=["upgrading"]))

    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=1))
    uids = {name: (await shop.do(adoption("1.2.3", name))).uid for name in "abcdefghi"}
    await shop.do(adoption("1.1.0", "z"))
    await shop.advance(hours=22)
    assert await upgrading() == "z"
    assert (await shop.send(policy.GetRollouts(product="shop"))).queued == 9
    await shop.restart("policy")
    await end_upgrade(shop, instance="z")
    await end_upgrade(shop, StageVersionFailed, "a", reason="the pods crash")
    await shop.do(policy.UpdateInstance(instance="c", hold=True))
    await shop.do(policy.RemoveInstance(instance="b"))
    assert await upgrading() == "d"
    about = {"product": "shop", "instance": "d", "uid": uids["d"], "version": "1.2.5"}
    upgrade_id = (await show(shop, "d")).upgrade.upgrade_id
    await shop.emit(DeploymentRefused(**about, upgrade_id=upgrade_id, reason="missing", missing=["key"]))
    for kind in (StageVersionCreated, StageVersionActivated):
        assert await upgrading() == "e"
        await shop.emit(stage_event(kind, uids["e"], "1.2.3", purpose="rollback", instance="e"))
    assert await upgrading() == "f"
    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=3))
    assert await upgrading() == "fgh"
    await shop.do(policy.ConfigureProduct(product="shop", deprecation_period="P6M"))
    assert await upgrading() == "fgh"
    await shop.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=None))
    assert await upgrading() == "fghi"
    assert (await shop.send(policy.GetRollouts(product="shop"))).queued == 0


@sqlite_only
async def test_a_version_that_joins_the_list_paused_moves_nobody(shop):
    await shop.do(adoption("1.4.1", window="always"))
    await publish(shop, "1.4.2")
    with pytest.raises(PolicyViolation, match=r"1\.4\.3 is not supported"):
        await support(shop, "1.2.5 1.4.2 3.0.2", pause=["1.4.3"])
    listed = await support(shop, "1.2.5 1.4.2 3.0.2", pause=["1.4.2"])
    assert [entry.paused for entry in listed.versions] == [False, True, False]
    assert await shop.events(policy.UpgradeStarted) == []

"""The pause that follows a restore, with every service, and an executor that the test plays."""

import pytest
from sqlalchemy import text

from fleetline.contracts.common import Resume
from fleetline.contracts.config import DeployVersion, PublishRelease
from fleetline.contracts.errors import Conflict, NotFound
from fleetline.contracts.messages import FOLLOWERS
from fleetline.contracts.notifier import DeliverySucceeded, ListDeliveries, SetDestination
from fleetline.contracts.placement import CustomPlacement
from fleetline.contracts.policy import OnboardInstance, SetSupportedVersions, UpgradeFailed
from fleetline.contracts.stage import CompareTargets, GetStageVersion, ListComparisons
from fleetline.contracts.work import ClaimWork, Outcome, ReportWork, Sighting
from fleetline_stage.handlers import inspections
from tests.config.shop import files
from tests.notifier.news import upgrade
from tests.support.machine import eventually
from tests.support.network.inboxes import Webhooks
from tests.support.restoring import put_back


async def claim(fleet):
    claimed = await fleet.send(ClaimWork(executor="test", target="custom/mine", limit=9), to="stage")
    return {work.task.instance: work for work in claimed.items}


async def test_nothing_is_deployed_or_sent_until_every_target_was_seen_and_the_pause_is_ended(
    fleet, monkeypatch
):
    monkeypatch.setattr(inspections, "_BATCH", 2)
    await fleet.start(*FOLLOWERS)
    await fleet.do(PublishRelease(product="shop", version="1.0.0", files=files()))
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    for name in ("acme", "globex", "initech"):
        placement = CustomPlacement(name="mine")
        await fleet.do(OnboardInstance(product="shop", instance=name, window="always", placement=placement))
    with pytest.raises(Conflict, match="not paused"):
        await fleet.send(CompareTargets())
    await put_back(fleet)

    assert await claim(fleet) == {}
    cursor = (await fleet.send(CompareTargets())).next_cursor
    with pytest.raises(Conflict, match="1 of 3 targets were not compared"):
        await fleet.send(Resume(unchecked=True), to="stage")
    assert (await fleet.send(CompareTargets(cursor=cursor))).next_cursor is None
    work = await claim(fleet)
    later = Sighting(
        uid=work["acme"].task.uid, token=2**50, highest=4, number=4, version="1.0.0", digest="new"
    )
    for name, found in {"acme": later, "globex": Sighting(), "initech": None}.items():
        await fleet.do(
            ReportWork(token=work[name].token, outcome=Outcome(state="succeeded", found=found)), to="stage"
        )
    page = await fleet.send(ListComparisons())
    assert page.counts == {"ahead": 1, "same": 1, "unknown": 1}
    assert [each.instance for each in page.items] == ["acme", "initech"]
    with pytest.raises(Conflict, match="1 of 3 targets could not be seen"):
        await fleet.send(Resume(), to="stage")

    with Webhooks() as hooks:
        await fleet.do(SetDestination(instance="acme", name="hook", url=hooks.url("hook")))
        await fleet.emit(upgrade(UpgradeFailed).model_copy(update={"uid": later.uid}))
        await fleet.do(DeployVersion(instance="acme", deployed=True))
        assert (await claim(fleet), hooks.posts) == ({}, [])
        assert [each.attempts for each in await fleet.items(ListDeliveries())] == [0]
        for name in FOLLOWERS:
            await fleet.do(Resume(unchecked=True), to=name)
        await eventually(lambda: fleet.events(DeliverySucceeded))

    work = await claim(fleet)
    assert {name: each.task.number for name, each in work.items()} == {"acme": 5, "globex": 1, "initech": 1}
    assert work["acme"].token > later.token
    with pytest.raises(NotFound, match="lost in a restore"):
        await fleet.send(GetStageVersion(instance="acme", number=3))


async def test_a_stage_that_raises_when_read_is_unknown_and_the_others_are_compared(fleet):
    await fleet.start(*FOLLOWERS)
    await fleet.do(PublishRelease(product="shop", version="1.0.0", files=files()))
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    for name in ("acme", "globex"):
        placement = CustomPlacement(name="mine")
        await fleet.do(OnboardInstance(product="shop", instance=name, window="always", placement=placement))
    await put_back(fleet)
    damage = text("UPDATE stages SET stage = '{}' WHERE instance = 'acme'")
    await fleet.running["stage"].store.write(lambda tx: tx.db.execute(damage).rowcount)

    await fleet.send(CompareTargets())
    page = await fleet.send(ListComparisons())
    assert {each.instance: each.finding for each in page.items} == {"acme": "unknown", "globex": "pending"}
    assert list(await claim(fleet)) == ["globex"]

"""After a restore, bare `Resume` commands on the bus hold the diverged instances, in any order."""

import asyncio
from datetime import timedelta

import pytest

from fleetline.contracts.common import Resume
from fleetline.contracts.config import PublishRelease
from fleetline.contracts.messages import FOLLOWERS
from fleetline.contracts.placement import CustomPlacement
from fleetline.contracts.policy import GetInstance, UpdateInstance, UpgradeStarted
from fleetline.contracts.stage import CompareTargets, ComparisonFinished, ListComparisons
from fleetline.contracts.work import ClaimWork, Outcome, ReportWork, Sighting
from fleetline.runtime.store.tables import head
from fleetline_policy.handlers.committing import commits
from tests.policy.shop import adoption, support
from tests.support.postgres import sqlite_only
from tests.support.restoring import put_back

APP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: shop\n"


@pytest.fixture
async def restored(fleet):
    """acme and globex both have a patch to take, in a window that is open."""
    await fleet.start(*FOLLOWERS)
    for version in ("1.0.0", "1.0.1"):
        await fleet.do(PublishRelease(product="shop", version=version, files={"app.yaml": APP}))
    await support(fleet, "1.0.0")
    for name in ("acme", "globex"):
        await fleet.do(adoption("1.0.0", name, "always", placement=CustomPlacement(name="mine")))
    await put_back(fleet)
    await support(fleet, "1.0.1")
    return fleet


async def compare(fleet):
    """acme's target is ahead of the record."""
    await fleet.do(CompareTargets())
    claimed = await fleet.send(ClaimWork(executor="test", target="custom/mine", limit=9), to="stage")
    for work in claimed.items:
        ahead = Sighting(uid=work.task.uid, highest=4, number=4, version="1.0.1", digest="new")
        outcome = Outcome(state="succeeded", found=ahead if work.task.instance == "acme" else Sighting())
        await fleet.do(ReportWork(token=work.token, outcome=outcome), to="stage")
    assert (await fleet.send(ListComparisons())).counts == {"ahead": 1, "same": 1}


async def started(fleet):
    return [event.instance for event in await fleet.events(UpgradeStarted)]


async def is_held(fleet, name):
    return (await fleet.send(GetInstance(instance=name))).hold


@pytest.mark.parametrize("steps", ["policy compare stage", "compare stage policy", "compare both"])
async def test_only_the_instance_that_matches_the_record_upgrades(restored, steps):
    for step in steps.split():
        await restored.do(UpdateInstance(instance="acme", labels={"step": step}))  # This causes a review.
        assert "acme" not in await started(restored)
        if step == "compare":
            await compare(restored)
        else:
            names = ["policy", "stage"] if step == "both" else [step]
            await asyncio.gather(*(restored.send(Resume(), to=name) for name in names))
            await restored.settle()
    assert await started(restored) == ["globex"]
    assert (await is_held(restored, "acme"), await is_held(restored, "globex")) == (True, False)
    await restored.do(UpdateInstance(instance="acme", hold=False))
    assert await started(restored) == ["globex", "acme"]


@sqlite_only
async def test_the_comparison_of_an_earlier_restore_allows_nothing(restored):
    await restored.do(Resume(), to="policy")
    await restored.emit(ComparisonFinished(backup_taken_at=restored.clock.now - timedelta(days=400)))
    await restored.restart("policy")
    await restored.do(UpdateInstance(instance="acme", labels={"a": "b"}))
    assert await started(restored) == []


@sqlite_only
async def test_a_hold_that_fails_at_first_is_set_before_anything_starts(restored, monkeypatch):
    await compare(restored)
    await restored.do(Resume(), to="policy")
    with monkeypatch.context() as patch:
        patch.setattr(commits, "hold_diverged", lambda change: 1 / 0)
        await restored.send(Resume(), to="stage")
        await restored.settle(allow_parked=True)
    await restored.do(UpdateInstance(instance="acme", labels={"a": "b"}))
    assert await is_held(restored, "acme")
    assert await started(restored) == ["globex"]


async def resume_as_the_first_release_did(fleet, service):
    """It ended the pause, and recorded nothing of the comparison."""
    await fleet.running[service].store.write(lambda tx: tx.db.execute(head.update().values(state="running")))


@sqlite_only
async def test_a_stack_that_the_first_release_resumed_upgrades_without_another_resume(restored):
    for service in FOLLOWERS:
        await resume_as_the_first_release_did(restored, service)
    await restored.settle()
    assert sorted(await started(restored)) == ["acme", "globex"]


@sqlite_only
async def test_a_stack_that_the_first_release_half_resumed_upgrades_after_another_resume(restored):
    await resume_as_the_first_release_did(restored, "stage")
    for service in ("policy", "stage", "stage"):
        await restored.do(Resume(), to=service)
    assert sorted(await started(restored)) == ["acme", "globex"]
    assert len(await restored.events(ComparisonFinished)) == 1

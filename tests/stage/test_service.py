import pytest

from fleetline.contracts.errors import Conflict, NotFound
from fleetline.contracts.placement import CustomPlacement, KubernetesPlacement
from fleetline.contracts.stage import (
    AcquireUsage,
    GetStageVersion,
    ListMigrations,
    ListStageVersions,
    ReleaseUsage,
    RetryStage,
    RevealFailure,
    RollBack,
    StageRemoved,
    StageVersionActivated,
    StageVersionCreated,
    StageVersionFailed,
)
from fleetline.contracts.work import ExtendLease
from tests.stage.bench import plan
from tests.stage.neighbours import Neighbours
from tests.support.postgres import sqlite_only


@pytest.fixture
async def around(fleet):
    return await Neighbours(fleet).start("stage")


async def extend(fleet, work):
    return (await fleet.send(ExtendLease(token=work.token), to="stage")).state


async def test_the_whole_history_outlives_collection_and_a_restart(fleet, around):
    await around.emit(around.onboarded(), around.requested(migrations=plan("a", "b", "c")))
    assert await around.work_off() == ["deploy", "migrate", "migrate", "migrate", "activate"]
    await fleet.do(AcquireUsage(instance="acme", number=1, owner="backup", ttl="P1D"))
    await fleet.do(AcquireUsage(instance="acme", number=1, owner="audit"))
    for _ in range(3):
        await around.emit(around.requested())
        await around.work_off()
    assert [each.state for each in await around.history()] == ["retired", "collected", "retired", "active"]

    await fleet.do(ReleaseUsage(instance="acme", number=1, owner="audit"))
    await fleet.restart("stage")
    await fleet.advance(days=1)
    assert await around.work_off() == ["collect"]
    with pytest.raises(Conflict, match="was collected"):
        await fleet.send(RollBack(instance="acme", number=1))
    first = await fleet.send(GetStageVersion(instance="acme", number=1))
    assert (first.state, first.migration.state, first.usages) == ("collected", "succeeded", [])
    assert [each.migration for each in await fleet.items(ListMigrations(instance="acme", limit=2))] == list(
        "abc"
    )


@sqlite_only
async def test_a_page_that_would_be_too_large_for_a_reply_ends_early(fleet, around):
    migrations = plan(*(f"{number:0200}" for number in range(500)))
    await around.emit(around.onboarded(), *(around.requested(migrations=migrations) for _ in range(10)))

    assert (await fleet.send(ListStageVersions(instance="acme"))).next_cursor
    assert [each.number for each in await fleet.items(ListStageVersions(instance="acme"))] == [*range(1, 11)]


async def test_work_is_claimed_again_when_its_lease_runs_out_and_only_the_last_claim_counts(fleet, around):
    await around.emit(around.onboarded(placement=CustomPlacement(name="nomad")), around.requested())
    assert await around.claim("directory") == []
    assert (await around.stage()).reason == "waiting for an executor of the target custom/nomad"

    (first,) = await around.claim("custom/nomad")
    await fleet.advance(seconds=20)
    assert await extend(fleet, first) == "held"
    await fleet.advance(seconds=20)
    assert (await around.claim("custom/nomad"), (await around.stage()).reason) == ([], None)
    await fleet.advance(seconds=10)
    assert "by-hand has gone silent" in (await around.stage()).reason

    (second,) = await around.claim("custom/nomad")
    assert (second.token > first.token, second.task) == (True, first.task)
    assert (await extend(fleet, first), await around.report(first, "failed")) == ("lost", False)
    assert await around.report(second, "postponed", reason="nomad is down", retry_seconds=60)
    assert (await around.claim("custom/nomad"), await around.report(second)) == ([], False)

    await fleet.advance(minutes=16)
    (failure,) = await fleet.events(StageVersionFailed)
    assert failure.reason == "not finished within 900 seconds (nomad is down)"
    assert await around.claim("custom/nomad") == []


async def test_claims_take_the_longest_waiting_and_can_pass_over_a_busy_cluster(fleet, around):
    for instance, context in [("c", "eu"), ("b", "eu"), ("a", "eu"), ("d", "us")]:
        await around.emit(around.onboarded(instance, KubernetesPlacement(context=context)))
        await around.emit(around.requested(instance=instance))
        await fleet.advance(seconds=1)
    first = await around.claim("kubernetes", limit=2)
    then = await around.claim("kubernetes", limit=2, skip_sites=["kubernetes/eu"])
    assert [work.task.instance for work in (*first, *then)] == ["c", "b", "d"]
    assert first[0].token < first[1].token < then[0].token


async def test_a_claim_takes_no_more_than_one_reply_can_hold(around):
    long_names = plan(*(str(number) * 100_000 for number in range(4)))
    for instance in "abc":
        await around.emit(
            around.onboarded(instance), around.requested(instance=instance, migrations=long_names)
        )
    assert [len(await around.claim(limit=3)) for _ in range(3)] == [2, 1, 0]


async def test_a_rollback_stops_the_work_under_way_and_all_that_follows_is_put_down_to_it(fleet, around):
    await around.emit(around.onboarded(), around.requested())
    await around.work_off()
    await around.emit(around.requested("1.1.0", upgrade_id="up"))
    (work,) = await around.claim()

    assert (await fleet.do(RollBack(instance="acme", id="undo", actor="operator"))).number == 3
    assert (await extend(fleet, work), await around.claim()) == ("stop", [])
    await around.report(work, "postponed")
    await around.work_off()
    last = [event for event in await fleet.log("stage") if event.is_a(StageVersionActivated)][-1]
    assert (last.data["number"], last.data["upgrade_id"]) == (3, None)
    assert (last.correlationid, last.actor) == ("undo", "operator")

    await around.emit(around.requested("1.1.0"))
    await around.claim()
    await fleet.advance(seconds=31)
    await around.emit(around.requested("1.1.0"))
    assert [work.task.number for work in await around.claim()] == [5]


async def test_a_failed_jobs_output_is_told_only_to_who_asks_for_it(fleet, around, settings):
    await around.emit(around.onboarded(), around.requested())
    await around.report(
        *await around.claim(), "failed", reason="Job/a exited with 1", output="password=hunter2"
    )
    failure = await fleet.send(RevealFailure(instance="acme", id="look"))
    assert (failure.reason, failure.output) == ("Job/a exited with 1", "password=hunter2")
    assert "hunter2" not in repr([await fleet.log("stage"), await around.history(), await around.stage()])
    assert not any(b"hunter2" in path.read_bytes() for path in settings.data_dir.rglob("*") if path.is_file())

    await fleet.do(RetryStage(instance="acme"))
    await around.report(*await around.claim(), "failed")
    assert (await fleet.send(RevealFailure(instance="acme"))).output is None


async def test_a_removed_instance_is_forgotten_and_its_late_events_reach_no_successor(fleet, around):
    await around.emit(around.onboarded(), around.requested(), around.requested())
    await around.work_off()
    await fleet.do(AcquireUsage(instance="acme", number=2, owner="backup", ttl="P1D"))
    late = around.requested("1.1.0")
    await around.emit(around.leaving("delete"), late)
    await around.report(*await around.claim(), left=["PersistentVolumeClaim/data"])
    assert await fleet.events(StageRemoved, left=["PersistentVolumeClaim/data"])
    with pytest.raises(NotFound, match="no instance is named acme"):
        await around.stage()

    await around.emit(around.onboarded(uid="second"), late)
    await fleet.advance(days=2)
    assert (await around.history(), await fleet.events(StageVersionCreated, version="1.1.0")) == ([], [])

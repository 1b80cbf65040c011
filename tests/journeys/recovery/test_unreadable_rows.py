"""A stored row that can no longer be read holds up its own instance, and no other."""

from datetime import timedelta

from sqlalchemy import text

from fleetline.contracts.config import PublishRelease
from fleetline.contracts.placement import CustomPlacement
from fleetline.contracts.policy import OnboardInstance, SetSupportedVersions
from fleetline.contracts.stage import GetStage
from fleetline.contracts.work import ClaimWork
from fleetline_config.domain.jobs import Recheck
from fleetline_config.store import instances, jobs
from tests.config.shop import files


async def test_claims_pass_over_work_and_render_jobs_that_cannot_be_read(fleet):
    await fleet.start("policy", "config", "stage")
    await fleet.do(PublishRelease(product="shop", version="1.0.0", files=files()))
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    for name in ("bad", "good"):
        placement = CustomPlacement(name="mine")
        await fleet.do(OnboardInstance(product="shop", instance=name, window="always", placement=placement))

    damage = text("UPDATE work SET item = '{}' WHERE key = 'bad'")
    await fleet.running["stage"].store.write(lambda tx: tx.db.execute(damage).rowcount)
    claimed = await fleet.send(ClaimWork(executor="test", target="custom/mine", limit=9), to="stage")
    assert [work.task.instance for work in claimed.items] == ["good"]
    assert "cannot be handed out" in (await fleet.send(GetStage(instance="bad"))).reason

    def claim_beside_a_damaged_job(tx):
        jobs.add(tx, instances.named(tx, "bad"), Recheck())
        tx.db.execute(text("UPDATE render_jobs SET job = '[]'"))
        jobs.add(tx, good := instances.named(tx, "good"), Recheck())
        return [job.uid for job in jobs.claim(tx, "shop", 9, timedelta(minutes=1))] == [good.uid]

    assert await fleet.running["config"].store.write(claim_beside_a_damaged_job)

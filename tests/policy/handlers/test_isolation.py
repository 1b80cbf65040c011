"""One instance that raises stops no other. It is `bad`, which sorts before `good`."""

from dataclasses import replace

import pytest
from sqlalchemy import select, text

from fleetline.contracts import policy
from fleetline.contracts.grants import FleetPart
from fleetline.runtime.store.tables import timers
from fleetline_policy.handlers.committing import commits
from fleetline_policy.store import instances
from tests.policy.shop import adoption, publish, support


async def write(fleet, change):
    return await fleet.running["policy"].store.write(lambda tx: change(tx.db))


async def set_window(fleet, window):
    """Store a window without validating it. The rules raise for one that they cannot parse."""

    def change(db):
        before = instances.get(db, "bad")
        instances.save(db, before, replace(before, window=window))

    await write(fleet, change)


async def failing(fleet):
    query = select(timers.c.body).where(timers.c.name == "RetryReview", timers.c.failures > 0)
    bodies = await write(fleet, lambda db: db.scalars(query).all())
    return [commits.RetryReview.model_validate_json(body).instance for body in bodies]


async def started(fleet):
    return [event.instance for event in await fleet.events(policy.UpgradeStarted)]


@pytest.fixture
async def pair(shop):
    await publish(shop, "3.0.3")
    for name in ("bad", "good"):
        await shop.do(adoption("3.0.2", name))
    return shop


async def test_a_sweep_passes_an_instance_that_raises_and_retries_it(pair):
    await pair.do(policy.UpdateInstance(instance="good", window="always"))
    await set_window(pair, "nonsense")
    await support(pair, "1.2.5 1.4.1 3.0.3")
    assert (await started(pair), await failing(pair)) == (["good"], ["bad"])
    await set_window(pair, "always")
    await pair.advance(minutes=1)
    assert (await started(pair), await failing(pair)) == (["good", "bad"], [])


async def test_a_sweep_and_a_bulk_update_pass_an_instance_that_cannot_be_read(pair):
    await write(pair, lambda db: db.execute(text("UPDATE instances SET state = '{}' WHERE name = 'bad'")))
    await pair.do(policy.UpdateInstances(product="shop", window="always"))
    [result] = await pair.events(policy.InstancesUpdated)
    assert (result.updated, result.skipped, await failing(pair)) == (1, 1, ["bad"])
    await support(pair, "1.2.5 1.4.1 3.0.3")
    assert await started(pair) == ["good"]


@pytest.mark.parametrize("limit", [1, 2])
async def test_a_list_names_an_instance_that_cannot_be_read_and_goes_on_past_it(pair, limit):
    await write(pair, lambda db: db.execute(text("UPDATE instances SET state = '{}' WHERE name = 'bad'")))
    assert (await pair.send(policy.ListInstances(limit=limit))).unreadable == ["bad"]
    assert [each.instance for each in await pair.items(policy.ListInstances(limit=limit))] == ["good"]


async def test_a_forecast_and_the_previews_pass_an_instance_that_cannot_be_read(pair):
    await pair.do(adoption("3.0.2", "follower", follows=["bad"]))
    await pair.do(policy.StartTrial(product="shop", version="3.0.3", waves=["tier=dev"]))
    await write(pair, lambda db: db.execute(text("UPDATE instances SET state = '{}' WHERE name = 'bad'")))
    proposal = policy.GetForecast(product="shop", versions=["1.2.5", "1.4.1", "3.0.3"])
    forecast = await pair.send(proposal)
    narrowed = await pair.send(proposal.model_copy(update={"within": [FleetPart(selector="!tier")]}))
    promotion = await pair.send(policy.PreviewPromotion(product="shop", version="3.0.3"))
    affected = await pair.send(policy.ListAffectedInstances(product="shop", version="3.0.2"))

    assert [each.instance for each in forecast.items] == ["good"]
    assert [warning.rpartition(": ")[2] for warning in forecast.warnings] == ["follower", "bad"]
    assert len(narrowed.warnings) == 2
    assert "bad" not in str(narrowed.warnings)
    assert [step.instances for step in promotion.steps] == [3]
    assert ([each.instance for each in affected.items], affected.unreadable) == (
        ["follower", "good"],
        ["bad"],
    )


async def test_an_instance_that_raises_does_not_block_the_queue_for_a_slot(pair):
    await pair.do(policy.ConfigureProduct(product="shop", max_concurrent_upgrades=1))
    await support(pair, "1.2.5 1.4.1 3.0.3")
    await set_window(pair, "nonsense")
    await pair.advance(to=(await pair.send(policy.GetInstance(instance="good"))).upgrade.starts_at)
    assert (await started(pair), await failing(pair)) == (["good"], ["bad"])


async def test_a_list_and_a_forecast_answer_for_the_others(pair):
    await support(pair, "1.2.5 1.4.1 3.0.3")
    await set_window(pair, "nonsense")
    listed = await pair.items(policy.ListInstances())
    assert {each.instance: each.status for each in listed} == {"bad": "blocked", "good": "waiting"}
    forecast = await pair.send(policy.GetForecast(product="shop"))
    assert ([each.instance for each in forecast.items], len(forecast.warnings)) == (["good"], 1)

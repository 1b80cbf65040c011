"""A wrong clock neither hurries policy nor leaves an upgrade waiting for ever."""

from datetime import UTC, datetime, timedelta

import pytest

from fleetline.contracts import policy
from fleetline.contracts.common import GetStatus
from fleetline.runtime.clock import PROBATION_SECONDS
from fleetline_policy.domain.scheduling.constraints.window_parser import read_window
from tests.policy.shop import adoption, publish, support
from tests.support.clocks import Machine
from tests.support.machine import eventually

NOON = datetime(2020, 1, 15, 12, tzinfo=UTC)
WINDOW, OPENING = "daily 02:00-04:00 UTC", datetime(2020, 1, 16, 2, tzinfo=UTC)


@pytest.fixture
async def machine(fleet):
    """acme waits for tonight's window, and its line can be removed in a week."""
    machine = Machine(NOON)
    fleet.clock = machine.boot()
    await fleet.start_only("policy")
    machine.wait(seconds=PROBATION_SECONDS)  # PostgreSQL's clock is the real one, and contradicts this.
    await fleet.do(policy.ConfigureProduct(product="shop", deprecation_period="P7D"))
    await publish(fleet, "1.0.0", "1.0.1", "1.1.0")
    await support(fleet, "1.0.1 1.1.0")
    await fleet.do(adoption("1.0.0", window=WINDOW))
    assert await starts_at(fleet) == OPENING
    return machine


async def starts_at(fleet):
    return (await fleet.send(policy.GetInstance(instance="acme"))).upgrade.starts_at


async def starts_in_its_window(fleet, machine):
    assert await fleet.events(policy.UpgradeStarted) == []
    machine.wait(seconds=(OPENING - fleet.clock()).total_seconds())
    await fleet.settle()
    return [event.to_version for event in await fleet.events(policy.UpgradeStarted)] == ["1.0.1"]


async def test_a_jump_shows_in_the_status_and_the_log_and_changes_nothing(fleet, machine, caplog):
    await fleet.do(policy.ScheduleRemoval(product="shop", version="1.0.1", at=NOON + timedelta(days=8)))
    before = await fleet.log("policy")

    machine.jump(days=30)
    machine.wait(seconds=12)
    await fleet.settle()
    status = await fleet.send(GetStatus(), to="policy")
    assert (status.state, status.clock_jump) == ("clock-jump", 30 * 86_400)
    assert any(record.name == "fleetline.runtime.clock" for record in caplog.records)
    assert await fleet.log("policy") == before

    machine.jump(days=-30)
    assert (await fleet.send(GetStatus(), to="policy")).state == "ok"
    assert await starts_in_its_window(fleet, machine)


async def test_an_upgrade_that_was_planned_on_a_wrong_clock_is_planned_again(fleet, machine):
    async def restart_after_jump(days):
        await fleet.stop(*fleet.running)  # One that kept running would give the jump away.
        machine.jump(days=days)
        fleet.clock = machine.boot()
        await fleet.start_only("policy")
        await fleet.settle()

    async def is_planned_for_tonight():
        return await starts_at(fleet) == OPENING

    await restart_after_jump(30)
    assert await starts_at(fleet) == OPENING + timedelta(days=30)
    await restart_after_jump(-30)
    await eventually(is_planned_for_tonight)
    assert await starts_in_its_window(fleet, machine)


def test_an_upgrade_that_is_dated_in_the_future_uses_up_no_earlier_opening():
    assert read_window(WINDOW).next_start(NOON, last_hop=OPENING + timedelta(days=30)) == OPENING

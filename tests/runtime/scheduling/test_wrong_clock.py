"""A service that starts on a wrong clock notices, where its store or another service can show that."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest

from fleetline.contracts.common import GetStatus
from fleetline.contracts.messages import SERVICES
from fleetline.contracts.policy import ConfigureProduct
from tests.support.clocks import Machine
from tests.support.postgres import postgresql_only, sqlite_only
from tests.support.stack import run


@pytest.fixture
async def machine(fleet):
    """Its clock was right when policy last wrote, and policy has stopped."""
    machine = Machine(datetime.now(UTC))
    fleet.clock = machine.boot()
    await fleet.start_only("policy")
    await fleet.do(ConfigureProduct(product="shop"))
    assert await days_off(fleet) == (0, 0)
    await fleet.stop("policy")
    return machine


async def start(fleet, machine):
    fleet.clock = machine.boot()
    await fleet.start("policy")


async def days_off(fleet):
    """How far off policy says that the machine's clock is, and how far off the time is that it goes by."""
    said = timedelta(seconds=(await fleet.send(GetStatus(), to="policy")).clock_jump)
    return tuple(round(each / timedelta(days=1)) for each in (said, fleet.clock() - datetime.now(UTC)))


@pytest.mark.parametrize(("days", "goes_by"), [(30, 0), (-30, -30)])
async def test_the_earlier_of_two_clocks_counts_until_the_machines_is_set_right(
    fleet, machine, database_url, days, goes_by
):
    """The other clock is PostgreSQL's or, with SQLite, that of the services that have kept running."""
    if database_url:
        await fleet.stop(*fleet.running)
    machine.jump(days=days)
    await start(fleet, machine)
    assert await days_off(fleet) == (days, goes_by)
    machine.jump(days=-days)
    assert await days_off(fleet) == (0, 0)


@postgresql_only
async def test_a_database_clock_that_is_behind_the_last_event_is_reported_and_not_followed(fleet, machine):
    await start(fleet, machine)
    machine.wait(days=30)
    await fleet.do(ConfigureProduct(product="mill"))
    await fleet.stop("policy")
    await start(fleet, machine)
    assert await days_off(fleet) == (30, 30)


@sqlite_only
async def test_a_service_that_goes_by_a_clock_that_is_ahead_does_not_hide_one_that_is_right(fleet, machine):
    await fleet.stop("config")
    machine.jump(days=30)
    fleet.clock = machine.boot().__call__  # A plain function, which nothing checks or corrects.
    await fleet.play("config")
    await start(fleet, machine)
    assert await days_off(fleet) == (30, 0)


@sqlite_only
async def test_a_long_stop_of_every_service_is_not_taken_for_a_jump(fleet, machine):
    await fleet.stop(*fleet.running)
    machine.wait(days=30)
    await start(fleet, machine)
    assert await days_off(fleet) == (0, 30)


async def test_a_clock_that_is_behind_the_last_event_is_reported_until_it_has_lasted(fleet, machine):
    machine.jump(days=-30)
    await start(fleet, machine)
    machine.wait(minutes=14)
    assert await days_off(fleet) == (-30, -30)
    machine.wait(minutes=1)
    assert await days_off(fleet) == (0, -30)


@sqlite_only
async def test_status_fails_while_a_jump_is_ignored(fleet):
    machine = Machine(datetime.now(UTC))
    fleet.clock, fleet.settings = machine.boot(), fleet.settings.model_copy(update={"http_port": 0})
    await fleet.start_only(*SERVICES)
    machine.jump(days=30)
    status = await asyncio.to_thread(run, "status", "--nats-url", fleet.settings.nats_url, "-o", "json")
    assert (status.returncode, json.loads(status.stdout)["error"]["code"]) == (1, "clock-jump")

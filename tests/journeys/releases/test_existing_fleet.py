"""A fleet that already runs is brought in, and its customers are told before anything is forced on them."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from fleetline.contracts import config, notifier, policy, stage
from fleetline.contracts.errors import Unavailable
from fleetline_cli.main import run
from tests.support.machine import eventually
from tests.support.network.inboxes import Mailbox
from tests.support.postgres import sqlite_only

FILES = {"map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: shop}}"}
MINUTE = timedelta(minutes=1)


async def command_line(fleet, *arguments):
    return await asyncio.to_thread(run, [*map(str, arguments), "--nats-url", fleet.settings.nats_url])


async def settled(fleet):
    """On a busy machine, a service may be behind for longer than it lets a caller wait."""
    with suppress(Unavailable):
        await fleet.settle()
        return True


async def supporting(fleet, *versions):
    await fleet.start()
    for version in versions:
        await fleet.send(config.PublishRelease(product="shop", version=version, files=FILES))


async def running(fleet):
    return {each.instance: each.version for each in await fleet.items(policy.ListInstances(limit=1000))}


@sqlite_only
@pytest.mark.timeout(300)
async def test_400_instances_are_adopted_from_a_csv_and_none_is_deployed_until_its_hold_is_lifted(
    fleet, tmp_path
):
    await supporting(fleet, "1.4.1", "1.4.2")
    await fleet.do(policy.SetSupportedVersions(product="shop", versions=["1.4.2"]))
    rows = [f"customer-{number:03};1.4.1;daily 02:00-04:00;{number % 40}" for number in range(400)]
    sheet = tmp_path / "customers.csv"
    sheet.write_text("\r\n".join(["Our customers;;;", "Instance;Version;Window;Label: wave", *rows]))
    deployed = fleet.settings.data_dir / "deployed"

    assert await command_line(fleet, "instance", "import", sheet, "--product", "shop") == 0
    await eventually(lambda: settled(fleet), timeout=240)
    await fleet.advance(days=30, hours=3)
    instances = await fleet.items(policy.ListInstances(limit=1000))
    assert [(each.version, each.hold) for each in instances] == [("1.4.1", True)] * 400
    assert [event.purpose for event in await fleet.events(config.DeploymentRequested)] == ["adoption"] * 400
    assert len(await fleet.events(stage.StageVersionActivated)) == 400
    assert list(deployed.glob("*")) == []

    await fleet.do(policy.UpdateInstances(product="shop", selector="wave=0", hold=False))
    lifted = {f"customer-{number:03}" for number in range(0, 400, 40)}
    assert {name for name, version in (await running(fleet)).items() if version == "1.4.2"} == lifted
    assert {folder.name for folder in deployed.glob("customer-*")} == lifted


@sqlite_only
async def test_reminders_arrive_by_mail_and_those_who_stay_are_forced_when_they_were_told(fleet):
    await supporting(fleet, "1.4.1", "1.5.0")
    await fleet.do(policy.SetSupportedVersions(product="shop", versions=["1.4.1"]))
    windows = {"acme": "Sat 02:00-04:00 Europe/Berlin", "globex": "Tue 22:00-23:00 America/New_York"}
    removal = datetime(2026, 5, 1, tzinfo=UTC)
    with Mailbox() as mailbox:

        async def mails(instance, count):
            def arrived():
                return [mail for mail in mailbox.mails if mail["To"] == f"{instance}@example.com"]

            await eventually(lambda: len(arrived()) >= count)
            return arrived()

        for name, window in (windows | {"initech": "always"}).items():
            await fleet.do(policy.OnboardInstance(product="shop", instance=name, window=window))
            url = mailbox.url(f"{name}@example.com")
            await fleet.send(notifier.SetDestination(instance=name, name="mail", url=url))
        await fleet.do(policy.SetSupportedVersions(product="shop", versions=["1.4.1", "1.5.0"]))
        await fleet.do(policy.ScheduleRemoval(product="shop", version="1.4.1", at=removal))
        for count, days in enumerate([30, 7, 1], start=4):
            await mails("acme", count - 1)
            await fleet.advance(to=removal - timedelta(days))
            if days == 30:
                await fleet.do(policy.RequestUpgrade(instance="initech"))

        told = {}
        for name in windows:
            received = await mails(name, 6)
            assert [mail["Subject"].removeprefix(f"{name}: ") for mail in received] == [
                "shop 1.5.0 is available",
                "shop 1.4 is deprecated",
                "support for shop 1.4 ends on 2026-05-01",
                "support for shop 1.4 ends in 30 days",
                "support for shop 1.4 ends in 7 days",
                "support for shop 1.4 ends in 1 day",
            ]
            (deadline,) = {mail.get_content().strip().splitlines()[-1] for mail in received[2:]}
            told[name] = datetime.strptime(deadline, "Act by %Y-%m-%d %H:%M UTC.").replace(tzinfo=UTC)
        assert told == {
            "acme": datetime(2026, 5, 2, tzinfo=UTC),
            "globex": datetime(2026, 5, 6, 2, tzinfo=UTC),
        }

        await fleet.advance(to=removal)
        for name, at in told.items():
            await fleet.advance(to=at - MINUTE)
            assert (await running(fleet))[name] == "1.4.1"
            await fleet.advance(to=at)
            assert (await running(fleet))[name] == "1.5.0"
            assert [mail["Subject"] for mail in (await mails(name, 9))[6:]] == [
                f"{name}: the forced upgrade to shop 1.5.0 starts at {at:%Y-%m-%d %H:%M} UTC",
                f"{name}: the forced upgrade to shop 1.5.0 has started",
                f"{name}: now runs shop 1.5.0",
            ]
        moved_early = [mail["Subject"] for mail in await mails("initech", 5)]
        assert moved_early[3:] == [
            "initech: support for shop 1.4 ends in 30 days",
            "initech: now runs shop 1.5.0",
        ]

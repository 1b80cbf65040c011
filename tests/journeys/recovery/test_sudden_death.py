"""The whole stack is killed in the middle of a burst of saves."""

import asyncio
import os
import signal
from itertools import count
from pathlib import Path

from fleetline import AsyncClient
from fleetline.contracts.config import ConfigSaved, ListConfigHistory, PublishRelease, SaveConfig
from fleetline.contracts.policy import ConfigureProduct, OnboardInstance, SetSupportedVersions
from tests.support.machine import eventually
from tests.support.stack import Stack

MANIFEST = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: shop\n"


def save(name):
    return SaveConfig(id=name, instance="acme", sequence=0, values={"last": name}, message=name)


async def test_every_acknowledged_save_is_there_once_with_its_event(tmp_path):
    acknowledged, unanswered = {}, {}

    async def keep_saving(fleet, writer):
        for number in count():
            name = f"{writer}-{number}"
            unanswered[writer] = name
            acknowledged[name] = (await fleet.send(save(name))).config_sequence

    with Stack(tmp_path) as stack:
        async with AsyncClient(stack.url, timeout=30) as fleet:
            await fleet.send(ConfigureProduct(product="shop"))
            await fleet.send(PublishRelease(product="shop", version="1.0.0", files={"a.yaml": MANIFEST}))
            await fleet.send(SetSupportedVersions(product="shop", versions=["1.0.0"]))
            await fleet.send(OnboardInstance(product="shop", instance="acme", window="always"))
            burst = [asyncio.create_task(keep_saving(fleet, writer)) for writer in range(16)]
            await eventually(lambda: len(acknowledged) > 300)
            os.kill(int(Path(stack.data_dir, "nats", "server.pid").read_text()), signal.SIGKILL)
            stack.kill()
            assert [writer.cancel() for writer in burst] == [True] * 16
            await asyncio.wait(burst)

    with Stack(tmp_path) as stack:
        async with AsyncClient(stack.url, timeout=30) as fleet:
            for name in unanswered.values():
                acknowledged[name] = (await fleet.send(save(name))).config_sequence
            await fleet.catch_up()
            history = [entry async for entry in fleet.items(ListConfigHistory(instance="acme", sequence=0))]
            stream = await fleet.bus.jetstream().stream_info(
                "FLEETLINE_EVENTS", "fleetline.evt.config.ConfigSaved.>"
            )
            async with fleet.events(since="start", follow=False, service="config") as events:
                announced = [event.read(ConfigSaved) async for event in events if event.is_a(ConfigSaved)]

    expected = sorted((number, name) for name, number in acknowledged.items())
    assert [(entry.config_sequence, entry.message) for entry in history[1:]] == expected
    assert [(event.config_sequence, event.message) for event in announced] == expected
    assert sum(stream.state.subjects.values()) == len(expected)

import json

import pytest

from fleetline.contracts.cloudevents import EVENT_STREAM
from tests.runtime.toy import GetAmounts, Toys


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"poll_interval": 0.3})


@pytest.fixture
def toys(fleet):
    toys = Toys()
    yield toys
    toys.gate.set()


@pytest.fixture
async def till(fleet, toys):
    return await fleet.serve(toys.till)


@pytest.fixture
async def audit(fleet, toys, till):
    return await fleet.serve(toys.audit)


@pytest.fixture
def amounts(fleet):
    async def amounts(service="till", instance=None):
        return (await fleet.send(GetAmounts(instance=instance), to=service)).amounts

    return amounts


@pytest.fixture
def js(fleet):
    return fleet.client.bus.jetstream()


@pytest.fixture
def streamed(js):
    async def streamed(service="till"):
        """The positions of a service's events just as the stream holds them, duplicates and all."""
        state = (await js.stream_info(EVENT_STREAM)).state
        sequences = range(state.first_seq, state.last_seq + 1) if state.messages else []
        events = [json.loads((await js.get_msg(EVENT_STREAM, at)).data) for at in sequences]
        return [event["position"] for event in events if event["source"] == f"/fleetline/{service}"]

    return streamed

import json
from contextlib import suppress

import pytest
from nats.js.errors import NotFoundError

from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.runtime.events import outbox_relay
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
        state, events = (await js.stream_info(EVENT_STREAM)).state, []
        for at in range(state.first_seq, state.last_seq + 1) if state.messages else []:
            with suppress(NotFoundError):  # A current server does not reuse the sequences of a lost tail.
                events.append(json.loads((await js.get_msg(EVENT_STREAM, at)).data))
        return [event["position"] for event in events if event["source"] == f"/fleetline/{service}"]

    return streamed


@pytest.fixture
def to_lose(till, monkeypatch):
    """The positions of the events that are yet to be lost, once each, on their way to the stream."""
    publish, to_lose = till.bus.nats.publish, set()

    async def lossy(subject, body, *more, **options):
        if subject.startswith("fleetline.evt.") and (position := json.loads(body)["position"]) in to_lose:
            to_lose.remove(position)
        else:
            await publish(subject, body, *more, **options)

    monkeypatch.setattr(till.bus.nats, "publish", lossy)
    monkeypatch.setattr(outbox_relay, "_TIMEOUT_SECONDS", 0.5)
    return to_lose

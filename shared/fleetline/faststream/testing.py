"""Sending an event to your handlers under FastStream's `TestNatsBroker`."""

from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from faststream.nats import NatsBroker

from fleetline.contracts.cloudevents import CloudEvent, event_type
from fleetline.contracts.messages import Event


async def publish(bus: NatsBroker, event: Event, *, service: str | None = None, **attributes: Any) -> None:
    """Publish an event in an envelope, as its service would. `attributes` are the envelope's own.

    The test broker calls the handlers at once, raises what they raise, and uses no cursor.
    """
    name = type(event).__name__
    if not (service := service or event.service):
        raise TypeError(f"every service has {name}: name one with service=")
    defaults = {
        "id": uuid4().hex,
        "source": f"/fleetline/{service}",
        "type": event_type(service, name),
        "time": datetime.now(UTC),
        "position": 1,
        "actor": "test",
        "correlationid": uuid4().hex,
        "data": event.model_dump(mode="json"),
    }
    envelope = CloudEvent.model_validate(defaults | attributes)
    await bus.publish(envelope.model_dump(mode="json"), envelope.bus_subject)

"""The envelope of an event: CloudEvents 1.0, in structured mode."""

import builtins
from datetime import datetime
from typing import Any, Literal, TypeVar

from fleetline.contracts.messages import Event, Record

EVENT_STREAM = "FLEETLINE_EVENTS"
CONTENT_TYPE = "application/cloudevents+json"

SYSTEM = "fleetline"
"""The actor of what Fleetline does by itself."""
ANONYMOUS = "anonymous"
"""The actor of a request that names none."""

E = TypeVar("E", bound=Event)


def event_subject(service: str = "*", name: str = "*", product: str = "*", instance: str = "*") -> str:
    """An event's subject or, with parts left out, a filter for many."""
    return f"fleetline.evt.{service}.{name}.{product}.{instance}"


def event_type(service: str, name: str) -> str:
    return f"fleetline.{service}.{name}"


class CloudEvent(Record):
    specversion: Literal["1.0"] = "1.0"
    id: str
    source: str
    type: str
    time: datetime
    datacontenttype: str = "application/json"
    position: int
    """Its place in its service's log, from 1 and with no gaps."""
    previousid: str = ""
    """The `id` of the event before it in that log. Empty in the first, and in those of earlier releases."""
    era: str = ""
    """When its service's store was last restored, if ever. Events are in order of era, then position."""
    actor: str
    correlationid: str
    """The command that began it all."""
    command: str = ""
    """The name of the command that logged it. Empty for what only followed from one."""
    initiator: str = ""
    """The person or program that set it off, also when the `actor` is `fleetline`. Empty if nobody did."""
    verified: bool = False
    """Whether the dashboard vouched for that name. Otherwise it is only what the sender claimed."""
    approvedby: str = ""
    approvalid: str = ""
    overridereason: str = ""
    """Why an emergency did not wait for an approval."""
    follows: str = ""
    """How far its service had read the others' logs, as in `policy=12 stage=4`."""
    data: dict[str, Any]

    @property
    def service(self) -> str:
        return self.source.rpartition("/")[2]

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]

    @property
    def product(self) -> str | None:
        return self.data.get("product")

    @property
    def instance(self) -> str | None:
        return self.data.get("instance")

    @property
    def person(self) -> str:
        """`initiator`, which an event from an earlier release lacks: its `actor` then stands in."""
        return self.initiator or ("" if self.actor in (SYSTEM, ANONYMOUS) else self.actor)

    @property
    def bus_subject(self) -> str:
        return event_subject(self.service, self.name, self.product or "_", self.instance or "_")

    @property
    def causes(self) -> dict[str, int]:
        """`follows`, as a position per service."""
        pairs = (pair.split("=") for pair in self.follows.split())
        return {service: int(position) for service, position in pairs}

    def is_a(self, kind: builtins.type[Event]) -> bool:
        return self.name == kind.__name__ and kind.service in (None, self.service)

    def read(self, kind: builtins.type[E]) -> E:
        """The data, as its contract."""
        return kind.model_validate(self.data)

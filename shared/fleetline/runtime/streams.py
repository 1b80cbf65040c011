"""The JetStream streams. They are declared here and nowhere else, since a declaration replaces the last."""

from collections.abc import Iterable
from typing import Any

from nats.js import JetStreamContext
from nats.js.api import RetentionPolicy, StreamConfig, StreamInfo
from nats.js.errors import NotFoundError

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import QUEUE_STREAM
from fleetline.contracts.messages import SERVICES, Command, Request


async def ensure_event_stream(js: JetStreamContext, replicas: int) -> StreamInfo:
    config = StreamConfig(name=EVENT_STREAM, subjects=["fleetline.evt.>"], num_replicas=replicas)
    return await _ensure(js, config)


def queue_subjects(service: str, requests: Iterable[type[Request[Any]]]) -> set[str]:
    return {
        kind.queue_subject(service) for kind in requests if issubclass(kind, Command) and not kind.sensitive
    }


async def ensure_queue_stream(js: JetStreamContext, replicas: int, own: set[str]) -> StreamInfo:
    """Every service declares the others' subjects too, so that a command can wait for one yet to start.

    They are listed one by one: a wildcard would capture the commands that can hold a secret.
    """
    subjects = own.union(*(queue_subjects(name, messages_of(name, Command)) for name in SERVICES))
    config = StreamConfig(
        name=QUEUE_STREAM,
        subjects=sorted(subjects),
        retention=RetentionPolicy.WORK_QUEUE,
        num_replicas=replicas,
    )
    return await _ensure(js, config)


async def _ensure(js: JetStreamContext, wanted: StreamConfig) -> StreamInfo:
    """Create a stream, or add what it lacks. What an operator or a newer release has set is kept."""
    try:
        info = await js.stream_info(str(wanted.name))
    except NotFoundError:
        return await js.add_stream(wanted)
    subjects = {*(info.config.subjects or []), *(wanted.subjects or [])}
    replicas = max(info.config.num_replicas or 1, wanted.num_replicas or 1)
    if subjects == set(info.config.subjects or []) and replicas == info.config.num_replicas:
        return info
    return await js.update_stream(info.config.evolve(subjects=sorted(subjects), num_replicas=replicas))

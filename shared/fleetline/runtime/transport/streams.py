"""The JetStream streams. They are declared here and nowhere else, since a declaration replaces the last."""

import logging
from collections.abc import Iterable
from typing import Any

from nats.aio.client import Client as Nats
from nats.js import JetStreamContext
from nats.js.api import DiscardPolicy, RetentionPolicy, StreamConfig, StreamInfo
from nats.js.errors import NotFoundError

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.cloudevents import EVENT_STREAM
from fleetline.contracts.common import QUEUE_STREAM
from fleetline.contracts.messages import SERVICES, Command, Request
from fleetline.contracts.transfers import TRANSFER_BUCKET, TRANSFER_SECONDS
from fleetline.runtime.settings import Settings

log = logging.getLogger(__name__)

MOST_QUEUED = 100_000
MOST_QUEUED_BYTES = 256 * 2**20
OLDEST_CLUSTER = (2, 10)
"""A cluster of older servers can lose a message that it has acknowledged."""

_DUPLICATE_WINDOW = 120.0


def warn_of_old_cluster(bus: Nats, settings: Settings) -> None:
    server = bus.connected_server_version
    if settings.stream_replicas > 1 and (server.major, server.minor) < OLDEST_CLUSTER:
        log.warning(
            "a cluster of nats-server %d.%d can lose queued commands: upgrade it", server.major, server.minor
        )


async def ensure_event_stream(js: JetStreamContext, settings: Settings) -> StreamInfo:
    config = StreamConfig(name=EVENT_STREAM, subjects=["fleetline.evt.>"])
    return await _ensure(js, config, settings, "event_retention")


def queue_subjects(service: str, requests: Iterable[type[Request[Any]]]) -> set[str]:
    return {
        kind.queue_subject(service) for kind in requests if issubclass(kind, Command) and not kind.sensitive
    }


async def ensure_queue_stream(js: JetStreamContext, settings: Settings, own: set[str]) -> StreamInfo:
    """Every service declares the others' subjects too, so that a command can wait for one yet to start.

    They are listed one by one: a wildcard would capture the commands that can hold a secret.
    """
    subjects = own.union(*(queue_subjects(name, messages_of(name, Command)) for name in SERVICES))
    config = StreamConfig(
        name=QUEUE_STREAM,
        subjects=sorted(subjects),
        retention=RetentionPolicy.WORK_QUEUE,
        max_msgs=MOST_QUEUED,
        max_bytes=MOST_QUEUED_BYTES,
        discard=DiscardPolicy.NEW,
    )
    return await _ensure(js, config, settings, "queue_retention")


async def ensure_transfer_bucket(js: JetStreamContext, replicas: int) -> None:
    try:
        await js.object_store(TRANSFER_BUCKET)
    except NotFoundError:
        await js.create_object_store(TRANSFER_BUCKET, ttl=TRANSFER_SECONDS, replicas=replicas)


async def _ensure(
    js: JetStreamContext, wanted: StreamConfig, settings: Settings, retention: str
) -> StreamInfo:
    """Create a stream, or add what it lacks. What an operator or a newer release has set is kept.

    `retention` names a setting. Its default is for a new stream only, and changes none that exists.
    """
    age = getattr(settings, retention).total_seconds()
    ageing = {"max_age": age, "duplicate_window": min(age, _DUPLICATE_WINDOW)}
    try:
        info = await js.stream_info(str(wanted.name))
    except NotFoundError:
        return await js.add_stream(wanted.evolve(num_replicas=settings.stream_replicas, **ageing))
    config = info.config.evolve(
        num_replicas=max(info.config.num_replicas or 1, settings.stream_replicas),
        **(ageing if retention in settings.model_fields_set else {}),
    )
    if lacking := set(wanted.subjects or []) - set(config.subjects or []):
        config = config.evolve(subjects=sorted({*(config.subjects or []), *lacking}))
    return info if config == info.config else await js.update_stream(config)

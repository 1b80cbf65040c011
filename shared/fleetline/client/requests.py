"""One request and its reply, over an open connection."""

from typing import Any

import nats.errors
from nats.aio.client import Client as Nats
from pydantic_core import PydanticSerializationError

from fleetline.client.connection import Unreachable
from fleetline.contracts import replies
from fleetline.contracts.errors import Invalid, TooLarge
from fleetline.contracts.messages import MAX_MESSAGE_BYTES, R, Request


def recipient(request: Request[Any], to: str | None) -> str:
    if service := to or request.service:
        return service
    raise TypeError(f"several services answer {type(request).__name__}: name one with to=")


def encode(request: Request[Any]) -> bytes:
    """Defaults are left out, so that an older service is not sent fields that it would refuse."""
    try:
        body = request.model_dump_json(include=request.model_fields_set).encode()
    except PydanticSerializationError:
        raise Invalid("the request holds text that is not valid Unicode: check its encoding") from None
    if len(body) > MAX_MESSAGE_BYTES:
        raise TooLarge(f"the request is {len(body):,} bytes, and the limit is {MAX_MESSAGE_BYTES:,}")
    return body


async def ask(bus: Nats, request: Request[R], *, to: str | None = None, timeout: float) -> R:
    """Send a request once. Return its result, or raise its refusal."""
    service = recipient(request, to)
    try:
        answer = await bus.request(request.subject(service), encode(request), timeout)
    except nats.errors.NoRespondersError:
        raise Unreachable(f"the {service} service is not running") from None
    except nats.errors.TimeoutError:
        raise Unreachable(f"the {service} service gave no answer in {timeout:.3g} s") from None
    except nats.errors.MaxPayloadError:
        raise TooLarge(f"the request is over this NATS server's limit of {bus.max_payload:,} bytes") from None
    except nats.errors.Error as error:
        raise Unreachable(f"the connection to NATS failed: {error}") from None
    return replies.read(answer.data, request.result_type())

"""One request and its reply, over an open connection."""

from functools import partial
from typing import Any

import nats.errors
from nats.aio.client import Client as Nats
from pydantic_core import PydanticSerializationError

from fleetline.client import transfers
from fleetline.client.connection import DISCONNECTED, Unreachable
from fleetline.client.resending import first_answer
from fleetline.contracts import replies
from fleetline.contracts.errors import Invalid, TooLarge
from fleetline.contracts.messages import Command, Query, R, Request
from fleetline.contracts.transfers import Envelope, size_limit
from fleetline.contracts.vouchers import Voucher, verified_subject

_SLOW_TIMEOUT_FACTOR = 12
"""The timeout is multiplied by this for a request that is marked `slow`."""


class NotListening(Unreachable):
    """No service has subscribed to the subject, so none has seen the request."""


class NoAnswer(Unreachable):
    """The request was lost on the way, or the service is too slow."""


def is_worth_repeating(request: Request[Any]) -> bool:
    """Whether to send it again after `NoAnswer`. `ask` has done so for a quick query."""
    if request.slow or request.bulky:
        return False
    return request.costly if isinstance(request, Query) else isinstance(request, Command) and bool(request.id)


def check_kind(given: object, kind: type, takes: str) -> None:
    """Raise TypeError for a wrong argument. The message names only its type, since it may hold a secret."""
    if isinstance(given, type) and issubclass(given, kind):
        raise TypeError(f"{takes}, not its class: write {given.__name__}(…)")
    if not isinstance(given, kind):
        what = f"the class {given.__name__}" if isinstance(given, type) else type(given).__name__
        raise TypeError(f"{takes} from fleetline.contracts, not {what}")


def recipient(request: Request[Any], to: str | None) -> str:
    if service := to or request.service:
        return service
    raise TypeError(f"several services answer {type(request).__name__}: name one with to=")


def timeout_for(request: Request[Any], usual: float) -> float:
    return usual * _SLOW_TIMEOUT_FACTOR if request.slow else usual


def encode(request: Request[Any]) -> bytes:
    """Defaults are left out, so that an older service is not sent fields that it would refuse."""
    try:
        body = request.model_dump_json(include=request.model_fields_set).encode()
    except PydanticSerializationError:
        raise Invalid("the request holds text that is not valid Unicode: check its encoding") from None
    if len(body) > (limit := size_limit(type(request))):
        raise TooLarge(f"the request is {len(body):,} bytes, and the limit is {limit:,}")
    return body


async def ask(
    bus: Nats, request: Request[R], *, to: str | None = None, timeout: float, voucher: Voucher | None = None
) -> R:
    """Return a request's result, or raise its refusal. Only the dashboard may give a voucher.

    A quick query is sent again while it has no answer. Any other request is sent once.
    """
    service, body = recipient(request, to), encode(request)
    subject = verified_subject(request.subject_to(service)) if voucher else request.subject_to(service)
    timeout = timeout_for(request, timeout)
    if request.bulky and not transfers.fits(bus, body):
        body = Envelope(transfer=await transfers.put(bus, body)).model_dump_json().encode()
    send = partial(bus.request, subject, body, timeout, headers=voucher.headers() if voucher else None)
    is_quick_query = isinstance(request, Query) and not (request.costly or request.slow or request.bulky)
    try:
        answer = await (first_answer(send, timeout) if is_quick_query else send())
    except nats.errors.NoRespondersError:
        raise NotListening(f"the {service} service is not running") from None
    except nats.errors.TimeoutError:
        raise NoAnswer(f"the {service} service gave no answer in {timeout:.3g} s") from None
    except nats.errors.MaxPayloadError:
        raise TooLarge(f"the request is over this NATS server's limit of {bus.max_payload:,} bytes") from None
    except DISCONNECTED as error:
        raise Unreachable(f"the connection to NATS failed: {error}") from None
    reply = await transfers.opened(bus, answer.data) if request.bulky else answer.data
    return replies.read(reply, request.result_type())

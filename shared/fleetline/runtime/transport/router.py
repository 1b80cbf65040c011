"""The FastStream router of a service, generated from the contracts that it answers.

Each kind of request has one subscriber, whose decoder picks the contract that the subject names. A subscriber
for each contract would not keep the order of one sender's commands.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from faststream.nats import NatsRouter

from fleetline.contracts import replies
from fleetline.contracts.messages import Command, Query, Request, WorkRequest
from fleetline.contracts.vouchers import VERIFIED
from fleetline.runtime.transport.bus import Bus
from fleetline.runtime.transport.middlewares import MIDDLEWARES, Endpoint, Message, current_call

ALL_KINDS = (Command.kind_token, Query.kind_token, WorkRequest.kind_token)


def request_router(endpoint: Endpoint, kinds: Sequence[str]) -> NatsRouter:
    async def answer(request: Request[Any]) -> bytes:
        return replies.success(await endpoint.answers[type(request)](request, current_call.get().cause))

    service = endpoint.service.name
    router = NatsRouter(decoder=_decode, middlewares=[partial(each, endpoint) for each in MIDDLEWARES])
    for token in [*kinds, VERIFIED] if Command.kind_token in kinds else kinds:
        router.subscriber(f"fleetline.{token}.{service}.>", queue=service, no_reply=True)(answer)
    return router


@asynccontextmanager
async def answering(
    bus: Bus, endpoint: Endpoint, kinds: Sequence[str] = ALL_KINDS, *, finish: bool = True
) -> AsyncIterator[None]:
    """Serve for the length of the block, and then finish, or else cancel, the requests that have arrived."""
    try:
        async with bus.serving(request_router(endpoint, kinds)):
            yield
    finally:
        await (endpoint.admission.finish() if finish else endpoint.admission.abandon())


async def _decode(message: Message) -> Any:
    return current_call.get().parse(message.body)

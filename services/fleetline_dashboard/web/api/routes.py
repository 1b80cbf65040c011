"""The HTTP API: every request that is offered, as `POST /api/v1/SERVICE/Name`, and the events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError

from fleetline.contracts import messages, replies
from fleetline.contracts.errors import Invalid, NotFound, Refusal, suggestion
from fleetline.contracts.transfers import size_limit
from fleetline_dashboard.domain.access.rights import OFFERED, Forbidden
from fleetline_dashboard.web.api import openapi
from fleetline_dashboard.web.api.transfers import json_reply, read_body
from fleetline_dashboard.web.sessions import Admitted

Contract = type[messages.Request[Any]]

router = APIRouter()

_MOST_REFUSED_BYTES = 64_000


class _Subject(messages.Record):
    product: str | None = None
    instance: str | None = None


@router.get("/api/v1/openapi.json")
def describe(session: Admitted) -> Response:
    return JSONResponse(openapi.document(session.client.principal))


async def _permitted(service: str, name: str, request: Request, session: Admitted) -> AsyncIterator[Contract]:
    """The contract of a request that the sender may send, once there is room for its body."""
    contract = OFFERED.get((service, name))
    if contract is None:
        hint = suggestion(f"{service}/{name}", map("/".join, OFFERED)) or ": see /api/v1/openapi.json"
        raise NotFound(f"the API has no {service[:40]}/{name[:80]}{hint}")
    try:
        session.client.check_may_send(contract)
    except Forbidden as refusal:
        await session.client.log_refusal(name, refusal, await _subject_in(request))
        raise
    async with request.app.state.transfers.room() if contract.bulky else nullcontext():
        yield contract


@router.post("/api/v1/{service}/{name}")
async def call(
    service: str, request: Request, session: Admitted, contract: Annotated[Contract, Depends(_permitted)]
) -> Response:
    body = await read_body(request, size_limit(contract))
    message = await asyncio.to_thread(_parse, contract, body) if contract.bulky else _parse(contract, body)
    body.clear()
    try:
        result = await session.client.ask(message, to=service)
    except Forbidden as refusal:
        await session.client.log_refusal(contract.__name__, refusal, message)
        raise
    return json_reply(replies.success(result.model_dump_json()))


async def _subject_in(request: Request) -> _Subject | None:
    """So that the trail of an instance has the attempts on it. A large body is left unread."""
    with suppress(Refusal, ValidationError):
        return _Subject.model_validate_json(await read_body(request, _MOST_REFUSED_BYTES))
    return None


def _parse(contract: Contract, body: bytearray) -> messages.Request[Any]:
    try:
        return contract.model_validate_json(body or b"{}", strict=True, extra="forbid", by_name=False)
    except ValidationError as error:
        raise Invalid.from_validation(error) from None

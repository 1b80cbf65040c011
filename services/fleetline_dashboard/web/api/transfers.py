"""Reading an API request's body, and room for the few that can be large: releases, uploads and downloads."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Request
from fastapi.responses import Response, StreamingResponse
from starlette.requests import ClientDisconnect

from fleetline.contracts.errors import Invalid, TooLarge, Unavailable
from fleetline_dashboard.web.guards import allow_body

MOST_AT_ONCE = 4
_WAIT_SECONDS = 60
_LONGEST_SECONDS = 900
_CHUNK_BYTES = 2**20


class Transfers:
    def __init__(self) -> None:
        self._room = asyncio.Semaphore(MOST_AT_ONCE)

    @asynccontextmanager
    async def room(self) -> AsyncIterator[None]:
        """Hold it until the reply is sent, since that can be large too."""
        try:
            async with (
                asyncio.timeout(_WAIT_SECONDS) as deadline,
                self._room,
            ):
                deadline.reschedule(asyncio.get_running_loop().time() + _LONGEST_SECONDS)
                yield
        except TimeoutError:
            raise Unavailable("the transfer had to wait for others, or took too long: try again") from None


async def read_body(request: Request, limit: int) -> bytearray:
    """Call this only for a sender who may send the request."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise TooLarge(f"the body is {int(declared):,} bytes, and the limit is {limit:,}")
    allow_body(request.scope, limit)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
    except ClientDisconnect:
        raise Invalid("the connection was lost before the end of the body") from None
    return body


def json_reply(body: bytes) -> Response:
    """A large one goes in chunks, each once the reader has taken the last."""

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(body), _CHUNK_BYTES):
            yield body[start : start + _CHUNK_BYTES]

    if len(body) <= _CHUNK_BYTES:
        return Response(body, media_type="application/json")
    length = {"Content-Length": str(len(body))}
    return StreamingResponse(chunks(), headers=length, media_type="application/json")

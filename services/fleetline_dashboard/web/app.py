"""Puts the routes together, and turns each refusal into an answer."""

from fastapi import FastAPI, Request, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from fleetline.contracts import replies
from fleetline.contracts.errors import Internal, Invalid, NotFound, Refusal
from fleetline_dashboard.bus.backend import Backend
from fleetline_dashboard.domain.access.rights import Forbidden
from fleetline_dashboard.web import auth, rendering, streams
from fleetline_dashboard.web.api import routes as api
from fleetline_dashboard.web.api.transfers import Transfers
from fleetline_dashboard.web.guards import Guards
from fleetline_dashboard.web.page_context import PageContext
from fleetline_dashboard.web.pages import PAGES
from fleetline_dashboard.web.pages.fleet import downloads, matches
from fleetline_dashboard.web.sessions import admit
from fleetline_dashboard.web.signing_in import command_line, provider
from fleetline_dashboard.web.statuses import as_refusal, headers_of, status_of

ROUTERS = [
    auth.router,
    provider.router,
    command_line.router,
    streams.router,
    api.router,
    downloads.router,
    matches.router,
    *(page.router for page in PAGES),
]


def build(backend: Backend) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.backend = backend
    app.state.pages = PAGES
    app.state.transfers = Transfers()
    for router in ROUTERS:
        app.include_router(router)
    for kind in (Refusal, ValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    return Guards(app, rendering.STYLE_HASH)


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = await _refusal_for(request, error)
    status, session = status_of(refusal), getattr(request.state, "session", None)
    if session and isinstance(refusal, Forbidden):
        await session.client.log_refusal(f"{request.method} {request.url.path}"[:200], refusal)
    if request.url.path.startswith("/api/"):
        return Response(replies.failure(refusal), status, headers_of(refusal), "application/json")
    if session is None:
        return auth.sign_in_form(request, refusal)
    return await PageContext(request, session, refusal=refusal).render("refused.html")


async def _refusal_for(request: Request, error: Exception) -> Refusal:
    if isinstance(error, Refusal | ValidationError):
        return as_refusal(error)
    if not isinstance(error, HTTPException):  # The server logs it once this answer is sent.
        return Internal("the dashboard had an internal error: its log has the details")
    if isinstance(error.__cause__, Refusal):
        return error.__cause__
    if error.status_code == 400:
        return Invalid(f"the form cannot be read: {error.detail}")
    try:
        await admit(request)  # Without a token, do not even reveal which paths exist.
    except Refusal as refusal:
        return refusal
    if error.status_code == 405 and request.url.path.startswith("/api/"):
        return NotFound(f"nothing here takes a {request.method}: every command and query is a POST")
    return NotFound("nothing is at this address")

"""Puts the routes together, and turns each refusal into an answer."""

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp

from fleetline.contracts import replies
from fleetline.contracts.errors import Refusal
from fleetline_dashboard.backend import Backend
from fleetline_dashboard.web import api, streams
from fleetline_dashboard.web.guards import Guards
from fleetline_dashboard.web.statuses import status_of


def build(backend: Backend) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.backend = backend
    for part in (api, streams):
        app.include_router(part.router)

    @app.exception_handler(Refusal)
    def refuse(request: Request, refusal: Refusal) -> Response:
        return Response(replies.failure(refusal), status_of(refusal), media_type="application/json")

    return Guards(app, "none")

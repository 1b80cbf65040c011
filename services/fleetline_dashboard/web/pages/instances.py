"""The table of instances. policy searches and pages, so the size of the fleet makes no difference here."""

from typing import get_args

from fastapi import Response

from fleetline.contracts.policy import InstancePage, ListInstances, Status
from fleetline_dashboard.web.pages.overview import NEAR
from fleetline_dashboard.web.visits import Page, Visit, or_missing

page = Page("/instances")

_PAGE = 50


def selection(visit: Visit, limit: int, cursor: str | None = None) -> ListInstances:
    search, status = visit.param("search"), visit.param("status")
    return ListInstances(
        product=visit.param("product"),
        version=visit.param("version"),
        selector=visit.param("selector"),
        search=search and search.lower(),
        status=[status] if status not in (None, "near-deadline") else None,
        forced_before=visit.now + NEAR if status == "near-deadline" else None,
        limit=limit,
        cursor=cursor,
    )


@page.view
async def show(visit: Visit) -> Response:
    """policy's cursors only go forward, so the address carries those of the pages before."""
    trail = (visit.param("after") or "").split()

    async def find() -> InstancePage:
        return await visit.ask(selection(visit, _PAGE, trail[-1] if trail else None))

    return await visit.render(
        "instances.html", found=await or_missing(find()), trail=trail, statuses=get_args(Status)
    )

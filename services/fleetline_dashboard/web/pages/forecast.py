"""The forecast as a calendar. It is worked out once for each view, and so this page is not live."""

from calendar import Calendar
from datetime import UTC, date, datetime, time, timedelta

from fastapi import Response

from fleetline.contracts.fields import Time
from fleetline.contracts.messages import Record
from fleetline.contracts.policy import GetForecast
from fleetline_dashboard.web.visits import Page, Visit

page = Page("/products/{product}/forecast")

_PAGE = 25


class _Chosen(Record):
    day: Time


@page.view
async def show(visit: Visit) -> Response:
    today = visit.now.date()
    asked = _Chosen.model_validate({"day": f"{visit.param('day') or today}T00:00Z"}).day.date()
    day = max(asked, today)
    first = day.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    query = GetForecast(
        product=visit.product,
        since=_start_of(first),
        until=_start_of(following),
        selector=visit.param("selector"),
        limit=_PAGE,
    )
    forecast = listed = await visit.ask(query)
    if day > max(first, today) or visit.param("cursor"):
        later = {"since": _start_of(day), "cursor": visit.param("cursor")}
        listed = await visit.ask(GetForecast.model_validate(dict(query) | later))
    return await visit.render(
        "forecast.html",
        forecast=forecast,
        listed=listed,
        day=day,
        weeks=Calendar().monthdatescalendar(day.year, day.month),
        previous=(first - timedelta(days=1)).replace(day=1) if first > today else None,
        following=following,
    )


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)

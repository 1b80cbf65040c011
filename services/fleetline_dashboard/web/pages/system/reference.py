"""The API, for people: the requests that this token may send, with their fields."""

from fastapi import Response

from fleetline.contracts.policy import ListInstances
from fleetline_dashboard.web.api import openapi
from fleetline_dashboard.web.page_context import Missing, Page, PageContext

page = Page("/reference", needs=ListInstances, for_customers=True)


@page.view
async def show(ctx: PageContext) -> Response:
    document = openapi.document(ctx.client.principal)
    services: dict[str, list[openapi.Schema]] = {}
    for path, methods in document["paths"].items():
        if operation := methods.get("post"):
            body = operation["requestBody"]["content"]["application/json"]
            name = body["schema"]["$ref"].rpartition("/")[2]
            request = {"path": path, **operation, "schema": document["components"]["schemas"][name]}
            services.setdefault(operation["tags"][0], []).append(request)
    return await ctx.render("system/reference.html", services=services, example=await _example_instance(ctx))


async def _example_instance(ctx: PageContext) -> str | None:
    """An instance that this token can ask about, so that the example works as it is pasted."""
    if not ctx.client.is_staff:
        return min(await ctx.client.own_answers() or ctx.client.principal.instances)
    found = await ctx.try_to_ask(ListInstances(limit=1, count_up_to=1))
    return None if isinstance(found, Missing) or not found.items else found.items[0].instance

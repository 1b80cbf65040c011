"""The events, tokens and API pages, and a customer's overview."""

import html
import re

from fleetline.contracts.dashboard import ListTokens
from fleetline.contracts.errors import Internal
from fleetline.contracts.policy import GetInstance, UpdateInstance
from fleetline_dashboard.bus.backend import Backend
from tests.dashboard.site import Site
from tests.dashboard.visitor import words


def listed(response):
    return re.findall(r'<li id="event-([^"]+)"', response.text)


async def test_the_events_page_searches_whole_logs_and_pages(fleet, operator):
    await fleet.send(UpdateInstance(instance="acme", hold=True, actor="dana"))
    for number in range(55):
        await fleet.send(UpdateInstance(instance="globex", labels={"n": str(number)}))
    updates = [event.id for event in reversed(await fleet.log("policy")) if event.name == "InstanceUpdated"]

    first = await operator.get("/events", type="instanceupd")
    older = html.unescape(re.search(r'rel="next" href="([^"]+)"', first.text)[1])
    assert listed(first) + listed(await operator.get(older)) == updates
    assert listed(await operator.get("/events", type="instanceupd", actor="dana")) == updates[-1:]
    assert listed(await operator.get("/events", until="2020-01-01T00:00")) == []
    for bad in ({"cursor": "x"}, {"since": "soon"}, {"instance": "a.*"}):
        assert f"cannot be shown: {min(bad)}" in words(await operator.get("/events", **bad))
    await fleet.stop("stage")
    assert 'id="without-stage"' in (await operator.get("/events")).text


async def test_a_form_that_is_sent_twice_issues_one_token(fleet, operator):
    command_id = re.search(r'name="id" value="(\w+)"', (await operator.get("/tokens")).text)[1]
    form = {"id": command_id, "name": "dana", "role": "operator"}
    answers = [await operator.submit("/tokens", "issue", **form) for _ in range(2)]
    assert [(each.status_code, "flt_" in each.text) for each in answers] == [(200, True), (409, False)]
    assert [token.name for token in await fleet.items(ListTokens())].count("dana") == 1


async def test_the_api_pages_example_works_as_it_is(fleet, visitors):
    site = await Site(fleet).start()
    operator = await visitors.sign_in(site.url, site.operator)
    assert "-d '{}'" in words(await operator.get("/reference"))
    await site.support("1.0.0")
    await site.onboard("initech", deploy=False)
    assert """-d '{"instance": "initech"}'""" in words(await operator.get("/reference"))


async def test_a_customers_overview_survives_a_failing_instance(site, visitors, monkeypatch):
    customer = await visitors.sign_in(site.url, (await site.token("both", "acme", "globex"))[0])
    ask = Backend.ask

    async def fail_for_acme(backend, request, *more):
        if request == GetInstance(instance="acme"):
            raise Internal("its record is damaged")
        return await ask(backend, request, *more)

    monkeypatch.setattr(Backend, "ask", fail_for_acme)
    async with customer.follow("/live"):
        overview = await customer.get("/")
    assert overview.status_code == 200
    assert "acme unknown" in words(overview)
    assert "globex shop current" in words(overview)

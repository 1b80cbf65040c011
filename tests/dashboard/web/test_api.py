import jsonschema
import pytest

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.cloudevents import event_subject
from fleetline.contracts.grants import Grant
from fleetline.contracts.messages import SERVICES, Command, Query
from fleetline.contracts.policy import UpdateInstance
from fleetline_dashboard.domain.access.principals import Principal
from fleetline_dashboard.domain.access.rights import OFFERED
from fleetline_dashboard.web.api import openapi
from tests.dashboard.site import SECRET
from tests.support.machine import eventually


def test_every_command_and_query_declares_who_may_send_it():
    every = {
        (name, kind.__name__)
        for name in SERVICES
        for base in (Command, Query)
        for kind in messages_of(name, base)
    }
    only_for_the_dashboard = {("config", "PreviewChange"), ("notifier", "AlertOperators")}
    assert every - OFFERED.keys() == only_for_the_dashboard


@pytest.mark.parametrize(("for_customer", "has_hold"), [(False, True), (True, False)])
def test_the_document_holds_what_the_token_may_send(for_customer, has_hold):
    grants = [] if for_customer else [Grant(role="operator")]
    document = openapi.document(
        Principal(name="x", identities=["x"], grants=grants, expires_at="2030-01-01T00:00Z")
    )
    schemas = document["components"]["schemas"]

    assert ("hold" in schemas["UpdateInstance"]["properties"]) == has_hold
    assert ("/api/v1/stage/RollBack" in document["paths"]) == has_hold
    jsonschema.Draft202012Validator.check_schema({"$defs": schemas})


async def test_replies_are_those_of_the_bus_and_fit_the_document(fleet, operator, customer):
    for visitor, path, fields, status in [
        (operator, "policy/UpdateInstance", {"instance": "acme", "hold": True, "actor": "other"}, 200),
        (operator, "stage/GetStatus", {}, 200),
        (operator, "config/DownloadVersion", {"instance": "acme"}, 200),
        (operator, "config/DownloadVersion", {"instance": "acme", "decrypt": True}, 403),
        (operator, "config/DownloadVersion", {"instance": "acme", "for_kots": True}, 403),
        (operator, "policy/GetInstance", {"instance": "acme", "colour": "red"}, 400),
        (operator, "policy/UpdateInstance", {"instance": "acme", "hold": "yes"}, 400),
        (operator, "policy/GetInstance", {"instance": "nobody"}, 404),
        (operator, "policy/RequestUpgrade", {"instance": "acme", "version": "0.9.0"}, 422),
        (customer, "policy/GetInstance", {"instance": "acme"}, 200),
    ]:
        answer = await visitor.call(path, **fields)
        document = (await visitor.get("/api/v1/openapi.json")).json()
        described = document["paths"][f"/api/v1/{path}"]["post"]["responses"][
            "200" if status == 200 else "default"
        ]
        schema = described["content"]["application/json"]["schema"] | {"components": document["components"]}

        assert (answer.status_code, SECRET in answer.text) == (status, False), answer.text
        jsonschema.Draft202012Validator(schema).validate(answer.json())

    assert [event.actor for event in await fleet.log("policy") if event.name == "InstanceUpdated"] == [
        "platform-team"
    ]
    for path, status in {"config/RevealConfig": 403, "config/FetchBundle": 404}.items():
        assert (await operator.call(path, instance="acme")).status_code == status
    assert "did you mean policy/GetInstance" in (await operator.call("policy/GetInstnace")).text
    assert "is a POST" in (await operator.get("/api/v1/policy/GetInstance")).text
    await fleet.stop("stage")
    assert (await operator.call("stage/GetStage", instance="acme")).status_code == 503


async def test_the_feed_resumes_with_no_gap_and_no_repeat(fleet, site, operator):
    async def label(numbers):
        for number in numbers:
            await fleet.send(UpdateInstance(instance="globex", labels={"n": str(number)}))
            await fleet.send(UpdateInstance(instance="acme", labels={"n": f"{number}!"}))

    wanted = {"instance": "acme", "type": "instanceupdated"}
    async with operator.follow(**wanted) as first:
        await label(range(3))
        await first.until_text('"1!"')
    await site.stop()
    await label(range(3, 6))
    await fleet.start("dashboard")
    async with operator.follow(headers={"Last-Event-ID": first.last_id}, **wanted) as second:
        await label([6])
        await second.until_text('"6!"')
    async with operator.follow(recent="true", **wanted) as recent:
        pass

    labels = [event["data"]["labels"]["n"] for event in first.events + second.events]
    assert labels == [f"{number}!" for number in range(7)]
    assert recent.events == first.events + second.events
    assert (await operator.get("/api/v1/events", after="policy.x")).status_code == 400
    assert (await operator.get("/api/v1/events", instance="a.*")).status_code == 400


async def test_it_hears_events_only_while_somebody_listens(fleet, operator, customer):
    def subscriptions():
        return [
            each
            for each in fleet.running["dashboard"].bus.nats._subs.values()
            if each.subject == event_subject()
        ]

    assert subscriptions() == []
    async with operator.follow(), operator.follow("/live", instance="acme"), customer.follow("/live"):
        assert len(subscriptions()) == 1
    await eventually(lambda: not subscriptions(), timeout=10)

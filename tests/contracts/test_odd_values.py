"""Every field of every request, sent to the real services with values that no one had in mind."""

import json

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.config import PublishRelease
from fleetline.contracts.messages import SERVICES, Request
from fleetline.contracts.policy import OnboardInstance, RemoveInstance, SetSupportedVersions
from tests.support.postgres import postgresql_only

FILES = {"map.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: shop}}"}

# Right values for required fields, by name, so that a request with one odd value gets to its handler.
USUAL = {
    "product": "shop",
    "instance": "acme",
    "version": "1.0.0",
    "versions": ["1.0.0"],
    "at": "2027-01-01T00:00:00Z",
    "window": "always",
    "files": FILES,
    "config_sequence": 0,
    "from": {"sequence": 0},
    "to": {"sequence": 0},
    "number": 1,
    "ok": True,
    "owner": "backup",
    "executor": "tester",
    "target": "kubernetes",
    "token": 1,
    "outcome": {"state": "succeeded"},
    "namespace": "consoles",
    "host": "admin.example.com",
    "name": "console",
    "image": "console:{version}",
    "port": 80,
    "url": "https://admin.example.com/",
}
TEXTS = ["", "\0", "²", "%s{x}\\'\"[", "9" * 100]
ODD = {
    "string": [*TEXTS, "2147483647.0.0", "2999-12-31T23:59:59Z", "P99Y"],
    "integer": [0, 2**31 - 1, 2**63 - 1, -(2**63)],
    "array": [[], *([text] for text in TEXTS)],
    "object": [{}, *({text: text} for text in TEXTS), {"a": "\0"}],
}


def odd_requests(kind):
    schema = kind.model_json_schema()
    usual = {name: USUAL.get(name, "x") for name in schema.get("required", [])}
    for name, field in schema["properties"].items():
        types = {option.get("type", "object") for option in field.get("anyOf", [field])}
        if name not in ("id", "actor", "product", "instance"):
            yield from (usual | {name: value} for each in sorted(types) for value in ODD.get(each, []))


@postgresql_only
async def test_no_value_makes_a_service_fail(fleet):
    """PostgreSQL is the stricter of the two databases."""
    await fleet.start()
    await fleet.do(PublishRelease(product="shop", version="1.0.0", files=FILES))
    await fleet.do(SetSupportedVersions(product="shop", versions=["1.0.0"]))
    await fleet.do(OnboardInstance(product="shop", instance="acme", window="always"))
    requests = {kind: service for service in SERVICES for kind in messages_of(service, Request)}
    del requests[RemoveInstance]

    failures = []
    for kind, service in requests.items():
        for body in odd_requests(kind):
            answer = await fleet.client.bus.request(kind.subject(service), json.dumps(body).encode(), 30)
            if json.loads(answer.data).get("error", {}).get("code") in ("internal", "unavailable"):
                failures.append((kind.__name__, body))

    assert failures == []
    await fleet.settle()

"""The OpenAPI document, derived from the contracts. It holds only what its reader may send."""

from functools import lru_cache
from importlib.metadata import version
from inspect import cleandoc
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from fleetline.contracts.errors import Error
from fleetline.contracts.messages import Record, Request
from fleetline_dashboard.domain.access import staff
from fleetline_dashboard.domain.access.principals import Principal
from fleetline_dashboard.domain.access.rights import CUSTOMER, OFFERED

Schema = dict[str, Any]

_FILTERS = {
    "product": "Only this product's events.",
    "instance": "Only this instance's events.",
    "service": "Only this service's events.",
    "type": "Only the events whose name holds this text, in any case.",
    "after": "For staff: go on after the event with this `id`. `Last-Event-ID` comes first.",
    "since": "For staff: `start` begins with the first event, unless `after` is given.",
    "follow": "For staff: `false` ends the stream at the newest event, with an `end` event.",
    "recent": "For staff: `true` begins with the latest events that came before.",
}


class Refused(Record):
    ok: Literal[False]
    error: Error


OpenFields = frozenset[tuple[type[Request[Any]], frozenset[str]]]
"""Each request that somebody may send, with the fields that they may set."""


def document(principal: Principal) -> Schema:
    def may(kind: type[Request[Any]], *fields: str) -> bool:
        if principal.is_staff:
            return staff.may_somewhere(principal.grants, kind, fields)
        return kind in CUSTOMER and all(map(CUSTOMER[kind].takes, fields))

    open_fields = frozenset(
        (kind, frozenset(field.alias or name for name, field in kind.model_fields.items() if may(kind, name)))
        for kind in OFFERED.values()
        if may(kind)
    )
    return _document(open_fields, for_customer=not principal.is_staff)


@lru_cache(maxsize=16)
def _document(open_fields: OpenFields, *, for_customer: bool) -> Schema:
    fields_of = dict(open_fields)
    offered = {key: kind for key, kind in OFFERED.items() if kind in fields_of}
    results = {
        kind: (for_customer and CUSTOMER[kind].result) or kind.result_type() for kind in offered.values()
    }
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [
        *((kind, "validation") for kind in results),
        *((result, "serialization") for result in (*results.values(), Refused)),
    ]
    refs, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    schemas = definitions["$defs"]
    for kind in results:
        schema = schemas[refs[kind, "validation"]["$ref"].rpartition("/")[2]]
        schema["properties"] = {n: s for n, s in schema["properties"].items() if n in fields_of[kind]}
    refused = {"description": "A refusal.", **_json(refs[Refused, "serialization"])}
    paths = {
        f"/api/v1/{service}/{name}": {
            "post": {
                "operationId": f"{service}{name}",
                "tags": [service],
                "summary": cleandoc(kind.__doc__ or "").partition("\n")[0],
                "description": cleandoc(kind.__doc__ or ""),
                "x-role": staff.access_to(kind).role,
                "requestBody": _json(refs[kind, "validation"]),
                "responses": {"200": _success(refs[results[kind], "serialization"]), "default": refused},
            }
        }
        for (service, name), kind in offered.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Fleetline", "version": version("fleetline")},
        "security": [{"token": []}],
        "paths": {**paths, "/api/v1/events": {"get": _events(refused)}},
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _success(result: Schema) -> Schema:
    properties = {"ok": {"const": True}, "result": result}
    envelope = {"type": "object", "required": list(properties), "properties": properties}
    return {"description": "The result.", **_json(envelope)}


def _events(refused: Schema) -> Schema:
    stream = {"text/event-stream": {"schema": {"type": "string"}}}
    return {
        "operationId": "events",
        "summary": "Follow the events, as server-sent events.",
        "parameters": [
            {"name": name, "in": "query", "description": meaning, "schema": {"type": "string"}}
            for name, meaning in _FILTERS.items()
        ],
        "responses": {
            "200": {"description": "Each `data` is one event.", "content": stream},
            "default": refused,
        },
    }

"""The contracts as an AsyncAPI 3 document."""

import json
from importlib.metadata import version
from inspect import cleandoc
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from fleetline.contracts.catalog import messages_of
from fleetline.contracts.cloudevents import CONTENT_TYPE, EVENT_STREAM, CloudEvent, event_subject, event_type
from fleetline.contracts.errors import Error
from fleetline.contracts.messages import SERVICES, Command, Event, Message, Request

Document = dict[str, Any]

_ABOUT = f"""\
Commands, queries and work requests are NATS requests with a JSON body. A command may also be plainly \
published or, where it has a queue subject, left in JetStream: its outcome is then an event. \
Events are CloudEvents, in the stream {EVENT_STREAM}."""

_EVENT_PARAMETERS = {
    part: {"description": f"The {part}'s name, or `_` where none applies."}
    for part in ("product", "instance")
}


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        """pydantic writes OpenAPI's `discriminator`, which AsyncAPI spells differently."""
        return {"oneOf": super().tagged_union_schema(schema)["oneOf"]}


def describe_bus() -> Document:
    requests = [(name, kind) for name in (*SERVICES, "deployer") for kind in messages_of(name, Request)]
    events = [(name, kind) for name in SERVICES for kind in messages_of(name, Event)]
    models: list[type[BaseModel]] = [CloudEvent, Error, *(kind for _, kind in [*requests, *events])]
    models += [kind.result_type() for _, kind in requests]
    refs, definitions = models_json_schema(
        [(model, "validation") for model in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    builder = _Builder({model: ref for (model, _), ref in refs.items()})
    for service, request in requests:
        builder.add_request(service, request)
    for service, event in events:
        builder.add_event(service, event)
    document = {
        "asyncapi": "3.0.0",
        "info": {"title": "Fleetline", "version": version("fleetline"), "description": _ABOUT},
        "defaultContentType": "application/json",
        "channels": builder.channels,
        "operations": builder.operations,
        "components": {"schemas": definitions["$defs"]},
    }
    unshared: Document = json.loads(json.dumps(document))  # YAML would write shared parts as aliases.
    return unshared


class _Builder:
    def __init__(self, schemas: dict[type[Any], JsonSchemaValue]) -> None:
        self._schemas = schemas
        self.channels: Document = {}
        self.operations: Document = {}

    def add_request(self, service: str, kind: type[Request[Any]]) -> None:
        name, body = f"{service}.{kind.__name__}", {"payload": self._schemas[kind]}
        outcomes = {
            "success": _reply(True, "result", self._schemas[kind.result_type()]),
            "refusal": _reply(False, "error", self._schemas[Error]),
        }
        reply = {"channel": self._channel(f"{name}.reply", None, outcomes)}
        subject, field = kind.subject(service), kind.subject_field
        has_plain_subject = not (field and kind.model_fields[field].is_required())
        if has_plain_subject:
            channel = self._channel(name, subject, {"request": body})
            self._operation(name, "receive", kind, channel=channel, reply=reply)
        if field:
            own_name = f"{name}.{field}" if has_plain_subject else name
            parameters = {field: {"description": f"The request's `{field}`."}}
            subject += f".{{{field}}}"
            channel = self._channel(own_name, subject, {"request": body}, parameters=parameters)
            self._operation(own_name, "receive", kind, channel=channel, reply=reply)
        if issubclass(kind, Command) and not kind.sensitive:
            queue = self._channel(f"{name}.queue", kind.queue_subject(service), {"request": body})
            self._operation(f"{name}.queue", "receive", kind, channel=queue)

    def add_event(self, service: str, kind: type[Event]) -> None:
        name = f"{service}.{kind.__name__}"
        own = {"type": {"const": event_type(service, kind.__name__)}, "data": self._schemas[kind]}
        event = {
            "contentType": CONTENT_TYPE,
            "payload": {"allOf": [self._schemas[CloudEvent], {"properties": own}]},
        }
        subject = event_subject(service, kind.__name__, "{product}", "{instance}")
        channel = self._channel(name, subject, {"event": event}, parameters=_EVENT_PARAMETERS)
        self._operation(name, "send", kind, channel=channel)

    def _channel(self, name: str, address: str | None, messages: Document, **more: object) -> Document:
        self.channels[name] = {"address": address, "messages": messages, **more}
        return {"$ref": f"#/channels/{name}"}

    def _operation(self, name: str, action: str, kind: type[Message], **parts: object) -> None:
        self.operations[name] = {"action": action, "description": cleandoc(kind.__doc__ or ""), **parts}


def _reply(ok: bool, field: str, schema: JsonSchemaValue) -> Document:
    properties = {"ok": {"const": ok}, field: schema}
    return {"payload": {"type": "object", "properties": properties, "required": list(properties)}}

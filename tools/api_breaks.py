"""What a program written against one AsyncAPI document would trip over in a later one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tools.api_document import Document

FieldPath = tuple[str, ...]


@dataclass
class _Field:
    required: bool = False
    values: set[str] = field(default_factory=set)
    """The types that it takes or, where only some are allowed, the values."""


def breaks(old: Document, new: Document) -> Iterator[str]:
    for name, channel in old["channels"].items():
        successor = new["channels"].get(name)
        if not successor or successor["address"] != channel["address"]:
            yield f"{name}: its subject is gone"
            continue
        for role, message in channel["messages"].items():
            before = _fields(message["payload"], old)
            after = _fields(successor["messages"][role]["payload"], new)
            faults = [*_lost(before, after), *(_stricter if role == "request" else _retyped)(before, after)]
            yield from (f"{name}: {'.'.join(path)} {fault}" for path, fault in faults)


Fields = dict[FieldPath, _Field]
Faults = Iterator[tuple[FieldPath, str]]


def _lost(before: Fields, after: Fields) -> Faults:
    return ((path, "is gone") for path in before if path not in after and path[:-1] in after)


def _stricter(before: Fields, after: Fields) -> Faults:
    """A request that was accepted must still be."""
    for path, now in after.items():
        then = before.get(path, _Field())
        if now.required and not then.required and path[:-1] in before:
            yield path, "is now required"
        if dropped := then.values - now.values:
            yield path, f"no longer takes {', '.join(sorted(dropped))}"


def _retyped(before: Fields, after: Fields) -> Faults:
    """What is sent out may gain values, but does not turn into something else."""
    for path, then in before.items():
        if path in after and then.values and not then.values & after[path].values:
            yield path, "has changed its type"


def _fields(payload: Document, document: Document) -> Fields:
    found: Fields = defaultdict(_Field)

    def visit(schema: Document, path: FieldPath, within: frozenset[str]) -> None:
        here = found[path]
        if (ref := schema.get("$ref")) and ref not in within:
            visit(document["components"]["schemas"][ref.rpartition("/")[2]], path, within | {ref})
        if choices := [schema["const"]] if "const" in schema else schema.get("enum"):
            here.values.update(map(repr, choices))
        elif "type" in schema:
            here.values.add(schema["type"])
        for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
            visit(branch, path, within)
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                visit(schema[key], (*path, "*"), within)
        for name, part in schema.get("properties", {}).items():
            visit(part, (*path, name), within)
            found[*path, name].required |= name in schema.get("required", ())

    visit(payload, (), frozenset())
    return dict(found)

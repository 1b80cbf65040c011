"""routing: which version of the admin console serves each instance."""

from typing import Annotated, Any, Literal

from pydantic import Field

from fleetline.contracts.fields import Name, Text, Version, Word
from fleetline.contracts.messages import Command, ProductEvent, Query, Record
from fleetline.contracts.placement import Placement


class Routing(Record):
    product: Name
    consoles: list[Version]
    default: Version | None
    offered: list[Version]
    manifests: list[dict[str, Any]]


class ConsoleCheck(Record):
    match: bool
    expected: Version
    url: str


class Route(Record):
    version: Version | None
    reason: str


class ConfigureRouting(Command[Routing]):
    """Say where a product's consoles run, and on which host they are reached."""

    product: Name
    namespace: Name
    host: Word
    name: Name
    image: Word
    port: Annotated[int, Field(ge=1, le=65535)]
    paths: list[Word] = Field(default_factory=lambda: ["/"])
    backend: Literal["istio", "gateway-api"] = "istio"
    placement: Placement | None = None


class GetRouting(Query[Routing]):
    """The consoles to keep, and the Kubernetes objects for them."""

    product: Name


class CheckConsoleVersion(Query[ConsoleCheck]):
    """Whether the version in a URL is the one that an instance runs."""

    instance: Name
    version: Text | None = None


class ExplainRoute(Query[Route]):
    """Which console gets a URL, and why."""

    product: Name
    url: Text


class ConsoleAdded(ProductEvent):
    """A version needs a console."""

    version: Version
    reason: str


class ConsoleRemoved(ProductEvent):
    """Nothing needs a version's console any more."""

    version: Version

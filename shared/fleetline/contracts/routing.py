"""routing: which version of the admin console serves each instance."""

from typing import Any, Literal, Self

from pydantic import Field

from fleetline.contracts.consoles import RoutingSettings
from fleetline.contracts.fields import Name, Text, Version
from fleetline.contracts.messages import Command, ProductEvent, Query, Record
from fleetline.contracts.placement import Placement

Manifest = dict[str, Any]
StepName = Literal["consoles", "subsets", "routes", "trim", "remove"]


class KeptConsole(Record):
    version: Version
    reason: str
    running: int
    """Instances that run this version."""
    arriving: int
    """Instances that are moving to it."""


class Routing(Record):
    product: Name
    consoles: list[Version]
    default: Version | None
    offered: list[Version]
    kept: list[KeptConsole]
    """Why each of `consoles` is kept."""
    settings: RoutingSettings | None
    manifests: list[Manifest]
    """In an order that is safe to apply. Empty until there are both settings and a console."""
    istio_operator: Manifest | None = None
    """The ingress gateway's settings. They are for `istioctl install`, and no API server takes them."""
    warnings: list[str] = Field(default_factory=list)


class ConsoleCheck(Record):
    product: Name
    match: bool
    expected: Version
    url: str
    """The instance's page, in the right console."""
    list_url: str


class Route(Record):
    version: Version | None
    reason: str
    deployment: str | None = None


class ConfigureRouting(Command[Routing], RoutingSettings):
    """Say where a product's consoles run, and on which host they are reached. Replaces all its settings."""

    product: Name


class GetRouting(Query[Routing]):
    """The consoles to keep, and the Kubernetes objects for them."""

    product: Name


class CheckConsoleVersion(Query[ConsoleCheck]):
    """Whether the version in a URL is the one that an instance runs. None stands for the default console."""

    instance: Name
    version: Text | None = None


class ExplainRoute(Query[Route]):
    """Which console gets a URL, and why."""

    product: Name
    url: Text


class RoutingConfigured(ProductEvent):
    """A product's routing settings changed."""

    settings: RoutingSettings


class ConsoleAdded(ProductEvent):
    """A version needs a console."""

    version: Version
    reason: str


class ConsoleRemoved(ProductEvent):
    """Nothing needs a version's console any more."""

    version: Version


class OfferChanged(ProductEvent):
    """The default console changed, or the versions offered for a new instance did."""

    default: Version | None
    offered: list[Version]


# Plans


class ObjectRef(Record):
    api_version: str
    kind: str
    namespace: str | None
    name: str

    @classmethod
    def of(cls, manifest: Manifest) -> Self:
        metadata = manifest["metadata"]
        return cls(
            api_version=manifest["apiVersion"],
            kind=manifest["kind"],
            namespace=metadata.get("namespace"),
            name=metadata["name"],
        )


class RoutingWork(Record):
    """One step of a plan: apply in order, wait until healthy, then delete. It is safe to repeat."""

    product: Name
    plan: int
    step: StepName
    placement: Placement
    apply: list[Manifest]
    wait_for: list[ObjectRef]
    delete: list[ObjectRef]

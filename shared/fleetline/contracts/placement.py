"""Where the deployer puts things."""

from typing import Annotated, Literal

from pydantic import Field

from fleetline.contracts.fields import Duration, Name, Text, Word
from fleetline.contracts.messages import Record


class DirectoryPlacement(Record):
    """Manifests are written under the deployer's data folder."""

    target: Literal["directory"] = "directory"
    confirm: bool = False
    """Stay `activating` until `ConfirmActivation` says how the hand-over went."""


class TimedPlacement(Record):
    deadline: Duration = "PT15M"
    """How long a VectorDeployment or an Activation may take, from when an executor claims it."""
    migration_deadline: Duration = "PT1H"
    """The same for each migration."""


class KubernetesPlacement(TimedPlacement):
    """Manifests are applied to a cluster."""

    target: Literal["kubernetes"] = "kubernetes"
    context: Word | None = None
    namespace: Name | None = None

    def namespace_of(self, instance: str) -> str:
        return self.namespace or instance


class CustomPlacement(TimedPlacement):
    """An executor of your own does the work. It claims the target `custom/NAME`."""

    target: Literal["custom"] = "custom"
    name: Name
    options: Annotated[dict[Word, Text], Field(max_length=32)] = Field(default_factory=dict)
    """Passed to the executor as they are. Never secrets."""


Placement = Annotated[
    DirectoryPlacement | KubernetesPlacement | CustomPlacement, Field(discriminator="target")
]


def target_of(placement: Placement) -> str:
    """The name by which executors claim a placement's work."""
    return f"custom/{placement.name}" if isinstance(placement, CustomPlacement) else placement.target


def site_of(placement: Placement) -> str:
    """What a placement shares with others that may stall together: its cluster, or else its target."""
    if isinstance(placement, KubernetesPlacement) and placement.context:
        return f"kubernetes/{placement.context}"
    return target_of(placement)


def deadlines_of(placement: Placement) -> TimedPlacement:
    return placement if isinstance(placement, TimedPlacement) else TimedPlacement()

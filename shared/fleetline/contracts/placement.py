"""Where the deployer puts things."""

from typing import Annotated, Literal

from pydantic import Field

from fleetline.contracts.fields import Name, Word
from fleetline.contracts.messages import Record


class DirectoryPlacement(Record):
    """Manifests are written under the deployer's data folder."""

    target: Literal["directory"] = "directory"
    confirm: bool = False
    """Stay `activating` until `ConfirmActivation` says how the hand-over went."""


class KubernetesPlacement(Record):
    """Manifests are applied to a cluster."""

    target: Literal["kubernetes"] = "kubernetes"
    context: Word | None = None
    namespace: Name | None = None


Placement = Annotated[DirectoryPlacement | KubernetesPlacement, Field(discriminator="target")]

"""deployer: the one request that it answers. All else that it does is work, which it claims."""

from typing import Literal

from pydantic import Field

from fleetline.contracts.config import Choice
from fleetline.contracts.fields import Version
from fleetline.contracts.messages import Command, Record


class FieldChange(Record):
    """Each side is JSON text, the mask, or null for a field that is not there."""

    path: str
    before: str | None
    after: str | None


class ObjectChange(Record):
    action: Literal["create", "update", "delete", "none"]
    kind: str
    namespace: str | None
    name: str
    fields: list[FieldChange] = Field(default_factory=list)
    restarts: bool = False
    """Whether its Pods would be replaced."""
    checked: bool = True
    """False if a cluster cannot judge it yet, for want of a namespace or a CRD that the release brings."""


class Preview(Record):
    version: Version
    sequence: int
    config_sequence: int
    objects: list[ObjectChange]
    migrations: list[str]
    """The IDs that would run, in order."""


class PreviewDeployment(Choice, Command[Preview]):
    """How deploying an app version would change the live objects, with secrets masked. It changes nothing.

    It is a command, since it reads a cluster, and what others have put there is for operators only.
    """

    service = "deployer"
    sensitive = slow = True

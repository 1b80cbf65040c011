"""A product as the rules see it: its settings, its supported list and its published releases."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from fleetline.contracts.messages import Event
from fleetline.contracts.policy import ProductConfigured, SupportedVersion, SupportedVersionsChanged
from fleetline_policy.versions import Line, line_of


@dataclass(frozen=True)
class Entry:
    """A supported line, at its one supported patch."""

    version: str
    deprecated_at: datetime | None = None
    removable_from: datetime | None = None
    removal_at: datetime | None = None

    @property
    def line(self) -> Line:
        return line_of(self.version)


@dataclass(frozen=True)
class Release:
    requires_values: bool = False


@dataclass(frozen=True)
class ProductState:
    name: str
    deprecation_period: str = "P3M"
    force_major: bool = False
    supported: tuple[Entry, ...] = ()
    """Ascending."""
    removed: tuple[Line, ...] = ()
    releases: Mapping[str, Release] = field(default_factory=dict)

    def entry_for(self, version: str) -> Entry | None:
        """The entry of this version's line, if that line is supported."""
        line = line_of(version)
        return next((entry for entry in self.supported if entry.line == line), None)

    def listed(self) -> list[SupportedVersion]:
        return [
            SupportedVersion(
                version=entry.version,
                deprecated=entry.deprecated_at is not None,
                removable_from=entry.removable_from,
                removal_at=entry.removal_at,
            )
            for entry in self.supported
        ]

    def configured(self) -> ProductConfigured:
        return ProductConfigured(
            product=self.name, deprecation_period=self.deprecation_period, force_major=self.force_major
        )

    def list_changed(self) -> SupportedVersionsChanged:
        return SupportedVersionsChanged(product=self.name, versions=self.listed())


@dataclass(frozen=True)
class Update:
    """A product after a change. With no events, nothing changed."""

    product: ProductState
    events: tuple[Event, ...] = ()
    warnings: tuple[str, ...] = ()

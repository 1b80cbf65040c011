"""What the clients sent and were told. The checker holds the stores and the stream against it."""

from dataclasses import dataclass, field
from time import monotonic

from fleetline.contracts.errors import Refusal
from fleetline.contracts.messages import Command


@dataclass
class Entry:
    """One command, however often it was sent."""

    command: Command
    queued: bool = False
    tries: int = 0
    results: list[dict] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    sent_at: float = field(default_factory=monotonic)
    answered_at: float | None = None
    """For a queued command, when JetStream first took it."""

    def __str__(self):
        return f"{type(self.command).__name__} {self.command.id}"

    @property
    def surely_refused(self):
        """A try that got no answer may still be carried out, even after a later one was refused."""
        return len(self.refusals) == self.tries


@dataclass
class Record:
    entries: list[Entry] = field(default_factory=list)
    answered: int = 0
    setbacks: list[str] = field(default_factory=list)
    """Why each try that had to be made again failed."""

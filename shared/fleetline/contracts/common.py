"""The messages that every service has."""

from typing import Annotated, Any, Self

from pydantic import Field

from fleetline.contracts.access import Access
from fleetline.contracts.cloudevents import CloudEvent
from fleetline.contracts.errors import Error
from fleetline.contracts.fields import Name, Time, Word
from fleetline.contracts.messages import Command, Done, Event, Page, PageQuery, Query, Record

QUEUE_STREAM = "FLEETLINE_QUEUE"


class LogMark(Record):
    """One event of a log. No other log has it, so it also says which log is meant."""

    position: int
    event_id: str
    """Empty if it is not known."""

    @classmethod
    def of(cls, event: CloudEvent) -> Self:
        return cls(position=event.position, event_id=event.id)


class LogPage(Record):
    items: list[CloudEvent]
    head: int
    """The position of the newest event in the log."""
    era: str = ""
    """The era that new events get. It changes when the store is restored: see `StoreRestored`."""
    after_id: str = ""
    """The `id` of the event at `after`. If you have read another there, this is not the log that you read."""
    head_id: str = ""
    marks: dict[str, LogMark] = Field(default_factory=dict)
    """An event of each other log that this service's store depends on."""
    time: Time | None = None
    """The time by the service's clock. A service that starts compares its own with it."""

    def holds(self, after: LogMark) -> bool:
        """Whether the log has the event that this page was asked to follow."""
        ids = {after.event_id, self.after_id} - {""}  # Earlier releases kept none, and sent none.
        return after.position <= self.head and len(ids) <= 1


class ReadEvents(Query[LogPage]):
    """Read the service's own log, of which the event stream is a copy."""

    access = Access("viewer", "fleet")

    after: Annotated[int, Field(ge=0, lt=2**63)] = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class SearchEvents(PageQuery[Page[CloudEvent]]):
    """Search the service's own log, newest first. A page may be short or empty and still have a cursor."""

    access = Access("viewer", "nothing")

    product: Name | None = None
    instance: Name | None = None
    types: list[Word] = Field(default_factory=list, max_length=200)
    """Names such as `UpgradeFailed`. An event may have any of them."""
    actor: Word | None = None
    correlation_id: Word | None = None
    since: Time | None = None
    """Events at this time or later."""
    until: Time | None = None
    """Events before this time."""


class CaughtUp(Record):
    head: int


class CatchUp(Query[CaughtUp]):
    """Answered once the service has acted on its sources' events, its due timers and its render jobs."""

    access = Access("viewer", "nothing")
    costly = True

    instance: Name | None = None
    """Wait for this instance's renders only, and not for those of a whole rollout."""


class UnclaimedWork(Record):
    """The work that waits for a target at which no executor is active."""

    target: str
    count: int
    since: Time


class ServiceStatus(Record):
    head: int
    relay_lag: int
    """Events in the log that are not yet in the stream."""
    consumer_lag: dict[str, int | None]
    """Events of each source not yet acted on. Null for a source that does not answer."""
    parked: int
    held: int
    paused: bool = False
    """Its store was restored, and has not been resumed."""
    unclaimed: list[UnclaimedWork] = Field(default_factory=list)
    jobs: int = 0
    """Background jobs that are waiting or running. Only config has any: its render jobs."""
    unwatched: list[str] = Field(default_factory=list)
    """The services whose parked events policy cannot read, so that `attention` may miss them."""
    write_fault: str | None = None
    """Why it could not store a change just now."""
    publish_fault: str | None = None
    """Why its events have not been reaching the stream."""
    wrong_store: bool = False
    """Its store and another's do not belong together. `write_fault` says which, and what to do."""
    clock_jump: int = 0
    """The seconds by which its machine's clock has jumped, or is off another's. Negative if back."""

    @property
    def state(self) -> str:
        """One word for the service: `ok`, or its most pressing trouble."""
        troubles = {
            "wrong-store": self.wrong_store,
            "cannot-write": self.write_fault,
            "cannot-publish": self.publish_fault,
            "paused": self.paused,
            "no-executor": self.unclaimed,
            "parked": self.parked,
            "clock-jump": self.clock_jump,
        }
        return next((name for name, present in troubles.items() if present), "ok")


class GetStatus(Query[ServiceStatus]):
    """How far behind the service is, and whether any event or work is stuck."""

    access = Access("viewer", "nothing")


class Resume(Command[Done]):
    """End the pause that follows a restore. stage refuses until every target is compared with the record."""

    access = Access("operator", "fleet")

    unchecked: bool = False
    """Trust the record for the targets that could not be compared."""


class StoreRestored(Event):
    """The service's store was replaced by a backup. What it had logged after `last_kept` is void."""

    last_kept: int
    taken_at: Time


class Resumed(Event):
    """The pause that followed a restore has ended."""


class ParkedEvent(Record):
    """An event or a timer. A timer's `type` is `fleetline.SERVICE.timer.Name`, and its `position` is 0."""

    event_id: str
    type: str
    position: int
    product: Name | None
    instance: Name | None
    since: Time
    error: str | None
    """Why it failed. Null for an event that is only held back behind one that did."""


class ListParked(PageQuery[Page[ParkedEvent]]):
    """The events that the service could not act on and those behind them, and then its failing timers."""

    access = Access("viewer", "fleet")


class ReplayParked(Command[Done]):
    """Try a parked event or timer again. If it succeeds, those held behind it follow."""

    access = Access("operator", "fleet")

    event_id: Word


class DiscardParked(Command[Done]):
    """Give up a parked event or timer for good. Those held behind it follow."""

    access = Access("operator", "fleet")

    event_id: Word


class ParkingEvent(Event):
    event_id: str
    event_type: str
    product: Name | None
    instance: Name | None


class EventParked(ParkingEvent):
    """The service could not act on an event or a timer. Such an event holds back later ones."""

    error: str


class EventUnparked(ParkingEvent):
    """A parked event or timer has succeeded, or was discarded."""

    discarded: bool


class Keys(Record):
    """Their IDs. Both lists are empty for a service that keeps no secrets."""

    needed: list[str]
    """The key that the store encrypts with and, during a rotation, the one before it."""
    available: list[str]
    """Those in the key file of the replica that answers, newest first."""


class GetKeys(Query[Keys]):
    """Which keys the service's secrets are encrypted with."""

    access = Access("viewer", "fleet")


class RotateKey(Command[Done]):
    """Move the store to another key of its key file. What is stored follows in the background."""

    access = Access("operator", "fleet")

    key: Word


class KeyRotationStarted(Event):
    """The service encrypts with this key from now on."""

    key: str


class KeyRotated(Event):
    """The service's store needs no other key than this."""

    key: str


class CommandOutcome(Event):
    command_id: str
    command: str
    product: Name | None = None
    instance: Name | None = None


class CommandSucceeded(CommandOutcome):
    """A queued command was carried out."""

    result: dict[str, Any]


class CommandRejected(CommandOutcome):
    """A command that nobody was waiting for, queued or plainly published, was refused."""

    error: Error

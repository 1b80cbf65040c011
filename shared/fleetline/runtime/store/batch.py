"""One database transaction, shared by the changes that are committed together."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self

from sqlalchemy import Connection, Row

from fleetline.contracts.common import LogMark
from fleetline.runtime.settings import Settings
from fleetline.runtime.store import tables, trail_index
from fleetline.runtime.store.bulk import BulkInsert, SharedReads
from fleetline.runtime.store.savepoints import Savepoints

_APPEND = BulkInsert(tables.log)


@dataclass
class CommitBatch:
    """Events and replies gather here, and the writer stores them all at the end."""

    service: str
    db: Connection
    head: int
    cursors: dict[str, int]
    settings: Settings
    era: str = ""
    paused: bool = False
    key_id: str = ""
    """Names the key that encrypts, in a store that has secrets."""
    head_id: str = ""
    marks: dict[str, LogMark] = field(default_factory=dict)
    events: list[trail_index.Logged] = field(default_factory=list)
    replies: dict[str, dict[str, Any]] = field(default_factory=dict)
    timers_set: bool = False
    any_parked: bool | None = None
    """Whether an event may be parked in this store. None until somebody asks."""
    shared_reads: SharedReads | None = None
    """What the running change may take its lookups from. It is None once that change may have written."""

    def __post_init__(self) -> None:
        self.savepoints = Savepoints(self.db)

    @classmethod
    def after(cls, head: Row[Any], db: Connection, settings: Settings) -> Self:
        """The batch that goes on from a store's `head` row."""
        return cls(
            head.service,
            db,
            head.position,
            head.cursors,
            settings,
            era=head.era,
            paused=head.state != "running",
            key_id=head.key_ids.partition(" ")[0],
            head_id=head.last_id,
            marks=head.marks,
        )

    @property
    def last_id(self) -> str:
        """The ID of the log's newest event, with those of this batch."""
        return str(self.events[-1].row["id"]) if self.events else self.head_id

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """Undo the block's changes if it raises. Without `keep` they are always undone, as for a dry run."""
        events, replies = len(self.events), len(self.replies)
        before = dict(self.cursors), dict(self.marks), self.key_id, self.any_parked
        is_kept = False
        try:
            with self.savepoints.block(keep=keep):
                yield
            is_kept = keep
        finally:
            if not is_kept:
                del self.events[events:]
                while len(self.replies) > replies:
                    self.replies.popitem()
                self.cursors, self.marks, self.key_id, self.any_parked = before

    def append_to_log(self) -> None:
        """The inserts that were put off go in the same statement."""
        for each in self.events:
            self.savepoints.insert_later(_APPEND, each.row)
        for insert, row in trail_index.rows_for(self.events):
            self.savepoints.insert_later(insert, row)
        self.savepoints.connection()

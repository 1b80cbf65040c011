"""Whether anything may go out."""

from datetime import datetime

from sqlalchemy import Connection, select

from fleetline.contracts.notifier import Sending
from fleetline_notifier.tables import pause

_PAUSE = select(pause.c.reason)


def state(db: Connection) -> Sending:
    row = db.execute(_PAUSE).first()
    return Sending(paused=True, reason=row.reason) if row else Sending(paused=False)


def close(db: Connection, now: datetime, reason: str | None) -> None:
    db.execute(pause.delete())
    db.execute(pause.insert(), {"since": now, "reason": reason})


def open(db: Connection) -> None:
    db.execute(pause.delete())

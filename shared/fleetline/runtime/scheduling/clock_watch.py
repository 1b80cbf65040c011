"""Checks the machine's clock against PostgreSQL's, the other services', and the times in the log.

A process has seen no jump when it starts, so only those can show that the clock is already wrong. And if the
log shows that the service has run on a clock that was ahead, the service plans again: the timers that it set
meanwhile would otherwise wait for a time that is far off.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from fleetline.runtime.clock import PROBATION_SECONDS, TOLERANCE_SECONDS, SteadyClock
from fleetline.runtime.store import tables
from fleetline.runtime.store.store import Store
from fleetline.runtime.store.transaction import Transaction, View

log = logging.getLogger(__name__)

_LATEST = select(func.max(tables.log.c.microseconds))
_LAST_WRITTEN = select(tables.log.c.microseconds).order_by(tables.log.c.position.desc()).limit(1)


class _Doubt(NamedTuple):
    """Something has contradicted a clock that the process goes by all the same."""

    seconds: int
    until: datetime
    jumps_followed: int
    """Following one more ends the doubt."""


class ClockWatch:
    def __init__(self, store: Store, replan: Callable[[Transaction], None] | None) -> None:
        self._store = store
        self._replan = replan
        self._clock = store.clock if isinstance(store.clock, SteadyClock) else None
        self._checked_after: int | None = None
        self._doubt: _Doubt | None = None

    def error(self) -> int:
        """The seconds that the machine's clock seems to be ahead. Negative if it is behind."""
        clock, doubt = self._clock, self._doubt
        if clock is None:
            return 0
        if jump := round(clock.ignored_jump()):
            return jump
        stands = doubt and clock() < doubt.until and clock.jumps_followed == doubt.jumps_followed
        return doubt.seconds if doubt and stands else 0

    async def check_at_start(self, services: Mapping[str, datetime]) -> None:
        """`services` has the time that each running service has just given."""
        if self._clock is None:
            return
        now, database, last_write = await self._store.read(_readings)
        others = {**services, "PostgreSQL": database} if database else services
        errors = {name: (now - time).total_seconds() for name, time in others.items()}
        if differing := [name for name in others if abs(errors[name]) > TOLERANCE_SECONDS]:
            # A clock that is behind this store's last event is no better than the machine's.
            credible = [
                each for each in differing if others[each].timestamp() >= last_write - TOLERANCE_SECONDS
            ]
            earliest = min(credible or differing, key=others.__getitem__)
            error = errors[earliest]
            log.warning("%s: this machine's clock is %+.0f s off %s's", self._store.name, error, earliest)
            if credible:
                self._clock.heed(others[earliest])
            if self._clock.ignored_jump():
                return
        elif (error := now.timestamp() - last_write) >= -TOLERANCE_SECONDS:
            return
        until = now + timedelta(seconds=PROBATION_SECONDS)
        self._doubt = _Doubt(round(error), until, self._clock.jumps_followed)

    async def step(self) -> None:
        """Read the log at the start, and after each jump that the clock has followed."""
        if self._clock and (jumps := self._clock.jumps_followed) != self._checked_after:
            if (lead := await self._store.read(_lead_of_log)) > TOLERANCE_SECONDS:
                log.warning("%s: its log is %.0f s ahead of the clock", self._store.name, lead)
                if self._replan:
                    await self._store.write(self._replan)
            self._checked_after = jumps
        await asyncio.sleep(self._store.settings.poll_interval)


def _readings(view: View) -> tuple[datetime, datetime | None, float]:
    """The process's time, the database's unless that is SQLite, and the last event's as a timestamp."""
    has_clock = view.db.dialect.name == "postgresql"
    database = view.db.scalar(select(func.clock_timestamp())) if has_clock else None
    return view.now, database, (view.db.scalar(_LAST_WRITTEN) or 0) / 1e6


def _lead_of_log(view: View) -> float:
    microseconds: int = view.db.scalar(_LATEST) or 0
    return microseconds / 1e6 - view.now.timestamp()

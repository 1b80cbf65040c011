"""How each instance stands in the waves of a rollout. A rollout's owner chooses its name, as in `trial/3`."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Table, func, select

from fleetline.contracts.policy import WaveMember
from fleetline.runtime.store.columns import upsert
from fleetline_policy.domain.waves import BLOCKING, Standing, Tallies, Tally
from fleetline_policy.store.running_totals import RunningTotals
from fleetline_policy.store.tables import wave_members, wave_totals

_c = wave_members.c
_STANDING = (_c.wave, _c.state, _c.reason, _c.since)
_TOTALS = RunningTotals(wave_totals)
_LATEST = select(func.max(_c.since)).where(*(_c[each.name] == each for each in wave_totals.primary_key))


class RolloutKey(NamedTuple):
    product: str
    rollout: str


def save(db: Connection, key: RolloutKey, instance: str, standing: Standing | None) -> bool:
    """Return whether the standing has changed."""
    own = (*_of(key), _c.instance == instance)
    row = db.execute(select(*_STANDING).where(*own)).first()
    if (Standing(*row) if row else None) == standing:
        return False
    if standing:
        upsert(db, wave_members, **key._asdict(), instance=instance, **standing._asdict())
    else:
        db.execute(wave_members.delete().where(*own))
    old, new = ([(*key, each.wave, each.state)] if each else [] for each in (row, standing))
    _TOTALS.move(db, old, new)
    return True


def is_blocked(db: Connection, key: RolloutKey, wave: int) -> bool:
    """Whether an instance keeps the wave from soaking."""
    return bool(_groups(db, key, wave, BLOCKING))


def tallies(db: Connection, key: RolloutKey) -> Tallies:
    query = select(
        wave_totals.c.wave, wave_totals.c.state, wave_totals.c.instances, _LATEST.scalar_subquery()
    )
    found: dict[int, Tally] = defaultdict(Tally)
    for wave, state, count, since in db.execute(query.where(*_of(key, wave_totals)).order_by("state")):
        latest = max(filter(None, [since, found[wave].latest]), default=None)
        found[wave] = Tally({**found[wave].instances, state: count}, latest)
    return dict(found)


def page(
    db: Connection, key: RolloutKey, wave: int | None, states: Collection[str] | None, after: str, limit: int
) -> list[WaveMember]:
    """The index is in name order for one wave and one state only, so each gets a query of its own."""
    later = select(_c.instance, *_STANDING).where(*_of(key), _c.instance > after)
    queries = [later.order_by(_c.instance).limit(limit)]
    if wave or states:
        queries = [queries[0].filter_by(**group._asdict()) for group in _groups(db, key, wave, states)]
    rows = sorted((row for query in queries for row in db.execute(query)), key=lambda row: row.instance)
    return [WaveMember(**row._asdict()) for row in rows[:limit]]


def delete(db: Connection, key: RolloutKey) -> None:
    for table in (wave_members, wave_totals):
        db.execute(table.delete().where(*_of(key, table)))


def _groups(
    db: Connection, key: RolloutKey, wave: int | None, states: Collection[str] | None
) -> list[Row[int, str]]:
    """The pairs of wave and state that some instance has, of those that are asked for."""
    rows = db.execute(select(wave_totals.c.wave, wave_totals.c.state).where(*_of(key, wave_totals)))
    return [row for row in rows if wave in (None, row.wave) and (not states or row.state in states)]


def _of(key: RolloutKey, table: Table = wave_members) -> tuple[ColumnElement[bool], ...]:
    return table.c.product == key.product, table.c.rollout == key.rollout

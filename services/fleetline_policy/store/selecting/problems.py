"""What is wrong with each instance, by the source that reported it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from fleetline.contracts.problems import Problem
from fleetline.runtime.store.columns import upsert
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store.selecting import totals
from fleetline_policy.store.tables import ANY_CODE, attention, problems

_OF_INSTANCE = select(problems.c.source, problems.c.problems).where(problems.c.instance == bindparam("name"))
_REPORTED_BY = select(problems.c.instance).where(problems.c.source == bindparam("source"))
_DELETE = problems.delete().where(problems.c.instance == bindparam("name"))
_DELETE_CODES = attention.delete().where(attention.c.instance == bindparam("name"))


def by_source(db: Connection, name: str) -> dict[str, tuple[Problem, ...]]:
    return dict(db.execute(_OF_INSTANCE, {"name": name}).all())


def instances_of(db: Connection, source: str) -> Sequence[str]:
    return db.scalars(_REPORTED_BY, {"source": source}).all()


def save(db: Connection, name: str, source: str, found: tuple[Problem, ...]) -> None:
    if found:
        upsert(db, problems, instance=name, source=source, problems=found)
    else:
        db.execute(_DELETE.where(problems.c.source == source), {"name": name})


def index(db: Connection, instance: InstanceState, codes: Sequence[str]) -> None:
    """`instance` is as it was last saved."""
    totals.change_codes(db, instance, codes)
    db.execute(_DELETE_CODES, {"name": instance.name})
    if codes:
        about = {"instance": instance.name, "product": instance.product}
        rows = [about | {"code": code} for code in (ANY_CODE, *codes)]
        db.execute(attention.insert(), rows)


def delete(db: Connection, name: str) -> None:
    db.execute(_DELETE, {"name": name})
    db.execute(_DELETE_CODES, {"name": name})

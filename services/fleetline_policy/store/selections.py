"""Finding instances. A page by product, version, status or `KEY=VALUE` costs the same in any fleet.

A search by name reads names until its page is full. Totals come from `counts`, unless labels, names or
deadlines are asked about: those are counted.
"""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, exists, func, select

from fleetline.contracts.policy import InstanceCount, Selection
from fleetline.contracts.selectors import Term, terms_of
from fleetline_policy.instances import InstanceState
from fleetline_policy.tables import counts, instances, labels


def digest(value: str) -> str:
    return blake2b(value.encode(), digest_size=12).hexdigest()


def page(db: Connection, selection: Selection, after: str, limit: int) -> Sequence[InstanceState]:
    query, name = _selected(selection, instances.c.state)
    return db.scalars(query.where(name > after).order_by(name).limit(limit)).all()


def includes(db: Connection, selection: Selection, instance: str) -> bool:
    query, name = _selected(selection, instances.c.name)
    return db.scalar(query.where(name == instance)) is not None


def total(db: Connection, selection: Selection) -> int:
    return db.scalar(_counting(selection)) or 0


def grouped(db: Connection, selection: Selection) -> list[InstanceCount]:
    rows = db.execute(_counting(selection, "product", "version", "status"))
    return [
        InstanceCount(product=row.product, version=row.version or None, status=row.status, count=row.size)
        for row in rows
    ]


def _counting(selection: Selection, *by: str) -> Select[Any]:
    if selection.selector or selection.search or selection.forced_before:
        columns = [instances.c[name] for name in by]
        query, _ = _selected(selection, *columns, func.count().label("size"))
    else:
        columns = [counts.c[name] for name in by]
        query = select(*columns, func.sum(counts.c.instances).label("size")).where(
            *_of_group(counts, selection)
        )
    return query.group_by(*columns).order_by(*columns)


def _selected(selection: Selection, *columns: Any) -> tuple[Select[Any], ColumnElement[str]]:
    """A query, and the column of names that it is cheapest to page by."""
    query = select(*columns).select_from(instances).where(*_of_group(instances, selection))
    if selection.search:
        query = query.where(instances.c.name.contains(selection.search.strip().lower(), autoescape=True))
    if selection.forced_before:
        query = query.where(instances.c.forced_at < selection.forced_before)
    terms = terms_of(selection.selector) if selection.selector else ()
    exact = next((term for term in terms if not term.negated and len(term.values or ()) == 1), None)
    for term in terms:
        if term is not exact:
            found = exists().where(*_labelled(term)).correlate(instances)
            query = query.where(~found if term.negated else found)
    if exact is None:
        return query, instances.c.name
    return query.where(*_labelled(exact)), labels.c.instance


def _of_group(table: Table, selection: Selection) -> Iterator[ColumnElement[bool]]:
    if selection.product:
        yield table.c.product == selection.product
    if selection.version:
        yield table.c.version == selection.version
    if selection.status:
        yield table.c.status.in_(selection.status)


def _labelled(term: Term) -> Iterator[ColumnElement[bool]]:
    yield labels.c.instance == instances.c.name
    yield labels.c.key == term.key
    if term.values:
        yield labels.c.digest.in_([digest(value) for value in term.values])

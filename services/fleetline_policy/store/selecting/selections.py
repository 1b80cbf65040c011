"""Selecting instances, and counting them.

A page by product, version, status, prefix, label, health or attention costs the same in any fleet. A search
for part of a name scans instances in name order until the page is full, so it can read the whole table.

Counts come from `totals`. Rows are counted only by name, by place, by deadline, or by several labels of which
one has an unlisted value.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    and_,
    exists,
    func,
    literal,
    or_,
    select,
    true,
)

from fleetline.contracts.grants import FleetPart
from fleetline.contracts.policy import HealthCount, InstanceCount, ListInstances, Selection
from fleetline.contracts.selectors import Term, terms_of
from fleetline.runtime.store.columns import or_none
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store import tables
from fleetline_policy.store.selecting import label_sets, totals
from fleetline_policy.store.tables import ANY_CODE, attention, counts, instances, labels

_FEW = 1000
_MOST_RANGES = 8
_STATE = or_none(instances.c.state)
_PAST_ANY_NAME = "~"

_Rows = Select[*tuple[Any, ...]]

States = dict[str, InstanceState | None]
"""By name, in order. None stands for a state that cannot be read."""

Lead = Term | Literal["attention", "cluster"] | None
"""Where a search begins: in the labels, by this term, in `attention`, in a small cluster, or anywhere."""


def page(db: Connection, selection: Selection, after: str, limit: int) -> States:
    """A search finds the names first. PostgreSQL then scans an index, and not the far larger table."""
    if selection.search:
        found = instances.c.name.in_(page_of_names(db, selection, after, limit))
        return dict(db.execute(select(instances.c.name, _STATE).where(found).order_by("name")).all())
    return _page(db, selection, _STATE, after, limit)


def page_and_total(db: Connection, query: ListInstances) -> tuple[States, int]:
    """One more than a page. Finding few or no matches can take a scan, so that is not done twice."""
    next_page = partial(page, db, query, query.cursor or "", query.limit + 1)
    if _has_totals(db, query):
        size = total(db, query)
        found = next_page() if size else {}
    else:
        found = next_page()
        is_whole = not query.cursor and len(found) <= query.limit
        size = len(found) if is_whole else total(db, query, query.count_up_to)
    return found, min(size, query.count_up_to) if query.count_up_to and _may_stop_counting(query) else size


def page_of_names(db: Connection, selection: Selection, after: str, limit: int) -> Sequence[str]:
    """For a caller that loads each instance separately, so that an unreadable one fails alone."""
    return list(_page(db, selection, instances.c.name, after, limit))


def _page(
    db: Connection, selection: Selection, column: ColumnElement[Any], after: str, limit: int
) -> dict[str, Any]:
    deadline, rows = _deadline(db, selection, in_order=True), list[Row[*tuple[Any, ...]]]()
    for part, lead in _ranges(db, selection.model_copy(update={"forced_before": None})):
        query, name = _selected(part, lead, column, after=after)
        rows += db.execute(query.add_columns(name.label("key")).where(deadline).order_by(name).limit(limit))
    return {row.key: row[0] for row in sorted(rows, key=lambda row: row.key)[:limit]}


def _ranges(db: Connection, selection: Selection) -> list[tuple[Selection, Lead]]:
    """An index is in name order for one label value, or one version and status, so each gets a query."""
    lead, version = _lead(db, selection), selection.version
    if isinstance(lead, Term) and lead.values and len(lead.values) <= _MOST_RANGES:
        return [(selection, lead._replace(values=(each,))) for each in set(lead.values)]
    if lead:
        return [(selection, lead)]
    versions = db.scalars(_in_use(version)).all() if version and _is_line(version) else [version]
    statuses: Sequence[object] = (
        [[status] for status in set(selection.status)] if selection.status else [None]
    )
    return [
        (selection.model_copy(update={"version": each, "status": status}), None)
        for each in versions
        for status in statuses
    ]


def names(db: Connection, product: str, selector: str | None) -> Sequence[str]:
    selection = Selection(product=product, selector=selector)
    query, _ = _selected(selection, _lead(db, selection), instances.c.name)
    return db.scalars(query).all()


def includes(db: Connection, selection: Selection, instance: str) -> bool:
    query, name = _selected(selection, None, instances.c.name)
    return db.scalar(query.where(name == instance)) is not None


def total(db: Connection, selection: Selection, up_to: int | None = None) -> int:
    """If rows have to be counted, that stops at `up_to`."""
    if up_to and not _has_totals(db, selection):
        undated = selection.model_copy(update={"forced_before": None})
        query, _ = _selected(undated, _lead(db, selection), instances.c.name)
        found = query.where(_deadline(db, selection, in_order=False)).limit(up_to).subquery()
        return db.scalar(select(func.count()).select_from(found)) or 0
    return db.scalar(_counting(db, selection)) or 0


def grouped(db: Connection, selection: Selection) -> list[InstanceCount]:
    rows = db.execute(_counting(db, selection, "product", "version", "status"))
    return [
        InstanceCount(product=product, version=version or None, status=status, count=size)
        for product, version, status, size in rows
        if size
    ]


def by_health(db: Connection, selection: Selection) -> list[HealthCount]:
    found: dict[tuple[str, str, str], dict[bool, int]] = {}
    by = ("product", "version", "health", "drifted")
    for product, version, health, drifted, size in db.execute(_counting(db, selection, *by)):
        if size:
            found.setdefault((product, version, health), {True: 0})[drifted] = size
    return [
        HealthCount(
            product=product, version=version or None, health=health, count=sum(n.values()), drifted=n[True]
        )
        for (product, version, health), n in found.items()
    ]


def by_code(db: Connection, selection: Selection) -> list[tuple[str, str, int]]:
    """For each product and attention code, how many have it. `ANY_CODE` has all that need attention."""
    if _has_totals(db, selection):
        query = _summing(selection, "product", "code").where(tables.totals.c.troubled)
    else:
        by = (attention.c.product, attention.c.code)
        query, _ = _selected(selection, _lead(db, selection), *by, func.count())
        query = query.where(attention.c.instance == instances.c.name).group_by(*by).order_by(*by)
    return [(product, code, size) for product, code, size in db.execute(query) if size]


def _has_totals(db: Connection, selection: Selection) -> bool:
    """Whether it can be counted without reading a row for each instance."""
    by_name = selection.names or selection.search or selection.starts_with
    if by_name or selection.cluster or selection.namespace or selection.forced_before:
        return False
    terms = [*_terms(selection), *(term for part in _alternatives(selection) for term in _terms_of(part))]
    return not (_needs_label_sets(selection) and label_sets.unlisted(db, terms))


def _needs_label_sets(selection: Selection) -> bool:
    return len(_terms(selection)) > 1 or any(part.selector for part in _alternatives(selection))


def _may_stop_counting(selection: Selection) -> bool:
    """`count_up_to` applies to any filter but those by product, version and status."""
    filters = selection.model_dump(include=set(Selection.model_fields), exclude_none=True).keys()
    by_label = any(part.selector for part in selection.within or ())
    return by_label or not filters <= {"product", "version", "status", "within"}


def _counting(db: Connection, selection: Selection, *by: str) -> _Rows:
    """The columns `by`, and the size of each group. That can be zero."""
    if _has_totals(db, selection):
        return _size(selection, *by)
    columns = [instances.c[name] for name in by]
    query, _ = _selected(selection, _lead(db, selection), *columns, func.count())
    return query.group_by(*columns).order_by(*columns)


def _size(selection: Selection, *by: str, term: Term | None = None) -> _Rows:
    code = selection.attention_code or ANY_CODE
    return _summing(selection, *by, term=term).where(tables.totals.c.code == code)


def _summing(selection: Selection, *by: str, term: Term | None = None) -> _Rows:
    """From the totals. `term` is for a selection that has none of its own."""
    table, terms = tables.totals, _terms(selection)
    if _needs_label_sets(selection):
        rows, size = totals.of_sets(terms)
    else:
        rows, size = totals.matching(terms[0] if terms else term)
    columns = [table.c[name] for name in by]
    query = select(*columns, func.sum(size)).where(rows, *_of_group(table, selection))
    if selection.attention is not None:
        query = query.where(table.c.troubled == selection.attention)
    return query.group_by(*columns).order_by(*columns)


def _deadline(db: Connection, selection: Selection, *, in_order: bool) -> ColumnElement[bool]:
    """A condition for `forced_before` that leaves the query planner no expensive choice.

    If few instances meet it, they are listed by name, so that the fleet is not scanned to find them. If many
    do, scanning in name order fills a page soonest. `coalesce` then keeps the planner from using the index of
    deadlines, with which it would read and sort every match.
    """
    if not selection.forced_before:
        return true()
    column, bound = instances.c.forced_at, literal(selection.forced_before, instances.c.forced_at.type)
    if not db.scalar(select(column).where(column < bound).order_by(column).offset(_FEW).limit(1)):
        return instances.c.name.in_(db.scalars(select(instances.c.name).where(column < bound)).all())
    return (func.coalesce(column, bound) if in_order else column) < bound


def _lead(db: Connection, selection: Selection) -> Lead:
    """The one with the fewest matches. The totals know that, and SQLite's planner does not."""
    if selection.names or selection.namespace:
        return None
    if selection.cluster and _is_small(db, selection.cluster):
        return "cluster"
    product = Selection(product=selection.product)
    sizes: dict[Lead, _Rows] = {
        term: _size(product, term=term) for term in _terms(selection) if term.values and not term.negated
    }
    if selection.attention or selection.attention_code:
        troubled = product.model_copy(update={"attention": True, "attention_code": selection.attention_code})
        sizes["attention"] = _size(troubled)
    if columns := selection.model_dump(include={"version", "status", "health", "drifted"}, exclude_none=True):
        sizes[None] = _size(product.model_copy(update=columns))
    if len(sizes) < 2:
        return next(iter(sizes), None)
    return min(sizes, key=lambda lead: db.scalar(sizes[lead]) or 0)


def _is_small(db: Connection, cluster: str) -> bool:
    return not db.scalar(select(instances.c.name).filter_by(cluster=cluster).offset(_FEW).limit(1))


def _selected(
    selection: Selection, lead: Lead, *columns: Any, after: str = ""
) -> tuple[_Rows, ColumnElement[str]]:
    """A query, and the column of names that it is cheapest to page by."""
    query = select(*columns).select_from(instances).where(*_of_group(instances, selection))
    if selection.version and not selection.product:  # The index of versions begins with the product.
        products = select(counts.c.product).where(_runs(counts, selection.version))
        query = query.where(instances.c.product.in_(products))
    if selection.names:
        query = query.where(instances.c.name.in_(selection.names))
    if lead == "cluster":  # Or SQLite may as well choose the index of products, and scan one whole.
        placed = select(instances.alias().c.name).filter_by(cluster=selection.cluster)
        query = query.where(instances.c.name.in_(placed))
    elif selection.cluster:
        query = query.where(instances.c.cluster == selection.cluster)
    if selection.namespace:
        query = query.where(instances.c.namespace == selection.namespace)
    if selection.search:
        query = query.where(instances.c.name.contains(selection.search.strip().lower(), autoescape=True))
    if selection.forced_before:
        query = query.where(instances.c.forced_at < selection.forced_before)
    query = query.where(*(_holds(term) for term in _terms(selection) if term != lead))
    name = instances.c.name
    if isinstance(lead, Term):
        query, name = query.where(labels.owner == name, labels.named_by(lead)), labels.owner
    if lead == "attention":
        query, name = query.where(*_needing_attention(selection)), attention.c.instance
    elif selection.attention or selection.attention_code:
        query = query.where(exists().where(*_needing_attention(selection)).correlate(instances))
    if selection.attention is False:
        other = attention.alias().c.instance
        query = query.where(~exists().where(other == instances.c.name).correlate(instances))
    return query.where(*_in_range(name, (selection.starts_with or "").strip().lower(), after)), name


def _terms(selection: Selection) -> list[Term]:
    """What every selected instance's labels meet: the selector's terms, and those of a sole part."""
    sole = [] if _alternatives(selection) else selection.within or []
    selectors = filter(None, [selection.selector, *(part.selector for part in sole)])
    return list(dict.fromkeys(term for selector in selectors for term in terms_of(selector)))


def _granted_products(selection: Selection) -> list[str] | None:
    """Those of a sole part, if it names any."""
    return selection.within[0].products if selection.within and not _alternatives(selection) else None


def _alternatives(selection: Selection) -> list[FleetPart]:
    """The parts of `within`, if there are several."""
    return selection.within if selection.within and len(selection.within) > 1 else []


def _in_range(name: ColumnElement[str], prefix: str, after: str) -> Iterator[ColumnElement[bool]]:
    """Give only one lower bound: with two, SQLite might start its scan from the lower one."""
    if prefix or after:
        yield name > after if after >= prefix else name >= prefix
    if prefix:
        yield name < prefix + _PAST_ANY_NAME


def _of_group(table: Table, selection: Selection) -> Iterator[ColumnElement[bool]]:
    """The conditions on the columns that `instances` and `totals` share."""
    if selection.product:
        yield table.c.product == selection.product
    if selection.version:
        yield _runs(table, selection.version)
    if selection.status:
        yield table.c.status.in_(selection.status)
    if selection.health:
        yield table.c.health == selection.health
    if selection.drifted is not None:
        yield table.c.drifted == selection.drifted
    if parts := _alternatives(selection):
        yield or_(*(_is_in(table, part) for part in parts))
    elif products := _granted_products(selection):
        yield table.c.product.in_(products)


def _is_in(table: Table, part: FleetPart) -> ColumnElement[bool]:
    of_products = table.c.product.in_(part.products) if part.products else true()
    return and_(of_products, *map(_holds if table is instances else totals.in_set, _terms_of(part)))


def _terms_of(part: FleetPart) -> tuple[Term, ...]:
    return terms_of(part.selector) if part.selector else ()


def _runs(table: Table, version: str) -> ColumnElement[bool]:
    return table.c.version.in_(_in_use(version)) if _is_line(version) else table.c.version == version


def _is_line(version: str) -> bool:
    return version.count(".") == 1


def _in_use(line: str) -> Select[Any]:
    """The versions of a line that some instance runs."""
    version = counts.alias().c.version
    return select(version).where(version.startswith(f"{line}.")).distinct()


def _needing_attention(selection: Selection) -> Iterator[ColumnElement[bool]]:
    yield attention.c.instance == instances.c.name
    yield attention.c.code == (selection.attention_code or ANY_CODE)
    if selection.product:
        yield attention.c.product == selection.product
    elif products := _granted_products(selection):
        yield attention.c.product.in_(products)


def _holds(term: Term) -> ColumnElement[bool]:
    return labels.holds(term, instances.c.name)

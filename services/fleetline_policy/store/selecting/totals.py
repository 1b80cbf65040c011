"""How many instances there are with each label, and of each version, status, health and problem.

An instance is counted once with no label, once under each of its labels, and once under its set of labels.
Each of those is repeated for each of its attention codes. So the totals answer any selection that asks about
one label, and one that asks about several if it names only listed values.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, bindparam, case, or_, select

from fleetline.contracts.selectors import Term
from fleetline.runtime.store.labels import label_digest
from fleetline_policy.domain.instances import InstanceState
from fleetline_policy.store.running_totals import Group, RunningTotals
from fleetline_policy.store.selecting.label_sets import name_of, set_of
from fleetline_policy.store.tables import ANY_CODE, NO_LABEL, NO_VERSION, attention, label_sets, totals

_TOTALS = RunningTotals(totals)
_CODES = select(attention.c.code).where(
    attention.c.instance == bindparam("name"), attention.c.code != ANY_CODE
)
_UNLABELLED = and_(totals.c.key == NO_LABEL, totals.c.digest == NO_LABEL)


def move(db: Connection, before: InstanceState | None, after: InstanceState | None) -> None:
    instance = after or before
    if instance and (before and _counted_by(before)) != (after and _counted_by(after)):
        codes = db.scalars(_CODES, {"name": instance.name}).all()
        new_set = _set_of(db, instance)
        old_set = _set_of(db, before) if before and before.labels != instance.labels else new_set
        _TOTALS.move(db, _groups(before, old_set, codes), _groups(after, new_set, codes))


def change_codes(db: Connection, instance: InstanceState, codes: Sequence[str]) -> None:
    """Call it while `attention` still has the old ones."""
    old = db.scalars(_CODES, {"name": instance.name}).all()
    label_set = _set_of(db, instance)
    _TOTALS.move(db, _groups(instance, label_set, old), _groups(instance, label_set, codes))


def matching(term: Term | None) -> tuple[ColumnElement[bool], ColumnElement[int]]:
    """The rows to add up for a selector's term, and what each of them adds."""
    if term is None:
        return _UNLABELLED, totals.c.instances
    labelled = totals.c.key == term.key
    if term.values:
        labelled &= totals.c.digest.in_(map(label_digest, term.values))
    if term.negated:
        return or_(_UNLABELLED, labelled), case((_UNLABELLED, 1), else_=-1) * totals.c.instances
    return labelled, totals.c.instances


def of_sets(terms: Sequence[Term]) -> tuple[ColumnElement[bool], ColumnElement[int]]:
    """The same for several terms: the rows of the sets of labels that meet them all."""
    return and_(totals.c.key == NO_LABEL, totals.c.digest > NO_LABEL, *map(in_set, terms)), totals.c.instances


def in_set(term: Term) -> ColumnElement[bool]:
    return label_sets.finds(term, totals.c.digest)


def _set_of(db: Connection, instance: InstanceState) -> str:
    return name_of(set_of(db, instance.labels))


def _counted_by(instance: InstanceState) -> tuple[dict[str, str], tuple[Any, ...]]:
    assert instance.reported, "an instance is reviewed before it is saved"
    version, status = instance.version or NO_VERSION, instance.reported.status
    return instance.labels, (instance.product, version, status, instance.health.state, bool(instance.drift))


def _groups(instance: InstanceState | None, label_set: str, codes: Sequence[str]) -> Iterator[Group]:
    if instance:
        labels, columns = _counted_by(instance)
        each_label = ((key, label_digest(value)) for key, value in labels.items())
        for label in [(NO_LABEL, NO_LABEL), (NO_LABEL, label_set), *each_label]:
            for code in (ANY_CODE, *codes):
                yield (*label, code, *columns, bool(codes))
